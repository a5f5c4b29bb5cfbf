"""The timers of live agents: silence at start-up, the task's `timeout`, and stalls."""

from __future__ import annotations

from supervisor.files import template
from supervisor.hosts import hook_files, processes
from supervisor.model import KEEPER, Run, Settings, State, Task
from supervisor.runtimes.base import Signal
from supervisor.runtimes.registry import is_one_turn, local_state, runtime
from supervisor.store import environments
from supervisor.store.store import Store
from supervisor.tasks import inbox, lifecycle, turns
from supervisor.text import duration

SILENCE = 15.0  # how long a new agent may take to report anything
EXIT_DELAY = 10.0  # how long a headless agent may take to exit after its reply
LONGEST_HOOK = 600.0  # how long we wait for a plugin's Stop hook in a headless agent
LONGEST_CALL = 3600.0  # a tool call, such as a test suite, is no stall until it has run this long


def check(store: Store, task: Task, run: Run, settings: Settings, now: float) -> None:
    """Act on whichever of an agent's timers has run out."""
    if task.state is State.STARTING and run.pid and now - run.started > SILENCE:
        where = "`supervisor show` has its output" if run.headless else "look for a question in its window"
        inbox.escalate(store, task, inbox.Attention(), f"silent since it started: {where}")
    if task.state is not State.WORKING:
        return
    if run.pending_reply is not None and not run.busy and _turn_is_over(store, task, run, now):
        store.change_run(run, pending_reply=None, ending=is_one_turn(run))
        turns.ended(store, task, run, Signal("replied", run.pending_reply))
        return
    if task.spec.timeout and task.worked + now - task.since > task.spec.timeout:
        store.end_runs(task)
        inbox.escalate(store, task, inbox.Failure(), f"timed out after {duration(task.spec.timeout)} of work")
        return
    limit = max(settings.stall_after, LONGEST_CALL) if run.calls else settings.stall_after
    if settings.stall_after and now - max(run.last_active or run.started, task.since) > limit:
        _stalled(store, task, run, duration(limit), now)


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
    """Nudge an agent the first time that it stalls, and tell the human the second time."""
    if task.nudged:
        inbox.escalate(
            store, task, inbox.Attention(), f"stalled: no progress for {quiet}, even after a nudge"
        )
        return
    store.change(task, nudged=True)
    store.change_run(run, last_active=now)
    if is_one_turn(run):
        store.end_runs(task)
    lifecycle.tell(store, task, KEEPER, "nudge", template("briefs/nudge.md").format(quiet=quiet))
