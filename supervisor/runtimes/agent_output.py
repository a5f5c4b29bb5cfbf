"""What the adapters share for reading an agent's output, and for building its command line.

`failure` tells what kind of trouble a failed request to a model is, from its HTTP status and its message.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any, Literal

from supervisor.runtimes import json_fields
from supervisor.runtimes.runtime import Signal
from supervisor.text import one_line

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


def transcript_file(folder: Path, transcript: str | None, headless: bool) -> list[str]:
    """Serve as `Runtime.usage_files` for a CLI that records its usage in the conversation's transcript."""
    return [transcript] if transcript else []


def tool_call(kind: Literal["call", "called"], tool: Any, arguments: Any, call: Any = "") -> Signal:
    """Return the signal for the start (`call`) or the end (`called`) of a tool call.

    `call` is the call's id. If the CLI gives none, a hash of the tool and its arguments serves as the id.
    """
    tool, call = json_fields.text(tool), json_fields.text(call)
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
