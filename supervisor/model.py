"""The data types that all layers share: tasks, runs, messages, events and learnings.

Times are seconds since the epoch, durations are seconds, and money is dollars.
"""

from __future__ import annotations

import json
import sys
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, ClassVar, Literal, TypedDict

from supervisor.errors import SupervisorError

# The actors that are not tasks.
HUMAN = "human"
KEEPER = "keeper"
# The reason that goes with `Cause.READY`.
READY = "ready"
# The prompt of a task that was given a `branch` and gates, and no prompt; see `Kind.EXISTING_BRANCH`.
EXISTING_WORK = "Finish the work that is on this branch. Its commits say what it is meant to do."


class State(StrEnum):
    """Where a task is in its life. `store/state_changes.py` lists the legal changes."""

    DRAFT = "draft"
    BLOCKED = "blocked"
    QUEUED = "queued"
    STARTING = "starting"
    WORKING = "working"
    CHECKING = "checking"
    WAITING = "waiting"
    DONE = "done"
    MERGED = "merged"
    FAILED = "failed"
    STOPPED = "stopped"


PENDING = frozenset({State.BLOCKED, State.QUEUED})
ACTIVE = frozenset({State.STARTING, State.WORKING, State.CHECKING})
LIVE = ACTIVE | {State.WAITING}
SUCCEEDED = frozenset({State.DONE, State.MERGED})
HALTED = frozenset({State.FAILED, State.STOPPED})


class Kind(StrEnum):
    """What sort of task it is."""

    WORK = "work"  # a job for an agent or a person
    MILESTONE = "milestone"  # it has no prompt, and is done when its children are
    RULE = "rule"  # a standing rule, which starts a child task on a timer or on an event
    ATTEMPT = "attempt"  # one of several that compete to do another task's work
    EXISTING_BRANCH = "existing_branch"  # its work exists, so it gets an agent only if a gate asks for one


class Cause(StrEnum):
    """Why a task is in its state, where code must know that. Its `reason` is only for the user to read."""

    READY = "ready"  # it was just queued, and the scheduler has neither started it nor said why it waits
    ASKS_LEAD = "asks_lead"  # it waits for its lead's answer to a question, and so not yet for the user
    FINISHED = "finished"  # it has passed its gates, and its reason says no more than its result
    DISCARDED = "discarded"
    # These halt a task through no fault of its own, and without the user asking for it.
    MACHINE = "machine"  # a reboot, or the end of the tmux server
    BUDGET = "budget"  # a budget is spent
    ACCOUNT = "account"  # the login was refused, or the usage limit is reached
    UNMEASURED = "unmeasured"  # it has a spending limit, and its spend cannot be measured


@dataclass(frozen=True)
class Spec:
    """What the user asked for: the keys of one task, with defaults filled in. See `config/keys.py`."""

    name: str
    branch: str
    prompt: str = ""
    model: str | None = None
    effort: str | None = None
    runtime: str = "claude"
    mode: str = "normal"
    permissions: str = "acceptEdits"
    allow: tuple[str, ...] = ()
    sandbox: bool = False
    sandbox_write: tuple[str, ...] = ()
    sandbox_hosts: tuple[str, ...] = ()
    headless: bool = False
    base: str | None = None
    folder: str | None = None
    setup: str | None = None
    after: tuple[str, ...] = ()
    parent: str | None = None
    priority: int = 3
    context: str | None = None
    role: str | None = None
    delegate: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    produces: tuple[str, ...] = ()
    check: str | None = None
    check_timeout: float = 1800.0
    review: tuple[str, ...] = ()
    review_model: str | None = None
    review_effort: str | None = None
    review_runtime: str | None = None
    approve: bool = False
    rounds: int = 3
    merge: str = "manual"
    follow: bool = False
    attempts: int | tuple[str, ...] = 1
    budget: float | None = None
    timeout: float | None = None
    retries: int = 2
    every: float | None = None
    on: str | None = None
    max_per_hour: int | None = None
    watch: tuple[str, ...] = ()
    max_interruptions: int | None = None
    screen: float | None = None

    def folder_in(self, worktree: Path) -> Path:
        """Return the task's `folder` in this worktree, or the top if it has none."""
        return worktree / (self.folder or "")

    @property
    def kind(self) -> Kind:
        """The kind of task that these keys ask for. Only the keeper makes attempts."""
        if self.every or self.on:
            return Kind.RULE
        return {"": Kind.MILESTONE, EXISTING_WORK: Kind.EXISTING_BRANCH}.get(self.prompt, Kind.WORK)

    def watches(self, task: Task) -> bool:
        """Whether `task` matches the `watch` globs of this standing rule. No globs match every task."""
        return task.kind is not Kind.RULE and (
            not self.watch or any(fnmatchcase(task.name, g) for g in self.watch)
        )

    @property
    def is_reviewed(self) -> bool:
        """Whether a reviewer will run, to judge the work or to compare competing attempts."""
        return bool(self.review) or self.attempts != 1

    @property
    def runtimes(self) -> tuple[str, ...]:
        """The names of the agent programs that the task needs: its own, and its reviewer's."""
        reviewer = self.review_runtime if self.is_reviewed else None
        return (self.runtime, reviewer) if reviewer and reviewer != self.runtime else (self.runtime,)

    @property
    def uses_claude(self) -> bool:
        """Whether the task needs Claude Code: as its agent, its reviewer, or an ACP agent's gatekeeper."""
        return any(name == "claude" or name.startswith("acp:") for name in self.runtimes)


