"""Prepares text for display: makes it safe, shortens it to what matters, and formats numbers and times.

`one_line`, `gist`, `tail` and `last_line` redact, so they are only for records, such as logs. Text that a
person or an agent will act on stays exact: show it with `visible`, and shorten it with `exact_line` or
`exact_tail`.
"""

import re
import time
from collections.abc import Sequence

from supervisor.redaction import redact

_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?)"
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# Characters that take no room on a screen. Emoji and some scripts need the two joiners, but ASCII never does.
_ZERO_WIDTH = (
    r"[\xad\u061c\u180e\u200b\u200e\u200f\u2028\u2029\u2060-\u2064\ufeff\U000e0000-\U000e007f]"
    r"|(?<![^\x00-\x7f])[\u200c\u200d]"
)

# What test runners, compilers and linters print where something fails, the surest signs first.
_SIGNS_OF_FAILURE = (
    r"^(?:=+ (?:FAILURES|ERRORS) =+|(?:FAIL|ERROR): |--- FAIL|not ok |failures:| {0,8}FAIL |panic: )",
    r"^Traceback |\b(?:FAILED|FAIL|ERROR|AssertionError|panicked)\b|\b[Ee]rror(?: TS\d+|\[\w+\])?:|[✗✕✖]",
    r"(?i)(?<!\b0 )(?<!\bno )\b(?:errors?|failed|failures?|fatal)\b",
)
_FAILURE_LINES, _FAILURE_CHARACTERS = 25, 2500


def printable(text: str) -> str:
    """Remove terminal escape sequences and control characters, other than newlines and tabs."""
    return re.sub(f"{_ESCAPES}|{_CONTROLS}", "", text)


def visible(text: str) -> str:
    """Replace control and zero-width characters, other than newlines and tabs, with their Python escapes.

    Use this instead of `printable` where their presence matters, as in code that is under review.
    """
    return re.sub(f"{_CONTROLS}|{_ZERO_WIDTH}", lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str, width: int = 200) -> str:
    """Return the text as one printable, redacted line, cut to `width` characters with an ellipsis."""
    # Redact before cutting to `width`, because half a key may no longer look like a key.
    return _on_one_line(redact(printable(text[: width * 20])), width)


def exact_line(text: str, width: int = 200) -> str:
    """Like `one_line`, but nothing is redacted, and control characters are spelled out."""
    return _on_one_line(visible(text), width)


def _on_one_line(text: str, width: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1] + "…"


def gist(markdown: str, width: int) -> str:
    """Return the start of a Markdown text as one line, without the `#` of headings or the `**` of bold."""
    without_headings = re.sub(r"(?m)^#{1,6} +(.*?)[.:]?$", r"\1:", markdown[: width * 20])
    without_bold = re.sub(r"(?<!\S)\*\*(\w[^*\n]*)\*\*", r"\1", without_headings)
    return one_line(without_bold, width)


def tail(text: str, lines: int = 60, characters: int = 6000) -> str:
    """Return the end of a program's output, printable and redacted, within both limits."""
    return exact_tail(redact(printable(text[-2 * characters :])), lines, characters)


def exact_tail(text: str, lines: int = 60, characters: int = 6000) -> str:
    """Like `tail`, but nothing is redacted."""
    end = printable(text[-2 * characters :]).strip()[-characters:]
    return "\n".join(end.split("\n")[-lines:])


def count(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 task` or `3 tasks`."""
    return f"{number} {noun}" + ("" if number == 1 else "s")


def some(names: Sequence[str], shown: int) -> str:
    """List the first `shown` names and count the rest, such as `a, b and 3 more`."""
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if names[shown:] else "")


def bullets(names: Sequence[str], shown: int = 50) -> str:
    """List the first `shown` names one to a line, and count the rest."""
    rest = [f"and {len(names) - shown} more"] if names[shown:] else []
    return "\n".join(f"- {name}" for name in [*names[:shown], *rest])


def clock(at: float) -> str:
    """Format seconds since the epoch as a local date and time."""
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(at))


def duration(seconds: float) -> str:
    """Format a length of time in one unit, rounded down, such as `45s`, `90m` or `3d`.

    A unit is used from two of it upward, or for exactly one.
    """
    for unit, size in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * size or (seconds >= size and seconds % size == 0):
            return f"{seconds // size:.0f}{unit}"
    return f"{max(seconds, 0):.0f}s"


def last_line(text: str) -> str:
    """Return the last non-blank line of a program's output, made safe and short, or `no output`."""
    return one_line(text.strip().rpartition("\n")[2], 120) or "no output"


def dollars(amount: float | None) -> str:
    """Format an amount such as `$1.25`, with three decimals below ten cents. An unknown amount is `?`."""
    if amount is None:
        return "?"
    decimals = 3 if 0 < amount < 0.1 else 2
    return f"${amount:,.{decimals}f}"


def first_failure(text: str) -> int:
    """Return the index of the line at which a failed command reports a failure, or else of its last."""
    found = next(filter(None, (re.search(sign, text, re.MULTILINE) for sign in _SIGNS_OF_FAILURE)), None)
    return text.count("\n", 0, found.end() if found else None)


def failure_excerpt(output: str) -> str:
    """Return the end of a failed command's output, after its first failure if that comes earlier.

    Some test runners report a failure as it happens, and then hundreds of tests that pass.
    """
    text, end = printable(output).strip(), exact_tail(output)
    lines = text.split("\n")
    earlier = lines[first_failure(text) : len(lines) - len(end.split("\n"))]
    if not earlier:
        return end
    whole = "\n".join(earlier)
    shown = "\n".join(earlier[:_FAILURE_LINES])[:_FAILURE_CHARACTERS]
    return "\n".join([shown, end] if shown == whole else [shown, "…", end])
