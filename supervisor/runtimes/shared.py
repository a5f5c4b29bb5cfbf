"""Helpers that the adapters share, for reading an agent's output and building its command line."""

from __future__ import annotations

import hashlib
import json
from typing import Any, Literal

from supervisor.runtimes import fields
from supervisor.runtimes.base import Signal
from supervisor.text import one_line


def json_lines(output: str) -> list[dict[str, Any]]:
    """Return the JSON objects in the output, one for each line that is one.

    Other lines are skipped: they come from stderr, or were cut short.
    """
    return [entry for entry in map(json_object, output.split("\n")) if entry is not None]


def json_object(line: str) -> dict[str, Any] | None:
    """Return the JSON object that a line holds, or None if it holds anything else."""
    if not line.startswith("{"):
        return None
    try:
        # Python refuses an integer of thousands of digits, and the line with it.
        entry: dict[str, Any] = json.loads(line, parse_int=lambda digits: int(digits[:30]))
    except (ValueError, RecursionError):
        return None
    return entry


def without_json(output: str, ending: Signal | None) -> str:
    """Return the lines of a run's output that are not JSON, followed by the reply or error in `ending`."""
    lines = [line for line in output.split("\n") if not line.startswith("{")]
    return "\n".join([*lines, ending.text if ending else ""])


def tool_call(kind: Literal["call", "called"], tool: Any, arguments: Any, call: Any = "") -> Signal:
    """Return the signal for the start (`call`) or the end (`called`) of a tool call.

    `call` is the call's id. If the CLI gives none, a hash of the tool and its arguments serves as the id.
    """
    tool, call = fields.text(tool), fields.text(call)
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
