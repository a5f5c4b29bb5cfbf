"""Reads the log of events."""

from __future__ import annotations

import time
from collections.abc import Iterator

from supervisor.api.project import Project
from supervisor.model import Event
from supervisor.store import events as stored_events
from supervisor.store.events import Filter
from supervisor.store.store import Store

__all__ = ["Filter", "events", "follow", "kinds", "logged_name", "page"]

# Nobody can write while we read, so we read a page at a time.
_PAGE = 2000


def logged_name(project: Project, name: str) -> str:
    """Return a task's name as the log spells it. That may be a deleted task, as its events stay."""
    if stored_events.select(project.store, Filter(name), limit=1):
        return name
    return project.store.named(name).name


def kinds(project: Project) -> list[str]:
    return stored_events.kinds(project.store)


def events(project: Project, wanted: Filter, *, last: int | None = None) -> Iterator[Event]:
    """Yield the matching events, or the `last` of them, oldest first."""
    project.catch_up()
    end = project.store.last_event()
    return _between(project.store, wanted, _start(project.store, wanted, last, end), end)


def page(project: Project, wanted: Filter, after: int, limit: int) -> list[Event]:
    """Return up to `limit` matching events whose ids are above `after`."""
    return stored_events.select(project.store, wanted, after, limit=limit)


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
    return 0 if last is None else stored_events.id_before_last(store, wanted, last, end)


def _between(store: Store, wanted: Filter, after: int, end: int) -> Iterator[Event]:
    while after < end:
        found = stored_events.select(store, wanted, after, end, _PAGE)
        yield from found
        after = found[-1].id if len(found) == _PAGE else end
