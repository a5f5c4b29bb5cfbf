"""What follows a crash or an API error: a retry after a delay, a pause, or the user."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from supervisor.model import KEEPER, Cause, Run, Task
from supervisor.runtimes.runtime import Signal
from supervisor.store.facts import Pause
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle, pauses
from supervisor.text import one_line

# Each delay doubles with each repeat, up to the longest.
CRASH_DELAY = 2.0
RATE_LIMIT_DELAY = 15.0
LONGEST_DELAY = 900.0
RATE_LIMIT_RETRIES = 8
LONGEST_USAGE_LIMIT = 40 * 86400.0  # a later reset is not believed
# The reason for a pause, by the topic of the error that caused it.
_REASONS = {
    "login": "the login or the API key was refused",
    "usage_limit": "the usage limit is reached",
    "rate_limit": "rate limit",
    "outage": "the model's API is overloaded or down",
}

# These read from an agent's error message when its usage limit ends.
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_INTRO = r"(?:resets?|try again)\b"
_DATE = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.? (?P<day>\d\d?)(?:st|nd|rd|th)?\b(?:,? (?P<year>\d{{4}}))?"
_CLOCK = r"(?P<hour>1[0-2]|0?[1-9])(?::(?P<minute>[0-5]\d))?\s?(?P<half>[ap])m"
_MOMENT = re.compile(
    rf"{_INTRO}.{{0,20}}?\b(?=\w)(?:{_DATE}(?:,? (?:at )?)?|(?=[\d:]+\s?[ap]m))(?:{_CLOCK})?"
    r"(?: ?\((?P<zone>\S+)\))?",
    re.I,
)
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_SPAN = r"(\d{1,4}) ?([dhms])[a-z]*"
# Messages give times to the minute, so the limit may end up to a minute after the time that they name.
_MARGIN = 60.0
# A time of day that has only just passed means today, and not tomorrow.
_JUST_PASSED = timedelta(minutes=5)


def crashed(store: Store, task: Task, what: str, output: str = "") -> None:
    """Queue the task for a retry after a delay, or fail it if it has no retries left."""
    if task.crashes >= task.spec.retries:
        used = {0: "", 1: ", after 1 retry"}.get(task.crashes, f", after {task.crashes} retries")
        inbox_items.fail(store, task, f"{what}{used}", output)
        return
    store.log(task.name, KEEPER, "retry", what)
    delay = min(CRASH_DELAY * 2 ** min(task.crashes, 20), LONGEST_DELAY)
    lifecycle.requeue(store, task, crashes=task.crashes + 1, not_before=time.time() + delay)


def api_failed(store: Store, task: Task, run: Run, signal: Signal) -> None:
    """Act on a turn that ended because a request to the model failed."""
    text, topic = one_line(signal.text or signal.topic), signal.topic
    store.log(task.name, KEEPER, "error", text, topic=topic)
    if topic == "allowance":
        # The run has spent its share. `spend.budgets` decides whether the budget itself is spent.
        lifecycle.requeue(store, task)
    elif topic == "login" or (topic == "usage_limit" and not store.settings().wait_for_reset):
        pauses.add(store, _pause_for(task, run, signal), text)
        lifecycle.interrupt(store, task, Cause.ACCOUNT, _REASONS[topic])
    elif topic == "usage_limit" or (topic in _REASONS and task.throttled < RATE_LIMIT_RETRIES):
        until = retry_time(signal, task.throttled, time.time())
        pauses.add(store, replace(_pause_for(task, run, signal), until=until))
        lifecycle.requeue(store, task, throttled=task.throttled + 1)
    elif topic == "outage":
        inbox_items.fail(store, task, f"the model's API stayed unavailable: {text}")
    elif topic in ("request", "rate_limit"):
        inbox_items.fail(store, task, f"the model's API refused: {text}")
    else:
        crashed(store, task, f"the model's API failed: {text}")


def _pause_for(task: Task, run: Run, signal: Signal) -> Pause:
    """Return a pause of the account or the model that an error concerns. It always covers the task."""
    model = pauses.model_of(task)
    only_this_model = signal.topic in ("rate_limit", "outage") or signal.model == model
    account = pauses.account_of_run(run)
    return Pause(_REASONS[signal.topic], account=account, model=model if only_this_model else None)


def retry_time(signal: Signal, repeats: int, now: float) -> float:
    """Return when to try again after a limit or an outage that was met `repeats` times just before."""
    doubling = 2.0 ** min(repeats, 20)
    if signal.topic != "usage_limit":
        return now + min(RATE_LIMIT_DELAY * doubling, LONGEST_DELAY)
    reset = signal.resets or reset_time(signal.text, now)
    if reset is None or reset > now + LONGEST_USAGE_LIMIT:
        return now + LONGEST_DELAY
    # The delay keeps a reset that should have happened already from being tried without a break.
    return max(reset, now + min(doubling, LONGEST_DELAY))


def api_answered(store: Store, task: Task, run: Run) -> None:
    """Lift the pauses that waited for the user to fix this agent's account, as it has just got an answer."""
    account = pauses.account_of_run(run)

    def is_fixed(pause: Pause) -> bool:
        return pause.until is None and not pause.by_breaker and pauses.covers(pause, account, task)

    continue_after(store, pauses.lift(store, is_fixed), KEEPER)


def continue_after(store: Store, lifted: Sequence[Pause], actor: str) -> None:
    """Queue the tasks that waited for these pauses to be lifted."""
    for task in store.current_tasks() if lifted else ():
        if task.cause is Cause.ACCOUNT and task.interrupted:
            account = pauses.account_of_task(store, task)
            if any(pauses.covers(pause, account, task) for pause in lifted):
                lifecycle.requeue(store, task, actor, interrupted=False)


def reset_time(text: str, now: float) -> float | None:
    """Return the time that the text names, which may have passed, or None if it names none.

    It reads `...|1767225600`, `resets 3:30pm (Europe/Paris)`, `resets Dec 30, 9:52am` and
    `try again in 2 days 3 hours`.
    """
    if stamp := re.search(r"\|(\d{10})\b", text):
        return float(stamp[1])
    if spans := re.search(rf"{_INTRO} in ((?:{_SPAN},? ?(?:and )?)+)", text, re.I):
        parts = re.findall(_SPAN, spans[1].lower())
        return now + sum(int(number) * _SECONDS[unit] for number, unit in parts) + _MARGIN
    found = _MOMENT.search(text)
    moment = _moment(found, now) if found else None
    return moment.timestamp() + _MARGIN if moment else None


def _moment(found: re.Match[str], now: float) -> datetime | None:
    zone = found["zone"]
    today = datetime.fromtimestamp(now, ZoneInfo(zone) if zone in available_timezones() else None)
    hour = int(found["hour"] or 0) % 12 + (12 if found["half"] in ("p", "P") else 0)
    moment = today.replace(hour=hour, minute=int(found["minute"] or 0), second=0, microsecond=0)
    if not found["month"]:
        return moment if moment > today - _JUST_PASSED else moment + timedelta(days=1)
    month, day = _MONTHS.index(found["month"].lower()) + 1, int(found["day"])
    dates = []
    for year in [int(found["year"])] if found["year"] else range(today.year - 1, today.year + 2):
        with suppress(ValueError):  # there is no such day
            dates.append(moment.replace(year=year, month=month, day=day))
    return min((date for date in dates if abs(date - today).days < 183), default=None)
