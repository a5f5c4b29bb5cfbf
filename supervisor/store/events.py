"""Filtered queries on the log of events."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any

from supervisor.model import Event
from supervisor.store.store import Store


@dataclass(frozen=True)
class Filter:
    """Which events are wanted. A field that is not set matches all."""

    task: str | None = None
    kinds: tuple[str, ...] = ()
    since: float | None = None
    until: float | None = None


def select(
    store: Store, wanted: Filter, after: int = 0, end: int | None = None, limit: int = -1
) -> list[Event]:
    """Return the matching events whose ids are above `after` and at most `end`, oldest first."""
    where, values = _condition(wanted, after, end)
    query = f"SELECT * FROM events WHERE {where} ORDER BY id LIMIT ?"
    return [Event(*row) for row in store.rows(query, *values, limit)]


def id_before_last(store: Store, wanted: Filter, number: int, end: int) -> int:
    """Return the id after which exactly `number` matching events are left up to `end`, or else 0."""
    where, values = _condition(wanted, 0, end)
    query = f"SELECT id FROM events WHERE {where} ORDER BY id DESC LIMIT 1 OFFSET ?"
    found = store.rows(query, *values, min(number, end))
    return int(found[0][0]) if found else 0


def kinds(store: Store) -> list[str]:
    """Return the kinds of event that the log has."""
    return [row[0] for row in store.rows("SELECT DISTINCT kind FROM events ORDER BY kind")]


def count_last_hour(store: Store, task: str, kind: str) -> int:
    query = "SELECT count(*) FROM events WHERE task = ? AND kind = ? AND abs(at - ?) < 3600"
    return int(store.rows(query, task, kind, time.time())[0][0])


def _condition(wanted: Filter, after: int, end: int | None) -> tuple[str, list[Any]]:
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


def delete_before(store: Store, moment: float) -> int:
    """Delete the events from before a moment, except those of uncleaned tasks, and return how many."""
    kept = "SELECT name FROM tasks WHERE NOT cleaned"
    query = f"DELETE FROM events WHERE at < ? AND (task IS NULL OR task NOT IN ({kept})) RETURNING 1"
    return len(store.rows(query, moment))
