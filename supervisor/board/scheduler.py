"""Decides which tasks start next, as a pure function of the board and the time."""

from __future__ import annotations

from dataclasses import dataclass

from supervisor.model import PENDING, READY, State, Task
from supervisor.tasks.readiness import Board, Cause, by_urgency, obstacle


@dataclass(frozen=True)
class Decision:
    """A new state or reason for a task."""

    task: Task
    state: State
    reason: str
    cause: Cause | None = None  # what it waits for, if it waits


def plan(board: Board, now: float) -> list[Decision]:
    """Return a step for each queued or blocked task whose state or reason should change."""
    pending = [task for task in board.tasks if task.state in PENDING and not task.spec.is_rule]
    steps, starting = [], list[Task]()
    for task in sorted(pending, key=by_urgency):
        step = _step(task, board, now, starting)
        if step.state is State.STARTING:
            starting.append(task)
        if (step.state, step.reason) != (task.state, task.reason):
            steps.append(step)
    return steps


def _step(task: Task, board: Board, now: float, starting: list[Task]) -> Decision:
    if found := obstacle(task, board, now, starting):
        # Its old run ends in a moment, so commands should go on waiting for its launch.
        reason = READY if found.cause is Cause.OWN_PROCESSES else found.text
        return Decision(task, found.state, reason, found.cause)
    if not task.spec.prompt:
        return Decision(task, State.DONE, "all of its children are done")
    if task.competing:
        return Decision(task, State.CHECKING, "compares its attempts")
    return Decision(task, State.STARTING, "preparing its worktree")
