"""Finds roles and pipelines by name. A project's own files in `.claude/` override those that we ship."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from supervisor.config.problems import quoted
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES


class Library(NamedTuple):
    """The files of one kind, such as roles, which lie in folders named after the plural of `noun`."""

    noun: str
    suffix: str

    def files(self, root: Path) -> dict[str, Path]:
        """Return each file by its name in lower case, so that a name means the same on every file system."""
        folders = (TEMPLATES / f"{self.noun}s", root / ".claude" / f"{self.noun}s")
        paths = (path for folder in folders for path in sorted(folder.glob(f"[!.]*{self.suffix}")))
        return {path.stem.lower(): path for path in paths if path.is_file()}

    def find(self, root: Path, name: str) -> Path:
        """Return the file with this name. Raises, listing the names that exist, if there is none."""
        # The name is looked up and never joined to a path, so that it cannot lead out of the folders.
        files = self.files(root)
        if name.lower() not in files:
            raise SupervisorError(
                f"There is no {self.noun} {quoted(name)}. The {self.noun}s are {', '.join(sorted(files))}.",
                f"Use one of them, or write your own as .claude/{self.noun}s/NAME{self.suffix}.",
            )
        return files[name.lower()]
