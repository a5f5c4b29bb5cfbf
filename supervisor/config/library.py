"""Roles and pipelines are files found by name: a project's own in `.claude/`, over those that we ship."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from supervisor.config.problems import quoted
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES


@dataclass(frozen=True)
class Library:
    noun: str
    suffix: str

    def files(self, root: Path) -> dict[str, Path]:
        """Each file by its name in lower case, so that names mean the same on every file system."""
        folders = (TEMPLATES / f"{self.noun}s", root / ".claude" / f"{self.noun}s")
        paths = (path for folder in folders for path in sorted(folder.glob(f"[!.]*{self.suffix}")))
        return {path.stem.lower(): path for path in paths if path.is_file()}

    def find(self, root: Path, name: str) -> Path:
        # Looked up and never joined to a path, so no name leads out of the folders.
        files = self.files(root)
        if name.lower() not in files:
            raise SupervisorError(
                f"There is no {self.noun} {quoted(name)}. The {self.noun}s are {', '.join(sorted(files))}.",
                f"Use one of them, or write your own as .claude/{self.noun}s/NAME{self.suffix}.",
            )
        return files[name.lower()]
