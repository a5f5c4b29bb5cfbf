"""What has been spent, and on what."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.project.project import Project
from supervisor.store import spend
from supervisor.text import dollars

GROUPS = tuple(spend.GROUPS)
NOTIONAL = "Costs are what the API would have cost; your subscription covers Claude's."


def report(project: Project, by: str = "task") -> dict[str, Any]:
    """Return what `costs --json` prints. `unpriced` marks a sum that leaves out runs of unknown cost."""
    if by not in GROUPS:
        raise SupervisorError(f"Costs cannot be listed by {by}.", f"Use one of {', '.join(GROUPS)}.")
    project.catch_up()
    return {"by": by, "rows": spend.sums_by(project.store, by), "total": spend.sums_in_all(project.store)}


def is_notional(project: Project) -> bool:
    """Whether some runs were on a subscription, whose cost is only what the API would have charged."""
    return spend.any_on_subscription(project.store)


def over_time(project: Project) -> list[tuple[datetime, float]]:
    """Return the dollars of the last 30 days or, if nothing is older than a day, the last 24 hours."""
    store, this_hour = project.store, datetime.now().replace(minute=0, second=0, microsecond=0)
    if spend.any_before(store, (this_hour - timedelta(hours=23)).timestamp()):
        last, step, count = this_hour.replace(hour=0), timedelta(days=1), 30
    else:
        last, step, count = this_hour, timedelta(hours=1), 24
    starts = [last - step * back for back in reversed(range(count))]
    return [(start, spend.since(store, start.timestamp(), (start + step).timestamp())) for start in starts]


def amount(sums: Mapping[str, Any]) -> str:
    """Format the cost in a row of `report`: `?` if it is unknown, and with `+` if part of it is."""
    return dollars(sums["cost_usd"]) + ("+" if sums["unpriced"] and sums["cost_usd"] is not None else "")


def spent(project: Project) -> str:
    """Return the `amount` of all that was ever spent, or "" if nothing was."""
    total = spend.sums_in_all(project.store)
    return amount(total) if total["cost_usd"] or total["unpriced"] else ""


def partly_unknown(project: Project) -> set[str]:
    """Return the names of the tasks that have a run of unknown cost."""
    return spend.tasks_with_unpriced_runs(project.store)


def of_task(task: Task, partly_unknown: Collection[str]) -> str:
    """Return a task's cost as `amount` words it, or "" until it has had an agent."""
    if not (task.session or task.cost_usd):
        return ""
    return amount({"cost_usd": task.cost_usd, "unpriced": task.name in partly_unknown})
