"""Saves a task's branch and worktree in the private folder, and then deletes the originals."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import ignored, refs, snapshot, worktrees
from supervisor.git.repository import Repository
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.facts import Removal
from supervisor.store.store import Store
from supervisor.worktrees import seed, task_refs
from supervisor.worktrees.unmerged import BranchAndWorktree


@dataclass(frozen=True)
class Report:
    """What `clean` removed, or what `restore` brought back."""

    worktree: str | None = None
    branch: str | None = None
    notes: list[str] = field(default_factory=list)
    too_large: dict[str, int] = field(default_factory=dict)  # ignored paths that are gone for good, in bytes


def save(store: Store, repository: Repository, task: Task, found: BranchAndWorktree) -> Removal:
    """Write a new snapshot of a task's branch and worktree, and return the record that `delete` needs."""
    # Each snapshot has a number of its own, so that none ever replaces another.
    number = 1 + max((int(old.name) for old in snapshots(store, task).glob("[0-9]*")), default=0)
    folder = snapshots(store, task) / str(number)
    folder.mkdir(mode=0o700, parents=True)
    checkout, too_large = found.checkout, dict[str, int]()
    try:
        if checkout:
            kept, too_large = ignored.choose(checkout.path, checkout.files.ignored if checkout.files else {})
            snapshot.save(checkout, folder, [*kept, *seed.placed(checkout.path)])
        commits = [commit for commit in (found.tip, task.worktree and task.base_commit) if commit]
        ref = f"{task_refs.archived(task)}/{number}"
        snapshot.pin(repository.root, ref, folder, commits, f"Keep the work of {task.name}")
    except BaseException:
        # Half a copy is of no use, and may be what filled the disk.
        erase(folder)
        raise
    return Removal("removing", number, found.tip, checkout.entry.name if checkout else None, too_large)


def delete(store: Store, repository: Repository, task: Task, removal: Removal) -> Report:
    """Delete the worktree and branch that `save` has archived. It can finish a call that was cut short."""
    if removal.entry:
        _delete_worktree(repository, task, removal, removal.entry)
    why_kept = _delete_branch(repository, task.spec.branch, removal.tip) if removal.tip else None
    branch_gone = bool(removal.tip) and not why_kept
    facts.removal(task).write(
        store, replace(removal, step="removed", tip=removal.tip if branch_gone else None)
    )
    return Report(
        task.worktree if removal.entry else None,
        task.spec.branch if branch_gone else None,
        [f"the branch {task.spec.branch} stays, as {why_kept}"] if why_kept else [],
        removal.too_large,
    )


def _delete_worktree(repository: Repository, task: Task, removal: Removal, git_dir_name: str) -> None:
    path = task.workspace.path
    # The folder is renamed first, so that a crash never leaves half a worktree at its path.
    aside = path.with_name(f".{path.name[:100]}.cleaned-{task.id}-{removal.number}")
    if is_still_in_place(repository, task, removal):
        path.rename(aside)
    if not os.path.lexists(path) and worktrees.registered_git_dir(repository, path):
        worktrees.forget_private_ignores(repository, git_dir_name)
        worktrees.remove(repository, path)
    erase(aside)


def _delete_branch(repository: Repository, branch: str, archived_tip: str) -> str | None:
    """Delete a branch, or return why it stays."""
    tip = refs.branch_tip(repository.root, branch)
    if tip is None:
        return None
    if tip != archived_tip:
        return "it has moved"
    try:
        refs.delete_branch(repository, branch)
    except SupervisorError as error:
        where = worktrees.checked_out_in(repository, branch)
        return f"it is checked out in {where}" if where else f"git says: {error}"
    return None


def is_still_in_place(repository: Repository, task: Task, removal: Removal) -> bool:
    """Whether the worktree that a removal is to delete is still at its path."""
    if removal.entry is None:
        return False
    return worktrees.belongs_to(task.workspace.path, repository.common / "worktrees" / removal.entry)


def restorable(store: Store, task: Task) -> bool:
    """Whether the task was cleaned, wholly or in part, and has not been restored since."""
    return facts.removal(task).read(store) is not None


def is_unfinished(store: Store, task: Task) -> bool:
    """Whether a `clean` or a `restore` of the task was cut short, or is under way."""
    removal = facts.removal(task).read(store)
    return removal is not None and removal.step != "removed"


@contextmanager
def locked(store: Store) -> Iterator[None]:
    """Take the lock that lets only one process at a time clean or restore."""
    with (store.layout.folder / "clean.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def snapshots(store: Store, task: Task) -> Path:
    """Return the folder that has a task's numbered snapshots."""
    return store.layout.folder / "cleaned" / str(task.id)
