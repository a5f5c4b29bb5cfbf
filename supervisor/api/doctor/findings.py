"""What a check reports. A problem will cost work, money or a secret; a warning may."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

# Loses nothing, and returns what it did.
Repair = Callable[[], str]


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    text: str
    next: str = ""  # what the user can do about it
    repair: Repair | None = None
    check: str = ""


def ok(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, next_step: str, repair: Repair | None = None) -> Finding:
    return Finding("warning", text, next_step, repair)


def problem(text: str, next_step: str, repair: Repair | None = None) -> Finding:
    return Finding("problem", text, next_step, repair)
