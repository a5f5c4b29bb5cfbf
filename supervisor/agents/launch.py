"""Starts the tasks that are `starting`: their worktrees, their `setup` and their agents.

Worktrees are registered one after another and filled at the same time. Windows open several to a tmux call.
"""

import os
import socket
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from supervisor.agents import delivery, invocation
from supervisor.archive import removal
from supervisor.errors import SupervisorError
from supervisor.hosts import launcher, tmux
from supervisor.jobs import faults, run_files, run_setup
from supervisor.jobs.context import Context, Superseded
from supervisor.model import Kind, Run, State, Task
from supervisor.runtimes.registry import runtime
from supervisor.tasks import inbox_items, limits
from supervisor.text import last_line
from supervisor.workspace import create, file_globs
from supervisor.workspace.targets import Fetcher

# How long ready tasks wait for a slower one before them, so that windows are in the order of the file.
PATIENCE = 1.0
# How many worktrees to wait for before opening their windows together.
GROUP = 10


class _NewAgent(NamedTuple):
    task: Task
    run: Run
    message: str


def start_all(context: Context, tasks: Sequence[Task]) -> None:
    """Prepare these tasks' worktrees and launch their agents. A task that cannot start fails alone."""
    present, places, fetcher = [], [], Fetcher(context.store, context.repository)
    for task in tasks:
        with _failing_only(context, task):
            with context.limiting_programs(task):
                fetcher.prepare(task, context.environment(task))
            if task.cleaned:  # it was queued while a `clean` or a `restore` of it was unfinished
                removal.restore(context.store, context.repository, task)
                task = context.store.task(task.id)
            present.append(task)
    known = create.survey(context.repository, fetcher.starts)
    for task in present:
        with _failing_only(context, task), context.limiting_programs(task):
            places.append((task, create.reserve(context.store, task, known)))
    with context.store.transaction():
        reserved = [
            _with_port(context, context.store.change(task, **place) if place else task)
            for task, place in places
        ]
    create.create_branches(reserved, known)
    with ThreadPoolExecutor(1) as in_turn, ThreadPoolExecutor(len(tasks) or 1) as pool:
        registered = [(task, in_turn.submit(_register, context, task, known)) for task in reserved]
        preparing = {pool.submit(_prepare, context, task, known, first): task for task, first in registered}
        while preparing:
            wait(list(preparing)[:GROUP], PATIENCE)
            ready = list(takewhile(Future.done, preparing)) or list(filter(Future.done, preparing))
            _launch_agents(context, {future: preparing.pop(future) for future in ready}, known)


def _register(context: Context, task: Task, known: create.RepositoryState) -> None:
    with context.limiting_programs(task):
        create.register(task, known)


def _prepare(context: Context, task: Task, known: create.RepositoryState, registered: Future[None]) -> Task:
    """Fill a worktree once it is `registered`, run its `setup`, and return the task as it is then."""
    registered.result()
    with context.limiting_programs(task):
        try:
            task = create.check_out(context.store, task, known)
        finally:
            if known.preparer.has_checkout_hook(task.workspace.path):
                run_setup.record_generated_files(context, task)
    run_setup.run_if_due(context, task)
    if task.session is None and (absent := file_globs.missing(task.workspace.path, task.spec.needs)):
        raise SupervisorError(
            f"it needs {', '.join(absent)}", "Commit that on its base, or have `setup` make it."
        )
    return task


def _with_port(context: Context, task: Task) -> Task:
    """Give the task a port that is free now, is no other task's, and is below the system's own range."""
    while task.port is None:
        port = 20000 + int.from_bytes(os.urandom(2)) % 10000
        if not context.store.is_port_taken(port):
            with socket.socket() as probe, suppress(OSError):
                probe.bind(("", port))
                task = context.store.change(task, port=port)
    return task


