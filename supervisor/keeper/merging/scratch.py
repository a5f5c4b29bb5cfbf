"""The temporary worktree in which a merge is committed and checked, away from the user's checkout."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import checkout, worktrees
from supervisor.git.repository import worktrees as registered_worktrees
from supervisor.hosts import processes
from supervisor.keeper import commands
from supervisor.keeper.jobs import Context
from supervisor.keeper.merging.merge import Merge
from supervisor.model import Task
from supervisor.worktrees.prepare import Preparer


def _path(context: Context, task: Task) -> Path:
    # No branch starts with a dot, so this is no task's folder.
    folder = context.store.settings().worktrees
    return worktree_path(context.repository.root, f".merge-{task.id}", folder).resolve()


def remove_leftover(context: Context, task: Task) -> None:
    """Remove the scratch worktree of a keeper that died, and end its git if that still hangs there."""
    if (path := _path(context, task)).exists():
        processes.end_command(worktrees.command_line_in(path))
    _remove(context, task)


def _remove(context: Context, task: Task) -> None:
    """Remove a task's scratch worktree, if it has one, and end what its `setup` left running."""
    path = _path(context, task)
    setups = [
        run for run in context.store.runs(task) if run.kind == "setup" and run.subject.startswith("merge")
    ]
    if setups:
        processes.end([context.folder(run) for run in setups])
    with worktrees.registry_lock(context.repository):
        listed = any(worktree.path == path for worktree in registered_worktrees(context.repository.root))
    if not listed:
        return
    try:
        worktrees.remove(context.repository, path)
    except SupervisorError:
        # Git has dropped its entry, but leaves read-only folders, such as those of Go's module cache.
        with suppress(OSError):
            erase(path)


@contextmanager
def worktree(merge: Merge, commit: str) -> Iterator[Path]:
    """Check a commit out in the task's scratch worktree, yield that folder, and remove it again."""
    context, task = merge.context, merge.task
    path = _path(context, task)
    try:
        worktrees.register(context.repository, path, None, commit)
        worktrees.fill(path, context.environment(task))
        yield path
    finally:
        _remove(context, task)


def set_up(merge: Merge, path: Path, tree: str, owners: Sequence[Task]) -> None:
    """Put a tree's files in the scratch worktree, prepare it, and run the `setup` of each of the `owners`."""
    context, task = merge.context, merge.task
    checkout.read_tree(path, tree, context.environment(task))
    Preparer(context.repository).prepare(path, context.environment(task))
    for setup in dict.fromkeys(owner.spec.setup for owner in owners if owner.spec.setup):
        subject, timeout = f"merge {os.urandom(4).hex()}", task.spec.check_timeout
        if failure := commands.shell(context, task, "setup", subject, setup, path, timeout).failure:
            raise SupervisorError(f"the setup of the merged result failed {failure}")


def run_check(merge: Merge, path: Path, owner: Task) -> commands.Result:
    """Run the check of `owner` in the scratch worktree."""
    subject, command = os.urandom(4).hex(), owner.spec.check or "true"
    return commands.shell(
        merge.context, merge.task, "merge", subject, command, path, owner.spec.check_timeout
    )
