"""The limits on a task: the budgets that cover it, and how often it may run."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from supervisor.errors import SupervisorError
from supervisor.model import ACTIVE, PENDING, Kind, Task
from supervisor.store import facts, spend
from supervisor.store.store import Store
from supervisor.tasks.graph import Graph
from supervisor.text import dollars

RUNS_PER_HOUR = 30
RUNS_HINT = "It seems to be in a loop. `supervisor show` lists its runs, and `resume` allows as many again."
MAX_RESTARTS = 4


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
    """Yield every budget that is set. `tasks` must include all of `Store.current_tasks`."""
    if daily := store.settings().daily_budget:
        yield Limit(None, daily, spend.since(store, spend.midnight(time.time())), tuple(tasks))
    budgets = [(task, task.spec.budget) for task in tasks if task.spec.budget]
    graph = Graph(tasks if budgets else ())
    for task, budget in budgets:
        covered = (task, *graph.descendants(task))
        # A rule's cleaned firings are not among the tasks.
        has_rule = any(each.kind is Kind.RULE for each in covered)
        spent = store.cost_with_descendants(task) if has_rule else sum(each.cost_usd or 0 for each in covered)
        yield Limit(task, budget, spent, covered)


def spent_budget(store: Store, task: Task) -> Limit | None:
    """Return a budget that covers the task and is used up, if there is one."""
    covering = (limit for limit in limits(store, store.current_tasks()) if limit.covers(task))
    return next((limit for limit in covering if limit.reached), None)


def allowance(store: Store, task: Task) -> float | None:
    """Return the dollars that one run of the task may spend, or None if no budget covers it.

    That is its share of what is left of the tightest budget, among the tasks that can run at once.
    """
    settings = store.settings()
    if not (task.spec.budget or task.attempt_of or task.spec.parent or settings.daily_budget):
        return None
    shares = []
    for limit in limits(store, store.current_tasks()):
        if limit.covers(task):
            unfinished = sum(each.state in ACTIVE | PENDING for each in limit.covered)
            sharing = max(1, min(unfinished, settings.max_parallel))
            shares.append(max(limit.allowed - limit.spent, 1e-6) / sharing)
    return min(shares, default=None)


def too_many_runs(store: Store, task: Task) -> str | None:
    """Return why a task may start no more agents or reviewers, if it has started too many in the last hour.

    This catches any loop that no other limit does. A task whose own keys need more runs gets them.
    """
    start = max(time.time() - 3600, store.task(task.id).runs_counted_since)
    allowed = max(RUNS_PER_HOUR, 2 * task.spec.rounds * (1 + len(task.spec.review)) + task.spec.retries)
    if store.count_paid_runs(task, start) < allowed:
        return None
    return f"has started {allowed} agents and reviewers within an hour"


def count_restart(store: Store, task: Task) -> None:
    """Count that a task's gates start over with no word from its agent. Raises if that does not end."""
    restarts = facts.restarts(task)
    if restarts.read(store) >= MAX_RESTARTS:
        raise SupervisorError(
            "its branch keeps changing while it is checked.", "End the program that commits in its worktree."
        )
    restarts.write(store, restarts.read(store) + 1)
