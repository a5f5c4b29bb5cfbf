"""Makes a task's branch and worktree again from the archive, for `restore`. It overwrites nothing."""

from __future__ import annotations

import shlex
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import is_occupied
from supervisor.git import refs, snapshot, trees, worktrees
from supervisor.git.checkout import attach_head
from supervisor.git.repository import Repository, commit_of
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.facts import Removal
from supervisor.store.store import Store
from supervisor.worktrees import archive, unmerged
from supervisor.worktrees.archive import Report


def from_archive(store: Store, repository: Repository, task: Task, removal: Removal, actor: str) -> Report:
    """Recreate what a removal has deleted. It can finish a call that was cut short."""
    root, branch = repository.root, task.spec.branch
    folder = archive.snapshots(store, task) / str(removal.number)
    saved = snapshot.load(folder)
    begun = (
        saved is not None and removal.step == "restoring" and _is_registered(repository, task.workspace.path)
    )
    _require_branch_free(store, repository, task, removal, saved)
    if saved:
        _require_path_free(repository, task, saved, begun)
    if begun and worktrees.is_filled(task.workspace.path):
        # Someone may have worked in what the crash left.
        archive.save(store, repository, task, unmerged.inspect(store, repository, task))
    facts.removal(task).write(store, replace(removal, step="restoring"))
    if removal.tip and not refs.branch_tip(root, branch):
        refs.move_branch(root, branch, None, removal.tip, "branch: Restored")
    notes = []
    if saved:
        path = task.workspace.path
        if not begun:
            worktrees.register(repository, path, None, saved.head)
        notes = _attach(repository, saved, path) + snapshot.unpack(repository, saved, folder, path)
    # A worktree whose folder was gone before it was cleaned has to be prepared again.
    mark_restored(store, task, actor, needs_preparing=saved is not None and not saved.had_files)
    return Report(task.worktree if saved else None, branch if removal.tip else None, notes, removal.too_large)


def _is_registered(repository: Repository, path: Path) -> bool:
    git_dir = worktrees.registered_git_dir(repository, path)
    return git_dir is not None and worktrees.belongs_to(path, git_dir)


def _require_branch_free(
    store: Store, repository: Repository, task: Task, removal: Removal, saved: snapshot.Snapshot | None
) -> None:
    root, branch = repository.root, task.spec.branch
    for other in store.tasks():
        if other.id != task.id and not other.cleaned and other.spec.branch == branch:
            raise SupervisorError(
                f"The branch {branch} now belongs to the task {other.name}.", "Clean that task first."
            )
    needed = removal.tip or (saved and saved.head)
    if (removal.entry and not saved) or (needed and not commit_of(root, needed)):
        raise SupervisorError(
            f"What was saved of {task.name} has been deleted.", "Start its work again as a new task."
        )
    if removal.tip and refs.branch_tip(root, branch) not in (None, removal.tip):
        raise SupervisorError(
            f"There is a new branch named {branch}.",
            f"Rename it with `git branch -m {shlex.quote(branch)} NEW`, and run this again.",
        )


def _require_path_free(repository: Repository, task: Task, saved: snapshot.Snapshot, begun: bool) -> None:
    path, branch = task.workspace.path, task.spec.branch
    if not begun and is_occupied(path):
        raise SupervisorError(f"{path} exists again.", "Move it away, and run this again.")
    elsewhere = worktrees.checked_out_in(repository, branch) if saved.branch == branch else None
    if elsewhere not in (None, path):
        raise SupervisorError(
            f"The branch {branch} is checked out in {elsewhere}.",
            "Switch to another branch there, and run this again.",
        )


def _attach(repository: Repository, saved: snapshot.Snapshot, path: Path) -> list[str]:
    """Put the worktree back on its branch, or return a note on why its HEAD stays detached."""
    if saved.branch is None:
        return []
    tip = refs.branch_tip(repository.root, saved.branch)
    newer = trees.changes(repository.root, saved.head, tip) if tip else {}
    would_undo_commits = any(name in newer for name in saved.differing + saved.skip_worktree)
    if (
        tip is None
        or would_undo_commits
        or worktrees.checked_out_in(repository, saved.branch) not in (None, path)
    ):
        return [f"its HEAD is detached, as the branch {saved.branch} has changed or is in use"]
    attach_head(path, saved.branch)
    return []


def mark_restored(store: Store, task: Task, actor: str, *, needs_preparing: bool = False) -> None:
    """Record that a task is no longer cleaned."""
    with store.transaction():
        if task.cleaned or archive.restorable(store, task):
            store.change(task, cleaned=False, prepared=task.prepared and not needs_preparing)
            facts.removal(task).write(store, None)
            facts.setup_is_due(task).write(store, bool(task.spec.setup))  # large ignored files were not saved
            store.log(task.name, actor, "restored", "restored")
