"""The results that a health check can report."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

# Fixes a finding in a way that can lose nothing, and returns a sentence that says what it did.
Repair = Callable[[], str]


@dataclass(frozen=True)
class Diagnosis:
    """One line of the doctor's report."""

    level: Literal["ok", "warning", "problem"]
    text: str
    next: str = ""  # what the user can do about it
    repair: Repair | None = None  # what `doctor --fix` runs
    check: str = ""  # the name of the check that reported it


def ok(text: str, next_step: str = "") -> Diagnosis:
    """Return a finding that needs no action, with any step that the user may like to take."""
    return Diagnosis("ok", text, next_step)


def warning(text: str, next_step: str, repair: Repair | None = None) -> Diagnosis:
    """Return a finding about something that may cost work, money or a secret."""
    return Diagnosis("warning", text, next_step, repair)


def problem(text: str, next_step: str, repair: Repair | None = None) -> Diagnosis:
    """Return a finding about something that will cost work, money or a secret."""
    return Diagnosis("problem", text, next_step, repair)
