"""Finds the main checkout, and notices that the repository was moved or copied since its store was used.

A bare repository has none, so the worktree in which a command runs counts as one. A git directory made with
`--separate-git-dir` does not know where its checkout is. Where the command's own folder gives no answer, as
for the keeper or an agent, the answer is the checkout from which tasks were last stored.

A moved repository keeps its tasks. A copy must leave them alone, as their worktrees are the original's.
"""

import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import worktrees
from supervisor.git.repository import Repository, discover
from supervisor.git.repository import worktrees as registered_worktrees
from supervisor.hosts import processes
from supervisor.model import KEEPER
from supervisor.store import facts
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.workspace import scratch_folders


def find_repository(path: Path) -> Repository:
    """Return the repository that the folder `path` belongs to. Raises if it has no main checkout."""
    repository = discover(path)
    if repository.bare or repository.opened_in != repository.root:
        # Whoever opens the store next reports what is wrong with it.
        with (
            suppress(sqlite3.Error, SupervisorError),
            closing(Store(Layout.of(repository.common), create=False)) as store,
        ):
            if not (repository.bare and _runs_in_users_worktree(repository, store)):
                repository = as_last_used(repository, store)
    if repository.root != repository.common:
        return repository
    if repository.bare:
        raise SupervisorError(
            f"{repository.common} is a bare repository, so it has no place for tasks.conf and CLAUDE.md.",
            "Run this in one of its worktrees. `git worktree add PATH BRANCH` makes one.",
        )
    raise SupervisorError(
        f"{repository.common} is a separate git directory, and does not say where its main checkout is.",
        "Run this in the main checkout.",
    )


def _runs_in_users_worktree(repository: Repository, store: Store) -> bool:
    if repository.opened_in is None or "SUPERVISOR_TASK" in os.environ:
        return False
    return repository.opened_in not in _made_for_tasks(store)


def _made_for_tasks(store: Store) -> set[Path]:
    return {Path(t.worktree) for t in store.tasks() if t.worktree and t.owns_worktree and not t.cleaned}


def as_last_used(repository: Repository, store: Store) -> Repository:
    """Return the repository with the main checkout from which tasks were last stored. It runs no program."""
    stored = facts.ROOT.read(store)
    if stored is None:
        return repository
    if _can_be_main(repository, Path(stored)):
        return replace(repository, root=Path(stored))
    if not repository.bare:
        return repository
    # The user has removed that worktree, so another of theirs takes its place.
    ours = _made_for_tasks(store)
    theirs = (
        path
        for path in sorted(worktrees.linked_worktrees(repository))
        if path not in ours and not worktrees.is_scratch(path) and _can_be_main(repository, path)
    )
    return replace(repository, root=next(theirs, repository.common))


def _can_be_main(repository: Repository, path: Path) -> bool:
    """Whether a folder is the repository's own checkout or, if that is bare, any of its worktrees."""
    if not (path / ".git").exists():
        return False
    git_dir = worktrees.git_dir(path).resolve()
    return (
        git_dir.parent == repository.common / "worktrees" if repository.bare else git_dir == repository.common
    )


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
    linked = (each.path for each in registered_worktrees(repository.root) if (each.path / ".git").is_file())
    folders = {path: worktrees.git_dir(path).resolve() for path in linked}
    return [
        p for p, folder in folders.items() if folder.is_dir() and not folder.is_relative_to(repository.common)
    ]


def set_store_aside(repository: Repository) -> Path:
    """Make a copy independent of its original, and return where its copy of the private folder now is."""
    with worktrees.registry_lock(repository):
        for path in _foreign_worktrees(repository):
            if entry := worktrees.registered_git_dir(repository, path):
                erase(entry)
    folder = Layout.of(repository.common).folder
    return folder.rename(f"{folder}.copied-{os.urandom(3).hex()}")


def _follow_move(repository: Repository, store: Store, former: Path) -> None:
    old_common = facts.COMMON.read(store) or former / os.path.relpath(repository.common, repository.root)
    old_layout = Layout.of(Path(old_common))
    if not old_layout.database.exists():
        # Their scripts name the old place, so we would never hear of them again. The keeper replaces them.
        processes.end([old_layout.run(run.id) for run in store.live_runs()])
    tasks = [task for task in store.tasks(set_aside=True) if task.worktree]
    paths = {task.id: _present_path(Path(task.worktree or ""), former, repository.root) for task in tasks}
    scratches = [
        _present_path(path, former, repository.root) for path in scratch_folders.registered(repository)
    ]
    worktrees.repair(repository, [*(paths[task.id] for task in tasks if not task.cleaned), *scratches])
    # What `setup` has installed there names the old place.
    for path in scratch_folders.registered(repository):
        scratch_folders.remove(repository, path)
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
