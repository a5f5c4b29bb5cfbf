"""Checks for worktrees and processes that no task looks after."""

from __future__ import annotations

import contextlib
import os
import shlex
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import psutil

from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.git import repository
from supervisor.git.command import git
from supervisor.git.contents import registered_git_dir
from supervisor.git.repository import Worktree
from supervisor.git.worktrees import git_dir
from supervisor.hosts.processes import end, of_runs
from supervisor.model import LIVE, Run, State, Task
from supervisor.text import one_line


def worktrees(project: Project) -> list[Finding]:
    root, folder = project.root, project.store.settings().worktrees
    owners = {
        Path(task.worktree or worktree_path(root, task.spec.branch, folder).resolve()): task
        for task in project.store.tasks()
        if not task.cleaned
    }
    homes = {worktree_path(root, "", place).parent.resolve() for place in (None, folder)}
    found = []
    for worktree in repository.worktrees(root)[1:]:
        path, task = worktree.path, owners.get(worktree.path)
        named_like_ours = path.parent in homes and path.name.startswith(f"{root.name}-")
        if not os.path.lexists(path):
            found.append(_gone(project, worktree, task, ours=named_like_ours or task is not None))
        elif named_like_ours and task is None:
            found.append(_stray(worktree))
    return found or [ok("None is orphaned.")]


def _stray(worktree: Worktree) -> Finding:
    return warning(
        f"{worktree.path} is named like a task's worktree, but no task has it.",
        "If you are done with it, save what you need, ignored files too, and run "
        f"`git worktree remove {shlex.quote(str(worktree.path))}`.",
    )


def _gone(project: Project, worktree: Worktree, task: Task | None, *, ours: bool) -> Finding:
    path, entry = worktree.path, registered_git_dir(project.repository, worktree.path)
    if entry is None:
        raise SupervisorError(f"The worktree {path} changed while it was examined.", "Run this again.")
    text = f"git lists {path}, but the folder is gone"
    remove = f"`git worktree remove {shlex.quote(str(path))}`"
    for marker in path.parent.glob("*/.git"):
        if marker.is_file() and git_dir(marker.parent).resolve() == entry.resolve():
            repair = f"git worktree repair {shlex.quote(str(marker.parent))}"
            return warning(f"{text}: it is now {marker.parent}.", f"Move it back, or run `{repair}`.")
    if task and task.state in LIVE:
        name = shlex.quote(task.name)
        return problem(
            f"{text}, and {task.name} is {task.state}.",
            f"`supervisor stop {name}` and `supervisor resume {name}` rebuild it from its branch.",
        )
    if (entry / "locked").exists():
        return warning(f"{text}. It is locked.", f"Mount its disk, or unlock it and run {remove}.")
    # In these two cases the entry is all that keeps some commits.
    if worktree.branch is None:
        keep = f"git branch NAME {worktree.head}"
        return warning(f"{text}. It was on no branch.", f"Keep its commits with `{keep}`, then run {remove}.")
    if (entry / "modules").exists():
        return warning(f"{text}.", f"Save any submodule commits from {entry / 'modules'}, then run {remove}.")
    forget = partial(_forget, project.root, worktree) if ours else None
    return warning(f"{text}.", f"Run {remove}. Its branch stays.", forget)


def _forget(root: Path, worktree: Worktree) -> str:
    if os.path.lexists(worktree.path):
        raise SupervisorError(f"{worktree.path} is back.")
    git(root, "worktree", "remove", "--", worktree.path)
    return f"Removed git's entry for the missing {worktree.path}. The branch {worktree.branch} stays."


def processes(project: Project) -> Iterator[Finding]:
    store = project.store
    folders = [
        store.layout.run(run.id) for task in store.tasks() for run in store.runs(task) if _over(task, run)
    ]
    if left := _describe(folders):
        yield problem(
            f"Still running, though the run that started them has ended: {left}.",
            "End them with `kill PID`.",
            partial(_end, folders),
        )
    else:
        yield ok("None is orphaned.")


def _over(task: Task, run: Run) -> bool:
    # `setup` may leave a server for the agent, which a task that was only cut off will need again.
    abandoned = task.cleaned or (task.state is State.STOPPED and not task.cut_off)
    return run.ended is not None and (run.kind != "setup" or abandoned)


def _describe(folders: list[Path]) -> str:
    """By name only, as a command line may hold a key."""
    found = []
    for process in of_runs(folders):
        with contextlib.suppress(psutil.Error):
            found.append(f"{one_line(process.name())} (pid {process.pid})")
    return ", ".join(found)


def _end(folders: list[Path]) -> str:
    left = _describe(folders)
    end(folders)
    return f"Ended {left}." if left else "The orphaned processes have ended by themselves."
