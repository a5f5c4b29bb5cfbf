"""The log of events, which is read a page at a time."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from supervisor.api.project import Project
from supervisor.model import Event
from supervisor.store.store import Store

# While we read, nobody can write. So we read a page at a time.
_PAGE = 2000


@dataclass(frozen=True)
class Filter:
    task: str | None = None
    kinds: tuple[str, ...] = ()
    since: float | None = None
    until: float | None = None


def logged_name(project: Project, name: str) -> str:
    """A task's name as the log spells it. The events of a dropped task outlive it."""
    if project.store.rows("SELECT 1 FROM events WHERE task = ? LIMIT 1", name):
        return name
    return project.store.named(name).name


def kinds(project: Project) -> list[str]:
    return [row[0] for row in project.store.rows("SELECT DISTINCT kind FROM events ORDER BY kind")]


def events(project: Project, wanted: Filter, *, last: int | None = None) -> Iterator[Event]:
    """The matching events, or the `last` of them, oldest first."""
    project.catch_up()
    end = project.store.last_event()
    return _between(project.store, wanted, _before_last(project.store, wanted, last, end), end)


def page(project: Project, wanted: Filter, after: int, limit: int) -> list[Event]:
    where, values = _condition(wanted, after, project.store.last_event())
    return [
        Event(*row)
        for row in project.store.rows(
            f"SELECT * FROM events WHERE {where} ORDER BY id LIMIT ?", *values, limit
        )
    ]


def follow(project: Project, wanted: Filter, *, last: int | None = None) -> Iterator[Event]:
    """As `events`, and then each new one, until the filter's `until` has passed."""
    seen = _before_last(project.store, wanted, last, project.store.last_event())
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


def _before_last(store: Store, wanted: Filter, last: int | None, end: int) -> int:
    """The id after which only the `last` matching events are left."""
    if last is None:
        return 0
    where, values = _condition(wanted, 0, end)
    query = f"SELECT id FROM events WHERE {where} ORDER BY id DESC LIMIT 1 OFFSET ?"
    found = store.rows(query, *values, min(last, end))
    return int(found[0][0]) if found else 0


def _between(store: Store, wanted: Filter, after: int, end: int) -> Iterator[Event]:
    while after < end:
        where, values = _condition(wanted, after, end)
        rows = store.rows(f"SELECT * FROM events WHERE {where} ORDER BY id LIMIT {_PAGE}", *values)
        yield from (Event(*row) for row in rows)
        after = rows[-1]["id"] if len(rows) == _PAGE else end


def _condition(wanted: Filter, after: int, end: int) -> tuple[str, list[Any]]:
    tests = {
        "id > ?": after,
        "id <= ?": end,
        "task = ?": wanted.task,
        "kind IN (SELECT value FROM json_each(?))": list(wanted.kinds) or None,
        "at >= ?": wanted.since,
        "at <= ?": wanted.until,
    }
    given = {test: value for test, value in tests.items() if value is not None}
    return " AND ".join(given), list(given.values())
