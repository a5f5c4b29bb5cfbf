"""Finds the lines of a Markdown task file that are not its list: comments and fenced code."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from supervisor.config.blocks import Line
from supervisor.config.problems import Problems

# The run of marks that opens a code block is group 1. With more backticks after it, it is inline code.
_FENCE = re.compile(r"(`{3,}+(?!.*`)|~{3,}+)")


@dataclass
class _Scan:
    """The line numbers of code blocks and of comments, and the line that opens one that never ends."""

    code: set[int] = field(default_factory=set)
    comments: set[int] = field(default_factory=set)
    unclosed: Line | None = None


def code_lines(lines: Sequence[Line]) -> set[int]:
    """Return the numbers of the lines in fenced code blocks, the fences included."""
    return _scan(lines).code


def visible_lines(lines: Sequence[Line], problems: Problems) -> tuple[list[Line], set[int]]:
    """Return the lines outside HTML comments, and the numbers of those that are code.

    A comment or a code block that never ends is an error, as it would hide the tasks after it.
    """
    found = _scan(lines)
    if found.unclosed and found.unclosed.number in found.comments:
        problems.error(found.unclosed.number, "This comment never ends. Close it with `-->`.")
    elif found.unclosed and not found.unclosed.indent:
        problems.error(found.unclosed.number, "This code block never ends. Close it as it was opened.")
    return [line for line in lines if line.number not in found.comments], found.code


def _scan(lines: Sequence[Line]) -> _Scan:
    found = _Scan()
    fence = ""  # the marks that opened the current code block
    for line in lines:
        # As in Markdown, a code block inside a bullet ends with that bullet.
        if fence and found.unclosed and found.unclosed.indent > 1 and not line.indent:
            fence, found.unclosed = "", None
        if fence:
            found.code.add(line.number)
            if line.text.startswith(fence) and not line.text.strip(fence[0]):
                fence, found.unclosed = "", None
        elif found.unclosed or line.text.startswith("<!--"):
            found.comments.add(line.number)
            found.unclosed = None if "-->" in line.text else found.unclosed or line
        elif opening := _FENCE.match(line.text):
            found.code.add(line.number)
            fence, found.unclosed = opening[1], line
    return found