@dataclass(frozen=True)
class Layers:
    """A task's keys, grouped by their source: a file, a flag or a command. Its `Spec` is computed from them.

    A key is in the layer that last set it. Only `REDO` and `ALWAYS` lie on top of another layer's value,
    which is kept so that a task file's unchanged block is not taken for an edit.
    """

    UNNAMED: ClassVar[str] = ""  # the built-in defaults, and the keys whose source the user is not told
    REDO: ClassVar[str] = "redo"  # the `prompt` and `branch` that the task got when it was started over
    ALWAYS: ClassVar[str] = "approve --always"  # commands that are added to the `allow` of the other layers

    by_source: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, spec: Spec, sources: Mapping[str, str] = {}) -> Layers:
        """Return the layers of a new task, given the source of each key that has one."""
        return cls().with_keys(vars(spec), sources)

    @property
    def spec(self) -> Spec:
        """The value that applies for each key."""
        keys: dict[str, Any] = {}
        for layer in (*self._plain().values(), self.by_source.get(self.REDO, {})):
            keys.update(layer)
        return self.with_always(Spec(**keys))

    @property
    def sources(self) -> dict[str, str]:
        """Where each key was set, such as `.supervisor.conf`, in the order of the fields of `Spec`."""
        found = {key: source for source, layer in self._plain().items() for key in layer}
        return {key: found[key] for key in Spec.__dataclass_fields__ if found.get(key)}

    @property
    def always(self) -> tuple[str, ...]:
        """The commands that `approve --always` has allowed."""
        return tuple(self.by_source.get(self.ALWAYS, {}).get("allow", ()))

    def _plain(self) -> dict[str, Mapping[str, Any]]:
        return {name: keys for name, keys in self.by_source.items() if name not in (self.REDO, self.ALWAYS)}

    def with_keys(self, values: Mapping[str, Any], sources: Mapping[str, str]) -> Layers:
        """Return the layers with these keys set, each in the layer that `sources` names for it, if any."""
        layers = {
            source: {key: value for key, value in layer.items() if key not in values or source == self.ALWAYS}
            for source, layer in self.by_source.items()
        }
        for key, value in values.items():
            layers.setdefault(sources.get(key, self.UNNAMED), {})[key] = value
        return Layers({source: layer for source, layer in layers.items() if layer})

    def allowing(self, commands: Sequence[str]) -> Layers:
        """Return the layers with exactly these commands in `ALWAYS`."""
        return Layers({**self.by_source, self.ALWAYS: {"allow": tuple(commands)}})

    def with_always(self, spec: Spec) -> Spec:
        """Return a spec with the commands of `ALWAYS` added to its `allow`."""
        return replace(spec, allow=tuple(dict.fromkeys(spec.allow + self.always))) if self.always else spec

    def in_place_of(self, other: Layers) -> Layers:
        """Return the layers with their `prompt` and `branch` in `REDO`, on top of those of another block."""
        own, block = self.spec, Layers(other._plain()).spec
        below = self.with_keys({"prompt": block.prompt, "branch": block.branch}, {})
        return Layers({**below.by_source, self.REDO: {"prompt": own.prompt, "branch": own.branch}})

    def with_redo(self, block: Spec) -> Spec:
        """Return a block's spec with the values of `REDO`, for each key that was not edited since."""
        before, redone = Layers(self._plain()).spec, self.by_source.get(self.REDO, {})
        return replace(block, **{k: v for k, v in redone.items() if getattr(block, k) == getattr(before, k)})


