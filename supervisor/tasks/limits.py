"""The budgets that cover a task, and how much of each is spent."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from supervisor.model import ACTIVE, PENDING, Task
from supervisor.store import spend
from supervisor.store.store import Store
from supervisor.tasks.graph import Graph
from supervisor.text import dollars


@dataclass(frozen=True)
class Limit:
    """One budget: a task's, which covers its descendants too, or the daily one, which covers all tasks."""

    owner: Task | None  # None for the daily budget
    allowed: float
    spent: float
    covered: tuple[Task, ...]

    @property
    def reached(self) -> bool:
        return self.spent >= self.allowed - 1e-9

    def covers(self, task: Task) -> bool:
        return any(each.id == task.id for each in self.covered)

    def __str__(self) -> str:
        what = f"the budget of {self.owner.name}" if self.owner else "the daily budget"
        return f"{what} ({dollars(self.spent)} of {dollars(self.allowed)})"


def limits(store: Store, tasks: Collection[Task]) -> Iterator[Limit]:
    """Yield every budget that is set. `tasks` must be all the tasks."""
    if daily := store.settings().daily_budget:
        yield Limit(None, daily, spend.since(store, spend.midnight(time.time())), tuple(tasks))
    budgets = [(task, task.spec.budget) for task in tasks if task.spec.budget]
    graph = Graph(tasks if budgets else ())
    for task, budget in budgets:
        covered = (task, *graph.descendants(task))
        yield Limit(task, budget, sum(each.cost_usd or 0 for each in covered), covered)


def allowance(store: Store, task: Task) -> float | None:
    """Return the dollars that one run of the task may spend, or None if no budget covers it.

    That is its share of what is left of the tightest budget, among the tasks that can run at once.
    """
    settings = store.settings()
    if not (task.spec.budget or task.attempt_of or task.spec.parent or settings.daily_budget):
        return None
    shares = []
    for limit in limits(store, store.tasks()):
        if limit.covers(task):
            unfinished = sum(each.state in ACTIVE | PENDING for each in limit.covered)
            sharing = max(1, min(unfinished, settings.max_parallel))
            shares.append(max(limit.allowed - limit.spent, 1e-6) / sharing)
    return min(shares, default=None)
