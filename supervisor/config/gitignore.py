"""Keeps the user's private files out of git."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from supervisor.git.command import git_or_none, run_git


def is_tracked(path: Path) -> bool:
    return bool(git_or_none(path.parent, "ls-files", "--", f":(literal){path.name}"))


def is_ignored(root: Path, name: str) -> bool:
    return run_git(root, "check-ignore", "--quiet", "--", name).ok


def ignore(root: Path, names: Sequence[str]) -> list[str]:
    """Add the files that the user has not decided about, by a pattern, a `!` pattern or tracking them."""
    added = [
        name
        for name in names
        if not run_git(root, "check-ignore", "--verbose", "--", name).out and not is_tracked(root / name)
    ]
    if added:
        # Appending bytes keeps the rest of the file exactly as it is.
        with (root / ".gitignore").open("a+b") as file:
            file.seek(0)
            before = file.read()
            newline = b"\r\n" if b"\r\n" in before else b"\n"
            if before and not before.endswith(b"\n"):
                file.write(newline)
            file.writelines(re.sub(r"([\\*?\[#!])", r"\\\1", name).encode() + newline for name in added)
    return added
