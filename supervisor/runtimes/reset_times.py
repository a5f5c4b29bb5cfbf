"""Reads from an agent's error message when its usage limit ends."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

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
