"""The rules about a task's pull request: when it is pushed, what it is stacked on, and how it is shown.

Its failed checks and comments go to the task's agent or else to the user.

Call these functions inside a transaction.
"""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.files import quoting_template
from supervisor.model import KEEPER, PullRequestRecord, State, Task, all_prerequisites
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle, limits
from supervisor.text import count, one_line, some


def may_open(task: Task) -> bool:
    """Whether the user has asked for a pull request, in advance or with `pr`."""
    return task.spec.merge == "pr" or task.pull_request_order is not None


def wants_push(task: Task) -> bool:
    """Whether the user has asked that the task's work is pushed once it passes its gates."""
    pushes_fixes = task.spec.follow or task.feedback_history.push_fix
    return may_open(task) or bool(task.pull_request and pushes_fixes)


def forget_order(store: Store, task: Task) -> bool:
    """Withdraw what the user said for one push only, and tell whether there was a `pr` among that."""
    task = store.task(task.id)
    history = replace(task.feedback_history, push_fix=False, is_stopped=False)
    store.change(task, pull_request_order=None, feedback_history=history)
    return task.pull_request_order is not None


def waits_for_stack(task: Task, by_name: Mapping[str, Task]) -> bool:
    """Whether a prerequisite is about to get the pull request that this task's will be stacked on."""
    earlier = (each for each in all_prerequisites(task, by_name) if each.state is State.CHECKING)
    return any(may_open(each) for each in earlier) and may_open(task)


def require_published(task: Task, unmerged: Sequence[Task]) -> None:
    """Raise if a task's pull request would publish the work of a prerequisite that has none."""
    if names := [each.name for each in reversed(unmerged) if not each.pull_request]:
        raise SupervisorError(
            f"{task.name} is built on {', '.join(names)}, which is not merged and has no pull request.",
            f"`supervisor pr {shlex.join([*names, task.name])}` opens one for each, stacked.",
        )


def summary(record: PullRequestRecord, name: str, commit: str | None) -> str:
    """Say in a line how a pull request stands. Its URL comes last, as a narrow screen cuts the line."""
    where, name = f"pull request {record.url}", shlex.quote(name)
    if record.state == "closed":
        return f"closed without a merge: {where}"
    if record.state == "merged":
        how = f"into {record.base}, which has not landed" if record.is_watched else "without its latest work"
        return f"merged {how}: {where}"
    parts = [
        f"cannot reach the forge ({one_line(record.error, 60)})" if record.error else None,
        f"has work that `supervisor pr {name}` would push" if commit != record.pushed else None,
        f"needs `supervisor sync {name}`" if record.needs_sync else None,
        "draft" if record.is_draft else None,
        _checks(record.checks),
        record.review,
    ]
    return ": ".join(filter(None, [", ".join(filter(None, parts)), where]))


def _checks(counts: Mapping[str, int]) -> str | None:
    state = next((state for state in ("failed", "pending", "passed") if counts.get(state)), None)
    return state and f"{count(counts[state], 'check')} {state}"


@dataclass(frozen=True)
class Point:
    """One failed check, or one comment by someone with write access."""

    id: str
    label: str  # such as "lint failed"
    text: str
    needs_action: bool = True  # one that does not is only passed on along with others


def deliver_feedback(store: Store, task: Task, points: Sequence[Point]) -> None:
    """Act on all the points of a task's pull request that its agent has not been told."""
    history, ids = store.task(task.id).feedback_history, tuple(point.id for point in points)
    is_due = any(point.needs_action for point in points)
    open_items = inbox_items.find(store, inbox_items.PullRequestFeedback, task)
    if is_due and task.spec.follow and not _obstacle(store, task):
        _note(store, task, told=[*history.told, *ids], rounds=history.rounds + 1)
        store.log(task.name, KEEPER, "rejected", f"on its pull request: {_labels(points)}")
        _tell(store, task, KEEPER, _described(points))
        return
    if is_due and [item.ids for _, item in open_items] == [ids]:
        return
    for message, _ in open_items:
        messages.close(store, message)
    is_new = any(point.needs_action and point.id not in history.shown for point in points)
    if is_due and (is_new or open_items):
        _note(store, task, shown=list(dict.fromkeys([*history.shown, *ids])))
        why = f" It was not passed on, as {_obstacle(store, task)}." if task.spec.follow else ""
        head = f"On {task.pull_request}: {_labels(points)}.{why} Approve to have its agent fix that and push."
        inbox_items.post(store, task, inbox_items.PullRequestFeedback(ids), f"{head}\n\n{_described(points)}")


def hand_over_as_approved(
    store: Store, task: Task, ids: Sequence[str], item_text: str, remark: str, actor: str
) -> None:
    """Give an inbox item's feedback to the agent, with the user's remark, and have its fix pushed."""
    history = store.task(task.id).feedback_history
    _note(store, task, told=[*history.told, *ids], rounds=0, push_fix=True)
    lifecycle.reset_counters(store, task)
    _tell(store, task, actor, item_text.partition("\n\n")[2], remark)


def stop_following(store: Store, task: Task) -> None:
    """Have the feedback on a finished task go to the user, until the task is done anew."""
    if task.pull_request and task.spec.follow:
        _note(store, task, is_stopped=True)


def _note(store: Store, task: Task, **fields: Any) -> None:
    store.change(task, feedback_history=replace(store.task(task.id).feedback_history, **fields))


def _obstacle(store: Store, task: Task) -> str | None:
    """Return why `follow` may not set the task's agent to work."""
    history = store.task(task.id).feedback_history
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
