"""Whether tasks can still move without the human."""

from __future__ import annotations

import time
from collections.abc import Collection

from supervisor.api.project import Project
from supervisor.keeper import scheduler
from supervisor.keeper.agents import recovery
from supervisor.keeper.merging import queue
from supervisor.keeper.teams import leads
from supervisor.keeper.teams.family import Family
from supervisor.model import ACTIVE, HALTED, READY, SUCCEEDED, State, Task
from supervisor.store import messages


def covered(project: Project, names: Collection[str] = ()) -> list[Task]:
    """The named tasks, or with no names all but drafts and cleaned ones."""
    if names:
        return [project.store.named(name) for name in names]
    return [
        task
        for task in project.store.tasks()
        if task.state is not State.DRAFT and not (task.cleaned or task.spec.is_rule or task.attempt_of)
    ]


def moving(project: Project, names: Collection[str] = ()) -> bool:
    store = project.store
    with store.transaction():
        tasks = {task.name: task for task in store.tasks()}
        left, pause = covered(project, names), recovery.pause_of(store)
    paused = bool(pause and pause.until is None and pause.holds(time.time()))
    active = any(task.state in ACTIVE for task in tasks.values())
    queue_moves = not paused and (active or not any(map(scheduler.is_silent, tasks.values())))
    seen = {task.name for task in left}
    family = Family(tasks.values())
    for task in left:
        if task.spec.is_rule or (task.claimed_by and task.state is State.WORKING):
            continue
        if task.state in ACTIVE or (task.state is State.QUEUED and (queue_moves or task.reason == READY)):
            return True
        if queue.is_queued(task):
            if not (before := queue.unlanded(task, tasks)):
                return True
            left += [each for each in before if each.name not in seen]
            seen.update(each.name for each in before)
        if task.state is State.BLOCKED:
            unfinished = [
                name for name in task.after if name not in tasks or tasks[name].state not in SUCCEEDED
            ]
            if task.competing:
                unfinished += [
                    each.name for each in family.tries(task) if each.state not in SUCCEEDED | HALTED
                ]
            if task.prepared:
                woken = any(message.kind != "note" for message in messages.undelivered(store, task))
                unfinished = [] if woken else [child.name for child in leads.unsettled(family, task)]
            if not unfinished and (task.spec.prompt or task.after):
                return True
            left += [tasks[name] for name in unfinished if name in tasks and name not in seen]
            seen.update(unfinished)
    return False
