"""Examines the repositories inside a worktree: its submodules, and any that were cloned or created there."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from supervisor.git.command import git, git_or_none, without_checkout


def submodule_clones(git_dir: Path) -> Iterator[Path]:
    """Yield the git directory of each submodule, nested ones included, that is stored under `git_dir`.

    Each worktree has its own clones of the submodules, and removing the worktree deletes them.
    """
    for folder, inner, files in os.walk(git_dir / "modules"):
        if "HEAD" in files and "objects" in inner:
            inner.clear()
            yield Path(folder)
            yield from submodule_clones(Path(folder))


def checkout_of(submodule_git_dir: Path) -> Path:
    """Return the folder in which a submodule is checked out."""
    return (
        submodule_git_dir / git(*without_checkout(submodule_git_dir), "config", "core.worktree")
    ).resolve()


def unpushed(git_dir: Path, *also_not: str) -> list[str]:
    """Return the commits of a repository that are on none of its remote-tracking branches.

    `also_not` gives more revisions, or options such as `--tags`, whose commits are left out too.
    """
    listed = git(
        *without_checkout(git_dir), "rev-list", "--ignore-missing", "--all", "--not", "--remotes", *also_not
    )
    return listed.split()


def has_own_work(checkout: Path) -> bool:
    """Return whether a repository nested in a worktree has unpushed commits or uncommitted changes.

    One that has neither is only a clone, which could be made again.
    """
    commits = git_or_none(checkout, "--git-dir=.git", "rev-list", "-1", "--all", "--not", "--remotes")
    # A failure gives None, which counts as work: what git cannot read must not be thrown away.
    return commits != "" or git_or_none(checkout, "--git-dir=.git", "status", "--porcelain", "-unormal") != ""
