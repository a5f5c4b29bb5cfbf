"""Finds the main checkout, also in the layouts where git cannot name it.

A bare repository has none, so the worktree in which a command runs counts as one. A git directory made with
`--separate-git-dir` does not know where its checkout is. Where the command's own folder gives no answer, as
for the keeper or an agent, the answer is the checkout from which tasks were last stored.
"""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git.repository import Repository, discover
from supervisor.store import facts
from supervisor.store.layout import Layout
from supervisor.store.store import Store


def find(path: Path) -> Repository:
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
    from supervisor.git import worktrees  # slow to import, and `status` seldom needs it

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
    from supervisor.git import worktrees

    if not (path / ".git").exists():
        return False
    git_dir = worktrees.git_dir(path).resolve()
    return (
        git_dir.parent == repository.common / "worktrees" if repository.bare else git_dir == repository.common
    )
