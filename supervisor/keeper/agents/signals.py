"""Turns what agents report into the state of their tasks."""

from __future__ import annotations

import time
import traceback
from functools import partial
from typing import Any

from supervisor.hosts import hook_files
from supervisor.keeper import transitions
from supervisor.keeper.agents import mail, turns
from supervisor.keeper.context import Context
from supervisor.keeper.loop import verdicts
from supervisor.keeper.spending import metering
from supervisor.model import HUMAN, Message, Run, State, Task
from supervisor.runtimes.base import Signal
from supervisor.runtimes.registry import is_one_turn, runtime
from supervisor.store import messages, spool
from supervisor.store.store import Store
from supervisor.text import one_line, redact

_REASONS = {"permission": "asks for permission: ", "plan": "has a plan for you: ", "question": "asks: "}


def drain(context: Context) -> None:
    spool.drain(context.store, partial(_take, context))


def _take(context: Context, run_id: int, payload: dict[str, Any]) -> None:
    store = context.store
    try:
        with store.transaction():
            run = store.run(run_id)
            task = store.task(run.task_id)
            # Our own permission hook speaks in signals already.
            own = payload.get("signal")
            signal = Signal(**own) if own else runtime(run.runtime).signal(payload)
            if not own and run.ended is None:
                metering.take(store, task, run, runtime(run.runtime).usage(payload))
            if signal and signal.kind == "prompted":
                if run.transcript not in (None, signal.transcript):
                    # After `/clear`, the old conversation's last lines are still to be read.
                    metering.read_ledgers(store, task, run)
                run = store.change_run(run, transcript=signal.transcript, model=run.model or signal.model)
            if run.kind != "agent":
                return
            if signal and signal.kind == "prompted" and run.ended is None:
                # Even from a run that is being ended: its conversation has the message.
                mail.receive(store, task, run)
                task = store.change(
                    task, session=signal.session or task.session or "unknown", transcript=signal.transcript
                )
            if signal and run.ended is None and not run.ending:
                _HANDLERS[signal.kind](store, task, store.change_run(run, active=time.time()), signal)
    except (LookupError, TypeError, AttributeError, ValueError):
        # One odd report must not hold up all those behind it.
        traceback.print_exc()


def _started(store: Store, task: Task, run: Run, signal: Signal) -> None:
    if not run.headless and run.runtime == "claude":
        store.set_fact("trusted", True)
    store.move(task, State.WORKING, "reading its task", only_from=[State.STARTING])


def _prompted(store: Store, task: Task, run: Run, signal: Signal) -> None:
    store.change_run(run, busy=True, summary="")
    if not _at_dialog(store, task, run):
        store.move(task, State.WORKING, "thinking", cut_off=False)


def _call(store: Store, task: Task, run: Run, signal: Signal) -> None:
    # A subagent reports its own calls, so the call that started it is no sign of work.
    begun = [] if signal.more else [f"{signal.call} {signal.digest}"]
    store.change_run(run, busy=True, summary="", calls=[*run.calls, *begun])
    store.log(task.name, f"task:{task.name}", "tool", signal.text, tool=signal.tool)
    if not _at_dialog(store, task, run):
        store.move(task, State.WORKING, f"running {signal.text}", nudged=False)


def _called(store: Store, task: Task, run: Run, signal: Signal) -> None:
    ended = [
        call for call in run.calls if call.startswith(f"{signal.call} ") or call.endswith(f" {signal.digest}")
    ]
    store.change_run(run, calls=[call for call in run.calls if call not in ended[:1]])
    _answered(store, task, run, signal)


def _asks(store: Store, task: Task, run: Run, signal: Signal) -> None:
    if signal.topic == "plan" and task.planning:
        store.change_run(run, offer=signal.digest)
        transitions.submit(store, task, plan=redact(signal.text))
        # If the user approves in the window, the agent must not build before we have had our say.
        hook_files.ask_to_hold(store.layout.run(run.id))
    else:
        store.move(task, State.WAITING, _REASONS[signal.topic] + one_line(signal.text, 120))
        messages.to_human(store, task, signal.topic, signal.text, run=run.id, digest=signal.digest)


def _answered(store: Store, task: Task, run: Run, signal: Signal) -> None:
    for item in _dialogs(store, task):
        if item.data["digest"] == signal.digest:
            messages.close(store, item)
    offered = run.offer == signal.digest
    if offered:
        run = store.change_run(run, offer=None)
    if signal.topic == "approved" and task.planning:
        store.log(task.name, HUMAN, "answer", "approved its plan in its window")
        verdicts.accept_plan(store, store.change(task, plan=redact(signal.text) or task.plan), in_window=True)
    elif run.busy and not _at_dialog(store, task, run):
        states = [State.WORKING, State.WAITING, *([State.CHECKING] if offered else [])]
        store.move(task, State.WORKING, "thinking", only_from=states)
    if signal.topic == "approved" and not store.run(run.id).ending:
        hook_files.release(store.layout.run(run.id))


def _at_dialog(store: Store, task: Task, run: Run) -> bool:
    return bool(run.offer or _dialogs(store, task))


def _dialogs(store: Store, task: Task) -> list[Message]:
    return [item for item in messages.inbox(store, task) if "digest" in item.data]


def _turn_ended(store: Store, task: Task, run: Run, signal: Signal) -> None:
    store.change_run(run, busy=False, calls=[], offer=None)
    for item in _dialogs(store, task):
        messages.close(store, item)
    # A run of one turn is judged by its output, as its hooks race with its exit. And a Stop hook of the
    # project's may send the agent back to work. In both cases the watchdog has the reply to fall back on.
    if is_one_turn(run) or (signal.kind == "replied" and hook_files.has_stop_hooks(store.layout.run(run.id))):
        store.change_run(
            run, summary=redact(signal.text) or " " if signal.kind == "replied" and not signal.more else ""
        )
    else:
        turns.ended(store, task, run, signal)


_HANDLERS = {
    "started": _started,
    "prompted": _prompted,
    "call": _call,
    "called": _called,
    "asks": _asks,
    "answered": _answered,
    "replied": _turn_ended,
    "error": _turn_ended,
    "interrupted": _turn_ended,
}
