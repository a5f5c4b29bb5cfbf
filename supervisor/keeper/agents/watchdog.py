"""The timers of live agents: silence at start-up, the timeout, and stalls."""

from __future__ import annotations

from supervisor.files import template
from supervisor.hosts import hook_files
from supervisor.keeper import transitions
from supervisor.keeper.agents import turns
from supervisor.model import KEEPER, Run, Settings, State, Task
from supervisor.runtimes import claude_settings
from supervisor.runtimes.base import Signal
from supervisor.runtimes.registry import is_one_turn
from supervisor.store import environments, messages
from supervisor.store.store import Store
from supervisor.text import duration

SILENCE = 15.0
LINGER = 10.0
LONGEST_CALL = 3600.0


def check(store: Store, task: Task, run: Run, settings: Settings, now: float) -> None:
    if task.state is State.STARTING and run.pid and now - run.started > SILENCE:
        where = "`supervisor show` has its output" if run.headless else "look for a question in its window"
        messages.escalate(store, task, "attention", f"silent since it started: {where}")
    if task.state is not State.WORKING:
        return
    if run.summary and not run.busy and _turn_is_over(store, task, run, now):
        store.change_run(run, summary="", ending=is_one_turn(run))
        turns.ended(store, task, run, Signal("replied", run.summary))
        return
    if task.spec.timeout and task.worked + now - task.since > task.spec.timeout:
        store.end_runs(task)
        messages.escalate(store, task, "failure", f"timed out after {duration(task.spec.timeout)} of work")
        return
    # A test that runs for long is no stall.
    limit = max(settings.stall_after, LONGEST_CALL) if run.calls else settings.stall_after
    if settings.stall_after and now - max(run.active or run.started, task.since) > limit:
        _stalled(store, task, run, duration(limit), now)


def _turn_is_over(store: Store, task: Task, run: Run, now: float) -> bool:
    """A headless agent that has left a server running never exits."""
    if is_one_turn(run):
        hooked = hook_files.has_stop_hooks(store.layout.run(run.id))
        return now - (run.active or now) > (6 if hooked else 1) * LINGER
    return not claude_settings.is_busy(task.session, environments.load(store.layout, run.environment))


def _stalled(store: Store, task: Task, run: Run, quiet: str, now: float) -> None:
    if task.nudged:
        messages.escalate(store, task, "attention", f"stalled: no progress for {quiet}, even after a nudge")
        return
    store.change(task, nudged=True)
    store.change_run(run, active=now)
    if is_one_turn(run):
        store.end_runs(task)
    transitions.tell(store, task, KEEPER, "nudge", template("briefs/nudge.md").format(quiet=quiet))
