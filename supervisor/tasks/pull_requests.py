"""The rules about a task's pull request: when its work is pushed, what it is stacked on, and what to show."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.model import State, Task, all_prerequisites
from supervisor.store import facts
from supervisor.store.facts import PullRequestRecord
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.text import count, one_line


def look_request(layout: Layout) -> Path:
    """Return the file by which a command asks the keeper to look at the pull requests soon."""
    return layout.folder / "look-at-pull-requests"


def may_open(store: Store, task: Task) -> bool:
    """Whether the user has asked for a pull request, in advance or with `pr`."""
    return task.spec.merge == "pr" or facts.pull_request_order(task).read(store) is not None


def wants_push(store: Store, task: Task) -> bool:
    """Whether the user has asked that the task's work is pushed once it passes its gates."""
    pushes_fixes = task.spec.follow or facts.feedback_history(task).read(store).push_fix
    return may_open(store, task) or bool(task.pull_request and pushes_fixes)


def forget_order(store: Store, task: Task) -> bool:
    """Withdraw what the user said for one push only, and tell whether there was a `pr` among that."""
    order, history = facts.pull_request_order(task), facts.feedback_history(task)
    feedback = history.read(store)
    if feedback.push_fix or feedback.is_stopped:
        history.write(store, replace(feedback, push_fix=False, is_stopped=False))
    if was_ordered := order.read(store) is not None:
        order.write(store, None)
    return was_ordered


def waits_for_stack(store: Store, task: Task, by_name: Mapping[str, Task]) -> bool:
    """Whether a prerequisite is about to get the pull request that this task's will be stacked on."""
    earlier = (each for each in all_prerequisites(task, by_name) if each.state is State.CHECKING)
    return any(may_open(store, each) for each in earlier) and may_open(store, task)


def require_published(task: Task, unmerged: Sequence[Task]) -> None:
    """Raise if a task's pull request would publish the work of a prerequisite that has none."""
    if names := [each.name for each in reversed(unmerged) if not each.pull_request]:
        raise SupervisorError(
            f"{task.name} is built on {', '.join(names)}, which is not merged and has no pull request.",
            f"`supervisor pr {shlex.join([*names, task.name])}` opens one for each, stacked.",
        )


def reason(store: Store, task: Task, commit: str | None) -> str:
    """Return the reason of a task that is done at `commit` and has a pull request."""
    record = facts.pull_request(task).read(store)
    return summary(record, task.name, commit) if record else f"pull request {task.pull_request}"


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