@dataclass(frozen=True)
class Settings:
    """The `[supervisor]` block."""

    max_parallel: int = 12
    stagger: float = 0.0
    gatekeeper: str = "opus"
    worktrees: str | None = None
    merge_strategy: str = "merge"
    merge_batch: int = 32
    push: bool = False
    max_checks: int | None = None  # None is half the cores, and at least 2
    cluster: str | None = None
    cluster_files: tuple[str, ...] = ()
    daily_budget: float | None = None
    spend_breaker: float | None = None
    max_depth: int = 2
    max_children: int = 8
    stall_after: float = 600.0
    notify: str | None = None
    wait_for_reset: bool = False


@dataclass(frozen=True)
class Billing:
    """Who pays for Claude. Without a key, Claude uses its own login or the provider's settings."""

    mode: Literal["pro", "api"]
    payer: str
    key: str | None = field(default=None, repr=False)


OWN_ACCOUNTS = Billing("api", "each runtime's own account")


@dataclass(frozen=True)
class Subject:
    """The exact thing that a review or an approval applies to. If that changes, so does its subject."""

    kind: Literal["commit", "plan", "rule", "guard"]  # `guard` stands for a list of its findings
    id: str

    @classmethod
    def of_commit(cls, commit: str) -> Subject:
        return cls("commit", commit)

    @classmethod
    def of_plan(cls, plan: str) -> Subject:
        return cls("plan", checksum(plan))

    @classmethod
    def of_rule(cls, spec: Spec) -> Subject:
        """Identify a standing rule by the keys that it sets, so that any edit withdraws its approval."""
        stated = {key: value for key, value in vars(spec).items() if value != getattr(Spec, key, None)}
        return cls("rule", checksum(json.dumps(stated, sort_keys=True)))

    @classmethod
    def parse(cls, stored: str) -> Subject:
        """Read what `str` gives."""
        match stored.split("-", 1):
            case ["plan" | "rule" | "guard" as kind, digits]:
                return cls(kind, digits)
        return cls("commit", stored)

    def __str__(self) -> str:
        return self.id if self.kind == "commit" else f"{self.kind}-{self.id}"


