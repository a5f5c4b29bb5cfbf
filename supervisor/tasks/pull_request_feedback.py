"""Decides who gets a pull request's failed checks and comments: the task's agent, or the human.

Call these functions inside a transaction.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from supervisor.files import quoting_template
from supervisor.model import KEEPER, Task
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import inbox, lifecycle, limits
from supervisor.text import count, some


@dataclass(frozen=True)
class Point:
    """One failed check, or one comment by someone with write access."""

    id: str
    label: str  # such as "lint failed"
    text: str
    needs_action: bool = True  # one that does not is only passed on along with others


def deliver(store: Store, task: Task, points: Sequence[Point]) -> None:
    """Act on all the points of a task's pull request that its agent has not been told."""
    stored, ids = facts.feedback_history(task), tuple(point.id for point in points)
    history, is_due = stored.read(store), any(point.needs_action for point in points)
    open_items = inbox.find(store, inbox.PullRequestFeedback, task)
    if is_due and task.spec.follow and not _obstacle(store, task):
        stored.write(store, replace(history, told=[*history.told, *ids], rounds=history.rounds + 1))
        store.log(task.name, KEEPER, "rejected", f"on its pull request: {_labels(points)}")
        _tell(store, task, KEEPER, _described(points))
        return
    if is_due and [item.ids for _, item in open_items] == [ids]:
        return
    for message, _ in open_items:
        messages.close(store, message)
    is_new = any(point.needs_action and point.id not in history.shown for point in points)
    if is_due and (is_new or open_items):
        stored.write(store, replace(history, shown=list(dict.fromkeys([*history.shown, *ids]))))
        why = f" It was not passed on, as {_obstacle(store, task)}." if task.spec.follow else ""
        head = f"On {task.pull_request}: {_labels(points)}.{why} Approve to have its agent fix that and push."
        inbox.post(store, task, inbox.PullRequestFeedback(ids), f"{head}\n\n{_described(points)}")


def hand_over_as_approved(
    store: Store, task: Task, ids: Sequence[str], item_text: str, remark: str, actor: str
) -> None:
    """Give an inbox item's feedback to the agent, with the human's remark, and have its fix pushed."""
    stored = facts.feedback_history(task)
    history = stored.read(store)
    stored.write(store, replace(history, told=[*history.told, *ids], rounds=0, push_fix=True))
    lifecycle.reset_counters(store, task)
    _tell(store, task, actor, item_text.partition("\n\n")[2], remark)


def stop_following(store: Store, task: Task) -> None:
    """Have the feedback on a finished task go to the human, until the task is done anew."""
    if task.pull_request and task.spec.follow:
        stored = facts.feedback_history(task)
        stored.write(store, replace(stored.read(store), is_stopped=True))


def _obstacle(store: Store, task: Task) -> str | None:
    """Return why `follow` may not set the task's agent to work."""
    history = facts.feedback_history(task).read(store)
    if history.is_stopped:
        return "the task was stopped"
    # The work that opened the pull request was the first round.
    if history.rounds + 1 >= task.spec.rounds:
        return f"the task has had its {count(task.spec.rounds, 'round')}"
    if limit := limits.spent_budget(store, task):
        return f"{limit} is spent"
    if not store.layout.environment(task.environment).exists():
        return "the environment that the task ran in is no longer saved"
    return None


def _tell(store: Store, task: Task, sender: str, described: str, remark: str = "") -> None:
    text = quoting_template("feedback/pull_request.md", points=described)
    lifecycle.cancel_merge(store, task, sender)
    lifecycle.tell(store, task, sender, "feedback", text + (f"\nThe user adds: {remark}" if remark else ""))


def _labels(points: Sequence[Point]) -> str:
    return some(list(dict.fromkeys(point.label for point in points)), 5)


def _described(points: Sequence[Point]) -> str:
    return "\n\n".join(point.text for point in points)
