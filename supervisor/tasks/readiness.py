"""Answers "can this task move, and if not, why?" as a pure function, `obstacle`.

The scheduler, standing rules, the merge queue, `wait` and `task next` all ask it.
"""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from supervisor.model import (
    ACTIVE,
    HALTED,
    LIVE,
    PENDING,
    SUCCEEDED,
    Cause,
    Kind,
    Run,
    Settings,
    State,
    Task,
    all_prerequisites,
)
from supervisor.runtimes.registry import runtime
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, pauses
from supervisor.tasks.graph import Graph
from supervisor.tasks.limits import Limit
from supervisor.text import some

# A firing that waits for the answer to a question keeps no later one from starting, up to this many.
MAX_ASKING_FIRINGS = 3


class Awaited(Enum):
    """What a task waits for."""

    PREREQUISITES = auto()  # tasks that it comes after
    CHILDREN = auto()
    ATTEMPTS = auto()  # its competing attempts
    EARLIER_MERGES = auto()  # prerequisites that must land before it
    SLOT = auto()  # one of the `max_parallel` slots, or its turn to open a window
    TIMER = auto()  # a back-off, a stagger, a pause that ends by itself, or a lead's time for an answer
    OWN_PROCESSES = auto()  # its last agent or job, which is still ending
    HUMAN = auto()  # an answer, an approval, a higher limit or `resume`
    START = auto()  # a draft that could be started or claimed now
    NOTHING = auto()  # it is finished


@dataclass(frozen=True)
class Obstacle:
    """Why a task cannot move now."""

    awaited: Awaited
    text: str  # for the user
    tasks: Sequence[str] = ()  # the tasks whose progress may remove it

    @property
    def state(self) -> State:
        """The state that a task which has not started has while it waits for this."""
        blocks = self.awaited in (Awaited.PREREQUISITES, Awaited.CHILDREN, Awaited.ATTEMPTS)
        return State.BLOCKED if blocks else State.QUEUED


@dataclass(frozen=True)
class Board:
    """A snapshot of all that decides whether tasks can move."""

    tasks: Sequence[Task]
    runs: Sequence[Run]  # the live ones
    settings: Settings
    busy: Collection[int | str] = ()  # the ids of the tasks that a thread of the keeper is working on
    untrusted: bool = False  # each new window would ask whether to trust the repository
    last_start: float = 0.0
    pauses: Sequence[facts.Pause] = ()
    # Who pays for each pending task, by its id. It is filled in only during a pause.
    accounts: Mapping[int, str] = field(default_factory=dict)
    addressed: Collection[int | None] = ()  # the ids of the tasks with a message that should wake them
    asking: Collection[int | None] = ()  # the ids of the tasks whose question is in the inbox
    spent: Sequence[Limit] = ()  # the budgets that are used up; only standing rules look at them

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.tasks)

    @cached_property
    def in_slots(self) -> list[Task]:
        """The tasks that count against `max_parallel`."""
        return [
            task for task in self.tasks if (task.state in ACTIVE and not task.claimed_by) or _is_silent(task)
        ]

    @cached_property
    def ending(self) -> set[int | str]:
        """The ids of the tasks whose last run or job is not over yet."""
        return {run.task_id for run in self.runs if run.ending} | set(self.busy)

    def pause_of(self, task: Task, now: float) -> facts.Pause | None:
        """Return the pause that keeps this task from getting an agent, if there is one."""
        return pauses.longest(self.pauses, self.accounts.get(task.id, task.spec.runtime), task, now)


def read_board(store: Store, tasks: Iterable[Task]) -> Board:
    """Return the board as far as the store knows it. The keeper adds what only it knows."""
    addressed = {message.task_id for message in messages.undelivered(store) if message.kind != "note"}
    tasks = list(tasks)
    paused = [pause for pause in pauses.read(store) if pause.applies(time.time())]
    pending = [task for task in tasks if task.state in PENDING] if paused else []
    return Board(
        tasks, store.live_runs(), store.settings(), untrusted=not facts.TRUSTED.read(store),
        pauses=paused, accounts={task.id: pauses.account_of_task(store, task) for task in pending},
        addressed=addressed, asking=inbox_items.asking(store),
    )  # fmt: skip


