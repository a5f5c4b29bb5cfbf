"""Reads the memory files: as they are in a folder, and as git has had them."""

from __future__ import annotations

import os
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import decode
from supervisor.git.command import git, git_or_none
from supervisor.git.repository import commit_of
from supervisor.learnings import MEMORY_FILES


def read(path: Path) -> str | None:
    """None if there is no such file."""
    if not path.exists():
        return None
    if not path.is_file():
        raise SupervisorError(f"{path} is not a file.", "Move it away and run this again.")
    return decode(path.read_bytes(), path)


def real(path: Path) -> Path:
    # Unlike `Path.resolve`, this does not raise on a symlink loop.
    return Path(os.path.realpath(path))


def tracked_name(checkout: Path, name: str) -> str:
    """Where git keeps the file's text. For a symlink to AGENTS.md, that is AGENTS.md."""
    target, top = real(checkout / name), real(checkout)
    return str(target.relative_to(top)) if target.is_relative_to(top) else name


def committed(checkout: Path, commit: str, name: str) -> str | None:
    return git_or_none(checkout, "cat-file", "blob", f"{commit}:{tracked_name(checkout, name)}")


def history(checkout: Path) -> list[str]:
    """Every version of the memory files in HEAD's past, those on merged branches included."""
    if not commit_of(checkout, "HEAD"):
        return []
    names = {f":(literal){each}" for name in MEMORY_FILES for each in (name, tracked_name(checkout, name))}
    blobs = git(
        checkout, "rev-list", "--objects", "--no-object-names", "--full-history",
        "--filter=object:type=blob", "--filter-provided-objects", "HEAD", "--", *names,
    )  # fmt: skip
    return [git_or_none(checkout, "cat-file", "blob", blob) or "" for blob in blobs.split()]
