"""The data types that all layers share: tasks, runs, messages, events and learnings.

Times are seconds since the epoch, durations are seconds, and money is dollars.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal, TypedDict

from supervisor.errors import SupervisorError

# The actors that are not tasks.
HUMAN = "human"
KEEPER = "keeper"
# The reason that a task is queued with. The scheduler replaces it; see `Task.awaits_scheduling`.
READY = "ready"
# Starts the reason of a task that waits for an answer from its lead; see `Task.asks_lead`.
ASKS_LEAD = "has asked its lead, "
# The prompt of a task that was given a `branch` and gates, and no prompt; see `Spec.starts_at_gates`.
EXISTING_WORK = "Finish the work that is on this branch. Its commits say what it is meant to do."


class State(StrEnum):
    """Where a task is in its life. `store/moves.py` lists the legal changes."""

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
    def starts_at_gates(self) -> bool:
        """Whether its work exists already, so that it gets an agent only if a gate asks for changes."""
        return self.prompt == EXISTING_WORK

    @property
    def is_rule(self) -> bool:
        """Whether this is a standing rule, which starts a child task on a timer or on an event."""
        return bool(self.every or self.on)

    def watches(self, task: Task) -> bool:
        """Whether `task` matches the `watch` globs of this standing rule. No globs match every task."""
        return not task.spec.is_rule and (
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
            case ["plan", digits]:
                return cls("plan", digits)
            case ["rule", digits]:
                return cls("rule", digits)
            case ["guard", digits]:
                return cls("guard", digits)
        return cls("commit", stored)

    def __str__(self) -> str:
        return self.id if self.kind == "commit" else f"{self.kind}-{self.id}"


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


# It has slots because each of the keeper's passes reads all tasks.
@dataclass(frozen=True, slots=True)
class Task:
    """One job, with all that is known about its progress."""

    id: int
    spec: Spec
    state: State
    reason: str  # why it is in that state, in words for the user
    since: float  # when it entered that state
    created: float

    # Its place among the other tasks.
    after: tuple[str, ...] = ()  # its prerequisites: its own `after`, its ancestors', and its children
    delegated: bool = False  # a lead or a standing rule made it
    handled: float | None = None  # the `since` of the last end that its parent has acted on
    attempt_of: int | None = None  # the task that it is a competing attempt at
    winner: int | None = None  # the attempt whose work it has taken over

    # How it was added.
    needs_approval: bool = False  # it is a draft that only the human's approval starts
    claimed_by: str | None = None  # the person or outside agent who does it in place of an agent of ours
    source: str = ""  # the task file that it came from; empty if it was added by a command
    position: int = 0  # picks the window's colour
    environment: str = ""  # names the saved environment of the command that last started it

    # Its branch and worktree. Where it must have them, use `workspace`.
    target: str | None = None  # the branch that it merges into; None if its base is no branch
    base_commit: str | None = None  # the commit that its own work starts from
    origin: str | None = None  # where its base was when it first branched
    worktree: str | None = None
    owns_branch: bool = False  # we created the branch, so we may delete it
    owns_worktree: bool = False
    prepared: bool = False  # its worktree has been checked out, seeded and set up
    port: int | None = None  # its SUPERVISOR_PORT
    cleaned: bool = False  # its worktree and branch were archived and removed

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
    approved: Subject | None = None  # what the human last approved
    round: int = 0  # the rounds that the gates have rejected
    merge_into: str | None = None  # the branch whose merge queue it is in
    merge_round: int = 0  # the merge rounds that have failed
    landed: str | None = None  # its commit that was last merged
    landed_as: str | None = None  # the commit that this merge made on the target
    pull_request: str | None = None  # a URL
    overlaps: list[Overlap] = field(default_factory=list)

    # Its timeout and retries.
    worked: float = 0.0  # time spent working before `since`, counted against its timeout
    crashes: int = 0  # in a row
    throttled: int = 0  # rate limits met in a row
    nudged: bool = False  # it has stalled, was told so, and has made no progress since
    not_before: float = 0.0  # the earliest time for its next retry
    interrupted: bool = False  # an outside cause halted it; see `tasks.lifecycle.Interruption`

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
    def awaits_scheduling(self) -> bool:
        """Whether it was just queued, and the scheduler has neither started it nor said why it waits."""
        return self.state is State.QUEUED and self.reason == READY

    @property
    def asks_lead(self) -> bool:
        """Whether it waits for its lead's answer to a question, and so not yet for the human."""
        return self.state is State.WAITING and self.reason.startswith(ASKS_LEAD)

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
        return bool(self.spec.prompt) and not (self.spec.is_rule or self.claimed_by)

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
    """Text from one party to another. The open messages to the human are the inbox."""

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
    approved: bool | None  # the human's answer, where one was given through us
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
