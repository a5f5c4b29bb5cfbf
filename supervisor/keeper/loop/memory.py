"""Tracked memory files that hold the owner's uncommitted lines, and so are marked `skip-worktree`."""

from __future__ import annotations

import os
from pathlib import Path

from supervisor.git.command import git, git_entries
from supervisor.git.objects import read_blob, write_blob
from supervisor.learnings import MEMORY_FILES


def stage_lessons(worktree: Path, seeds: Path) -> None:
    """Stage what the agent added, without the owner's lines, so that it travels with the branch."""
    for mode, blob, name in _placed(worktree):
        if (seeds / name).is_file() and (worktree / name).is_file():
            from supervisor.learnings.union import merge_additions

            seed, now = (os.fsdecode((folder / name).read_bytes()) for folder in (seeds, worktree))
            staged = read_blob(worktree, blob)
            merged = merge_additions(seed, staged, now) if now != seed else None
            if merged not in (None, staged):
                git(
                    worktree,
                    "update-index",
                    "--cacheinfo",
                    f"{mode},{write_blob(worktree, str(merged))},{name}",
                )
                git(worktree, "update-index", "--skip-worktree", "--", name)


def give_back(worktree: Path) -> None:
    """Return such files to what is committed, as git merges into no changed file. Save lessons first."""
    if names := [name for _, _, name in _placed(worktree)]:
        git(worktree, "update-index", "--no-skip-worktree", "--", *names)
        git(worktree, "checkout-index", "--force", "--", *names)


def _placed(worktree: Path) -> list[tuple[str, str, str]]:
    listed = (
        entry.partition("\t")
        for entry in git_entries(worktree, "ls-files", "-z", "-t", "-s", "--", *MEMORY_FILES)
    )
    return [
        (about.split()[1], about.split()[2], name) for about, _, name in listed if about.startswith("S 100")
    ]
