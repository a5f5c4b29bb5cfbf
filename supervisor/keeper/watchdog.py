"""The timers of live runs."""

from __future__ import annotations

from supervisor.keeper.context import Context
from supervisor.model import Run, State, Task
from supervisor.store import messages

SILENCE = 15.0


def check(context: Context, task: Task, run: Run, now: float) -> None:
    if task.state is State.STARTING and run.pid and run.active is None and now - run.started > SILENCE:
        with context.store.transaction():
            if context.store.task(task.id).state is State.STARTING:
                reason = "silent since it started: look for a question in its window"
                messages.escalate(context.store, task, "attention", reason)
