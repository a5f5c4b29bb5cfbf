"""Creates a new repository, for the demo."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor.git.command import git


def create_repository(folder: Path, message: str, *, exclude: Sequence[str], env: Mapping[str, str]) -> None:
    """Turn a folder into a repository with one commit on `main`. The paths in `exclude` stay untracked."""
    git(folder, "init", "--quiet", "--initial-branch=main", env=env)
    git(folder, "add", "--", ".", *(f":!{path}" for path in exclude), env=env)
    git(folder, "commit", "--quiet", "--message", message, env=env)
