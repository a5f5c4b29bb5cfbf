"""Every repository in which the user has started tasks."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.project.project import Project, open_project


def _folder() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "supervisor/repositories"


def remember(root: Path) -> None:
    """Add a repository to the list. Each is a symlink, so two commands can add theirs at the same moment."""
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / f"{zlib.crc32(bytes(root)):08x}-{root.name[:100]}").symlink_to(root)
    except OSError:  # it is known already, or the home folder is read-only, which must not stop a task
        return


def roots() -> list[Path]:
    """Return the main checkouts of the listed repositories whose folders still exist."""
    return sorted({link.resolve() for link in _folder().glob("*") if link.is_dir()})


def find(named: str, beside: Path) -> Path:
    """Return the folder of a repository that is given by its path, or by the name of a listed one."""
    found = [root for root in roots() if root.name == named]
    if len(found) > 1:
        raise SupervisorError(f"{named} could mean {' or '.join(map(str, found))}.", "Give its whole path.")
    path = found[0] if found else beside / os.path.expanduser(named)
    if not path.is_dir():
        listed = ", ".join(map(str, roots())) or "none"
        raise SupervisorError(f"There is no repository {named}.", f"Give a path. These have tasks: {listed}.")
    return path


def known(warn: Callable[[str], None]) -> Iterator[Project]:
    """Yield the listed repositories that still exist. `warn` is called for each that cannot be opened."""
    for root in roots():
        try:
            project = open_project(root)
        except (SupervisorError, sqlite3.Error, OSError) as error:
            warn(f"{root}: {error}")
        else:
            if project.store.on_disk and project.root == root:
                yield project
