"""Checks what we keep: the store, the keeper's log, and any worktrees and processes that have no task."""

import contextlib
import os
import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from supervisor.config.names import worktree_path
from supervisor.doctor.findings import Diagnosis, ok, problem, warning
from supervisor.errors import SupervisorError
from supervisor.git.repository import Repository, Worktree, worktrees
from supervisor.git.worktrees import git_dir, is_scratch, registered_git_dir, unregister_missing
from supervisor.hosts.processes import end, launcher_in, of_runs
from supervisor.model import LIVE, Run, State, Task
from supervisor.project import location
from supervisor.project.project import Project
from supervisor.store import facts
from supervisor.store.integrity import check_integrity
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.text import count, one_line


def integrity(layout: Layout) -> Iterator[Diagnosis]:
    """Report whether the store can be read, is undamaged and has the current format."""
    if not layout.database.exists():
        yield ok("None yet. The first run makes it.")
        return
    found = check_integrity(layout)
    match found.status:
        case "intact":
            yield ok(f"Intact, with {count(found.task_count, 'task')}.")
        case "damaged":
            move = shlex.join(["mv", str(layout.folder), f"{layout.folder}.damaged"])
            yield problem(
                f"{layout.database} is damaged: {one_line(found.cause)}.",
                f"Restore it from a backup, or close the agents and start afresh with `{move}`. Branches and "
                "worktrees stay, but every block in tasks.conf is then new, so remove those that are "
                "finished.",
            )
        case "inaccessible":
            yield problem(
                f"{layout.database} cannot be opened: {found.cause}.",
                "Check its permissions, the free disk space, and that no other program holds it open.",
            )
        case "newer":
            yield problem("It was written by a newer supervisor.", "Upgrade supervisor.")
        case "older":
            yield warning(
                "It has an older format, so worktrees and processes were not examined.",
                "Any other command, such as `supervisor status`, upgrades it.",
                partial(_upgrade, layout),
            )


def _upgrade(layout: Layout) -> str:
    Store(layout).close()  # opening a store migrates it
    return "Upgraded the store's format."


def place(project: Project) -> Iterator[Diagnosis]:
    """Report a problem if the repository is a copy, whose store is about the tasks of another."""
    if location.is_copy(project.repository, project.store):
        yield problem(
            f"This repository is a copy of {facts.ROOT.read(project.store)}, whose tasks it must not touch.",
            "`supervisor doctor --fix` sets the copied store aside. Your branches stay.",
            lambda: f"Moved the copied store to {location.set_store_aside(project.repository)}.",
        )


def keeper_errors(layout: Layout) -> Iterator[Diagnosis]:
    """Report a step of the keeper that has failed repeatedly in the last day."""
    log = layout.keeper_log.read_text(errors="replace") if layout.keeper_log.is_file() else ""
    yesterday = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(time.time() - 86400))
    errors = re.findall(r"(?m)^([\d-]+ [\d:]+) Error while (.*):$", log)
    for step, times in Counter(step for date, step in errors if date > yesterday).items():
        if times > 1:
            yield warning(
                f"The keeper has failed {times} times while {step}.",
                f"{layout.keeper_log} has the errors. If the cause is not yours to fix, please report them.",
            )


def privacy(layout: Layout) -> Iterator[Diagnosis]:
    """Report a problem if other users have access to the store's folder."""
    folder = layout.folder
    if folder.is_dir() and folder.stat().st_mode & 0o077:
        yield problem(
            f"{folder} holds prompts, logs and keys, and is open to other users.",
            f"chmod 700 {shlex.quote(str(folder))}",
            partial(_make_private, folder),
        )


def _make_private(folder: Path) -> str:
    folder.chmod(0o700)
    return f"Made {folder} private to you."


def orphaned_worktrees(project: Project) -> list[Diagnosis]:
    """Report the worktrees whose folder is gone, and those that look like a task's but have no task."""
    root = project.root
    folder = project.store.settings().worktrees
    tasks_by_path = {
        Path(task.worktree or worktree_path(root, task.spec.branch, folder).resolve()): task
        for task in project.store.tasks()
        if not task.cleaned
    }
    # Where tasks' worktrees go: the default place, and the one in the `worktrees` setting.
    parent_folders = {worktree_path(root, "", place).parent.resolve() for place in (None, folder)}
    found = []
    for worktree in worktrees(root)[1:]:
        path = worktree.path
        if is_scratch(path):
            continue  # the next merge repairs it, and `clean` removes it
        task = tasks_by_path.get(path)
        named_like_ours = path.parent in parent_folders and path.name.startswith(f"{root.name}-")
        if not os.path.lexists(path):
            found.append(
                _worktree_without_folder(project, worktree, task, ours=named_like_ours or task is not None)
            )
        elif task is None and (pid := launcher_in(path)):
            text = f"An agent that the store does not know is working in {path}, and no limit applies to it."
            found.append(problem(text, f"End it with `kill -- -{pid}`. Its files stay."))
        elif named_like_ours and task is None:
            remove = f"git worktree remove {shlex.quote(str(path))}"
            step = f"If you are done with it, save what you need, ignored files too, and run `{remove}`."
            found.append(warning(f"{path} is named like a task's worktree, but no task has it.", step))
    return found or [ok("None is orphaned.")]


def _worktree_without_folder(
    project: Project, worktree: Worktree, task: Task | None, *, ours: bool
) -> Diagnosis:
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


def orphaned_processes(project: Project) -> Iterator[Diagnosis]:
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
