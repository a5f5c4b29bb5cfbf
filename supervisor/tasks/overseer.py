"""The overseer, a standing rule that watches other tasks: its digest, and the alerts that it sees first."""

from __future__ import annotations

from collections.abc import Sequence

from supervisor.files import template
from supervisor.model import ACTIVE, PENDING, Message, Task
from supervisor.redaction import without_model_keys
from supervisor.store import messages, spend
from supervisor.store.store import Store
from supervisor.tasks import inbox
from supervisor.tasks.graph import Graph
from supervisor.text import dollars, duration, exact_line

ROLE = "overseer"
# The kinds of inbox item that it may see before the human. Requests for a decision are never delayed.
ROUTINE = (inbox.Failure.kind, inbox.Attention.kind)
MAX_LISTED = 200


def digest(store: Store, watched: Sequence[Task], now: float) -> str:
    """Return the text that tells an overseer how the watched tasks stand, with their inbox and the spend."""
    tasks = sorted((task for task in watched if not task.cleaned), key=lambda task: -task.since)[:MAX_LISTED]
    names = {task.id: task.name for task in tasks}
    states = [
        f"- {task.name}: {task.state} for {duration(now - task.since)}, {dollars(task.cost_usd)}"
        f"{', stalled' if task.nudged else ''}: {task.reason}"
        for task in tasks
    ]
    items = [
        f"- #{item.id} {item.kind} of {names[item.task_id]}: {exact_line(without_model_keys(item.text), 600)}"
        for item in messages.inbox(store)
        if item.task_id in names
    ]
    return template("briefs/digest.md").format(
        tasks="\n".join(states) or "None.", inbox="\n".join(items) or "Empty.",
        hour=dollars(spend.since(store, now - 3600)), day=dollars(spend.since(store, spend.midnight(now))),
    )  # fmt: skip


def delays_notification(graph: Graph, item: Message, task: Task | None, now: float) -> bool:
    """Whether the human is not notified of an item yet, as an overseer with `screen` is about to see it."""
    if task is None or item.kind not in ROUTINE:
        return False
    rules = (rule for rule in graph.by_name.values() if rule.spec.is_rule and rule.state in PENDING)
    return any(
        0 <= now - item.at < (rule.spec.screen or 0)
        and rule.spec.watches(task)
        and rule not in graph.ancestors(task)
        and _is_running(graph, rule, item)
        for rule in rules
    )


def _is_running(graph: Graph, rule: Task, item: Message) -> bool:
    """Whether the rule's first firing after the item, or else its latest, is working or about to start."""
    firings = graph.children(rule)
    later = [firing for firing in firings if firing.created >= item.at]
    return any(firing.state in ACTIVE or firing.awaits_scheduling for firing in later[:1] or firings[-1:])
