"""What has been spent: a row for each amount that a run has used. An unknown cost is null, never 0.

A task's meters are named counters, by which usage that an agent reports twice is counted once.
"""

import time
from dataclasses import dataclass
from typing import Any

from supervisor.model import Run, Task
from supervisor.store.store import Store

TOKENS = ("input", "output", "cache_read", "cache_write")
# What costs can be listed by, each with its SQL.
GROUPS = {"task": "task", "model": "model", "role": "role", "day": "date(at, 'unixepoch', 'localtime')"}
_SUMS = ", ".join(
    [
        *(f"coalesce(sum({name}), 0) AS {name}_tokens" for name in TOKENS),
        "round(sum(cost_usd), 8) AS cost_usd",
        "round(total(cost_usd * subscription), 8) AS subscription_usd",
        "total(run_id NOT IN (SELECT run_id FROM spend WHERE cost_usd IS NOT NULL)) > 0 AS unpriced",
    ]
)


@dataclass(frozen=True)
class Amount:
    """Tokens, and their cost if that is known."""

    tokens: tuple[int, ...] = (0, 0, 0, 0)  # in the order of TOKENS
    cost_usd: float | None = None

    def __bool__(self) -> bool:
        return any(self.tokens) or bool(self.cost_usd)


def record(store: Store, task: Task, run: Run, role: str, model: str | None, amount: Amount) -> None:
    """Add a row, and add its cost to the task's. The gatekeeper's requests do not count as the run's own."""
    with store.transaction():
        store.insert(
            "spend", at=time.time(), task=task.name, run_id=run.id, role=role, model=model,
            subscription=run.subscription, cost_usd=amount.cost_usd,
            **dict(zip(TOKENS, amount.tokens, strict=True)),
        )  # fmt: skip
        if amount.cost_usd is not None:
            add_cost = "SET cost_usd = coalesce(cost_usd, 0) + ? WHERE id = ?"
            store.rows(f"UPDATE tasks {add_cost}", amount.cost_usd, task.id)
            if role != "gatekeeper":
                store.rows(f"UPDATE runs {add_cost}", amount.cost_usd, run.id)


def since(store: Store, moment: float, until: float = float("inf")) -> float:
    """Return the dollars spent from `moment` on, and before `until`."""
    query = "SELECT total(cost_usd) FROM spend WHERE at >= ? AND at < ?"
    return float(store.rows(query, moment, until)[0][0])


def midnight(now: float) -> float:
    """Return the start of the local day."""
    return time.mktime((*time.localtime(now)[:3], 0, 0, 0, 0, 0, -1))


def sums_by(store: Store, group: str) -> list[dict[str, Any]]:
    """Return the tokens and dollars of each task, model, role or day, as `costs --json` lists them."""
    order = "1" if group == "day" else "cost_usd DESC, 1"
    return _sums(store, f"SELECT {GROUPS[group]} AS {group}, {_SUMS} FROM spend GROUP BY 1 ORDER BY {order}")


def tasks_with_unpriced_runs(store: Store) -> set[str]:
    """Return the names of the tasks for which `sums_by` has `unpriced`, without adding anything up."""
    priced = "SELECT 1 FROM spend AS other WHERE other.run_id = spend.run_id AND other.cost_usd IS NOT NULL"
    query = f"SELECT DISTINCT task FROM spend WHERE cost_usd IS NULL AND NOT EXISTS ({priced})"
    return {row[0] for row in store.rows(query)}


def sums_in_all(store: Store) -> dict[str, Any]:
    return _sums(store, f"SELECT {_SUMS} FROM spend")[0]


def _sums(store: Store, query: str) -> list[dict[str, Any]]:
    return [dict(row) | {"unpriced": bool(row["unpriced"])} for row in store.rows(query)]


def by_hour(store: Store, start: float, end: float) -> list[float]:
    """Return the dollars of each hour between two times in which anything was spent."""
    query = "SELECT total(cost_usd) FROM spend WHERE at BETWEEN ? AND ? GROUP BY CAST(at / 3600 AS INTEGER)"
    return [row[0] for row in store.rows(query, start, end) if row[0] > 0]


def any_before(store: Store, moment: float) -> bool:
    return bool(store.rows("SELECT 1 FROM spend WHERE at < ? LIMIT 1", moment))


def any_on_subscription(store: Store) -> bool:
    return bool(store.rows("SELECT 1 FROM runs WHERE subscription AND cost_usd > 0 LIMIT 1"))


def last_row_id(store: Store) -> int:
    return int(store.rows("SELECT coalesce(max(id), 0) FROM spend")[0][0])


def last_model(store: Store, run: Run) -> str | None:
    """Return the model that a run last used, or the one that it was started with."""
    query = "SELECT model FROM spend WHERE run_id = ? AND role != 'gatekeeper' ORDER BY id DESC LIMIT 1"
    found = store.rows(query, run.id)
    return found[0][0] if found else run.model


def unpriced_models(store: Store, run: Run) -> list[str | None]:
    """Return the models of a run's rows that have no cost. None stands for a model of unknown name."""
    query = "SELECT DISTINCT model FROM spend WHERE run_id = ? AND cost_usd IS NULL"
    return [row[0] for row in store.rows(query, run.id)]


def meter(store: Store, task: Task, name: str) -> Amount:
    found = _read(store, task, name)
    return Amount(tuple(found[0]), found[1]) if isinstance(found, list) else Amount()


def set_meter(store: Store, task: Task, name: str, reading: Amount) -> None:
    _write(store, task, name, [reading.tokens, reading.cost_usd])


def read_offset(store: Store, task: Task, path: str) -> int:
    """Return how many bytes of a usage file have been read."""
    return int(_read(store, task, path) or 0)


def set_read_offset(store: Store, task: Task, path: str, size: int) -> None:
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
