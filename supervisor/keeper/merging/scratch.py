"""The temporary worktree in which a merge is committed and checked, away from the user's checkout."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import checkout, contents, sparse, trees, worktrees
from supervisor.git.repository import worktrees as registered_worktrees
from supervisor.hosts import processes
from supervisor.keeper import commands
from supervisor.keeper.jobs import Context
from supervisor.keeper.merging import submodules
from supervisor.keeper.merging.merge import Merge
from supervisor.model import Task
from supervisor.worktrees import includes
from supervisor.worktrees.prepare import Preparer


def _path(context: Context, task: Task) -> Path:
    folder = context.store.settings().worktrees
    return worktree_path(context.repository.root, f"{worktrees.SCRATCH}{task.id}", folder).resolve()


def remove_leftover(context: Context, task: Task) -> None:
    """Remove the scratch worktree of a keeper that died, and end its git if that still hangs there."""
    # The main checkout, whose name it has, may have been another one then.
    with worktrees.registry_lock(context.repository):
        linked = contents.linked_worktrees(context.repository)
    earlier = (path for path in linked if path.name.endswith(f"-{worktrees.SCRATCH}{task.id}"))
    for path in {_path(context, task), *earlier}:
        if path.exists():
            processes.end_command(worktrees.command_line_in(path))
        _remove(context, task, path)


def _remove(context: Context, task: Task, path: Path) -> None:
    """Remove a task's scratch worktree, if it has one, and end what its `setup` left running."""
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
        worktrees.fill(path, context.git_environment(task, path))
        yield path
    finally:
        _remove(context, task, path)


def set_up(merge: Merge, path: Path, tree: str, owners: Sequence[Task]) -> None:
    """Put a tree's files in the scratch worktree, prepare it, and run the `setup` of each of the `owners`."""
    context, task = merge.context, merge.task
    env = context.git_environment(task, path)
    checkout.read_tree(path, tree, env)
    _widen(merge, path, owners)
    try:
        Preparer(context.repository).prepare(path, env)
    except SupervisorError as error:
        submodules.require_pushed(task, error)
        raise
    if task.spec.sandbox:
        includes.remove_api_key(path)
    setups = ((owner.spec.setup, owner.spec.folder_in(path)) for owner in owners if owner.spec.setup)
    for setup, folder in dict.fromkeys(setups):
        subject, timeout = f"merge {os.urandom(4).hex()}", task.spec.check_timeout
        if failure := commands.shell(context, task, "setup", subject, setup, folder, timeout).failure:
            raise SupervisorError(f"the setup of the merged result failed {failure}")


def _widen(merge: Merge, path: Path, owners: Sequence[Task]) -> None:
    """Give a sparse scratch worktree all that the `owners` had when their checks passed."""
    if not sparse.is_sparse(path):
        return
    env = merge.context.git_environment(merge.task, path)
    for owner in owners:
        if owner.worktree and owner.workspace.exists:
            sparse.widen_like(path, owner.workspace.path, env)
        if owner.base_commit and owner.commit:
            changed = trees.changes(path, owner.base_commit, owner.commit)
            sparse.widen(path, env, folders=[owner.spec.folder or ""], files=changed)


def run_check(merge: Merge, path: Path, owner: Task) -> commands.Result:
    """Run the check of `owner` in the scratch worktree."""
    subject, command, folder = os.urandom(4).hex(), owner.spec.check or "true", owner.spec.folder_in(path)
    return commands.shell(
        merge.context, merge.task, "merge", subject, command, folder, owner.spec.check_timeout
    )
