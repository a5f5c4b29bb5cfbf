"""The limits that cover a task, and how much of each is spent."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from supervisor.keeper.teams.family import Family
from supervisor.model import ACTIVE, PENDING, Task
from supervisor.store import spend
from supervisor.store.store import Store
from supervisor.text import dollars


@dataclass(frozen=True)
class Limit:
    owner: Task | None  # None for the daily budget
    allowed: float
    spent: float
    covered: tuple[Task, ...]

    @property
    def reached(self) -> bool:
        return self.spent >= self.allowed - 1e-9

    def __str__(self) -> str:
        what = f"the budget of {self.owner.name}" if self.owner else "the daily budget"
        return f"{what} ({dollars(self.spent)} of {dollars(self.allowed)})"


def limits(store: Store, tasks: Collection[Task]) -> Iterator[Limit]:
    if daily := store.settings().daily_budget:
        yield Limit(None, daily, spend.since(store, spend.midnight(time.time())), tuple(tasks))
    budgeted = [task for task in tasks if task.spec.budget]
    family = Family(tasks if budgeted else ())
    for task in budgeted:
        covered = (task, *family.descendants(task))
        yield Limit(task, task.spec.budget or 0, sum(each.cost_usd or 0 for each in covered), covered)


def allowance(store: Store, task: Task) -> float | None:
    """What one run may spend before we must look again: its share of the tightest limit, if any."""
    if not (task.spec.budget or task.attempt_of or task.spec.parent or store.settings().daily_budget):
        return None
    shares = []
    for limit in limits(store, store.tasks()):
        if any(each.id == task.id for each in limit.covered):
            sharing = min(
                sum(each.state in ACTIVE | PENDING for each in limit.covered), store.settings().max_parallel
            )
            shares.append(max(limit.allowed - limit.spent, 1e-6) / max(sharing, 1))
    return min(shares, default=None)
