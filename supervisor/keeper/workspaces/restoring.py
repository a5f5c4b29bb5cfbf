"""Makes a task's branch and worktree again from the shelf, and overwrites nothing."""

from __future__ import annotations

import os
import shlex
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import contents, snapshot, worktrees
from supervisor.git.command import git, git_or_none
from supervisor.git.repository import Repository, commit_of
from supervisor.keeper.workspaces import holdings, shelf
from supervisor.keeper.workspaces.shelf import Record, Report
from supervisor.model import Task
from supervisor.store.store import Store


def rebuild(store: Store, repository: Repository, task: Task, record: Record, actor: str) -> Report:
    root, branch, path = repository.root, task.spec.branch, Path(str(task.worktree))
    folder = shelf.snapshots(store, task) / str(record.number)
    saved = snapshot.load(folder)
    entry = contents.registered_git_dir(repository, path) if saved else None
    begun = record.step == "restoring" and entry is not None and contents.belongs_to(path, entry)
    _require_room(store, repository, task, record, saved, begun)
    if begun and worktrees.is_filled(path):
        # Someone may have worked in what the crash left.
        shelf.save(store, repository, task, holdings.find(store, repository, task))
    shelf.write(store, task, replace(record, step="restoring"))
    if record.tip and not commit_of(root, f"refs/heads/{branch}"):
        git(root, "update-ref", "-m", "branch: Restored", f"refs/heads/{branch}", record.tip, "")
    notes = []
    if saved:
        if not begun:
            with worktrees.REGISTRY:
                git(root, "worktree", "add", "--quiet", "--no-checkout", "--detach", "--", path, saved.head)
        notes = _attach(repository, saved, path) + snapshot.unpack(repository, saved, folder, path)
    # A folder that was gone before has to be readied again.
    reopen(store, task, actor, **({"prepared": False} if saved and not saved.had_files else {}))
    return Report(task.worktree if saved else None, branch if record.tip else None, notes, record.too_large)


def _require_room(
    store: Store, repository: Repository, task: Task, record: Record, saved: snapshot.Snapshot | None,
    begun: bool,
) -> None:  # fmt: skip
    root, branch, path = repository.root, task.spec.branch, Path(str(task.worktree))
    for other in store.tasks():
        if other.id != task.id and not other.cleaned and other.spec.branch == branch:
            raise SupervisorError(
                f"The branch {branch} now belongs to the task {other.name}.", "Clean that task first."
            )
    needed = record.tip or (saved and saved.head)
    if (record.entry and not saved) or (needed and not commit_of(root, needed)):
        raise SupervisorError(
            f"What was saved of {task.name} has been deleted.", "Start its work again as a new task."
        )
    if record.tip and commit_of(root, f"refs/heads/{branch}") not in (None, record.tip):
        raise SupervisorError(
            f"There is a new branch named {branch}.",
            f"Rename it with `git branch -m {shlex.quote(branch)} NEW`, and run this again.",
        )
    if saved and not begun and os.path.lexists(path) and (not path.is_dir() or any(path.iterdir())):
        raise SupervisorError(f"{path} exists again.", "Move it away, and run this again.")
    if (
        saved
        and saved.branch == branch
        and (holder := shelf.holder_of(repository, branch)) not in (None, path)
    ):
        raise SupervisorError(
            f"The branch {branch} is checked out in {holder}.",
            "Switch to another branch there, and run this again.",
        )


def _attach(repository: Repository, saved: snapshot.Snapshot, path: Path) -> list[str]:
    """Put the worktree back on its branch, unless its uncommitted changes would undo newer commits."""
    if saved.branch is None:
        return []
    ref = f"refs/heads/{saved.branch}"
    tip = commit_of(repository.root, ref)
    newer = tip and git_or_none(repository.root, "diff-tree", "-r", "--name-only", "-z", saved.head, tip)
    clash = not set((newer or "").split("\0")).isdisjoint(saved.differing + saved.skip_worktree)
    if tip is None or clash or shelf.holder_of(repository, saved.branch) not in (None, path):
        return [f"its HEAD is detached, as the branch {saved.branch} has changed or is in use"]
    git(path, "symbolic-ref", "HEAD", ref)
    return []


def reopen(store: Store, task: Task, actor: str, **columns: bool) -> None:
    with store.transaction():
        if task.cleaned or shelf.restorable(store, task):
            store.change(task, cleaned=False, **columns)
            shelf.write(store, task, None)
            store.log(task.name, actor, "restored", "restored")
