"""Checks for worktrees and processes that no task is responsible for."""

from __future__ import annotations

import contextlib
import os
import shlex
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.git import repository
from supervisor.git.repository import Repository, Worktree
from supervisor.git.worktrees import git_dir, is_scratch, registered_git_dir, unregister_missing
from supervisor.hosts.processes import end, launcher_in, of_runs
from supervisor.model import LIVE, Run, State, Task
from supervisor.text import one_line


def worktrees(project: Project) -> list[Finding]:
    """Report the worktrees whose folder is gone, and those that look like a task's but have no task."""
    root = project.root
    folder = project.store.settings().worktrees
    owners = {
        Path(task.worktree or worktree_path(root, task.spec.branch, folder).resolve()): task
        for task in project.store.tasks()
        if not task.cleaned
    }
    # Where tasks' worktrees go: the default place, and the one in the `worktrees` setting.
    parent_folders = {worktree_path(root, "", place).parent.resolve() for place in (None, folder)}
    found = []
    for worktree in repository.worktrees(root)[1:]:
        path = worktree.path
        if is_scratch(path):
            continue  # the next merge repairs it, and `clean` removes it
        task = owners.get(path)
        named_like_ours = path.parent in parent_folders and path.name.startswith(f"{root.name}-")
        if not os.path.lexists(path):
            found.append(
                _worktree_without_folder(project, worktree, task, ours=named_like_ours or task is not None)
            )
        elif task is None and (pid := launcher_in(path)):
            text = f"An agent that the store does not know is working in {path}, and no limit applies to it."
            found.append(problem(text, f"End it with `kill -- -{pid}`. Its files stay."))
        elif named_like_ours and task is None:
            found.append(_worktree_without_task(worktree))
    return found or [ok("None is orphaned.")]


def _worktree_without_task(worktree: Worktree) -> Finding:
    return warning(
        f"{worktree.path} is named like a task's worktree, but no task has it.",
        "If you are done with it, save what you need, ignored files too, and run "
        f"`git worktree remove {shlex.quote(str(worktree.path))}`.",
    )


def _worktree_without_folder(
    project: Project, worktree: Worktree, task: Task | None, *, ours: bool
) -> Finding:
    """Report a worktree that git lists but whose folder is gone, with the safe way to deal with it.

    A repair is offered only if the worktree is `ours` and removing git's entry can lose no commit.
    """
    path = worktree.path
    entry = registered_git_dir(project.repository, path)
    if entry is None:
        raise SupervisorError(f"The worktree {path} changed while it was examined.", "Run this again.")
    text = f"git lists {path}, but the folder is gone"
    remove = f"`git worktree remove {shlex.quote(str(path))}`"
    # The folder may only have been renamed.
    for marker in path.parent.glob("*/.git"):
        if marker.is_file() and git_dir(marker.parent).resolve() == entry.resolve():
            relink = f"git worktree repair {shlex.quote(str(marker.parent))}"
            return warning(f"{text}: it is now {marker.parent}.", f"Move it back, or run `{relink}`.")
    if task and task.state in LIVE:
        name = shlex.quote(task.name)
        return problem(
            f"{text}, and {task.name} is {task.state}.",
            f"`supervisor stop {name}` and `supervisor resume {name}` rebuild it from its branch.",
        )
    if (entry / "locked").exists():
        return warning(f"{text}. It is locked.", f"Mount its disk, or unlock it and run {remove}.")
    # In the next two cases, removing git's entry would lose commits that nothing else keeps.
    if worktree.branch is None:
        keep = f"git branch NAME {worktree.head}"
        return warning(f"{text}. It was on no branch.", f"Keep its commits with `{keep}`, then run {remove}.")
    if (entry / "modules").exists():
        return warning(f"{text}.", f"Save any submodule commits from {entry / 'modules'}, then run {remove}.")
    repair = partial(_unregister, project.repository, worktree) if ours else None
    return warning(f"{text}.", f"Run {remove}. Its branch stays.", repair)


def _unregister(repository: Repository, worktree: Worktree) -> str:
    if os.path.lexists(worktree.path):
        raise SupervisorError(f"{worktree.path} is back.")
    unregister_missing(repository, worktree.path)
    return f"Removed git's entry for the missing {worktree.path}. The branch {worktree.branch} stays."


def processes(project: Project) -> Iterator[Finding]:
    """Report the processes that are still alive although the run that started them has ended."""
    store = project.store
    folders = [
        store.layout.run(run.id)
        for task in store.tasks()
        for run in store.runs(task)
        if _should_have_no_processes(task, run)
    ]
    if left := _describe_processes(folders):
        yield problem(
            f"Still running, though the run that started them has ended: {left}.",
            "End them with `kill PID`.",
            partial(_end_processes, folders),
        )
    else:
        yield ok("None is orphaned.")


def _should_have_no_processes(task: Task, run: Run) -> bool:
    """Return whether any process that this run has left alive is an orphan."""
    # `setup` may leave a server running for the agent. A task that a crash or reboot stopped still needs it.
    abandoned = task.cleaned or (task.state is State.STOPPED and not task.interrupted)
    return run.ended is not None and (run.kind != "setup" or abandoned)


def _describe_processes(folders: list[Path]) -> str:
    """List the live processes of the runs with these folders, or return an empty string if there are none.

    Only names and pids are given, because a command line may contain a key.
    """
    import psutil

    found = []
    for process in of_runs(folders):
        with contextlib.suppress(psutil.Error):
            found.append(f"{one_line(process.name())} (pid {process.pid})")
    return ", ".join(found)


def _end_processes(folders: list[Path]) -> str:
    left = _describe_processes(folders)
    end(folders)
    return f"Ended {left}." if left else "The orphaned processes have ended by themselves."
