"""Notices that a run is over, ends the processes that it has left, and moves its task on."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from supervisor import process
from supervisor.agents import delivery, retries, signals, turns
from supervisor.errors import SupervisorError
from supervisor.git import changes
from supervisor.hosts import hook_files, launcher, processes, tmux
from supervisor.jobs import run_command
from supervisor.jobs.context import Context
from supervisor.jobs.run_files import BANNER_END
from supervisor.model import LIVE, Cause, Run, State, Task
from supervisor.runtimes.registry import is_one_turn, runtime
from supervisor.spend import metering
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle
from supervisor.text import last_line, tail
from supervisor.workspace import uncommitted

# How long a launcher may take to write its `pid` file.
LAUNCH_TIMEOUT = 10.0
# An agent's output has its usage and its result, so it cannot be capped as a command's is.
MAX_OUTPUT = 200_000_000  # bytes
# What an agent's exit does to its task. It is chosen outside a transaction, and applied inside one.
Consequence = Callable[[Store, Task], object]


def watch(context: Context, run: Run, *, thorough: bool) -> None:
    """Start a job that finishes a run, if the run is over or we have decided to end it.

    Looking for its exit file is cheap. Only a `thorough` call also asks whether its launcher is alive.
    """
    folder = context.folder(run)
    if run.pid is None and (started := launcher.process_of(folder)):
        run = context.store.change_run(run, **vars(started))
    age = abs(time.time() - run.started)
    if run.pid is None:
        # A run on the cluster has no process here either, and its job writes the exit file.
        is_lost = ("task", run.task_id) not in context.jobs and age > LAUNCH_TIMEOUT
    else:
        is_lost = thorough and age > 1 and not processes.launcher_runs(run.pid, folder)
    if is_lost or run.ending or (folder / "exit").exists():
        context.spawn([("run", run.id)], partial(_finish, context, run), context.store.task(run.task_id))
    elif thorough and run.headless and launcher.output_size(folder) > MAX_OUTPUT:
        _end_for_its_output(context.store, run)


def _end_for_its_output(store: Store, run: Run) -> None:
    store.change_run(run, ending=True, timed_out=True)
    if run.kind == "agent" and (task := store.task(run.task_id)).state in LIVE:
        inbox_items.fail(store, task, f"its agent printed over {MAX_OUTPUT // 10**6} MB")


def _finish(context: Context, run: Run) -> None:
    store, folder = context.store, context.folder(run)
    launcher.prevent_start(folder)
    if started := launcher.process_of(folder):
        run = store.change_run(run, **vars(started))
    code = launcher.exit_code(folder)
    # A run must end whatever goes wrong with its files, or its task could never be stopped.
    screen, catching = None, partial(context.faults.catching, task_id=run.task_id)
    with catching("saving its window"):
        screen = tmux.screen(run)
        if screen is not None and not (folder / "output").exists():
            (folder / "output").write_text(tail(screen.rpartition(BANNER_END)[2], 200, 32_000))
    # Before the run counts as ended, so that a task never has two agents. A setup may leave a service.
    if run.kind != "setup" or code != 0:
        for socket in processes.end([folder]):
            with catching("tidying a tmux server that it started"):
                tmux.forget_variables(socket, process.AGENT_VARIABLES)
    signals.drain(context)
    run, task = store.run(run.id), store.task(run.task_id)
    # The window of an agent that is to be replaced stays until then, as it keeps the tmux session alive.
    if run.ending and task.state is not State.QUEUED:
        with catching("closing its window"):
            tmux.close(run)
    consequence: Consequence | None = partial(retries.crashed, what="its agent's output could not be read")
    with catching("reading its output"):
        consequence = _consequence(context, task, replace(run, exit=code), has_window=screen is not None)
    if run.kind in ("agent", "review"):
        with context.faults.isolating("reading its usage", task.id):
            metering.finish(store, task, run, complete=code == 0)
    if run.kind == "review" or (run.kind != "agent" and code != 0):
        with catching("keeping its output for the agent"):
            run_command.save_exact_output(store, run)
    with catching("redacting its output"):
        launcher.redact_files(folder)
    with store.transaction():
        if run.kind == "agent":
            store.change_run(run, pending_reply=None)
            messages.redact_answers(store, task)
        run = store.change_run(run, ended=time.time(), exit=code, busy=False, calls=[], plan_dialog=None)
        task = store.task(run.task_id)
        delivery.reopen_unconfirmed(context, task, run)
        if consequence and not run.ending and task.state in LIVE and not lifecycle.is_at_gates(store, task):
            _apply(context, task, consequence)
    with context.run_ended:
        context.run_ended.notify_all()


def _apply(context: Context, task: Task, consequence: Consequence) -> None:
    with context.faults.isolating("acting on its agent's exit", task.id):
        consequence(context.store, task)
        return
    reason = "supervisor failed while acting on its agent's exit"
    inbox_items.fail(context.store, task, reason, f"See {context.layout.keeper_log}.")


def _consequence(context: Context, task: Task, run: Run, *, has_window: bool) -> Consequence | None:
    """Work out why an agent has exited, and return what that should do to its task."""
    if run.kind != "agent" or run.ending:
        return None
    agent, output = runtime(run.runtime), launcher.output(context.folder(run), 4_000_000)
    not_found = agent.PROFILE.missing_conversation
    if run.last_active is None and task.session and not_found and not_found in output:
        # The last agent died before it had saved any of the conversation, so the next starts a new one.
        return partial(lifecycle.requeue, session=None)
    if is_one_turn(run) and (signal := agent.ending(output)):
        if signal.kind == "replied":
            # The reply proves that the message arrived, even if the agent's hooks are switched off.
            with context.store.transaction():
                delivery.confirm(context.store, task, run)
        was_refused = bool(signal.denied) and not (task.planning or run.read_only)
        achieved_nothing = was_refused and not _has_changes(context.store, task)
        return partial(turns.ended, run=run, signal=signal, achieved_nothing=achieved_nothing)
    # Whatever its exit code says, the system ended it while shutting down.
    if run.started < processes.boot_time():
        return _cut_off("the machine was restarted")
    if hook_files.stopped_unmetered(context.folder(run)):
        return _stopped_unmetered
    if run.pid is None:
        return partial(retries.crashed, what="its launcher never ran")
    if run.exit is None and run.socket and not has_window:
        # A server that is being killed closes its windows first.
        time.sleep(0.2)
        if tmux.server(run.socket) != run.server:
            return _cut_off("its tmux server ended")
        return partial(Store.move, state=State.STOPPED, reason="its window was closed")
    if run.last_active is None and run.exit is not None and run.exit < 128:
        reason = f"the agent exited at once ({run.exit}): {last_line(output)}"
        return partial(inbox_items.fail, reason=reason, detail=tail(output))
    if run.exit == 0 and not is_one_turn(run):
        return partial(Store.move, state=State.STOPPED, reason="the agent was closed before it finished")
    if task.state is State.WAITING and run.last_active and not run.busy:
        return None  # its question is still open, and the answer starts a new agent
    how = "killed" if run.exit is None else f"exit {run.exit}"
    return partial(retries.crashed, what=f"the agent crashed ({how})", output=tail(output))


def _stopped_unmetered(store: Store, task: Task) -> None:
    reason = "was ended, as it has a spending limit and its spend could not be recorded"
    lifecycle.interrupt(store, task, Cause.UNMEASURED, reason)
    advice = "Free some disk space, or run `supervisor doctor`."
    inbox_items.post(store, task, inbox_items.TaskFailed(), f"{reason}\n\n{advice}")


def _cut_off(how: str) -> Consequence:
    return partial(lifecycle.interrupt, cause=Cause.MACHINE, reason=f"cut off: {how}")


def _has_changes(store: Store, task: Task) -> bool:
    try:
        generated = uncommitted.of_commands(store, task)
        return bool(changes.changed_paths(task.workspace.path, task.workspace.base, without=generated))
    except SupervisorError:
        return False
