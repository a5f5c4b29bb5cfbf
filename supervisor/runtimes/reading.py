"""What the adapters share in reading an agent's output."""

from __future__ import annotations

import json
import re
from typing import Any

from supervisor.runtimes.base import Signal

_TOPICS = {401: "login", 402: "login", 403: "login", 429: "rate_limit", 400: "request", 404: "request"}


def json_lines(output: str) -> list[dict[str, Any]]:
    """The objects among the lines. The others are stderr, or were cut."""
    entries = []
    for line in output.split("\n"):
        if line.startswith("{"):
            try:
                entries.append(json.loads(line))
            except ValueError:
                continue
    return entries


def failure(text: str, status: int | None) -> Signal:
    """A failed model request, with its kind told from its HTTP status or its words."""
    topic = _TOPICS.get(status or 0, "other")
    if re.search(r"not logged in|run /login|credit balance", text, re.I):
        topic = "login"
    elif re.search(r"(usage|session|weekly|hour) limit|hit your .{0,20}limit", text, re.I):
        topic = "usage_limit"
    return Signal("error", text, topic=topic)
