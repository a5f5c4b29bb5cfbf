"""Keeps the user's private files, such as `.env`, out of git by listing them in `.gitignore`."""

import re
from collections.abc import Sequence
from pathlib import Path

from supervisor.git import sparse
from supervisor.git.invoke import git, git_or_none, run_git


def is_tracked(path: Path) -> bool:
    """Return whether git tracks this file, that is, whether the file is in the index."""
    return bool(git_or_none(path.parent, "ls-files", "--", f":(literal){path.name}"))


def is_ignored(root: Path, name: str) -> bool:
    """Return whether git ignores the path `name`, which is relative to `root`."""
    return run_git(root, "check-ignore", "--quiet", "--", name).ok


def ignore(root: Path, names: Sequence[str]) -> list[str]:
    """Append these paths to the `.gitignore` in `root`, and return those that were added.

    A path that the user has already decided about is skipped: one that is tracked, or that an ignore
    pattern or a `!` pattern matches.
    """
    added = [name for name in names if not _matches_a_pattern(root, name) and not is_tracked(root / name)]
    if added:
        # Appending bytes keeps the rest of the file exactly as it is.
        with _ignore_file(root).open("a+b") as file:
            file.seek(0)
            before = file.read()
            newline = b"\r\n" if b"\r\n" in before else b"\n"
            if before and not before.endswith(b"\n"):
                file.write(newline)
            file.writelines(_pattern(name) + newline for name in added)
    return added


def unignore(root: Path, names: Sequence[str]) -> list[str]:
    """Take out the lines that `ignore` has added for these paths, and return those that were there.

    A file that this leaves empty is deleted, unless git tracks it.
    """
    path = _ignore_file(root)
    lines = path.read_bytes().splitlines(keepends=True) if path.is_file() else []
    found = [name for name in dict.fromkeys(names) if any(line.rstrip() == _pattern(name) for line in lines)]
    kept = [line for line in lines if line.rstrip() not in map(_pattern, found)]
    if found and not (kept or is_tracked(path)):
        path.unlink()
    elif found:
        path.write_bytes(b"".join(kept))
    return found


def _pattern(name: str) -> bytes:
    return re.sub(r"([\\*?\[#!])", r"\\\1", name).encode()


def _ignore_file(root: Path) -> Path:
    """Return `.gitignore`, or `info/exclude` if writing the former would replace a file that is left out."""
    if not sparse.is_left_out(root, ".gitignore"):
        return root / ".gitignore"
    return root / git(root, "rev-parse", "--git-path", "info/exclude")


def _matches_a_pattern(root: Path, name: str) -> bool:
    # With `--verbose`, git also prints a matching `!` pattern.
    return bool(run_git(root, "check-ignore", "--verbose", "--", name).out)
