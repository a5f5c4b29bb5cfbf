"""Takes tasks from `starting` to an agent that holds its message.

Worktrees are registered one after another and filled at the same time, and windows open several to a call.
"""

from __future__ import annotations

import os
import socket
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import groupby, takewhile
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.hosts import tmux
from supervisor.keeper import commands, prerequisites, runs
from supervisor.keeper.agents import mail
from supervisor.keeper.context import Context, Superseded
from supervisor.keeper.loop import gates
from supervisor.keeper.workspaces import workspace
from supervisor.model import Run, State, Task
from supervisor.runtimes.registry import runtime
from supervisor.store import messages
from supervisor.text import last_line

# How long ready tasks wait for a slower one before them, so that windows are in the order of the file.
PATIENCE = 1.0
GROUP = 5


class SetupFailed(SupervisorError):
    """Its message says how, and then has the output."""


def start_all(context: Context, tasks: Sequence[Task]) -> None:
    tasks = [task for task in (_uncleaned(context, task) for task in tasks) if task]
    known = workspace.survey(context)
    claimed = []
    with context.store.transaction():
        for task in tasks:
            with _or_give_up(context, task):
                claimed.append(_with_port(context, workspace.claim(context, task, known)))
    workspace.make_branches(context, claimed, known)
    turns = [threading.Event() for _ in range(len(claimed) + 1)]
    turns[0].set()
    with ThreadPoolExecutor(len(tasks) or 1) as pool:
        filling = {
            pool.submit(_prepare, context, task, known, *turns[index : index + 2]): task
            for index, task in enumerate(claimed)
        }
        while filling:
            wait(list(filling)[:GROUP], PATIENCE)
            ready = list(takewhile(Future.done, filling)) or list(filter(Future.done, filling))
            _open(context, {future: filling.pop(future) for future in ready}, known)


def _uncleaned(context: Context, task: Task) -> Task | None:
    """A cleaned task that has a new prompt gets its worktree back."""
    if not task.cleaned:
        return task
    from supervisor.keeper.workspaces import removal

    with _or_give_up(context, task):
        removal.restore(context.store, context.repository, task)
        return context.store.task(task.id)
    return None


def _prepare(
    context: Context, task: Task, known: workspace.Survey, mine: threading.Event, following: threading.Event
) -> Task:
    mine.wait()
    try:
        workspace.register(context, task, known)
    finally:
        following.set()
    task = workspace.furnish(context, task, known)
    if task.spec.setup and not task.prepared:
        context.store.move(task, State.STARTING, "running its setup", only_from=[State.STARTING])
        where = Path(str(task.worktree))
        if failure := commands.shell(
            context,
            task,
            "setup",
            str(task.since),
            task.spec.setup,
            where,
            task.spec.timeout or task.spec.check_timeout,
        ):
            raise SetupFailed(failure)
    if task.session is None and (absent := gates.missing(Path(str(task.worktree)), task.spec.needs)):
        raise SupervisorError(
            f"it needs {', '.join(absent)}", "Commit that on its base, or have `setup` make it."
        )
    return task


def _with_port(context: Context, task: Task) -> Task:
    """A port below the range that the system hands out, which is free now and no other task's."""
    while task.port is None:
        port = 20000 + int.from_bytes(os.urandom(2)) % 10000
        if not context.store.rows("SELECT 1 FROM tasks WHERE port = ? AND NOT cleaned", port):
            with socket.socket() as probe, suppress(OSError):
                probe.bind(("", port))
                task = context.store.change(task, port=port)
    return task


def _open(context: Context, filled: dict[Future[Task], Task], known: workspace.Survey) -> None:
    store, tasks = context.store, []
    for future, task in filled.items():
        with _or_give_up(context, task):
            tasks.append(future.result())
    with store.transaction():
        earlier = [run for task in tasks for run in store.runs(task)]
        begun = [entry for task in tasks if (entry := _begin(context, task))]
    for _, entries in groupby(begun, key=lambda entry: entry[0].environment):
        group = list(entries)
        try:
            runs.host(context, [runs.write_agent(context, *entry, tuple(known.worktrees)) for entry in group])
        except (SupervisorError, OSError) as error:
            for task, run, _ in group:
                store.change_run(run, ending=True)
                _give_up(context, task, error)
    # Only now, as the session would end with its last window.
    for run in earlier:
        tmux.close(run)
    for task in tasks:
        context.release(("task", task.id))


def _begin(context: Context, task: Task) -> tuple[Task, Run, str] | None:
    store = context.store
    reopening = store.task(task.id).reopen
    # Its work is done already, unless this is a rebuilt worktree.
    took_over = task.winner and not task.prepared and all(run.kind != "agent" for run in store.runs(task))
    task = store.change(task, prepared=True, reopen=False)
    if took_over:
        store.move(task, State.CHECKING, "at its gates", only_from=[State.STARTING])
        return None
    if task.claimed_by:
        store.move(task, State.WORKING, f"claimed by {task.claimed_by}", only_from=[State.STARTING])
        return None
    starting = store.move(task, State.STARTING, "starting its agent", only_from=[State.STARTING])
    if not (starting or reopening):
        return None
    lost = task.transcript and not os.path.exists(task.transcript)
    if task.session and (lost or not runtime(task.spec.runtime).PROFILE.resumes):
        task = store.change(task, session=None)
    run = store.add_run(
        task,
        "agent",
        headless=task.spec.headless,
        environment=task.environment,
        subscription=runs.is_subscription(context, task, task.spec),
    )
    return task, run, mail.opening(store, task, run) if starting else ""


@contextmanager
def _or_give_up(context: Context, task: Task) -> Iterator[None]:
    try:
        yield
    except Superseded:
        context.release(("task", task.id))
    except (SupervisorError, OSError) as error:
        _give_up(context, task, error)


def _give_up(context: Context, task: Task, error: Exception) -> None:
    reason, detail = f"could not start: {error}. {getattr(error, 'hint', '')}".strip(), ""
    if isinstance(error, SetupFailed):
        how, _, detail = error.message.partition("\n\n")
        reason = f"its setup failed {how}: {last_line(detail)}"
    with suppress(SupervisorError, OSError):
        workspace.roll_back(context, task)
    with context.store.transaction():
        if context.store.change(task, reopen=False, claimed_by=None).state is State.STARTING:
            kind = "conflict" if isinstance(error, prerequisites.Conflict) else "failure"
            messages.escalate(context.store, task, kind, reason, detail)
    context.release(("task", task.id))
