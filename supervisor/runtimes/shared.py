"""Helpers that the adapters share, for reading an agent's output and building its command line."""

from __future__ import annotations

import hashlib
import json
import re
from typing import Any, Literal

from supervisor.runtimes.base import Signal
from supervisor.text import one_line

# The `Signal.topic` of an error, by its HTTP status.
_ERROR_TOPICS = {401: "login", 402: "login", 403: "login", 429: "rate_limit", 400: "request", 404: "request"}


def json_lines(output: str) -> list[dict[str, Any]]:
    """Return the JSON objects in the output, one for each line that is one.

    Other lines are skipped: they come from stderr, or were cut short.
    """
    entries = []
    for line in output.split("\n"):
        if line.startswith("{"):
            try:
                entries.append(json.loads(line))
            except ValueError:
                continue
    return entries


def without_json(output: str, ending: Signal | None) -> str:
    """Return the lines of a run's output that are not JSON, followed by the reply or error in `ending`."""
    lines = [line for line in output.split("\n") if not line.startswith("{")]
    return "\n".join([*lines, ending.text if ending else ""])


def failure(text: str, status: int | None = None) -> Signal:
    """Return the `error` signal for a failed request to the model.

    Its topic, such as `login` or `rate_limit`, is inferred from the HTTP status and the message's words.
    """
    status_in_text = re.search(r'(?:"code\\*": ?|status:? |HTTP |^)([45]\d\d)\b', text)
    if status_in_text and not status:
        status = int(status_in_text[1])
    topic = _ERROR_TOPICS.get(status or 0, "other")
    if re.search(r"not logged in|run /login|credit balance", text, re.I):
        topic = "login"
    elif re.search(r"(usage|session|weekly|hour) limit|hit your .{0,20}limit", text, re.I):
        topic = "usage_limit"
    return Signal("error", text, topic=topic)


def tool_call(kind: Literal["call", "called"], tool: str, arguments: Any, call: str = "") -> Signal:
    """Return the signal for the start (`call`) or the end (`called`) of a tool call.

    `call` is the call's id. If the CLI gives none, a hash of the tool and its arguments serves as the id.
    """
    as_json = json.dumps(arguments, sort_keys=True, ensure_ascii=False)
    named = arguments if isinstance(arguments, dict) else {}
    path = named.get("file_path") or named.get("filePath") or named.get("path")
    text = one_line(str(named.get("command") or f"{tool} {path or as_json}"))
    digest = hashlib.sha256(f"{tool} {as_json}".encode(errors="replace")).hexdigest()[:16]
    return Signal(kind, text, call=call or digest, tool=tool, digest=digest)


def as_message(text: str) -> str:
    """Return the text in a form that no CLI mistakes for a flag, a command or a file reference.

    Text that starts with a character such as `/` or `-` gets the prefix "Message: ".
    """
    return f"Message: {text}" if text.lstrip()[:1] in tuple("/!@-$") else text


def flags(*pairs: tuple[str, str | None]) -> list[str]:
    """Return command-line words for these (flag, value) pairs, leaving out each pair with no value."""
    return [word for flag, value in pairs if value for word in (flag, value)]
