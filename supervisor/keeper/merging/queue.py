"""Which task merges next: one at a time for each target, prerequisites first."""

from __future__ import annotations

from collections.abc import Mapping

from supervisor.keeper.prerequisites import all_of
from supervisor.model import ACTIVE, State, Task


def is_queued(task: Task) -> bool:
    return task.state is State.DONE and task.merge_into is not None and not task.cleaned


def unlanded(task: Task, by_name: Mapping[str, Task]) -> list[Task]:
    """The prerequisites whose work would land with this task's, unasked and unchecked."""
    return [
        before
        for before in all_of(task, by_name)
        if before.state is not State.MERGED and not before.cleaned and _has_work(before)
    ]


def _has_work(task: Task) -> bool:
    return task.merge_round > 0 or (
        bool(task.spec.prompt) and not task.planning and task.commit != task.base_commit
    )


def heads(by_name: Mapping[str, Task]) -> list[Task]:
    """The next task for each target."""
    # A lead's branch holds still while the lead is at work on it.
    in_use = {task.spec.branch for task in by_name.values() if task.state in ACTIVE and task.prepared}
    first: dict[str | None, Task] = {}
    for task in sorted(filter(is_queued, by_name.values()), key=lambda task: (task.spec.priority, task.id)):
        if task.merge_into not in first and task.merge_into not in in_use and not unlanded(task, by_name):
            first[task.merge_into] = task
    return list(first.values())
