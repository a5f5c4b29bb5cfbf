"""Roles: Markdown briefs that tell an agent what kind of job it has."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from supervisor.config.library import Library
from supervisor.errors import SupervisorError
from supervisor.files import decode

_ROLES = Library("role", ".md")


@dataclass(frozen=True)
class Role:
    name: str
    brief: str


def names(root: Path) -> list[str]:
    return sorted(_ROLES.files(root))


def load(root: Path, name: str) -> Role:
    """`root` is the main checkout, so that no agent can rewrite its reviewer's brief on its own branch."""
    path = _ROLES.find(root, name)
    try:
        brief = decode(path.read_bytes(), path).removeprefix("\ufeff").strip()
    except OSError as error:
        raise SupervisorError(f"Cannot read {path}: {error.strerror}.", "Check its permissions.") from None
    if not brief:
        raise SupervisorError(f"{path} is empty.", "Write the role's brief in it, or delete it.")
    return Role(name.lower(), brief)
