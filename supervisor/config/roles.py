"""Loads roles, which are Markdown briefs that tell an agent what kind of job it has."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from supervisor.config.library import Library
from supervisor.config.values import switch
from supervisor.errors import SupervisorError
from supervisor.files import decode

LIBRARY = Library("role", ".md")


class Role(NamedTuple):
    """A role's brief, and whether the front matter of its file forbids the agent to write."""

    name: str
    brief: str
    read_only: bool = False


def names(root: Path) -> list[str]:
    """Return the names of all roles, both the project's own and those that we ship."""
    return sorted(LIBRARY.files(root))


def load(root: Path, name: str) -> Role:
    """Read the role called `name`. Raises if its file is missing, empty or invalid.

    `root` must be the main checkout, so that no agent can rewrite its reviewer's brief on its own branch.
    """
    path = LIBRARY.find(root, name)
    try:
        brief = decode(path.read_bytes(), path).removeprefix("\ufeff").strip()
    except OSError as error:
        raise SupervisorError(f"Cannot read {path}: {error.strerror}.", "Check its permissions.") from None
    read_only = False
    if header := re.match(r"---\s*\n(.*?)\n---\s*(?:\n|$)", brief, re.DOTALL):
        brief = brief[header.end() :].strip()
        if stated := re.search(r"^\s*read[-_ ]?only\s*[:=](.*)$", header[1], re.MULTILINE | re.IGNORECASE):
            try:
                read_only = switch(stated[1].strip())
            except ValueError as error:
                raise SupervisorError(f"{path}: `read_only` cannot be that.", str(error)) from None
    if not brief:
        raise SupervisorError(f"{path} is empty.", "Write the role's brief in it, or delete it.")
    return Role(name.lower(), brief, read_only)
