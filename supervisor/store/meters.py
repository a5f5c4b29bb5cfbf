"""A task's named counters, by which usage that an agent reports twice is counted once."""

from __future__ import annotations

from typing import Any

from supervisor.model import Run, Task
from supervisor.store.spend import Amount
from supervisor.store.store import Store


def amount(store: Store, task: Task, name: str) -> Amount:
    found = _read(store, task, name)
    return Amount(tuple(found[0]), found[1]) if isinstance(found, list) else Amount()


def set_amount(store: Store, task: Task, name: str, reading: Amount) -> None:
    _write(store, task, name, [reading.tokens, reading.cost_usd])


def offset(store: Store, task: Task, path: str) -> int:
    """Return how many bytes of a usage file have been read."""
    return int(_read(store, task, path) or 0)


def set_offset(store: Store, task: Task, path: str, size: int) -> None:
    _write(store, task, path, size)


def subagents(store: Store, task: Task, run: Run) -> dict[str, str | None]:
    """Return the transcripts that a run's subagents have reported, each with its model."""
    return dict(_read(store, task, f"{run.id} subagents") or {})


def add_subagent(store: Store, task: Task, run: Run, transcript: str, model: str | None) -> None:
    _write(store, task, f"{run.id} subagents", subagents(store, task, run) | {transcript: model})


def _read(store: Store, task: Task, name: str) -> Any:
    found = store.rows("SELECT reading FROM meters WHERE task_id = ? AND name = ?", task.id, name)
    return found[0][0][0] if found else None


def _write(store: Store, task: Task, name: str, reading: Any) -> None:
    # In a list, as SQLite would turn the JSON of a bare number into a number.
    store.rows("REPLACE INTO meters VALUES (?, ?, ?)", task.id, name, [reading])
