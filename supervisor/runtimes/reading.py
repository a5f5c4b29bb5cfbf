"""What the adapters share."""

from __future__ import annotations

import hashlib
import json
import re
from typing import Any, Literal

from supervisor.runtimes.base import Signal
from supervisor.text import one_line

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


def failure(text: str, status: int | None = None) -> Signal:
    """A failed model request, with its kind told from its HTTP status or its words."""
    named = re.search(r'(?:"code\\*": ?|status:? |HTTP |^)([45]\d\d)\b', text)
    topic = _TOPICS.get(status or (int(named[1]) if named else 0), "other")
    if re.search(r"not logged in|run /login|credit balance", text, re.I):
        topic = "login"
    elif re.search(r"(usage|session|weekly|hour) limit|hit your .{0,20}limit", text, re.I):
        topic = "usage_limit"
    return Signal("error", text, topic=topic)


def tool_call(kind: Literal["call", "called"], tool: str, arguments: Any, call: str = "") -> Signal:
    spelled = json.dumps(arguments, sort_keys=True, ensure_ascii=False)
    named = arguments if isinstance(arguments, dict) else {}
    path = named.get("file_path") or named.get("filePath") or named.get("path")
    text = one_line(str(named.get("command") or f"{tool} {path or spelled}"))
    digest = hashlib.sha256(f"{tool} {spelled}".encode(errors="replace")).hexdigest()[:16]
    return Signal(kind, text, call=call or digest, tool=tool, digest=digest)


def as_message(text: str) -> str:
    """In a form that no CLI takes for a flag, a command or a file."""
    return f"Message: {text}" if text.lstrip()[:1] in tuple("/!@-$") else text


def flags(*pairs: tuple[str, str | None]) -> list[str]:
    return [word for flag, value in pairs if value for word in (flag, value)]
