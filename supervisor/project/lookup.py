"""Finds the task or the repository that the user means.

A task is found by its name, by the start of that, or by the worktree they are in. A repository is found in
the list of all those in which the user has started tasks.
"""

import os
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from supervisor.config.names import folded
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.project.project import EXPECTED_ERRORS, Project, open_project
from supervisor.text import some

HERE = "."


def task(project: Project, typed: str | None, *, prefers_uncleaned: bool = True) -> Task:
    """Return the task with this name, or the only one whose name starts with it.

    No name, or `.`, stands for the task in whose worktree the command runs. With `prefers_uncleaned`, a
    cleaned task's name is completed only if no other's starts so.
    """
    if typed and (task := project.store.find(typed)):
        return task
    if typed is None or typed == HERE:
        if task := task_here(project):
            return task
        raise SupervisorError(
            "No task is named, and this folder is in no task's worktree.",
            "Give a task's name: `supervisor status` lists them.",
        )
    found = tasks_starting_with(project, typed)
    if prefers_uncleaned:
        found = [task for task in found if not task.cleaned] or found
    if len(found) > 1:
        names = some([task.name for task in found], 10)
        raise SupervisorError(f"{typed} could mean {names}.", "Type more of the name.")
    return found[0] if found else project.store.named(typed)


def tasks_starting_with(project: Project, typed: str) -> list[Task]:
    """Return the tasks whose names start with this text, cleaned ones included."""
    return [task for task in project.store.tasks() if typed and folded(task.name).startswith(folded(typed))]


def task_here(project: Project) -> Task | None:
    """Return the task in whose worktree the command runs, if there is one."""
    folder = project.repository.opened_in
    if folder is None or folder == project.root:
        return None
    tasks = (task for task in project.store.current_tasks() if task.worktree and not task.cleaned)
    return next((task for task in tasks if Path(task.worktree or "") == folder), None)


def _folder() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "supervisor/repositories"


def remember_repository(root: Path) -> None:
    """Add a repository to the list. Each is a symlink, so two commands can add theirs at the same moment."""
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / f"{zlib.crc32(bytes(root)):08x}-{root.name[:100]}").symlink_to(root)
    except OSError:  # it is known already, or the home folder is read-only, which must not stop a task
        return


def repositories() -> list[Path]:
    """Return the main checkouts of the listed repositories whose folders still exist."""
    return sorted({link.resolve() for link in _folder().glob("*") if link.is_dir()})


def repository(named: str, beside: Path) -> Path:
    """Return the folder of a repository that is given by its path, or by the name of a listed one."""
    found = [root for root in repositories() if root.name == named]
    if len(found) > 1:
        raise SupervisorError(f"{named} could mean {' or '.join(map(str, found))}.", "Give its whole path.")
    path = found[0] if found else beside / os.path.expanduser(named)
    if not path.is_dir():
        listed = ", ".join(map(str, repositories())) or "none"
        raise SupervisorError(f"There is no repository {named}.", f"Give a path. These have tasks: {listed}.")
    return path


def projects(warn: Callable[[str], None]) -> Iterator[Project]:
    """Yield the listed repositories that still exist. `warn` is called for each that cannot be opened."""
    for root in repositories():
        try:
            project = open_project(root)
        except EXPECTED_ERRORS as error:
            warn(f"{root}: {error}")
        else:
            if project.store.on_disk and project.root == root:
                yield project
