"""Turns a pull request's failed checks and comments into feedback."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress

from supervisor.errors import SupervisorError
from supervisor.forges.base import Check, Comment, Forge, PullRequest
from supervisor.tasks.pull_request_feedback import Point
from supervisor.text import exact_line, exact_tail, printable

MAX_LOGS = 5  # of the checks that fail at once


class Collector:
    """Collects the feedback of one pull request, and downloads each log only once."""

    def __init__(self) -> None:
        self._logs: dict[str, str] = {}

    def collect(
        self, forge: Forge, request: PullRequest, checks: Sequence[Check], told: Collection[str]
    ) -> list[Point]:
        """Return the failed checks, and the comments of people with write access, that are not `told`."""
        failed = [check for check in checks if check.state == "failed" and f"check {check.id}" not in told]
        for check in failed[:MAX_LOGS]:
            if check.id not in self._logs:
                self._logs[check.id] = ""
                with suppress(SupervisorError):  # the name of the check is still worth passing on
                    self._logs[check.id] = exact_tail(printable(forge.log_of(check)), 100, 8000)
        points = [_of_check(check, self._logs.get(check.id, "")) for check in failed]
        points += [_of_comment(each, request) for each in forge.comments(request.number) if each.can_write]
        return [point for point in points if point.id not in told]


def _of_check(check: Check, log: str) -> Point:
    name = exact_line(check.name, 100)
    ending = f"The end of its log:\n{log}" if log else "Its log is not available."
    return Point(f"check {check.id}", f"{name} failed", f"The check {name} failed ({check.url}). {ending}")


def _of_comment(comment: Comment, request: PullRequest) -> Point:
    label = f"{comment.author} {'requests changes' if comment.requests_changes else 'commented'}"
    # Once a pull request is approved, what is said in its conversation is mostly thanks.
    needs_action = comment.requests_changes or bool(comment.path) or request.review != "approved"
    return Point(f"comment {comment.id}", label, comment.describe(), needs_action)
