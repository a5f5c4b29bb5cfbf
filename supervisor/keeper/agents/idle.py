"""Ends the agents of merged tasks once they have been idle for a while, as each holds much memory."""

from __future__ import annotations

from functools import partial

from supervisor.hosts import tmux
from supervisor.keeper.jobs import Context
from supervisor.model import KEEPER, Run, State, Task
from supervisor.runtimes.registry import runtime

IDLE_LIMIT = 600.0  # seconds


def is_overdue(task: Task, run: Run, now: float) -> bool:
    """Whether an agent has had nothing to do for `IDLE_LIMIT` since its task was merged."""
    last_use = max(task.since, run.started, run.last_active or 0)
    return task.state is State.MERGED and not run.busy and now - last_use > IDLE_LIMIT


def end_if_overdue(context: Context, task: Task, run: Run, now: float) -> None:
    """Start a job that ends an overdue agent. A message or `attach` continues its conversation later."""
    if is_overdue(task, run, now):
        context.spawn([("paste", run.id)], partial(_end, context, task, run, now))


def _end(context: Context, task: Task, run: Run, now: float) -> None:
    has_draft = bool(runtime(run.runtime).draft(tmux.raw_screen(run)))
    with context.deciding(task):
        if has_draft:
            context.store.change_run(run, last_active=now)
        else:
            context.store.change_run(run, ending=True)
            context.store.log(task.name, KEEPER, "closed", "its idle agent; `attach` opens it again")