def obstacle(task: Task, board: Board, now: float, starting: Sequence[Task] = ()) -> Obstacle | None:
    """Return what keeps a task from moving, or None if it is under way or can take its next step.

    `starting` lists the tasks that the caller has decided to start since the board was read.
    """
    if task.state in PENDING:
        if task.kind is Kind.RULE:
            return _before_firing(task, board, now)
        return _other_tasks(task, board) or _before_launch(task, board, now, starting)
    if task.state is State.DRAFT:
        if task.needs_approval or task.kind is Kind.RULE:
            return Obstacle(Awaited.HUMAN, task.reason)
        return _prerequisites(task, board) or Obstacle(Awaited.START, task.reason)
    if task.in_merge_queue:
        return before_merge(task, board.graph.by_name)
    if task.state in SUCCEEDED:
        return Obstacle(Awaited.NOTHING, task.reason)
    if task.cause is Cause.ASKS_LEAD:
        return Obstacle(Awaited.TIMER, task.reason)
    if task.state in ACTIVE and not (task.claimed_by and task.state is State.WORKING):
        return None
    return Obstacle(Awaited.HUMAN, task.reason)


def _other_tasks(task: Task, board: Board) -> Obstacle | None:
    graph = board.graph
    if task.prepared:
        # A message wakes a lead early, as a child may be waiting for its answer.
        names = [] if task.id in board.addressed else [c.name for c in graph.unfinished_children(task)]
        return (
            Obstacle(Awaited.CHILDREN, f"waits for its children: {some(names, 5)}", names) if names else None
        )
    if not (task.spec.prompt or graph.children(task)):
        return Obstacle(Awaited.CHILDREN, "has neither a prompt nor children")
    if found := _prerequisites(task, board):
        return found
    if task.spec.prompt and task.competing:
        attempts = graph.attempts(task)
        names = [each.name for each in attempts if each.state not in SUCCEEDED | HALTED]
        if names or not attempts:
            return Obstacle(Awaited.ATTEMPTS, "waits for its attempts", names)
    return None


def _prerequisites(task: Task, board: Board) -> Obstacle | None:
    by_name = board.graph.by_name
    names = [name for name in task.after if name not in by_name or by_name[name].state not in SUCCEEDED]
    for name in names:
        if name not in by_name:
            return Obstacle(Awaited.PREREQUISITES, f"needs {name}, which no longer exists", names)
        if by_name[name].state in HALTED:
            ended = "failed" if by_name[name].state is State.FAILED else "was stopped"
            ended = "was discarded" if by_name[name].cause is Cause.DISCARDED else ended
            return Obstacle(Awaited.PREREQUISITES, f"needs {name}, which {ended}", names)
    return Obstacle(Awaited.PREREQUISITES, f"waits for {some(names, 5)}", names) if names else None


def _before_launch(task: Task, board: Board, now: float, starting: Sequence[Task]) -> Obstacle | None:
    if task.kind is Kind.MILESTONE or task.competing:
        return None  # its next step needs no agent of its own
    if task.id in board.ending:
        return Obstacle(Awaited.OWN_PROCESSES, "its last run is ending")
    if pause := board.pause_of(task, now):
        return _paused(pause, now)
    if now < task.not_before:
        return Obstacle(Awaited.TIMER, f"backs off before retry {task.crashes} of {task.spec.retries}")
    if board.untrusted and asks_for_trust(task):
        for other in filter(asks_for_trust, (*board.in_slots, *starting)):
            text = f"waits until you trust the repository in the window of {other.name}"
            return Obstacle(Awaited.SLOT, text, [other.name])
    settings = board.settings
    if len(board.in_slots) + len(starting) >= settings.max_parallel:
        names = [other.name for other in board.in_slots]
        return Obstacle(
            Awaited.SLOT, f"waits for a free slot (max_parallel = {settings.max_parallel})", names
        )
    since_last_start = 0 if starting else now - board.last_start
    if 0 <= since_last_start < settings.stagger:
        return Obstacle(Awaited.TIMER, "waits for its turn (stagger)")
    return None


def _paused(pause: facts.Pause, now: float) -> Obstacle:
    if pause.until is None:
        return Obstacle(Awaited.HUMAN, f"paused until you answer the alert in the inbox: {pause.reason}")
    form = "%H:%M:%S" if pause.until - now < 20 * 3600 else "%b %d, %H:%M"
    end = time.strftime(form, time.localtime(pause.until))
    return Obstacle(Awaited.TIMER, f"paused until {end}: {pause.reason}")


