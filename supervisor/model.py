"""The nouns. Times are seconds since the epoch, durations are seconds, and money is dollars."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Any, Literal

HUMAN = "human"
KEEPER = "keeper"
READY = "ready"  # the reason of a queued task that the keeper has not yet weighed


class State(StrEnum):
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
    """What the user asked for: the resolved keys of one task."""

    name: str
    branch: str
    prompt: str = ""
    model: str | None = None
    effort: str | None = None
    runtime: str = "claude"
    mode: str = "normal"
    permissions: str = "acceptEdits"
    headless: bool = False
    base: str | None = None
    setup: str | None = None
    after: tuple[str, ...] = ()
    parent: str | None = None
    priority: int = 3
    context: str | None = None
    role: str | None = None
    delegate: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    produces: tuple[str, ...] = ()
    check: str | None = None
    check_timeout: float = 1800.0
    review: tuple[str, ...] = ()
    review_model: str | None = None
    review_runtime: str | None = None
    approve: bool = False
    rounds: int = 3
    merge: str = "manual"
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

    @property
    def is_rule(self) -> bool:
        return bool(self.every or self.on)

    def watches(self, task: Task) -> bool:
        """Whether a rule, or one of its firings, concerns itself with this task."""
        return not task.spec.is_rule and (
            not self.watch or any(fnmatchcase(task.name, g) for g in self.watch)
        )

    @property
    def is_reviewed(self) -> bool:
        return bool(self.review) or self.attempts != 1

    @property
    def runtimes(self) -> tuple[str, ...]:
        reviewer = self.review_runtime if self.is_reviewed else None
        return (self.runtime, reviewer) if reviewer and reviewer != self.runtime else (self.runtime,)

    @property
    def uses_claude(self) -> bool:
        """An ACP agent does too, for its gatekeeper."""
        return any(name == "claude" or name.startswith("acp:") for name in self.runtimes)


@dataclass(frozen=True)
class Settings:
    """The `[supervisor]` block."""

    max_parallel: int = 12
    stagger: float = 0.0
    gatekeeper: str = "opus"
    worktrees: str | None = None
    merge_strategy: str = "merge"
    daily_budget: float | None = None
    spend_breaker: float | None = None
    max_depth: int = 2
    max_children: int = 8
    stall_after: float = 600.0
    notify: str | None = None
    wait_for_reset: bool = False


@dataclass(frozen=True)
class Billing:
    """Who pays. Without a key, Claude uses its own login or the provider's settings."""

    mode: Literal["pro", "api"]
    payer: str
    key: str | None = field(default=None, repr=False)


OWN_ACCOUNTS = Billing("api", "each runtime's own account")


# Slots, as each of the keeper's passes walks all tasks.
@dataclass(frozen=True, slots=True)
class Task:
    id: int
    spec: Spec
    state: State
    reason: str
    since: float
    created: float
    after: tuple[str, ...] = ()  # all that it waits for: also its ancestors' blockers, and its children
    delegated: bool = False  # a lead or a standing rule made it
    reported: float | None = None  # the `since` of the ending that its parent has dealt with
    held: bool = False  # a draft that only the human's approval starts
    claimed_by: str | None = None  # who does it in place of an agent of ours
    source: str = ""  # the task file that it came from; empty if it was added by hand
    position: int = 0  # picks the window's colour
    environment: str = ""  # names the saved environment of the command that last started it
    target: str | None = None  # the branch that it merges into; None for a detached base
    base_commit: str | None = None  # the commit that its own work starts from
    origin: str | None = None  # where its base was when it first branched
    worktree: str | None = None
    owns_branch: bool = False
    owns_worktree: bool = False
    prepared: bool = False  # its worktree has been checked out, seeded and set up
    port: int | None = None
    session: str | None = None  # the agent's conversation, once that holds the prompt
    transcript: str | None = None  # the file that the agent keeps that conversation in
    result: str | None = None
    plan: str | None = None
    building: bool = False  # its plan was approved, and it builds that itself
    commit: str | None = None  # the commit that passed the gates
    approved: str | None = None  # the commit or plan that the human approved
    round: int = 0  # the tries that the gates have rejected
    merge_into: str | None = None  # the branch whose merge queue it is in
    merge_round: int = 0  # the tries at merging that have failed
    landed: str | None = None  # its commit that was last merged
    landed_as: str | None = None  # the commit that this made on the target
    pull_request: str | None = None
    overlaps: list[dict[str, Any]] = field(default_factory=list)
    attempt_of: int | None = None  # the task that it is one competing try at
    winner: int | None = None  # the try whose work it has taken over
    cost_usd: float | None = None
    worked: float = 0.0  # time spent working before `since`, counted against its timeout
    crashes: int = 0
    throttled: int = 0  # rate limits met in a row
    nudged: bool = False  # it has stalled, and made no progress since
    reopen: bool = False  # the user wants its conversation in a window, with no new turn
    not_before: float = 0.0
    cut_off: bool = False  # stopped by a crash or a reboot, not by the user
    cleaned: bool = False

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def competing(self) -> bool:
        """Its tries do its work, until it takes over the best."""
        return self.spec.attempts != 1 and self.winner is None and not self.prepared

    @property
    def runs_agent(self) -> bool:
        """A milestone and a standing rule only have children, and a claimed task has its claimant."""
        return bool(self.spec.prompt) and not (self.spec.is_rule or self.claimed_by)

    @property
    def role(self) -> str | None:
        return self.spec.role or ("planner" if self.planning else None)

    @property
    def planning(self) -> bool:
        return self.spec.mode == "plan" and not self.building


@dataclass(frozen=True)
class Run:
    """One process for one task."""

    id: int
    task_id: int
    kind: str
    started: float
    headless: bool = False
    runtime: str = "claude"
    model: str | None = None
    role: str | None = None
    read_only: bool = False  # by its role
    subscription: bool = False  # its cost is only what the API would have charged
    subject: str = ""  # what it judges or readies; a run with the same subject is not done twice
    environment: str = ""
    pid: int | None = None  # of its launcher
    socket: str | None = None
    server: int | None = None  # the pid of the tmux server
    pane: str | None = None
    active: float | None = None  # its latest sign of life
    busy: bool = False  # the agent has a turn
    calls: list[str] = field(default_factory=list)  # the tool calls that have begun and not ended
    offer: str | None = None  # the digest of the plan dialog that is open
    transcript: str | None = None
    ending: bool = False  # we have decided to end it, so its end means nothing for the task
    timed_out: bool = False
    ended: float | None = None
    exit: int | None = None
    passed: bool = False
    summary: str = ""
    cost_usd: float | None = None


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
    repeats: int
    thread: int | None  # the first message of the thread that it replies in
    notified: bool
    approved: bool | None  # the human's answer, where one was given through us
    answer: str
    data: dict[str, Any]


@dataclass(frozen=True)
class Event:
    id: int
    at: float
    task: str | None
    actor: str
    kind: str
    text: str
    data: dict[str, Any]


@dataclass(frozen=True)
class Learning:
    id: int
    source: str  # the name of the task or worktree that it came from
    text: str
    file: str | None = None  # the memory file that it was written in; None for a LEARNING line
    section: str | None = None
    status: Literal["new", "collected", "declined"] = "new"


@dataclass(frozen=True)
class Verdict:
    """The answer to a permission request."""

    decision: Literal["allow", "deny", "ask"]
    reason: str
    cost_usd: float | None = None
    model: str | None = None
    tokens: tuple[int, ...] = (0, 0, 0, 0)
