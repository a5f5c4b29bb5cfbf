"""The timers of live agents: silence at start-up, the task's `timeout`, dialogs, stalls and idleness."""

from functools import partial

from supervisor.agents import turns
from supervisor.files import template
from supervisor.hosts import hook_files, processes, tmux
from supervisor.jobs.context import Context
from supervisor.model import KEEPER, Run, Settings, State, Task
from supervisor.runtimes.registry import is_one_turn, local_state, runtime
from supervisor.runtimes.runtime import Signal
from supervisor.store import environments, messages, spool
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle
from supervisor.text import duration, one_line

SILENCE = 15.0  # how long a new agent may take to report anything
IDLE = 5.0  # after that, it is waiting for something once it has used no processor time for this long
LONGEST_START = 180.0  # how long it may take on a busy machine
EXIT_DELAY = 10.0  # how long a headless agent may take to exit after its reply
LONGEST_HOOK = 600.0  # how long we wait for a plugin's Stop hook in a headless agent
LONGEST_CALL = 3600.0  # a tool call, such as a test suite, is no stall until it has run this long
LONGEST_WAIT = 3900.0  # for a background command or a wake-up, which may be set for a little over an hour
DIALOG_DELAY = 75.0  # longer than the gatekeeper may take to answer a dialog
IDLE_LIMIT = 600.0  # how long a merged task's idle agent is kept, as each holds much memory
# Among `Run.calls`, this says that the agent has given notice of a permission dialog.
DIALOG = "dialog"


def check(store: Store, task: Task, run: Run, settings: Settings, now: float) -> None:
    """Act on whichever of an agent's timers has run out."""
    if task.state is State.STARTING and _is_silent(store, run, now):
        where = "`supervisor show` has its output" if run.headless else "look for a question in its window"
        inbox_items.ask_for_attention(store, task, f"silent since it started: {where}")
    if task.state is not State.WORKING:
        return
    quiet = now - max(run.last_active or run.started, task.since)
    reply = None if run.busy else run.pending_reply
    is_waiting = reply is not None and turns.BACKGROUND in run.calls
    if reply is not None and (
        _wait_is_over(store, task, run, now) if is_waiting else _turn_is_over(store, task, run, now)
    ):
        store.change_run(run, pending_reply=None, calls=[], ending=is_one_turn(run))
        turns.ended(store, task, run, Signal("replied", reply))
    elif task.spec.timeout and task.worked + now - task.since > task.spec.timeout:
        store.end_runs(task)
        inbox_items.fail(store, task, f"timed out after {duration(task.spec.timeout)} of work")
    elif DIALOG in run.calls and quiet > DIALOG_DELAY:
        _check_dialog(store, task, run)
    elif settings.stall_after and not is_waiting:
        limit = max(settings.stall_after, LONGEST_CALL) if run.calls else settings.stall_after
        if quiet > limit:
            _stalled(store, task, run, duration(limit), now)


def _is_silent(store: Store, run: Run, now: float) -> bool:
    """Whether a new agent that has reported nothing is stuck, as at a dialog, and not merely slow."""
    age = now - run.started
    if not run.pid or age < SILENCE - IDLE or spool.waiting(store.layout, run.id):
        return False
    is_idle = processes.idle_for(store.layout.run(run.id), run.pid) > IDLE
    return age > (SILENCE if is_idle else LONGEST_START)


def _check_dialog(store: Store, task: Task, run: Run) -> None:
    """Tell the user of a permission dialog that nothing has answered."""
    store.change_run(run, calls=[call for call in run.calls if call != DIALOG])
    if local_state(run.runtime).shows_dialog(task.session, environments.load(store.layout, run.environment)):
        report_dialog(store, task, "it asks for permission")


def report_dialog(store: Store, task: Task, what: str) -> None:
    """Tell the user of a dialog that can only be answered in the agent's window."""
    inbox_items.ask_for_attention(store, task, f"has a dialog open in its window: {one_line(what, 120)}")


def _wait_is_over(store: Store, task: Task, run: Run, now: float) -> bool:
    """Whether to stop waiting for a background command or a timer to wake an agent."""
    # A headless agent can only get a message by being started again.
    if is_one_turn(run) and any(message.kind != "note" for message in messages.undelivered(store, task)):
        return True
    return now - (run.last_active or run.started) > LONGEST_WAIT


def _turn_is_over(store: Store, task: Task, run: Run, now: float) -> bool:
    """Whether an agent that has replied will not go on, although it has not exited."""
    if not is_one_turn(run):
        env = environments.load(store.layout, run.environment)
        return not local_state(run.runtime).is_busy(task.session, env)
    # A headless agent that has left a server running never exits, and its own records call it busy.
    folder, replied = store.layout.run(run.id), run.last_active or now
    if now - replied <= (6 if hook_files.has_stop_hooks(folder) else 1) * EXIT_DELAY:
        return False
    variable = runtime(run.runtime).PROFILE.plugin_variable
    # A plugin's servers have that variable too, but they started long before the reply.
    in_hook = variable and processes.has_started_since(folder, replied - EXIT_DELAY, variable=variable)
    return not in_hook or now - replied > LONGEST_HOOK


def _stalled(store: Store, task: Task, run: Run, quiet: str, now: float) -> None:
    """Nudge an agent the first time that it stalls, and tell the user the second time."""
    if task.nudged:
        inbox_items.ask_for_attention(store, task, f"stalled: no progress for {quiet}, even after a nudge")
        return
    store.change(task, nudged=True)
    store.change_run(run, last_active=now)
    if is_one_turn(run):
        store.end_runs(task)
    lifecycle.tell(store, task, KEEPER, "nudge", template("briefs/nudge.md").format(quiet=quiet))


def end_if_idle(context: Context, task: Task, run: Run, now: float) -> None:
    """Start a job that ends an agent which has had nothing to do for `IDLE_LIMIT` since its task was merged.

    A message or `attach` continues its conversation later.
    """
    last_use = max(task.since, run.started, run.last_active or 0)
    if task.state is State.MERGED and not run.busy and now - last_use > IDLE_LIMIT:
        context.spawn([("paste", run.id)], partial(_end, context, task, run, now))


def _end(context: Context, task: Task, run: Run, now: float) -> None:
    has_draft = bool(runtime(run.runtime).draft(tmux.raw_screen(run)))
    with context.deciding(task):
        if has_draft:
            context.store.change_run(run, last_active=now)
        else:
            context.store.change_run(run, ending=True)
            context.store.log(task.name, KEEPER, "closed", "its idle agent; `attach` opens it again")
