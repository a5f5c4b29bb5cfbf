"""Notices that a run is over, ends what is left of it, and says what that means for its task."""

from __future__ import annotations

import time
from functools import partial

from supervisor.hosts import launcher, tmux
from supervisor.keeper import signals
from supervisor.keeper.context import Context
from supervisor.keeper.runs import BANNER_END
from supervisor.model import LIVE, Run, State, Task
from supervisor.store import messages
from supervisor.text import one_line, tail

# How long a launcher may take to claim its run.
UNCLAIMED = 10.0


def watch(context: Context, run: Run, *, thorough: bool) -> None:
    """Asking the system about each process is dearer than looking for its exit file, so it is rarer."""
    folder = context.folder(run)
    if run.pid is None and (claim := launcher.claim(folder)):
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
    launcher.forestall(folder)
    if claim := launcher.claim(folder):
        run = store.change_run(run, **vars(claim))
    code = launcher.exit_code(folder)
    if (screen := tmux.screen(run)) is not None:
        (folder / "output").write_text(tail(screen.rpartition(BANNER_END)[2], 200, 32_000))
    # Before the run counts as ended, so that a task never has two agents.
    processes.end([folder])
    if store.run(run.id).ending:
        tmux.close(run)
    server_gone = screen is None and code is None and _server_gone(run)
    signals.drain(context)
    with store.transaction():
        run = store.change_run(run, ended=time.time(), exit=code, busy=False, calls=[])
        task = store.task(run.task_id)
        if not run.ending and task.state in LIVE:
            _judge(context, task, run, closed=screen is None and not run.headless, server_gone=server_gone)


def _server_gone(run: Run) -> bool:
    if run.socket is None:
        return False
    # A server that is being killed closes its windows first.
    time.sleep(0.2)
    return tmux.panes(run.socket)[0] != run.server


def _judge(context: Context, task: Task, run: Run, *, closed: bool, server_gone: bool) -> None:
    store = context.store
    output = tail(launcher.output(context.folder(run)))
    if run.pid is None:
        messages.escalate(store, task, "failure", "its launcher never ran")
    elif server_gone:
        store.move(task, State.STOPPED, "cut off: its tmux server ended", cut_off=True)
    elif closed and run.exit is None:
        store.move(task, State.STOPPED, "its window was closed")
    elif run.active is None:
        last = one_line(output.rpartition("\n")[2]) or "no output"
        messages.escalate(store, task, "failure", f"the agent exited at once ({run.exit}): {last}", output)
    elif run.exit == 0:
        store.move(task, State.STOPPED, "the agent was closed before it finished")
    else:
        messages.escalate(store, task, "failure", f"the agent crashed ({run.exit})", output)
