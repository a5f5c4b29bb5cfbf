"""Whether tasks can still move without the human."""

from __future__ import annotations

import time
from collections.abc import Collection

from supervisor.api.project import Project
from supervisor.keeper import recovery, scheduler
from supervisor.keeper.merging import queue
from supervisor.model import ACTIVE, READY, SUCCEEDED, State, Task


def covered(project: Project, names: Collection[str] = ()) -> list[Task]:
    """The named tasks, or with no names all but drafts and cleaned ones."""
    if names:
        return [project.store.named(name) for name in names]
    return [task for task in project.store.tasks() if task.state is not State.DRAFT and not task.cleaned]


def moving(project: Project, names: Collection[str] = ()) -> bool:
    store = project.store
    with store.transaction():
        tasks = {task.name: task for task in store.tasks()}
        left, pause = covered(project, names), recovery.pause_of(store)
    paused = bool(pause and pause.until is None and pause.holds(time.time()))
    active = any(task.state in ACTIVE for task in tasks.values())
    queue_moves = not paused and (active or not any(map(scheduler.is_silent, tasks.values())))
    seen = {task.name for task in left}
    for task in left:
        if task.state in ACTIVE or (task.state is State.QUEUED and (queue_moves or task.reason == READY)):
            return True
        if queue.is_queued(task):
            if not (before := queue.unlanded(task, tasks)):
                return True
            left += [each for each in before if each.name not in seen]
            seen.update(each.name for each in before)
        if task.state is State.BLOCKED:
            unfinished = [
                name for name in task.spec.after if name not in tasks or tasks[name].state not in SUCCEEDED
            ]
            if not unfinished:
                return True
            left += [tasks[name] for name in unfinished if name in tasks and name not in seen]
            seen.update(unfinished)
    return False
