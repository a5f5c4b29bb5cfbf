"""Reads the reports that agents' hooks leave in the spool, and updates their runs and tasks."""

import time
from functools import partial
from typing import Any

from supervisor.agents import delivery, turns, watchdog
from supervisor.hosts import hook_files
from supervisor.jobs.context import Context
from supervisor.model import HUMAN, Run, State, Task
from supervisor.runtimes.registry import is_one_turn, local_state, runtime
from supervisor.runtimes.runtime import Signal
from supervisor.spend import metering
from supervisor.store import environments, facts, messages, spend, spool
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle
from supervisor.text import one_line
from supervisor.workspace import uncommitted

_REASONS = {
    "permission": "asks for permission: ",
    "plan": "has a plan for you: ",
    "question": "has a question: ",
}


def drain(context: Context) -> None:
    """Act on every report that is waiting in the spool. Call it outside a transaction."""
    spool.drain(context.store, partial(_take, context))


def _take(context: Context, run_id: int, payload: dict[str, Any], at: float) -> None:
    # A run that is not stored belongs to a deleted task or store.
    if run := context.store.find_run(run_id):
        with context.faults.isolating("reading a report of its agent", run.task_id):
            _act_on(context.store, run, payload, at)


def _act_on(store: Store, run: Run, payload: dict[str, Any], at: float) -> None:
    task, agent = store.task(run.task_id), runtime(run.runtime)
    signal: Signal | None
    if payload.get("signal"):  # our own programs, such as the permission hook, report ready-made signals
        signal = Signal(**payload["signal"])
    else:
        signal = agent.signal(payload)
        if run.ended is None:
            metering.take(store, task, run, agent.usage(payload))
    if signal is None:
        return
    if signal.kind == "subagent":
        if signal.transcript:
            spend.add_subagent(store, task, run, signal.transcript, signal.model)
        return
    if signal.kind == "prompted":
        if run.transcript not in (None, signal.transcript):
            # The user has started a new conversation, and the old one's last lines are still to be read.
            metering.read_usage_files(store, task, run)
        run = store.change_run(run, transcript=signal.transcript, model=run.model or signal.model)
    if run.kind != "agent" or run.ended is not None:
        return
    if signal.kind == "prompted":
        # This applies even to a run that is being ended, as its conversation has the message.
        delivery.confirm(store, task, run)
        task = store.change(
            task, session=signal.session or task.session or "unknown", transcript=signal.transcript
        )
    if signal.kind in ("prompted", "call"):
        uncommitted.record_agent_resumed(store, task, at)
    if not run.ending:
        _HANDLERS[signal.kind](store, task, store.change_run(run, last_active=time.time()), signal)


def _started(store: Store, task: Task, run: Run, signal: Signal) -> None:
    if not run.headless and runtime(run.runtime).PROFILE.asks_for_trust:
        facts.TRUSTED.write(store, True)
    store.move(task, State.WORKING, "reading its task", only_from=[State.STARTING])


def _prompted(store: Store, task: Task, run: Run, signal: Signal) -> None:
    calls = [call for call in run.calls if call != turns.BACKGROUND]
    store.change_run(run, busy=True, pending_reply=None, calls=calls)
    lifecycle.remember_finished(store, task)
    if task.state in (State.DONE, State.CHECKING) or lifecycle.is_at_gates(store, task):
        lifecycle.cancel_merge(store, task, HUMAN)  # the user has typed in its window
    if not _is_at_dialog(store, task, run):
        store.move(task, State.WORKING, "thinking", interrupted=False)


def _call_began(store: Store, task: Task, run: Run, signal: Signal) -> None:
    # A subagent reports its own calls, so the call that started it does not count as under way.
    begun = [] if signal.more else [f"{signal.call} {signal.digest}"]
    store.change_run(run, busy=True, pending_reply=None, calls=[*run.calls, *begun])
    store.log(task.name, f"task:{task.name}", "tool", signal.text, tool=signal.tool)
    if not _is_at_dialog(store, task, run):
        store.move(task, State.WORKING, f"running {signal.text}", nudged=False)


