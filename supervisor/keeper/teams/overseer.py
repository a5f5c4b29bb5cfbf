"""The overseer is a standing rule with its own role. It gets a digest, and may see routine alerts first."""

from __future__ import annotations

from collections.abc import Sequence

from supervisor.files import template
from supervisor.keeper.teams.family import Family
from supervisor.model import ACTIVE, PENDING, READY, Message, State, Task
from supervisor.store import messages, spend
from supervisor.store.store import Store
from supervisor.text import dollars, duration, one_line

ROLE = "overseer"
# Never a permission request, a budget, a plan, a question or blocked work.
ROUTINE = ("failure", "attention")
MAX_LISTED = 200


def digest(store: Store, watched: Sequence[Task], now: float) -> str:
    tasks = sorted((task for task in watched if not task.cleaned), key=lambda task: -task.since)[:MAX_LISTED]
    names = {task.id: task.name for task in tasks}
    states = [
        f"- {task.name}: {task.state} for {duration(now - task.since)}, {dollars(task.cost_usd)}"
        f"{', stalled' if task.nudged else ''}: {task.reason}"
        for task in tasks
    ]
    items = [
        f"- #{item.id} {item.kind} of {names[item.task_id]}: {one_line(item.text, 600)}"
        for item in messages.inbox(store)
        if item.task_id in names
    ]
    return template("briefs/digest.md").format(
        tasks="\n".join(states) or "None.", inbox="\n".join(items) or "Empty.",
        hour=dollars(spend.since(store, now - 3600)), day=dollars(spend.since(store, spend.midnight(now))),
    )  # fmt: skip


def screens(family: Family, item: Message, task: Task | None, now: float) -> bool:
    """Whether the human is not told of this item yet, as an overseer is about to look at it."""
    if task is None or item.kind not in ROUTINE:
        return False
    rules = (rule for rule in family.by_name.values() if rule.spec.is_rule and rule.state in PENDING)
    return any(
        0 <= now - item.at < (rule.spec.screen or 0)
        and rule.spec.watches(task)
        and rule not in family.ancestors(task)
        and _is_on_it(family, rule, item)
        for rule in rules
    )


def _is_on_it(family: Family, rule: Task, item: Message) -> bool:
    """An overseer that has ended, cannot start or needs help itself releases everything."""
    firings = family.children(rule)
    seen = [firing for firing in firings if firing.created >= item.at]
    return any(
        f.state in ACTIVE or (f.state is State.QUEUED and f.reason == READY) for f in seen[:1] or firings[-1:]
    )
