"""What we need of an issue tracker. All text that comes from one may have been written by a stranger."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

MAX_ISSUES = 500  # the most that `add --issues` takes at once


@dataclass(frozen=True)
class Issue:
    id: str
    title: str
    body: str
    is_open: bool = True
    blockers: tuple[str, ...] = ()  # the ids of the open issues that must be closed first
    are_blockers_known: bool = True
    is_epic: bool = False  # it only groups other issues
    priority: int | None = None  # as a task's: 1 (first) to 5


class Tracker(Protocol):
    """One project's issues. A call that fails raises `SupervisorError`, with a hint."""

    @property
    def name(self) -> str:
        """What tells this tracker from any other: `seeds`, `beads`, or a forge's OWNER/NAME."""

    @property
    def address(self) -> str:
        """What `registry.at` finds it by. It has no secret in it."""

    def issue(self, issue_id: str) -> Issue: ...

    def open_issues(self, label: str | None) -> list[Issue]:
        """Return the open issues with this label or, without one, those that nothing blocks."""

    def close(self, issue_id: str, reason: str) -> None:
        """Close an issue, which may be closed already."""
