"""Tracked memory files, such as CLAUDE.md, that we seeded with the owner's uncommitted lines.

They are marked `skip-worktree`, so that the owner's lines are never committed on a task's branch.
"""

from __future__ import annotations

import os
from pathlib import Path

from supervisor.git import index
from supervisor.git.merge_file import merge_preferring_theirs
from supervisor.git.objects import read_blob, write_blob
from supervisor.learnings import discovery
from supervisor.learnings.union import merge_additions


def stage_lessons(worktree: Path, seeds: Path) -> None:
    """Stage the agent's changes to these files, and not the owner's."""
    for entry in _seeded(worktree):
        if not ((seeds / entry.name).is_file() and (worktree / entry.name).is_file()):
            continue
        given, now = (os.fsdecode((folder / entry.name).read_bytes()) for folder in (seeds, worktree))
        if now == given:
            continue
        staged = read_blob(worktree, entry.blob)
        merged = merge_additions(given, staged, now)
        if merged is None:
            merged = _rewritten(worktree, given, staged, now)
        if merged is not None and merged != staged:
            index.stage_blob(worktree, entry.name, entry.mode, write_blob(worktree, merged))
            index.skip_worktree(worktree, [entry.name])


def _rewritten(worktree: Path, given: str, staged: str, now: str) -> str | None:
    """Return the text to stage for a file in which the agent has changed or removed lines."""
    merged = merge_preferring_theirs(worktree, given, staged, now)
    if merged is None:
        return None
    # Where the agent's change touches the owner's lines, git takes those along with it.
    owners = {line.strip() for line in given.splitlines()} - {line.strip() for line in staged.splitlines()}
    lines = merged.splitlines(keepends=True)
    return "".join(line for line in lines if not line.strip() or line.strip() not in owners)


def revert(worktree: Path) -> None:
    """Return these files to their committed text, so that git can merge into them. Save lessons first."""
    if names := [entry.name for entry in _seeded(worktree)]:
        index.revert_skipped(worktree, names)


def _seeded(worktree: Path) -> list[index.Entry]:
    entries = index.entries(worktree, discovery.memory_files(worktree))
    return [entry for entry in entries if entry.skip_worktree and entry.mode.startswith("100")]
