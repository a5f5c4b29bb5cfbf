"""Lists the roles and the pipelines: those that we ship, and the project's own."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from supervisor.api.project import Project
from supervisor.config import pipelines as pipeline_files
from supervisor.config import roles as role_files
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES, decode
from supervisor.text import one_line


@dataclass(frozen=True)
class Entry:
    name: str
    summary: str  # the start of its file, or what is wrong with that
    path: str
    is_projects_own: bool
    read_only: bool = False  # of a role


def roles(project: Project) -> list[Entry]:
    found = []
    for name, path in sorted(role_files.LIBRARY.files(project.root).items()):
        try:
            role = role_files.load(project.root, name)
            found.append(_entry(name, path, role.brief.partition("\n\n")[0], role.read_only))
        except SupervisorError as error:
            found.append(_entry(name, path, error.message))
    return found


def pipelines(project: Project) -> list[Entry]:
    """Return each pipeline, with its first line as its summary if that is a comment."""
    found = []
    for name, path in sorted(pipeline_files.LIBRARY.files(project.root).items()):
        try:
            first = decode(path.read_bytes(), path).lstrip("\ufeff \r\n").partition("\n")[0]
            found.append(_entry(name, path, first.lstrip("# ") if first.startswith("#") else ""))
        except (SupervisorError, OSError) as error:
            found.append(_entry(name, path, str(error)))
    return found


def _entry(name: str, path: Path, summary: str, read_only: bool = False) -> Entry:
    return Entry(name, one_line(summary, 100), str(path), not path.is_relative_to(TEMPLATES), read_only)
