"""What has been spent, and on what."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any

from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.store.spend import TOKENS

GROUPS = {"task": "task", "model": "model", "role": "role", "day": "date(at, 'unixepoch', 'localtime')"}


def report(project: Project, by: str = "task") -> dict[str, Any]:
    """What `costs --json` prints. `unpriced` marks a sum that leaves out runs whose cost is unknown."""
    if by not in GROUPS:
        raise SupervisorError(f"Costs cannot be listed by {by}.", f"Use one of {', '.join(GROUPS)}.")
    project.catch_up()
    sums = ", ".join(f"coalesce(sum({name}), 0) AS {name}_tokens" for name in TOKENS)
    columns = (
        f"{sums}, round(sum(cost_usd), 8) AS cost_usd,"
        " round(total(cost_usd * subscription), 8) AS subscription_usd,"
        " total(run_id NOT IN (SELECT run_id FROM spend WHERE cost_usd IS NOT NULL)) > 0 AS unpriced"
    )
    order = "1" if by == "day" else "cost_usd DESC, 1"
    rows = project.store.rows(
        f"SELECT {GROUPS[by]} AS {by}, {columns} FROM spend GROUP BY 1 ORDER BY {order}"
    )
    [total] = project.store.rows(f"SELECT {columns} FROM spend")
    return {"by": by, "rows": [_described(row) for row in rows], "total": _described(total)}


def _described(row: Any) -> dict[str, Any]:
    return dict(row) | {"unpriced": bool(row["unpriced"])}


def is_notional(project: Project) -> bool:
    """Whether some of the costs are only what the API would have charged."""
    return bool(project.store.rows("SELECT 1 FROM runs WHERE subscription AND cost_usd > 0 LIMIT 1"))


def over_time(project: Project) -> list[tuple[datetime, float]]:
    """Dollars for each of the last 30 days, or for each of the last 24 hours if nothing is older."""
    now = datetime.now().replace(minute=0, second=0, microsecond=0)
    hourly = not project.store.rows(
        "SELECT 1 FROM spend WHERE at < ? LIMIT 1", (now - timedelta(hours=23)).timestamp()
    )
    last, step, count = (
        (now, timedelta(hours=1), 24) if hourly else (now.replace(hour=0), timedelta(days=1), 30)
    )
    starts = [last - step * back for back in reversed(range(count))]
    query = "SELECT total(cost_usd) FROM spend WHERE at >= ? AND at < ?"
    return [
        (start, project.store.rows(query, start.timestamp(), (start + step).timestamp())[0][0])
        for start in starts
    ]


def spent(project: Project) -> float | None:
    total: float | None = project.store.rows("SELECT sum(cost_usd) FROM spend")[0][0]
    return total