def _before_firing(rule: Task, board: Board, now: float) -> Obstacle | None:
    """Return what would keep a standing rule from firing if it were due. The text follows "is due, but"."""
    unfinished = [firing for firing in board.graph.children(rule) if firing.state in LIVE | PENDING]
    for firing in unfinished:
        if firing.id not in board.asking or len(unfinished) >= MAX_ASKING_FIRINGS:
            return Obstacle(Awaited.CHILDREN, f"its last firing, {firing.name}, is {firing.state}")
    if found := _prerequisites(rule, board):
        return replace(found, text=f"it {found.text}")
    if pause := board.pause_of(rule, now):
        return replace(_paused(pause, now), text=f"nothing new starts: {pause.reason}")
    for limit in board.spent:
        if limit.covers(rule):
            return Obstacle(Awaited.HUMAN, f"{limit} is spent")
    return None


def before_merge(task: Task, by_name: Mapping[str, Task]) -> Obstacle | None:
    """Return the part of `obstacle` that applies to a merge: prerequisites whose work has not landed.

    Their work is in the task's branch, so it would otherwise land too, unasked and unchecked.
    """
    names = [
        before.name
        for before in all_prerequisites(task, by_name)
        if before.state is not State.MERGED and not before.cleaned and has_work(before)
    ]
    return (
        Obstacle(Awaited.EARLIER_MERGES, f"waits for {names[0]} to be merged first", names) if names else None
    )


def has_work(task: Task) -> bool:
    """Whether a task may have commits of its own."""
    has_commits = task.kind is not Kind.MILESTONE and not task.planning and task.commit != task.base_commit
    return has_commits or task.merge_round > 0


def built_on(graph: Graph, tasks: Sequence[Task]) -> list[str]:
    """Return the names of the other unmerged tasks that have started from unmerged work of these."""
    names = {task.name for task in tasks}
    with_work = {task.name for task in tasks if task.state is not State.MERGED and has_work(task)}
    return [
        other.name
        for other in graph.by_name.values()
        if other.worktree and not (other.cleaned or other.state is State.MERGED or other.name in names)
        if any(each.name in with_work for each in all_prerequisites(other, graph.by_name))
    ]


def asks_for_trust(task: Task) -> bool:
    """Whether the task's agent opens with a question about trust in a repository that it does not know."""
    return not task.spec.headless and runtime(task.spec.runtime).PROFILE.asks_for_trust


def _is_silent(task: Task) -> bool:
    """Whether its agent has never reported. It is at a start-up dialog, which the next one would meet too."""
    return task.state is State.WAITING and task.prepared and task.session is None and not task.claimed_by


def any_can_move(tasks: Iterable[Task], board: Board, now: float) -> bool:
    """Whether any of these tasks, or any task that one of them waits for, can move without the user."""
    left = list(tasks)
    seen = {task.name for task in left}
    for task in left:
        if task.kind is Kind.RULE or task.state is State.DRAFT:
            continue
        found = obstacle(task, board, now)
        if found is None or found.awaited in (Awaited.TIMER, Awaited.OWN_PROCESSES):
            return True
        if task.cause is Cause.READY or (task.state in PENDING and task.state is not found.state):
            return True  # the scheduler has yet to record this obstacle
        for name in found.tasks:
            if name in board.graph.by_name and name not in seen:
                seen.add(name)
                left.append(board.graph.by_name[name])
    return False


def claimable(board: Board, now: float, within: Task | None = None) -> list[Task]:
    """Return the unstarted tasks that a person could take on now, the most urgent first.

    With `within`, they are only that task and those below it.
    """

    def is_claimable(task: Task) -> bool:
        unstarted = task.state is State.DRAFT or (task.state is State.QUEUED and not task.prepared)
        if not unstarted or not task.runs_agent or task.needs_approval or task.cleaned:
            return False
        # A person needs no slot, and is not paused.
        found = obstacle(task, board, now)
        return found is None or found.awaited is not Awaited.PREREQUISITES

    tasks = [within, *board.graph.descendants(within)] if within else board.tasks
    return sorted(filter(is_claimable, tasks), key=by_urgency)


def by_urgency(task: Task) -> tuple[int, int]:
    """The sort key that puts tasks in order of priority, and then of age."""
    return task.spec.priority, task.id
