"""Decides which tasks start next, and tells `wait` whether any can move further without the user.

`plan` is a pure function of the board and the time.
"""

import time
from collections.abc import Collection
from dataclasses import dataclass

from supervisor.model import PENDING, READY, Cause, Kind, State, Task
from supervisor.project.project import Project
from supervisor.tasks import readiness
from supervisor.tasks.readiness import Awaited, Board, by_urgency, obstacle


@dataclass(frozen=True)
class Decision:
    """A new state or reason for a task."""

    task: Task
    state: State
    reason: str
    cause: Cause | None = None


def plan(board: Board, now: float) -> list[Decision]:
    """Return a step for each queued or blocked task whose state or reason should change."""
    pending = [task for task in board.tasks if task.state in PENDING and task.kind is not Kind.RULE]
    steps, starting = [], list[Task]()
    for task in sorted(pending, key=by_urgency):
        step = _step(task, board, now, starting)
        if step.state is State.STARTING:
            starting.append(task)
        if (step.state, step.reason, step.cause) != (task.state, task.reason, task.cause):
            steps.append(step)
    return steps


def _step(task: Task, board: Board, now: float, starting: list[Task]) -> Decision:
    if found := obstacle(task, board, now, starting):
        # Its old run ends in a moment, so commands should go on waiting for its launch.
        if found.awaited is Awaited.OWN_PROCESSES:
            return Decision(task, found.state, READY, Cause.READY)
        return Decision(task, found.state, found.text)
    if task.kind is Kind.MILESTONE:
        return Decision(task, State.DONE, "all of its children are done")
    if task.competing:
        return Decision(task, State.CHECKING, "compares its attempts")
    return Decision(task, State.STARTING, "preparing its worktree")


def waited_for(project: Project, names: Collection[str] = ()) -> list[Task]:
    """Return the named tasks or, with none, all but drafts, standing rules, attempts and cleaned tasks."""
    if names:
        return [project.store.named(name) for name in names]
    return [
        task
        for task in project.store.tasks()
        if task.state is not State.DRAFT and not (task.cleaned or task.kind is Kind.RULE or task.attempt_of)
    ]


def can_move(project: Project, names: Collection[str] = ()) -> bool:
    """Whether any of the `covered` tasks can still move without the user."""
    store = project.store
    with store.transaction():
        board, tasks = readiness.read_board(store, store.tasks()), waited_for(project, names)
    return any(task.issue_is_due for task in tasks) or readiness.any_can_move(tasks, board, time.time())
