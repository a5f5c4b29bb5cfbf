"""Reads the memory files, both from a checkout's folder and from git's history."""

from __future__ import annotations

import os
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


def real_path(path: Path) -> Path:
    """Return the path with its symlinks resolved. Unlike `Path.resolve`, this does not raise on a loop."""
    return Path(os.path.realpath(path))


def read_committed(checkout: Path, commit: str, name: str) -> str | None:
    """Return a memory file's text in a commit, or None if the commit lacks the file."""
    return file_at(checkout, commit, _tracked_name(checkout, name))


def past_versions(checkout: Path) -> list[str]:
    """Return every version of the memory files in HEAD's history, including those on merged branches."""
    return file_versions(checkout, discovery.memory_files(checkout))


def _tracked_name(checkout: Path, name: str) -> str:
    """Return the path under which git keeps a file's text. For a symlink to AGENTS.md, that is AGENTS.md."""
    return discovery.link_target(checkout, name) or name
