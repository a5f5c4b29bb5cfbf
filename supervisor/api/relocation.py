"""Notices that a repository is not where its store was last used: it was moved, or it is a copy.

A moved repository keeps its tasks. A copy must leave them alone, as their worktrees are the original's.
Every command asks, and the answer is nearly always no, so what only a move or a copy needs is imported there.
"""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git.repository import Repository, discover
from supervisor.git.repository import worktrees as registered_worktrees
from supervisor.model import KEEPER
from supervisor.store import facts
from supervisor.store.layout import Layout
from supervisor.store.store import Store


def require_own_store(repository: Repository, store: Store) -> None:
    """Raise in a copy of a repository. In one that was moved, bring the worktrees and the tasks along."""
    if not (former := _former_root(repository, store)):
        return
    if is_copy(repository, store):
        raise SupervisorError(
            f"This repository is a copy of {former}, and its tasks belong to that one.",
            "Work on them there. To start afresh here, run `supervisor doctor --fix`.",
        )
    _follow_move(repository, store, former)


def _former_root(repository: Repository, store: Store) -> Path | None:
    """Return where the main checkout was when tasks were last stored, if that is not this repository."""
    stored = facts.ROOT.read(store)
    if repository.bare:
        # Any worktree can be its main checkout, so only the git directory tells of a move.
        common = facts.COMMON.read(store)
        stored = common and os.path.normpath(
            Path(common, os.path.relpath(repository.root, repository.common))
        )
    if stored is None or Path(stored) == repository.root:
        return None
    there = _repository_at(Path(stored))
    return None if there and there.common.samefile(repository.common) else Path(stored)


def _repository_at(root: Path) -> Repository | None:
    with suppress(SupervisorError):
        return discover(root)
    return None


def is_copy(repository: Repository, store: Store) -> bool:
    """Whether another repository has this same store, or the worktrees that git lists here."""
    former = _former_root(repository, store)
    there = _repository_at(former) if former else None
    if there is None:
        return False
    with (
        suppress(sqlite3.Error, SupervisorError),
        closing(Store(Layout.of(there.common), create=False)) as other,
    ):
        if other.on_disk and facts.IDENTITY.read(other) == facts.IDENTITY.read(store):
            return True
    return bool(_foreign_worktrees(repository))


def _foreign_worktrees(repository: Repository) -> list[Path]:
    """Return the worktrees that git lists here, although they belong to another repository."""
    from supervisor.git import worktrees

    linked = (each.path for each in registered_worktrees(repository.root) if (each.path / ".git").is_file())
    folders = {path: worktrees.git_dir(path).resolve() for path in linked}
    return [
        p for p, folder in folders.items() if folder.is_dir() and not folder.is_relative_to(repository.common)
    ]


def set_aside(repository: Repository) -> Path:
    """Make a copy independent of its original, and return where its copy of the private folder now is."""
    from supervisor.git import worktrees

    with worktrees.registry_lock(repository):
        for path in _foreign_worktrees(repository):
            if entry := worktrees.registered_git_dir(repository, path):
                erase(entry)
    folder = Layout.of(repository.common).folder
    return folder.rename(f"{folder}.copied-{os.urandom(3).hex()}")


def _follow_move(repository: Repository, store: Store, former: Path) -> None:
    from supervisor.git import worktrees
    from supervisor.hosts import processes
    from supervisor.worktrees import scratch

    old_common = facts.COMMON.read(store) or former / os.path.relpath(repository.common, repository.root)
    old_layout = Layout.of(Path(old_common))
    if not old_layout.database.exists():
        # Their scripts name the old place, so we would never hear of them again. The keeper replaces them.
        processes.end([old_layout.run(run.id) for run in store.live_runs()])
    tasks = [task for task in store.tasks(set_aside=True) if task.worktree]
    paths = {task.id: _present_path(Path(task.worktree or ""), former, repository.root) for task in tasks}
    scratches = [_present_path(path, former, repository.root) for path in scratch.registered(repository)]
    worktrees.repair(repository, [*(paths[task.id] for task in tasks if not task.cleaned), *scratches])
    # What `setup` has installed there names the old place.
    for path in scratch.registered(repository):
        scratch.remove(repository, path)
    with store.transaction():
        for task in tasks:
            store.change(task, worktree=str(paths[task.id]))
        facts.ROOT.write(store, str(repository.root))
        facts.COMMON.write(store, str(repository.common))
        store.log(None, KEEPER, "moved", f"the repository was moved here from {former}")


def _present_path(old: Path, former: Path, root: Path) -> Path:
    """Return where a worktree is. It has moved too if it was inside or beside a folder that moved."""
    new = Path(os.path.normpath(root / os.path.relpath(old, former)))
    return new if old.is_relative_to(former) or (not old.exists() and (new / ".git").is_file()) else old