def _call_ended(store: Store, task: Task, run: Run, signal: Signal) -> None:
    matching = (c for c in run.calls if c.startswith(f"{signal.call} ") or c.endswith(f" {signal.digest}"))
    ended = next(matching, None)
    store.change_run(run, calls=[call for call in run.calls if call != ended])
    _dialog_closed(store, task, run, signal)


def _dialog_opened(store: Store, task: Task, run: Run, signal: Signal) -> None:
    if signal.topic == "plan" and task.planning:
        store.change_run(run, plan_dialog=signal.digest)
        lifecycle.submit(store, task, plan=signal.text)
        # If the user approves in the window, the agent must not start building before we have seen that.
        hook_files.ask_to_hold(store.layout.run(run.id))
    else:
        asked = one_line(messages.outline(signal.topic, signal.text), 120)
        store.move(task, State.WAITING, _REASONS[signal.topic] + asked)
        dialog = inbox_items.Dialog(signal.topic, run.id, signal.digest, signal.key, signal.command)
        inbox_items.post(store, task, dialog, signal.text)


def _dialog_closed(store: Store, task: Task, run: Run, signal: Signal) -> None:
    for message, dialog in inbox_items.find(store, inbox_items.Dialog, task):
        if dialog.digest == signal.digest:
            messages.close(store, message)
    was_plan = run.plan_dialog == signal.digest
    if was_plan:
        run = store.change_run(run, plan_dialog=None)
    if signal.topic == "approved" and task.planning:
        store.log(task.name, HUMAN, "answer", "approved its plan in its window")
        turns.accept_plan(store, store.change(task, plan=signal.text or task.plan), in_window=True)
    elif run.busy and not _is_at_dialog(store, task, run):
        states = [State.WORKING, State.WAITING, *([State.CHECKING] if was_plan else [])]
        store.move(task, State.WORKING, "thinking", only_from=states)
    if signal.topic == "approved" and not store.run(run.id).ending:
        hook_files.release(store.layout.run(run.id))


def _dialog_seen(store: Store, task: Task, run: Run, signal: Signal) -> None:
    """Act on the agent's own notice of a dialog, which our permission hook may never have heard of."""
    if task.state is not State.WORKING or run.headless or _is_at_dialog(store, task, run):
        return
    if signal.topic != "permission":
        watchdog.report_dialog(store, task, signal.text)
    elif watchdog.DIALOG not in run.calls:
        # The dialog is on screen while the gatekeeper thinks, so the watchdog gives that time to answer.
        store.change_run(run, calls=[*run.calls, watchdog.DIALOG])


def _is_at_dialog(store: Store, task: Task, run: Run) -> bool:
    return bool(run.plan_dialog or inbox_items.find(store, inbox_items.Dialog, task))


def _turn_ended(store: Store, task: Task, run: Run, signal: Signal) -> None:
    store.change_run(run, busy=False, calls=[], plan_dialog=None)
    inbox_items.close(store, task, inbox_items.Dialog)
    if not is_one_turn(run):
        delivery.reopen_first_message(store, task, run)
    if turns.wait_for_background(store, task, run, signal):
        return
    replied = signal.kind == "replied"
    # A run of one turn is judged by its output when it exits, as its hooks race with that. And a Stop hook
    # of the project's may send the agent back to work. In both cases we keep the reply for the watchdog.
    if is_one_turn(run) or (replied and _runs_stop_hooks(store, task, run, signal)):
        reply = signal.text if replied and not signal.more else None
        store.change_run(run, pending_reply=reply, calls=[turns.BACKGROUND] if signal.more else [])
    else:
        turns.ended(store, task, run, signal)


def _runs_stop_hooks(store: Store, task: Task, run: Run, signal: Signal) -> bool:
    if hook_files.has_stop_hooks(store.layout.run(run.id)):
        return True
    # Plugins and skills can have Stop hooks that no settings file lists.
    env = environments.load(store.layout, run.environment)
    return not signal.more and local_state(run.runtime).is_busy(task.session, env)


_HANDLERS = {
    "started": _started,
    "prompted": _prompted,
    "call": _call_began,
    "called": _call_ended,
    "asks": _dialog_opened,
    "answered": _dialog_closed,
    "dialog": _dialog_seen,
    "replied": _turn_ended,
    "error": _turn_ended,
    "interrupted": _turn_ended,
}
