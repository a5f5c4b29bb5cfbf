"""Crashes and API errors: back off, try again, and in the end give up or ask the human."""

from __future__ import annotations

import re
import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from supervisor.keeper import transitions
from supervisor.model import KEEPER, State, Task
from supervisor.runtimes.base import Signal
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import count, one_line

CRASH_DELAY = 2.0
RATE_DELAY = 15.0
LONGEST_DELAY = 900.0
RATE_TRIES = 8


@dataclass(frozen=True)
class Pause:
    """Nothing new starts: until a time, or without one until the human has acted."""

    reason: str
    until: float | None = None
    by_breaker: bool = False

    def holds(self, now: float) -> bool:
        return self.until is None or now < self.until


def pause_of(store: Store) -> Pause | None:
    found = store.fact("pause")
    return Pause(**found) if found else None


def lift_pause(store: Store) -> None:
    """The human has acted, or an agent has shown that the cause is gone."""
    if pause_of(store):
        store.set_fact("pause", None)
    for item in messages.inbox(store):
        if item.task_id is None and item.kind != "message":
            messages.close(store, item)


def api_works(store: Store) -> None:
    """An agent got an answer, so whatever only the human could mend has been mended."""
    if (pause := pause_of(store)) and pause.until is None and not pause.by_breaker:
        lift_pause(store)


def crashed(store: Store, task: Task, what: str, output: str = "") -> None:
    if task.crashes >= task.spec.retries:
        tries = f", after {count(task.crashes + 1, 'attempt')}" if task.crashes else ""
        messages.escalate(store, task, "failure", f"{what}{tries}", output)
        return
    store.log(task.name, KEEPER, "retry", what)
    delay = min(CRASH_DELAY * 2 ** min(task.crashes, 20), LONGEST_DELAY)
    transitions.requeue(store, task, crashes=task.crashes + 1, not_before=time.time() + delay)


def api_failed(store: Store, task: Task, signal: Signal) -> None:
    text, now = one_line(signal.text or signal.topic), time.time()
    store.log(task.name, KEEPER, "error", text, topic=signal.topic)
    if signal.topic == "allowance":
        # It has spent its share. Whether the limit itself is reached is for the accountant to say.
        transitions.requeue(store, task)
    elif signal.topic == "login":
        _needs_human(store, task, "the login or the API key was refused", text)
    elif signal.topic == "usage_limit" and not store.settings().wait_for_reset:
        _needs_human(store, task, "the usage limit is reached", text)
    elif signal.topic == "usage_limit":
        _back_off(
            store, task, Pause("the usage limit is reached", reset_time(text, now) or now + LONGEST_DELAY)
        )
    elif signal.topic == "rate_limit" and task.throttled < RATE_TRIES:
        store.change(task, throttled=task.throttled + 1)
        _back_off(store, task, Pause("rate limit", now + min(RATE_DELAY * 2**task.throttled, LONGEST_DELAY)))
    elif signal.topic in ("request", "rate_limit"):
        messages.escalate(store, task, "failure", f"the model's API refused: {text}")
    else:
        crashed(store, task, f"the model's API failed: {text}")


def _back_off(store: Store, task: Task, pause: Pause) -> None:
    earlier = pause_of(store)
    if not (earlier and earlier.holds(pause.until or 0)):
        store.set_fact("pause", vars(pause))
    transitions.requeue(store, task)


def _needs_human(store: Store, task: Task, reason: str, text: str) -> None:
    """One alert, however many agents meet it."""
    if not any(item.kind == "alert" for item in messages.inbox(store)):
        messages.to_human(store, None, "alert", f"Nothing new starts, as {reason}.\n\n{text}")
    store.set_fact("pause", vars(Pause(reason)))
    store.move(task, State.WAITING, reason, cut_off=True)


def reset_time(text: str, now: float) -> float | None:
    """When a limit ends, from `...|1767225600` or `resets 3:30pm (Europe/Paris)`."""
    from zoneinfo import ZoneInfo, available_timezones

    if stamp := re.search(r"\|(\d{10})\b", text):
        return max(float(stamp[1]), now + 1)
    found = re.search(r"resets?\b.{0,20}?\b(1[0-2]|[1-9])(?::([0-5]\d))? ?([ap])m(?: \((\S+)\))?", text, re.I)
    if not found:
        return None
    today = datetime.fromtimestamp(now, ZoneInfo(found[4]) if found[4] in available_timezones() else None)
    hour = int(found[1]) % 12 + (12 if found[3].lower() == "p" else 0)
    reset = today.replace(hour=hour, minute=int(found[2] or 0), second=0, microsecond=0)
    # A minute's margin. A limit that lasts days is met again, and waited for again.
    return (reset + timedelta(days=reset <= today, minutes=1)).timestamp()
