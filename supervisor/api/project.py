"""A repository together with its store: what every other part of the API acts on."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git.repository import Repository, discover
from supervisor.model import HUMAN
from supervisor.store.layout import Layout
from supervisor.store.store import Store


@dataclass(frozen=True)
class Project:
    repository: Repository
    store: Store
    actor: str  # the human, or the task whose agent is calling

    @property
    def root(self) -> Path:
        return self.repository.root

    def require_human(self, action: str) -> None:
        if self.actor != HUMAN:
            raise SupervisorError(f"An agent cannot {action}.", "End your turn and ask the user to do it.")


def open_project(path: Path | str = ".", *, create: bool = False) -> Project:
    """Open the repository that holds `path`. Only with `create` does it get a store if it has none."""
    repository = discover(Path(path))
    store = Store(Layout.of(repository.common), create=create)
    task = os.environ.get("SUPERVISOR_TASK")
    return Project(repository, store, f"task:{task}" if task else HUMAN)
