"""Where a cleaned task's work is kept, with the record of how far its removal has got."""

from __future__ import annotations

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from supervisor.files import erase
from supervisor.git import contents, ignored, snapshot, worktrees
from supervisor.git.command import run_git
from supervisor.git.repository import Repository, commit_of
from supervisor.git.repository import worktrees as registered
from supervisor.keeper.workspaces import holdings
from supervisor.keeper.workspaces.holdings import Holdings
from supervisor.model import Task
from supervisor.store.store import Store


@dataclass(frozen=True)
class Report:
    """What was removed, or brought back."""

    worktree: str | None = None
    branch: str | None = None
    notes: list[str] = field(default_factory=list)
    too_large: dict[str, int] = field(default_factory=dict)  # ignored paths that are gone for good, in bytes


@dataclass(frozen=True)
class Record:
    """How far the latest removal of a task has got."""

    step: Literal["removing", "removed", "restoring"]
    number: int  # of its snapshot
    tip: str | None  # of the branch, if that was ours to delete
    entry: str | None  # the worktree's git directory, if that was ours to delete
    too_large: dict[str, int]


def save(store: Store, repository: Repository, task: Task, held: Holdings) -> Record:
    """Each snapshot has a number of its own, so that none ever replaces another."""
    number = 1 + max((int(old.name) for old in snapshots(store, task).glob("[0-9]*")), default=0)
    folder = snapshots(store, task) / str(number)
    folder.mkdir(mode=0o700, parents=True)
    checkout, too_large = held.checkout, dict[str, int]()
    try:
        if checkout:
            kept, too_large = ignored.choose(checkout.path, checkout.files.ignored if checkout.files else {})
            snapshot.save(checkout, folder, [*kept, *holdings.placed(checkout)])
        commits = [commit for commit in (held.tip, task.worktree and task.base_commit) if commit]
        ref = f"refs/supervisor/cleaned/{task.id}/{number}"
        snapshot.pin(repository.root, ref, folder, commits, f"Keep the work of {task.name}")
    except BaseException:
        # Half a copy is of no use, and may be what filled the disk.
        erase(folder)
        raise
    return Record("removing", number, held.tip, checkout.entry.name if checkout else None, too_large)


def delete(store: Store, repository: Repository, task: Task, record: Record) -> Report:
    root, branch, notes = repository.root, task.spec.branch, []
    if record.entry:
        path = Path(str(task.worktree))
        aside = path.with_name(f".{path.name[:100]}.cleaned-{task.id}-{record.number}")
        if untouched(repository, task, record):
            path.rename(aside)
        if not os.path.lexists(path) and contents.registered_git_dir(repository, path):
            with worktrees.REGISTRY:
                run_git(root, "config", "--remove-section", f"includeIf.gitdir:./worktrees/{record.entry}")
            worktrees.remove(repository, path)
        erase(aside)
    if record.tip and (tip := commit_of(root, f"refs/heads/{branch}")):
        if tip != record.tip:
            notes.append(f"the branch {branch} stays, as it has moved")
        elif not (done := run_git(root, "branch", "--delete", "--force", "--", branch)).ok:
            holder = holder_of(repository, branch)
            why = f"it is checked out in {holder}" if holder else f"git says: {done.err.strip()}"
            notes.append(f"the branch {branch} stays, as {why}")
    gone = bool(record.tip) and not notes
    write(store, task, replace(record, step="removed", tip=record.tip if gone else None))
    return Report(task.worktree if record.entry else None, branch if gone else None, notes, record.too_large)


def untouched(repository: Repository, task: Task, record: Record) -> bool:
    """Whether the worktree that was to go is still in its place."""
    if record.entry is None:
        return False
    return contents.belongs_to(Path(str(task.worktree)), repository.common / "worktrees" / record.entry)


def restorable(store: Store, task: Task) -> bool:
    """Whether `restore` must run before an agent can. It holds from the moment that a removal is decided."""
    return read(store, task) is not None


def unfinished(store: Store, task: Task) -> bool:
    """Whether a removal or a restoration was cut short, or is under way."""
    record = read(store, task)
    return record is not None and record.step != "removed"


def holder_of(repository: Repository, branch: str) -> Path | None:
    return next((other.path for other in registered(repository.root) if other.branch == branch), None)


@contextmanager
def turn(store: Store) -> Iterator[None]:
    with (store.layout.folder / "clean.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def snapshots(store: Store, task: Task) -> Path:
    return store.layout.folder / "cleaned" / str(task.id)


def read(store: Store, task: Task) -> Record | None:
    found = store.fact(f"removal:{task.id}")
    return Record(**found) if found else None


def write(store: Store, task: Task, record: Record | None) -> None:
    store.set_fact(f"removal:{task.id}", record and vars(record))
