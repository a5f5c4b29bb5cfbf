"""Creates a repository, and repairs one. The demo and `doctor --fix` need these; running tasks does not."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor.git.command import git


def create_repository(folder: Path, message: str, *, exclude: Sequence[str], env: Mapping[str, str]) -> None:
    """Turn a folder into a repository with one commit on `main`. The paths in `exclude` stay untracked."""
    git(folder, "init", "--quiet", "--initial-branch=main", env=env)
    git(folder, "add", "--", ".", *(f":!{path}" for path in exclude), env=env)
    git(folder, "commit", "--quiet", "--message", message, env=env)


def unregister_missing_worktree(root: Path, path: Path) -> None:
    """Remove git's entry for a worktree whose folder is gone. The branch stays.

    Unlike `worktrees.remove`, this does not force: git refuses if the worktree is locked, or if
    its folder has come back with changes in it.
    """
    git(root, "worktree", "remove", "--", path)
