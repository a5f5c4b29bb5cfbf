"""Finds a task's window, or carries its conversation into a new one."""

import os
from collections.abc import Sequence
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.hosts import launcher, tmux, tmux_session
from supervisor.model import Run, State, Task
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.runtimes.registry import runtime
from supervisor.store import environments, messages
from supervisor.tasks import lifecycle


def window(project: Project, task: Task) -> Run | None:
    """Return the run whose window is open. An ended run counts only if there is no conversation to reopen."""
    runs = [run for run in project.store.runs(task) if run.ended is None or task.session is None]
    return next((run for run in reversed(runs) if tmux.has_pane(run)), None)


def session_name(project: Project, tasks: Sequence[Task]) -> str | None:
    """Return the tmux session that has these tasks' windows, if there is one."""
    if all(task.spec.headless for task in tasks):
        return None
    name, session_id = tmux_session.find_session(project.root)
    return name if session_id else None


def longest_waiting(project: Project) -> Task:
    """Return the task that has waited longest for the user or, if none waits, the first with a window."""
    store = project.store
    for task in (store.task(item.task_id) for item in messages.inbox(store) if item.task_id):
        if task.session or window(project, task):
            return task
    for task in store.tasks():
        if window(project, task):
            return task
    raise SupervisorError("Nobody waits, and no task has a window.", "Name a task: `supervisor attach NAME`.")


def pane_of(project: Project, task: Task) -> tmux.Pane:
    """Return the pane of the task's agent. Its window is opened first if need be."""
    pane = tmux.pane_of(window(project, task) or _reopen(project, task))
    assert pane  # `window` returns only runs that have one
    return pane


def dashboard_pane(project: Project) -> tmux.Pane:
    """Return the pane of the dashboard. Its window is opened first if need be."""
    project.require_human("open a window")
    argv = [*process.python_module("supervisor"), "dashboard", "-C", str(project.root)]
    return tmux_session.side_window(project.root, "dashboard", lambda: _one_time_script(project, argv))


def _one_time_script(project: Project, argv: list[str]) -> Path:
    """Write a script that runs `argv` with this command's environment and key, not the tmux server's."""
    path = project.created().store.layout.folder / f"window-{os.getpid()}"
    key = {name: os.environ[name] for name in ["ANTHROPIC_API_KEY"] if name in os.environ}
    env = process.inheritable() | key
    write_atomically(path, launcher.self_deleting_script(environments.exports(env), argv), 0o600)
    return path


def _reopen(project: Project, task: Task) -> Run:
    project.require_human("open a window")
    store, environment = project.store, EnvironmentRefresher(project)
    with store.transaction():
        task = store.task(task.id)
        lifecycle.require_not_cleaned(task)
        if task.session is None:
            raise SupervisorError(f"{task.name} has no conversation yet: it is {task.state} ({task.reason}).")
        if not runtime(task.spec.runtime).PROFILE.interactive:
            raise SupervisorError(
                f"{task.spec.runtime} has no conversation to open.", f"See `supervisor show {task.name}`."
            )
        environment.refresh(task)
        store.set_keys(task, {"headless": False})
        if lifecycle.agent_of(store, task):
            lifecycle.requeue(store, task, project.actor)
        elif task.state not in (State.QUEUED, State.STARTING):
            store.change(task, wants_window=True)
    project.wake()
    project.wait_until(lambda: window(project, task), 30)
    if run := window(project, task):
        return run
    task = store.task(task.id)
    raise SupervisorError(f"{task.name} has no window yet: it is {task.state} ({task.reason}).")
