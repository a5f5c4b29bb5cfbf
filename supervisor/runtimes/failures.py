"""Tells what kind of trouble a failed request to a model is, from its HTTP status and its message."""

from __future__ import annotations

import re

from supervisor.runtimes.base import Signal

_STATUS_IN_TEXT = re.compile(r'(?:"code\\*": ?|status:? |HTTP |API Error: |^)([45]\d\d)\b')
# The `Signal.topic` of an error, by its HTTP status. A 403 may refuse just one model, region or request.
# A 500 may be caused by the request itself, so it is not waited out as an outage is.
_TOPICS = {
    **dict.fromkeys((401, 402), "login"),
    **dict.fromkeys((400, 403, 404), "request"),
    429: "rate_limit",
    **dict.fromkeys((502, 503, 504, 529), "outage"),
}
_BAD_ACCOUNT = re.compile(
    r"not logged in|credit balance"
    r"|(api.key|(oauth|access|security) token)[\w ]{0,30}(revoked|expired|invalid|not valid)"
    r"|(organi[sz]ation|account).{0,20}(disabled|suspended)",
    re.I,
)
_THROTTLE = re.compile(r"not your usage limit|temporarily limiting", re.I)
_USAGE_LIMIT = re.compile(
    r"(usage|session|weekly|hour) limit|hit your .{0,30}limit|out of (extra )?usage", re.I
)
_OVERLOAD = re.compile(r"overloaded|experiencing high (load|demand)", re.I)
_CLAUDE_FAMILY = "sonnet|opus|haiku|fable|mythos"


def failure(text: str, status: int | None = None, *, likely_status: int | None = None) -> Signal:
    """Return the `error` signal for a failed request, with a topic such as `login` or `rate_limit`.

    Without a `status`, the one in the text counts, and without that, `likely_status`.
    """
    in_text = _STATUS_IN_TEXT.search(text)
    topic = _topic(text, status or (int(in_text[1]) if in_text else likely_status))
    # As in "You've hit your Sonnet limit", but not in "... or switch to Sonnet".
    limited = topic == "usage_limit" and re.search(rf"({_CLAUDE_FAMILY})( weekly)? limit", text, re.I)
    return Signal("error", text, topic=topic, model=limited[1].lower() if limited else None)


def _topic(text: str, status: int | None) -> str:
    # Claude suggests /login after any 403, whatever its cause.
    if _BAD_ACCOUNT.search(text) or ("run /login" in text.lower() and status != 403):
        return "login"
    if _THROTTLE.search(text):
        return "rate_limit"
    if _USAGE_LIMIT.search(text):
        return "usage_limit"
    return _TOPICS.get(status or 0) or ("outage" if _OVERLOAD.search(text) else "other")


def claude_family(text: str) -> str | None:
    """Return the family of Claude models that a text names, such as `sonnet` in `claude-sonnet-5-6`."""
    found = re.search(_CLAUDE_FAMILY, text.lower())
    return found[0] if found else None