def with_tuples(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields of a record that was stored as JSON, which has lists where the record has tuples."""
    # Python matches keyword arguments much faster when their names are interned.
    return {sys.intern(key): tuple(value) if type(value) is list else value for key, value in fields.items()}


def checksum(text: str) -> str:
    """Return eight hex digits that change when the text does."""
    return f"{zlib.crc32(text.encode()):08x}"


@dataclass(frozen=True)
class Workspace:
    """Where a task works, once it has been given a place. The folder may have been deleted since."""

    path: Path
    branch: str
    base: str  # the commit that the task's own work starts from

    @property
    def exists(self) -> bool:
        return (self.path / ".git").is_file()


class Overlap(TypedDict):
    """Another unmerged task that changes some of the same files."""

    task: str
    files: list[str]
    conflict: bool  # git cannot merge the two


@dataclass(frozen=True)
class EarlierState:
    """How a task stood before it was discarded."""

    state: str
    reason: str
    cause: Cause | None


@dataclass(frozen=True)
class RuleHistory:
    """What a standing rule remembers between the keeper's passes."""

    last: float = 0.0  # the time of its latest firing, or of its approval
    cursor: int = 0  # the id of the latest event that it has seen
    pending: list[str] = field(default_factory=list)  # the triggers since its latest firing
    fired: list[float] = field(default_factory=list)  # the times of its firings in the last hour
    count: int = 0  # the number in the name of its latest firing
    asked: str = ""  # the subject that the user was last asked to approve


@dataclass(frozen=True)
class Removal:
    """How far the latest `clean` or `restore` of a task has got."""

    step: Literal["removing", "removed", "restoring"]
    number: int  # of its snapshot in the archive
    tip: str | None  # the branch's commit, if the branch was ours to delete
    entry: str | None  # the name of the worktree's git directory, if the worktree was ours to delete
    too_large: dict[str, int]  # the ignored paths that were not archived, with their sizes in bytes
    forced: bool = True  # the snapshot may be the only copy of some work


@dataclass(frozen=True)
class QuestionForLead:
    """A child's question, with what the inbox gets if its lead does not settle it."""

    message: int  # the id of the message to the lead
    reason: str
    text: str
    may_be_done: bool


@dataclass(frozen=True)
class IssueLink:
    """The issue that a task was made from. `trackers.Tracker` explains the first two fields.

    Both are empty if all that is known is the issue's number on some forge.
    """

    tracker: str
    address: str
    id: str
    reference: str = ""  # how a pull request names it, such as #7; empty if it is not on a forge


@dataclass(frozen=True)
class PullRequestOrder:
    """What the user asked for with `pr`."""

    title: str | None = None
    is_draft: bool = False


@dataclass(frozen=True)
class PullRequestRecord:
    """A task's pull request, as we last saw it."""

    number: int
    url: str
    remote: str  # the remote of the repository that it is against
    base: str  # the branch that it is against
    source: str  # the remote, or else the URL, that its commits are pushed to
    branch: str  # their branch there
    head: str  # its latest commit
    state: str = "open"  # open, merged or closed
    is_draft: bool = False
    is_watched: bool = True  # the keeper asks the forge about it
    pushed: str | None = None  # the task's commit that it last got
    stacked_on: str | None = None  # the prerequisite whose branch it is against
    needs_sync: bool = False  # it shows commits of a prerequisite that has landed as other commits
    checks: dict[str, int] = field(default_factory=dict)  # how many have failed, are pending and have passed
    review: str | None = None  # approved, or changes requested
    error: str | None = None  # why the latest look at it failed


@dataclass(frozen=True)
class FeedbackHistory:
    """What has become of the failed checks and the comments of a task's pull request, by their ids."""

    told: list[str] = field(default_factory=list)  # to its agent
    shown: list[str] = field(default_factory=list)  # to the user
    rounds: int = 0  # how often `follow` has sent the task back to its agent
    push_fix: bool = False  # the user has handed feedback to the agent, whose fix is to be pushed
    is_stopped: bool = False  # `stop` has suspended `follow` until the task is next done


# It has slots because each of the keeper's passes reads all tasks.
@dataclass(frozen=True, slots=True)
class Task:
    """One job, with all that is known about its progress."""

    id: int
    spec: Spec  # computed from its `layers`
    state: State
    reason: str  # why it is in that state, in words for the user
    since: float  # when it entered that state
    created: float
    kind: Kind = Kind.WORK
    layers: Layers = field(default_factory=Layers)
    cause: Cause | None = None
    generation: int = 0  # goes up with each change of state or of its gates, which ends the jobs for it
    before_discard: EarlierState | None = None

    # Its place among the other tasks.
    after: tuple[str, ...] = ()  # its prerequisites: its own `after`, its ancestors', and its children
    delegated: bool = False  # a lead or a standing rule made it
    handled: float | None = None  # the `since` of the last end that its parent has acted on
    attempt_of: int | None = None  # the task that it is a competing attempt at
    winner: int | None = None  # the attempt whose work it has taken over
    question_for_lead: QuestionForLead | None = None  # its latest
    rule_history: RuleHistory = field(default_factory=RuleHistory)
    is_reported: bool = False  # it is a firing whose result has had its chance to reach the inbox
    proposals: int = 0  # how many follow-ups its agent has proposed

    # How it was added.
    needs_approval: bool = False  # it is a draft that only the user's approval starts
    claimed_by: str | None = None  # the person or outside agent who does it in place of an agent of ours
    source: str = ""  # the task file that it came from; empty if it was added by a command
    position: int = 0  # picks the window's colour
    environment: str = ""  # names the saved environment of the command that last started it
    issue: IssueLink | None = None
    issue_is_due: bool = False  # it is merged, and its issue is still to be closed

    # Its branch and worktree. Where it must have them, use `workspace`.
    target: str | None = None  # the branch that it merges into; None if its base is no branch
    base_commit: str | None = None  # the commit that its own work starts from
    origin: str | None = None  # where its base was when it first branched
    worktree: str | None = None
    owns_branch: bool = False  # we created the branch, so we may delete it
    owns_worktree: bool = False
    prepared: bool = False  # its worktree has been checked out, seeded and set up
    setup_is_due: bool = False  # its `setup` must run again in the worktree that it has
    start_warning: str | None = None  # why it could not start from the present tip of its remote branch
    port: int | None = None  # its SUPERVISOR_PORT
    cleaned: bool = False  # its worktree and branch were archived and removed
    removal: Removal | None = None

    # Its agent.
    session: str | None = None  # the id of the agent's conversation, once that has the prompt
    transcript: str | None = None  # the file that the agent keeps that conversation in
    result: str | None = None  # the agent's own account of its work
    plan: str | None = None
    building: bool = False  # its plan was approved, and it builds that plan itself
    wants_window: bool = False  # the user wants its conversation opened in a window, with no new turn
    cost_usd: float | None = None

    # Its gates and its merge.
    commit: str | None = None  # the commit that passed the gates
    approved: Subject | None = None  # what the user last approved
    round: int = 0  # the rounds that the gates have rejected
    merge_into: str | None = None  # the branch whose merge queue it is in
    merge_round: int = 0  # the merge rounds that have failed
    landed: str | None = None  # its commit that was last merged
    landed_as: str | None = None  # the commit that this merge made on the target
    overlaps: list[Overlap] = field(default_factory=list)
    overlaps_told: list[int] = field(default_factory=list)  # ids of the later tasks that it was warned of

    # Its pull request.
    pull_request_order: PullRequestOrder | None = None
    pull_request_record: PullRequestRecord | None = None
    feedback_history: FeedbackHistory = field(default_factory=FeedbackHistory)

    # Its limits and retries.
    worked: float = 0.0  # time spent working before `since`, counted against its timeout
    crashes: int = 0  # in a row
    throttled: int = 0  # rate limits met in a row
    nudged: bool = False  # it has stalled, was told so, and has made no progress since
    not_before: float = 0.0  # the earliest time for its next retry
    interrupted: bool = False  # an outside cause halted it; see `tasks.lifecycle.interrupt`
    runs_counted_since: float = 0.0  # when the user last gave it a new allowance of paid runs
    budget_warned: float | None = None  # what its budget was when the user was warned that most is spent

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def workspace(self) -> Workspace:
        """Its worktree, branch and base. Raises if it has not been given a worktree."""
        if self.worktree is None or self.base_commit is None:
            raise SupervisorError(f"{self.name} has no worktree.", f"See `supervisor show {self.name}`.")
        return Workspace(Path(self.worktree), self.spec.branch, self.base_commit)

    @property
    def start_folder(self) -> Path:
        """Where its agent, `setup` and `check` start. Raises if it has not been given a worktree."""
        return self.spec.folder_in(self.workspace.path)

    @property
    def pull_request(self) -> str | None:
        """The URL of its pull request."""
        return self.pull_request_record.url if self.pull_request_record else None

    @property
    def is_work(self) -> bool:
        """Whether it is a piece of work that can be merged, and not a milestone, a rule or an attempt."""
        return self.kind in (Kind.WORK, Kind.EXISTING_BRANCH)

    @property
    def in_merge_queue(self) -> bool:
        return self.state is State.DONE and self.merge_into is not None and not self.cleaned

    @property
    def competing(self) -> bool:
        """Whether competing attempts do its work. That ends when it takes over the winner's."""
        return self.spec.attempts != 1 and self.winner is None and not self.prepared

    @property
    def runs_agent(self) -> bool:
        """Whether we start an agent for it. We do not for a milestone, a standing rule or a claimed task."""
        return self.kind not in (Kind.MILESTONE, Kind.RULE) and not self.claimed_by

    @property
    def role(self) -> str | None:
        return self.spec.role or ("planner" if self.planning else None)

    @property
    def planning(self) -> bool:
        """Whether its job, for now, is to write a plan and change nothing."""
        return self.spec.mode == "plan" and not self.building


def all_prerequisites(task: Task, by_name: Mapping[str, Task]) -> list[Task]:
    """Return the tasks that `task` comes after, directly or through others, the nearest first."""
    found, seen = [task], {task.name}
    for each in found:
        found += [by_name[name] for name in each.after if name in by_name and name not in seen]
        seen.update(each.after)
    return found[1:]


# `merge` is a check that runs on a merged result, and `commit` commits what an agent left uncommitted.
RunKind = Literal["agent", "review", "setup", "check", "commit", "merge"]
# Starts the subject of every run in a merge's scratch worktree.
MERGE_SUBJECT = "merge "


@dataclass(frozen=True)
class Run:
    """One process that was started for a task: its agent, a reviewer, or a shell command."""

    id: int
    task_id: int
    kind: RunKind
    started: float
    headless: bool = False
    runtime: str = "claude"
    model: str | None = None
    role: str | None = None
    read_only: bool = False  # its role forbids it to write
    subscription: bool = False  # its cost is only what the API would have charged
    subject: str = ""  # what it judges or sets up; a second run with the same subject is not started
    environment: str = ""  # names the saved environment that it runs in
    pid: int | None = None  # of its launcher
    socket: str | None = None  # of the tmux server that has its window
    server: int | None = None  # the pid of that server
    pane: str | None = None
    last_active: float | None = None  # when the agent last reported anything
    busy: bool = False  # the agent is in a turn
    calls: list[str] = field(default_factory=list)  # "ID DIGEST" of each tool call that is under way
    plan_dialog: str | None = None  # the digest of the agent's open request to approve its plan
    # The agent's final message, while we wait to see that its turn is really over. It may be empty.
    pending_reply: str | None = None
    transcript: str | None = None
    ending: bool = False  # we have decided to end it, so its exit means nothing for the task
    timed_out: bool = False
    ended: float | None = None
    exit: int | None = None
    passed: bool = False  # of a check or a review
    summary: str = ""  # of a check or a review: its verdict, for the user
    cost_usd: float | None = None

    @property
    def in_merge(self) -> bool:
        """Whether it is a setup, a hook or a check of a merged result."""
        return self.subject.startswith(MERGE_SUBJECT)


# A `note` wakes nobody. The others are the user's or an agent's `message`, a gate's `feedback`, a `nudge`
# after a stall, a `reminder` to give an outcome, and for a lead the `report` on its children or a `question`.
AgentMessageKind = Literal["message", "note", "feedback", "nudge", "reminder", "report", "question"]


@dataclass(frozen=True)
class Message:
    """Text from one party to another. The open messages to the user are the inbox."""

    id: int
    at: float
    task_id: int | None
    sender: str
    recipient: Literal["human", "agent"]
    kind: str
    text: str
    state: Literal["open", "sent", "closed"]
    repeats: int  # how often the same inbox item was raised
    thread: int | None  # the first message of the thread that it replies in
    notified: bool
    approved: bool | None  # the user's answer, where one was given through us
    answer: str
    data: dict[str, Any]  # read it with `inbox_items.read` or `store.messages.delivery_of`


@dataclass(frozen=True)
class Event:
    """One line of the log."""

    id: int
    at: float
    task: str | None
    actor: str
    kind: str
    text: str
    data: dict[str, Any]


@dataclass(frozen=True)
class Learning:
    """A lesson that an agent recorded, which `collect-learnings` offers to the user."""

    id: int
    source: str  # the name of the task or worktree that it came from
    text: str
    file: str | None = None  # the memory file that it was written in; None for a LEARNING line
    section: str | None = None
    status: Literal["new", "collected", "declined"] = "new"


@dataclass(frozen=True)
class Verdict:
    """The gatekeeper's answer to a permission request, with what it cost to get."""

    decision: Literal["allow", "deny", "ask"]
    reason: str
    cost_usd: float | None = None
    model: str | None = None
    tokens: tuple[int, ...] = (0, 0, 0, 0)
