"""Changes of state that both the keeper and the API make."""

from __future__ import annotations

from supervisor.model import READY, State, Task
from supervisor.store.store import Store


def requeue(store: Store, task: Task, actor: str) -> None:
    """Have a task's agent go on, in the same worktree and conversation."""
    with store.transaction():
        store.end_runs(task)
        store.move(
            task, State.QUEUED, READY, actor=actor, cut_off=False, cleaned=False, crashes=0, not_before=0
        )
