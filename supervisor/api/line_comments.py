"""Turns comments on lines into one message for a task's agent, which quotes each place."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from supervisor.api import validation
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.text import printable

_LONGEST_QUOTE = 400  # characters


@dataclass(frozen=True)
class Comment:
    """A remark on one line of a task's changes."""

    path: str  # from the top of the worktree
    line: int
    text: str
    quote: str | None = None  # the line as the human saw it; None to read it from the worktree
    removed: bool = False  # the task has deleted this line, so `line` is its old number


def parse(given: Any) -> Comment:
    """Make a comment from its fields. Raises if one is missing, unknown or of the wrong type."""
    types = {"path": str, "line": int, "text": str, "quote": str, "removed": bool}
    is_complete = isinstance(given, Mapping) and given.keys() >= {"path", "line", "text"}
    if not is_complete or any(type(value) is not types.get(key) for key, value in given.items()):
        raise SupervisorError(
            "A comment needs a `path`, a `line` and a `text`.", "It may also have a `quote`, and `removed`."
        )
    return Comment(**given)


def at(place: str, text: str) -> Comment:
    """Make a comment on a place that is written as `FILE:LINE`."""
    if not (found := re.fullmatch(r"(.+):([0-9]{1,9})", place)):
        raise SupervisorError(
            f"{place} is no place in a file.", "Write it as FILE:LINE, such as src/cart.py:12."
        )
    return Comment(found[1], int(found[2]), text)


def from_lines(written: str) -> list[Comment]:
    """Make a comment from each line that is written as `FILE:LINE TEXT`."""
    comments = []
    for line in filter(str.strip, written.splitlines()):
        found = re.fullmatch(r"(.+?:[0-9]+):?\s(.*)", line.strip())
        comments.append(at(*found.groups()) if found else at(line.strip(), ""))
    return comments


def message(task: Task, comments: Sequence[Comment], text: str = "") -> str:
    """Return `text`, followed by each comment under the line that it is about."""
    validation.require_not_cleaned(task)
    parts = [text.strip()]
    for comment in sorted(comments, key=lambda each: (each.path, each.line)):
        place = f"{comment.path}:{comment.line}"
        if not printable(comment.text).strip():
            raise SupervisorError(
                f"The comment on {place} is empty.", "Say what should change, or leave it out."
            )
        quote = _read_line(task, comment) if comment.quote is None else comment.quote
        shown = quote[:_LONGEST_QUOTE] + "…" * (len(quote) > _LONGEST_QUOTE)
        which = " (a line that you removed)" if comment.removed else ""
        parts.append(f"On {place}{which}:\n> {shown}\n{comment.text.strip()}")
    return "\n\n".join(filter(None, parts))


def _read_line(task: Task, comment: Comment) -> str:
    if comment.removed:
        raise SupervisorError(f"The comment on {comment.path} needs a `quote`, as its line was removed.")
    top = task.workspace.path.resolve()
    path = (top / printable(comment.path)).resolve()
    if not (path.is_relative_to(top) and path.is_file()):
        raise SupervisorError(
            f"{task.name} has no file {comment.path}.", "Give its path from the top of the worktree."
        )
    with path.open(errors="replace", newline="\n") as file:
        line = next(islice(file, comment.line - 1, None), None) if comment.line > 0 else None
    if line is None:
        raise SupervisorError(
            f"{comment.path} has no line {comment.line}.", "Give its number in the new file."
        )
    return line.rstrip("\r\n")
