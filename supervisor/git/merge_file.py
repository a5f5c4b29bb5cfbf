"""Merges three versions of one text, line by line."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from supervisor.git.command import run_git


def merge_preferring_theirs(checkout: Path, base: str, ours: str, theirs: str) -> str | None:
    """Return a text with both sides' changes, and `theirs` where they conflict. None if git cannot merge."""
    with tempfile.TemporaryDirectory(prefix="supervisor-") as scratch:
        paths = [Path(scratch, name) for name in ("ours", "base", "theirs")]
        for path, text in zip(paths, (ours, base, theirs), strict=True):
            path.write_bytes(os.fsencode(text))
        done = run_git(checkout, "merge-file", "--theirs", *map(str, paths))
        return os.fsdecode(paths[0].read_bytes()) if done.ok else None
