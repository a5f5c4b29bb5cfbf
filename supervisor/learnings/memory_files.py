"""Reads the memory files, both from a checkout's folder and from git's history."""

from __future__ import annotations

from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import decode
from supervisor.git.history import file_at, file_versions
from supervisor.learnings import discovery


def read(path: Path) -> str | None:
    """Return a file's text, or None if nothing is at that path. Raises if it is not a UTF-8 text file."""
    if not path.exists():
        return None
    if not path.is_file():
        raise SupervisorError(f"{path} is not a file.", "Move it away and run this again.")
    return decode(path.read_bytes(), path)


def read_committed(checkout: Path, commit: str, name: str) -> str | None:
    """Return a memory file's text in a commit, or None if the commit lacks the file."""
    # If the file is a symlink to AGENTS.md, git keeps its text under that name.
    return file_at(checkout, commit, discovery.link_target(checkout, name) or name)


def past_versions(checkout: Path) -> list[str]:
    """Return every version of the memory files in HEAD's history, including those on merged branches."""
    return file_versions(checkout, discovery.memory_files(checkout))
