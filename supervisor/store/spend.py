"""The books: a row for each amount that a run has spent. An unknown cost is null, never 0."""

from __future__ import annotations

import time
from dataclasses import dataclass

from supervisor.model import Run, Task
from supervisor.store.store import Store

TOKENS = ("input", "output", "cache_read", "cache_write")


@dataclass(frozen=True)
class Amount:
    tokens: tuple[int, ...] = (0, 0, 0, 0)  # in the order of TOKENS
    cost_usd: float | None = None

    def __bool__(self) -> bool:
        return any(self.tokens) or bool(self.cost_usd)


def book(store: Store, task: Task, run: Run, role: str, model: str | None, amount: Amount) -> None:
    with store.transaction():
        store.insert(
            "spend", at=time.time(), task=task.name, run_id=run.id, role=role, model=model,
            subscription=run.subscription, cost_usd=amount.cost_usd,
            **dict(zip(TOKENS, amount.tokens, strict=True)),
        )  # fmt: skip
        if amount.cost_usd is not None:
            store.rows(
                "UPDATE tasks SET cost_usd = coalesce(cost_usd, 0) + ? WHERE id = ?", amount.cost_usd, task.id
            )
            if role != "gatekeeper":
                store.rows(
                    "UPDATE runs SET cost_usd = coalesce(cost_usd, 0) + ? WHERE id = ?",
                    amount.cost_usd,
                    run.id,
                )


def since(store: Store, moment: float) -> float:
    return float(store.rows("SELECT total(cost_usd) FROM spend WHERE at >= ?", moment)[0][0])


def midnight(now: float) -> float:
    return time.mktime((*time.localtime(now)[:3], 0, 0, 0, 0, 0, -1))
