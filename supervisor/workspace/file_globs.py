"""Matches the globs of the keys `needs`, `produces` and `files` against a worktree."""

import glob
import os
from collections.abc import Iterable, Sequence
from pathlib import Path


def missing(worktree: Path, patterns: Sequence[str]) -> list[str]:
    """Return those of these names or globs that match no file."""
    return [pattern for pattern in patterns if not _matches_a_file(worktree, pattern.lstrip("/"))]


def _matches_a_file(worktree: Path, pattern: str) -> bool:
    if os.path.lexists(worktree / pattern):
        return True
    return any(glob.iglob(pattern, root_dir=worktree, recursive=True, include_hidden=True))


def outside(paths: Iterable[str], patterns: Sequence[str]) -> list[str]:
    """Return those of these paths that none of the gitignore-style patterns matches."""
    from pathspec import GitIgnoreSpec

    allowed = GitIgnoreSpec.from_lines(patterns)
    return [path for path in paths if not allowed.match_file(path)]
