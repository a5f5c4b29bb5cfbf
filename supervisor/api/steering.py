"""Stops tasks, and finds their windows."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence

from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.hosts import tmux
from supervisor.model import LIVE, PENDING, Run, State, Task
from supervisor.store import messages


def stop(project: Project, tasks: Sequence[Task]) -> list[Task]:
    """End the tasks' processes, and wait until they are gone. A finished task stays finished."""
    store = project.store
    with store.transaction():
        for task in tasks:
            store.move(task, State.STOPPED, "stopped by you", actor=project.actor, only_from=LIVE | PENDING)
            store.change(task, cut_off=False)
            store.end_runs(task)
    ids, deadline = {task.id for task in tasks}, time.monotonic() + 60
    while any(run.task_id in ids for run in store.live_runs()):
        if time.monotonic() > deadline:
            raise SupervisorError("Some processes have not ended yet.", f"See {store.layout.keeper_log}.")
        project.wake()
        time.sleep(0.05)
    project.wake()
    return [store.task(task.id) for task in tasks]


def window(project: Project, task: Task) -> Run | None:
    """The run whose window is open, though its agent may have ended."""
    return next((run for run in reversed(project.store.runs(task)) if tmux.has_pane(run)), None)


def session_name(project: Project, tasks: Sequence[Task]) -> str | None:
    """The tmux session that holds these tasks' windows, if there is one."""
    if all(task.spec.headless for task in tasks):
        return None
    name, session_id = tmux.find_session(project.root)
    return name if session_id else None


def longest_waiting(project: Project) -> Task:
    """Whoever has waited longest for the human; if nobody waits, the first task with a window."""
    store = project.store
    waiting = [store.task(item.task_id) for item in messages.inbox(store) if item.task_id]
    for task in [*waiting, *store.tasks()]:
        if window(project, task):
            return task
    raise SupervisorError("No task has a window.", "`supervisor status` shows how they stand.")


def attach_command(project: Project, task: Task) -> list[str]:
    if run := window(project, task):
        return tmux.attach_command(run, os.environ)
    raise SupervisorError(f"{task.name} has no window: it is {task.state} ({task.reason}).")
