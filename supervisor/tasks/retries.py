"""What follows a crash or an API error: a retry after a delay, a pause of the queue, or the human."""

from __future__ import annotations

import re
import time
from datetime import datetime, timedelta

from supervisor.model import KEEPER, Task
from supervisor.runtimes.base import Signal
from supervisor.store import facts, messages
from supervisor.store.facts import Pause
from supervisor.store.store import Store
from supervisor.tasks import inbox, lifecycle
from supervisor.text import one_line

# Each delay doubles with each repeat, up to the longest.
CRASH_DELAY = 2.0
RATE_LIMIT_DELAY = 15.0
LONGEST_DELAY = 900.0
RATE_LIMIT_RETRIES = 8


def crashed(store: Store, task: Task, what: str, output: str = "") -> None:
    """Queue the task for a retry after a delay, or fail it if it has no retries left."""
    if task.crashes >= task.spec.retries:
        used = {0: "", 1: ", after 1 retry"}.get(task.crashes, f", after {task.crashes} retries")
        inbox.escalate(store, task, inbox.Failure(), f"{what}{used}", output)
        return
    store.log(task.name, KEEPER, "retry", what)
    delay = min(CRASH_DELAY * 2 ** min(task.crashes, 20), LONGEST_DELAY)
    lifecycle.requeue(store, task, crashes=task.crashes + 1, not_before=time.time() + delay)


def api_failed(store: Store, task: Task, signal: Signal) -> None:
    """Act on a turn that ended because a request to the model failed."""
    text, now = one_line(signal.text or signal.topic), time.time()
    store.log(task.name, KEEPER, "error", text, topic=signal.topic)
    if signal.topic == "allowance":
        # The run has spent its share. `keeper.budgets` decides whether the budget itself is spent.
        lifecycle.requeue(store, task)
    elif signal.topic == "login":
        _pause_for_human(store, task, "the login or the API key was refused", text)
    elif signal.topic == "usage_limit" and not store.settings().wait_for_reset:
        _pause_for_human(store, task, "the usage limit is reached", text)
    elif signal.topic == "usage_limit":
        _pause_until(store, task, "the usage limit is reached", reset_time(text, now) or now + LONGEST_DELAY)
    elif signal.topic == "rate_limit" and task.throttled < RATE_LIMIT_RETRIES:
        store.change(task, throttled=task.throttled + 1)
        _pause_until(
            store, task, "rate limit", now + min(RATE_LIMIT_DELAY * 2**task.throttled, LONGEST_DELAY)
        )
    elif signal.topic in ("request", "rate_limit"):
        inbox.escalate(store, task, inbox.Failure(), f"the model's API refused: {text}")
    else:
        crashed(store, task, f"the model's API failed: {text}")


def api_answered(store: Store) -> None:
    """Lift a pause that waited for the human to fix the account, as an agent has just got an answer."""
    pause = facts.PAUSE.read(store)
    if pause and pause.until is None and not pause.by_breaker:
        lift_pause(store)


def lift_pause(store: Store) -> None:
    """Let agents start again, and close the inbox items that concern the whole queue."""
    if facts.PAUSE.read(store):
        facts.PAUSE.write(store, None)
    for message in messages.inbox(store):
        if message.task_id is None and not isinstance(inbox.read(message), inbox.Mail):
            messages.close(store, message)


def _pause_until(store: Store, task: Task, reason: str, until: float) -> None:
    earlier = facts.PAUSE.read(store)
    if not (earlier and earlier.applies(until)):
        facts.PAUSE.write(store, Pause(reason, until))
    lifecycle.requeue(store, task)


def _pause_for_human(store: Store, task: Task, reason: str, text: str) -> None:
    # There is one alert, however many agents meet the error.
    if not inbox.find(store, inbox.Alert):
        inbox.post(store, None, inbox.Alert(), f"Nothing new starts, as {reason}.\n\n{text}")
    facts.PAUSE.write(store, Pause(reason))
    lifecycle.interrupt(store, task, lifecycle.Interruption.ACCOUNT, reason)


def reset_time(text: str, now: float) -> float | None:
    """Return when a usage limit ends, from text like `...|1767225600` or `resets 3:30pm (Europe/Paris)`."""
    from zoneinfo import ZoneInfo, available_timezones

    if stamp := re.search(r"\|(\d{10})\b", text):
        return max(float(stamp[1]), now + 1)
    found = re.search(r"resets?\b.{0,20}?\b(1[0-2]|[1-9])(?::([0-5]\d))? ?([ap])m(?: \((\S+)\))?", text, re.I)
    if not found:
        return None
    hour, minute, half, zone = found.groups()
    today = datetime.fromtimestamp(now, ZoneInfo(zone) if zone in available_timezones() else None)
    hour_of_day = int(hour) % 12 + (12 if half.lower() == "p" else 0)
    reset = today.replace(hour=hour_of_day, minute=int(minute or 0), second=0, microsecond=0)
    if reset <= today:
        reset += timedelta(days=1)
    # With a minute's margin. A limit that lasts for days is met again, and waited for again.
    return (reset + timedelta(minutes=1)).timestamp()
