"""Takes tasks from `starting` to an agent that holds its message."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from supervisor.errors import SupervisorError
from supervisor.hosts import launcher, tmux
from supervisor.keeper import mail, runs, workspace
from supervisor.keeper.context import Context
from supervisor.model import State, Task
from supervisor.store import messages

# How long a task lets a slower one go first, so that windows are in the order of the file.
PATIENCE = 2.0
# The first window also makes the session.
_OPENING = threading.Lock()


@dataclass(frozen=True)
class _Turn:
    registered: threading.Event = field(default_factory=threading.Event)
    opened: threading.Event = field(default_factory=threading.Event)


def start_all(context: Context, tasks: Sequence[Task]) -> None:
    """Worktrees are registered one after another and filled at the same time."""
    known = workspace.survey(context)
    # A session's id means nothing on a new server, so it is trusted only within one batch.
    context.session_ids.clear()
    before = _Turn()
    before.registered.set()
    before.opened.set()
    for task in tasks:
        turn = _Turn()
        context.spawn(("task", task.id), partial(_start, context, task, known, before, turn))
        before = turn


def _start(context: Context, task: Task, known: workspace.Survey, before: _Turn, turn: _Turn) -> None:
    try:
        before.registered.wait()
        task = workspace.prepare(context, task, known, turn.registered.set)
        turn.registered.set()
        before.opened.wait(PATIENCE)
        _open(context, task, known)
    except (SupervisorError, OSError) as error:
        turn.registered.set()
        _give_up(context, task, error)
    finally:
        turn.registered.set()
        turn.opened.set()


def _open(context: Context, task: Task, known: workspace.Survey) -> None:
    store = context.store
    with store.transaction():
        if not store.move(task, State.STARTING, "starting its agent", only_from=[State.STARTING]):
            return
        if task.session and not (task.transcript and os.path.exists(task.transcript)):
            task = store.change(task, session=None)
        earlier = store.runs(task)
        run = store.add_run(task, "agent", headless=task.spec.headless, environment=task.environment)
        message = mail.opening(store, task, run)
    others = tuple(path for path in known.worktrees if str(path) != task.worktree)
    try:
        with _OPENING:
            runs.start_agent(context, task, run, message, others)
    except BaseException:
        launcher.forestall(context.folder(run))
        store.change_run(run, ending=True)
        raise
    # Only now, as the session would end with its last window.
    for old in earlier:
        tmux.close(old)


def _give_up(context: Context, task: Task, error: Exception) -> None:
    try:
        workspace.roll_back(context, task)
    finally:
        with context.store.transaction():
            if context.store.task(task.id).state is State.STARTING:
                hint = error.hint if isinstance(error, SupervisorError) else ""
                messages.escalate(context.store, task, "failure", f"could not start: {error}. {hint}".strip())
