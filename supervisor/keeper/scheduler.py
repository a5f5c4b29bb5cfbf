"""What to start next: a pure function of the state and the time."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from supervisor.keeper.agents.recovery import Pause
from supervisor.keeper.teams import leads
from supervisor.keeper.teams.family import Family
from supervisor.model import ACTIVE, HALTED, PENDING, READY, SUCCEEDED, Run, Settings, State, Task
from supervisor.text import some

TRYING = "waits for its tries"


@dataclass(frozen=True)
class Board:
    tasks: Sequence[Task]
    runs: Sequence[Run]  # the live ones
    settings: Settings
    busy: Collection[int | str] = ()  # tasks that a thread is still working on
    untrusted: bool = False  # each new window would ask whether to trust the repository
    last_start: float = 0.0
    pause: Pause | None = None
    addressed: Collection[int] = ()  # tasks with a message that should wake them


@dataclass(frozen=True)
class Step:
    task: Task
    state: State
    reason: str


def plan(board: Board, now: float) -> list[Step]:
    """A step for each unstarted task whose state or reason should change. `starting` launches it."""
    family = Family(board.tasks)
    holders = [
        task for task in board.tasks if (task.state in ACTIVE and not task.claimed_by) or is_silent(task)
    ]
    winding_down = {run.task_id for run in board.runs if run.ending} | set(board.busy)
    last_start = board.last_start
    steps = []
    pending = (task for task in board.tasks if task.state in PENDING and not task.spec.is_rule)
    for task in sorted(pending, key=lambda task: (task.spec.priority, task.id)):
        if blocker := _blocker(task, family, board.addressed):
            step = Step(task, State.BLOCKED, blocker)
        elif not task.spec.prompt:
            step = Step(task, State.DONE, "all of its children are done")
        elif task.competing:
            trying = [each.name for each in family.tries(task) if each.state not in SUCCEEDED | HALTED]
            over = family.tries(task) and not trying
            step = (
                Step(task, State.CHECKING, "compares its tries")
                if over
                else Step(task, State.BLOCKED, TRYING)
            )
        elif task.id in winding_down:
            step = Step(task, State.QUEUED, READY)
        elif delay := _delay(task, board, holders, now, last_start):
            step = Step(task, State.QUEUED, delay)
        else:
            step = Step(task, State.STARTING, "preparing its worktree")
            holders.append(task)
            last_start = now
        if (step.state, step.reason) != (task.state, task.reason):
            steps.append(step)
    return steps


def is_silent(task: Task) -> bool:
    """Its agent never spoke. It is at a start-up dialog, which the next one would meet too."""
    return task.state is State.WAITING and task.prepared and task.session is None and not task.claimed_by


def _asks_for_trust(task: Task) -> bool:
    return task.spec.runtime == "claude" and not task.spec.headless


def _blocker(task: Task, family: Family, addressed: Collection[int]) -> str | None:
    by_name = family.by_name
    if task.prepared:
        # A message wakes a lead early, as a child may be waiting for its answer.
        children = [] if task.id in addressed else leads.unsettled(family, task)
        return f"waits for its children: {some([child.name for child in children], 5)}" if children else None
    if not (task.spec.prompt or family.children(task)):
        return "has neither a prompt nor children"
    unfinished = [name for name in task.after if name not in by_name or by_name[name].state not in SUCCEEDED]
    for name in unfinished:
        if name not in by_name:
            return f"needs {name}, which no longer exists"
        if by_name[name].state in HALTED:
            return f"needs {name}, which {'failed' if by_name[name].state is State.FAILED else 'was stopped'}"
    return f"waits for {some(unfinished, 5)}" if unfinished else None


def _delay(task: Task, board: Board, holders: list[Task], now: float, last_start: float) -> str | None:
    if board.pause and board.pause.holds(now):
        until = board.pause.until
        end = (
            time.strftime("until %H:%M:%S", time.localtime(until))
            if until
            else "until you answer the alert in the inbox"
        )
        return f"paused {end}: {board.pause.reason}"
    if now < task.not_before:
        return f"backs off before retry {task.crashes} of {task.spec.retries}"
    if board.untrusted and _asks_for_trust(task):
        for holder in holders:
            if _asks_for_trust(holder):
                return f"waits until you trust the repository in the window of {holder.name}"
    if len(holders) >= board.settings.max_parallel:
        return f"waits for a free slot (max_parallel = {board.settings.max_parallel})"
    if 0 <= now - last_start < board.settings.stagger:
        return "waits for its turn (stagger)"
    return None
