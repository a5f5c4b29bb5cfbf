"""Notices that a run is over, ends what is left of it, and says what that means for its task."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import changes
from supervisor.hosts import launcher, tmux
from supervisor.keeper import transitions
from supervisor.keeper.agents import mail, recovery, signals, turns
from supervisor.keeper.context import Context
from supervisor.keeper.runs import BANNER_END
from supervisor.keeper.spending import metering
from supervisor.model import LIVE, Run, State, Task
from supervisor.runtimes.registry import is_one_turn, runtime
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import last_line, tail

# How long a launcher may take to claim its run.
UNCLAIMED = 10.0


def watch(context: Context, run: Run, *, thorough: bool) -> None:
    """Asking the system about each process is dearer than looking for its exit file, so it is rarer."""
    folder = context.folder(run)
    if run.pid is None and (claim := launcher.process_of(folder)):
        run = context.store.change_run(run, **vars(claim))
    if run.pid is None:
        opening = ("task", run.task_id) in context.jobs
        over = not opening and abs(time.time() - run.started) > UNCLAIMED
    else:
        settled = abs(time.time() - run.started) > 1
        over = (folder / "exit").exists() or (thorough and settled and not _runs(context, run))
    if over or run.ending:
        context.spawn([("run", run.id)], partial(_finish, context, run))


def _runs(context: Context, run: Run) -> bool:
    from supervisor.hosts import processes

    return run.pid is not None and processes.launcher_runs(run.pid, context.folder(run))


def _finish(context: Context, run: Run) -> None:
    from supervisor.hosts import processes

    store, folder = context.store, context.folder(run)
    launcher.prevent_start(folder)
    if claim := launcher.process_of(folder):
        run = store.change_run(run, **vars(claim))
    code = launcher.exit_code(folder)
    if (screen := tmux.screen(run)) is not None and not (folder / "output").exists():
        (folder / "output").write_text(tail(screen.rpartition(BANNER_END)[2], 200, 32_000))
    # Before the run counts as ended, so that a task never has two agents. A setup may leave a service.
    if run.kind != "setup" or code != 0:
        processes.end([folder])
    signals.drain(context)
    run, task = store.run(run.id), store.task(run.task_id)
    # The window of an agent that is to be replaced stays until then, and with it the session.
    if run.ending and task.state is not State.QUEUED:
        tmux.close(run)
    ending = _ending(context, task, replace(run, exit=code), window=screen is not None)
    if run.kind in ("agent", "review"):
        with store.transaction():
            metering.close(store, task, run, complete=code == 0)
    launcher.redact_files(folder)
    with store.transaction():
        run = store.change_run(
            run,
            ended=time.time(),
            exit=code,
            busy=False,
            calls=[],
            offer=None,
            **({"summary": ""} if run.kind == "agent" else {}),
        )
        task = store.task(run.task_id)
        mail.take_back(context, task, run)
        if ending and not run.ending and task.state in LIVE and not transitions.at_gate(store, task):
            ending(store, task)
    with context.run_ended:
        context.run_ended.notify_all()


def _ending(
    context: Context, task: Task, run: Run, *, window: bool
) -> Callable[[Store, Task], object] | None:
    """What an agent's end means, worked out before the store is locked."""
    if run.kind != "agent" or run.ending:
        return None
    output = launcher.output(context.folder(run), 4_000_000)
    if run.active is None and task.session and "No conversation found" in output:
        # It died before Claude had saved any of it.
        return partial(transitions.requeue, session=None)
    if is_one_turn(run) and (signal := runtime(run.runtime).ending(output)):
        in_vain = bool(signal.denied) and not (task.planning or run.read_only) and not _has_changes(task)
        return partial(turns.ended, run=run, signal=signal, in_vain=in_vain)
    # Whatever its exit says: on the way down, the system ended it.
    if _rebooted_since(run):
        return _cut_off("the machine was restarted")
    if run.pid is None:
        return partial(recovery.crashed, what="its launcher never ran")
    if run.exit is None and run.socket and not window:
        # A server that is being killed closes its windows first.
        time.sleep(0.2)
        if tmux.server(run.socket) != run.server:
            return _cut_off("its tmux server ended")
        return partial(Store.move, state=State.STOPPED, reason="its window was closed")
    if run.active is None and run.exit is not None and run.exit < 128:
        reason = f"the agent exited at once ({run.exit}): {last_line(output)}"
        return partial(messages.escalate, kind="failure", reason=reason, detail=tail(output))
    if run.exit == 0 and not is_one_turn(run):
        return partial(Store.move, state=State.STOPPED, reason="the agent was closed before it finished")
    if task.state is State.WAITING and run.active and not run.busy:
        return None  # its question stands, and the answer restarts it
    how = "killed" if run.exit is None else f"exit {run.exit}"
    return partial(recovery.crashed, what=f"the agent crashed ({how})", output=tail(output))


def _rebooted_since(run: Run) -> bool:
    import psutil

    return run.started < psutil.boot_time()


def _cut_off(cause: str) -> Callable[[Store, Task], object]:
    return partial(Store.move, state=State.STOPPED, reason=f"cut off: {cause}", cut_off=True)


def _has_changes(task: Task) -> bool:
    try:
        return bool(changes.changed_paths(Path(str(task.worktree)), str(task.base_commit)))
    except SupervisorError:
        return False
