"""Finds the part of a failed command's output that says what went wrong."""

from __future__ import annotations

import re

from supervisor.text import exact_tail, printable

# What test runners, compilers and linters print where something fails, the surest signs first.
_SIGNS_OF_FAILURE = (
    r"^(?:=+ (?:FAILURES|ERRORS) =+|(?:FAIL|ERROR): |--- FAIL|not ok |failures:| {0,8}FAIL |panic: )",
    r"^Traceback |\b(?:FAILED|FAIL|ERROR|AssertionError|panicked)\b|\b[Ee]rror(?: TS\d+|\[\w+\])?:|[✗✕✖]",
    r"(?i)(?<!\b0 )(?<!\bno )\b(?:errors?|failed|failures?|fatal)\b",
)
_FAILURE_LINES, _FAILURE_CHARACTERS = 25, 2500


def first_failure(text: str) -> int:
    """Return the index of the line at which a failed command reports a failure, or else of its last."""
    found = next(filter(None, (re.search(sign, text, re.MULTILINE) for sign in _SIGNS_OF_FAILURE)), None)
    return text.count("\n", 0, found.end() if found else None)


def excerpt(output: str) -> str:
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
