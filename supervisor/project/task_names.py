"""Finds the task that a person means: by its name, by the start of that, or by the worktree they are in."""

from pathlib import Path

from supervisor.config.names import folded
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.project.project import Project
from supervisor.text import some

HERE = "."


def resolve(project: Project, typed: str | None, *, prefers_uncleaned: bool = True) -> Task:
    """Return the task with this name, or the only one whose name starts with it.

    No name, or `.`, stands for the task in whose worktree the command runs. With `prefers_uncleaned`, a
    cleaned task's name is completed only if no other's starts so.
    """
    if typed and (task := project.store.find(typed)):
        return task
    if typed is None or typed == HERE:
        if task := here(project):
            return task
        raise SupervisorError(
            "No task is named, and this folder is in no task's worktree.",
            "Give a task's name: `supervisor status` lists them.",
        )
    found = starting_with(project, typed)
    if prefers_uncleaned:
        found = [task for task in found if not task.cleaned] or found
    if len(found) > 1:
        names = some([task.name for task in found], 10)
        raise SupervisorError(f"{typed} could mean {names}.", "Type more of the name.")
    return found[0] if found else project.store.named(typed)


def starting_with(project: Project, typed: str) -> list[Task]:
    """Return the tasks whose names start with this text, cleaned ones included."""
    return [task for task in project.store.tasks() if typed and folded(task.name).startswith(folded(typed))]


def here(project: Project) -> Task | None:
    """Return the task in whose worktree the command runs, if there is one."""
    folder = project.repository.opened_in
    if folder is None or folder == project.root:
        return None
    tasks = (task for task in project.store.current_tasks() if task.worktree and not task.cleaned)
    return next((task for task in tasks if Path(task.worktree or "") == folder), None)