def _launch_agents(
    context: Context, prepared: dict[Future[Task], Task], known: create.RepositoryState
) -> None:
    store, tasks = context.store, []
    for future, task in prepared.items():
        with _failing_only(context, task):
            tasks.append(future.result())
    with store.transaction():
        earlier = [run for task in tasks for run in store.runs(task)]
        agents: list[_NewAgent] = []
        for task in tasks:
            with context.faults.isolating("starting its agent", task.id):
                agents += filter(None, [_store_run(context, task)])
    for _, same_environment in groupby(agents, key=lambda agent: agent.task.environment):
        _start_agents(context, list(same_environment), tuple(known.worktrees))
    # The old windows close only now, as the tmux session would end with its last window.
    for run in earlier:
        tmux.close(run)
    for task in tasks:
        context.release(("task", task.id))


def _start_agents(context: Context, agents: Sequence[_NewAgent], others: tuple[Path, ...]) -> None:
    written = []
    for task, run, message in agents:
        with _failing_only(context, task, run):
            written.append(invocation.write_agent(context, task, run, message, others))
    try:
        run_files.start(context, written)
    except (SupervisorError, OSError) as error:
        for task, run, _ in written:
            if not launcher.process_of(context.folder(run)):
                context.store.change_run(run, ending=True)
                _give_up(context, task, error)


def _store_run(context: Context, task: Task) -> _NewAgent | None:
    """Store the run of a prepared task's agent. Return None if the task needs no agent after all."""
    store = context.store
    wants_window = store.task(task.id).wants_window
    # A winning attempt or an existing branch has the work already, unless this is a rebuilt worktree.
    is_given = task.winner or (task.kind is Kind.EXISTING_BRANCH and not task.claimed_by)
    has_work = is_given and not task.prepared and all(run.kind != "agent" for run in store.runs(task))
    task = store.change(task, prepared=True, wants_window=False)
    if has_work:
        store.move(task, State.CHECKING, "at its gates", only_from=[State.STARTING])
        return None
    if task.claimed_by:
        store.move(task, State.WORKING, f"claimed by {task.claimed_by}", only_from=[State.STARTING])
        return None
    starting = store.move(task, State.STARTING, "starting its agent", only_from=[State.STARTING])
    if not (starting or wants_window):
        return None
    if starting and (reason := limits.too_many_runs(store, task)):
        inbox_items.fail(store, task, reason, limits.RUNS_HINT)
        return None
    transcript_lost = task.transcript and not os.path.exists(task.transcript)
    if task.session and (transcript_lost or not runtime(task.spec.runtime).PROFILE.resumes):
        task = store.change(task, session=None)
    run = store.add_run(
        task,
        "agent",
        headless=task.spec.headless,
        environment=task.environment,
        subscription=invocation.is_subscription(context, task, task.spec),
    )
    return _NewAgent(task, run, delivery.first_message(store, task, run) if starting else "")


@contextmanager
def _failing_only(context: Context, task: Task, run: Run | None = None) -> Iterator[None]:
    """Turn an error in the block into the failure of this task alone, so that the others still start."""
    try:
        yield
    except Superseded:
        context.release(("task", task.id))
    except Exception as error:
        if run:
            context.store.change_run(run, ending=True)
        if not isinstance(error, SupervisorError | OSError):
            if faults.concerns_all_tasks(error):
                raise
            context.faults.record("starting it", task.id, error)
        _give_up(context, task, error)


def _give_up(context: Context, task: Task, error: Exception) -> None:
    reason, detail = f"could not start: {error}. {getattr(error, 'hint', '')}".strip(), ""
    if isinstance(error, run_setup.SetupFailed):
        reason, detail = f"{error.reason}: {last_line(error.output)}", error.output
    with suppress(SupervisorError, OSError):
        removal.take_back(context.store, context.repository, task)
    with context.store.transaction():
        if context.store.change(task, wants_window=False, claimed_by=None).state is State.STARTING:
            is_conflict = isinstance(error, create.PrerequisitesConflict)
            item = inbox_items.PrerequisiteConflict() if is_conflict else inbox_items.TaskFailed()
            inbox_items.escalate(context.store, task, item, reason, detail)
    context.release(("task", task.id))
