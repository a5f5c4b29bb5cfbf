"""Waits until tasks cannot move any further without the user."""

import time
from collections.abc import Collection

from supervisor.model import Kind, State, Task
from supervisor.project.project import Project
from supervisor.tasks import readiness


def covered(project: Project, names: Collection[str] = ()) -> list[Task]:
    """Return the named tasks or, with none, all but drafts, standing rules, attempts and cleaned tasks."""
    if names:
        return [project.store.named(name) for name in names]
    return [
        task
        for task in project.store.tasks()
        if task.state is not State.DRAFT and not (task.cleaned or task.kind is Kind.RULE or task.attempt_of)
    ]


def moving(project: Project, names: Collection[str] = ()) -> bool:
    """Whether any of the `covered` tasks can still move without the user."""
    store = project.store
    with store.transaction():
        board, tasks = readiness.read_board(store, store.tasks()), covered(project, names)
    return any(task.issue_is_due for task in tasks) or readiness.any_can_move(tasks, board, time.time())
