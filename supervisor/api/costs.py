"""What has been spent, and on what."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any

from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.store import spend

GROUPS = tuple(spend.GROUPS)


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


def spent(project: Project) -> float | None:
    """Return all that was ever spent, or None if no cost is known."""
    return spend.dollars_in_all(project.store)
