"""Reads the log of events."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from supervisor.config import values
from supervisor.errors import SupervisorError
from supervisor.model import Event
from supervisor.project.project import Project
from supervisor.store.events import Filter, id_before_last, select
from supervisor.store.store import Store

# Nobody can write while we read, so we read a page at a time.
_PAGE = 2000


def moment(label: str, text: str | None) -> float | None:
    """Parse a duration ago, or an ISO date or time. `label` names it in an error."""
    if text is None:
        return None
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(text).timestamp()
    with suppress(ValueError):
        return time.time() - values.seconds(text.removesuffix("ago"))
    raise SupervisorError(
        f"{label} {text} is not a time.",
        "Give a duration such as 30m or 2d, or a date such as 2026-01-31 or 2026-01-31T14:30.",
    )


def logged_name(project: Project, name: str) -> str:
    """Return a task's name as the log spells it. That may be a deleted task, as its events stay."""
    return name if has_events(project, name) else project.store.named(name).name


def has_events(project: Project, name: str) -> bool:
    return bool(select(project.store, Filter(name), limit=1))


def events(project: Project, wanted: Filter, *, last: int | None = None) -> Iterator[Event]:
    """Yield the matching events, or the `last` of them, oldest first."""
    project.catch_up()
    end = project.store.last_event()
    return _between(project.store, wanted, _start(project.store, wanted, last, end), end)


def follow(project: Project, wanted: Filter, *, last: int | None = None) -> Iterator[Event]:
    """Yield what `events` does, and then each new event, until the filter's `until` has passed."""
    seen = _start(project.store, wanted, last, project.store.last_event())
    while True:
        over = wanted.until is not None and time.time() > wanted.until
        project = project.reopened()
        project.catch_up()
        end = project.store.last_event()
        yield from _between(project.store, wanted, seen, end)
        if over:
            return
        seen = end
        time.sleep(0.2)


def _start(store: Store, wanted: Filter, last: int | None, end: int) -> int:
    return 0 if last is None else id_before_last(store, wanted, last, end)


def _between(store: Store, wanted: Filter, after: int, end: int) -> Iterator[Event]:
    while after < end:
        found = select(store, wanted, after, end, _PAGE)
        yield from found
        after = found[-1].id if len(found) == _PAGE else end
