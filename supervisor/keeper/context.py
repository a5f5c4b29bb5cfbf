"""What every part of the keeper works with, and the threads that do its slow work."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from supervisor.git.repository import Repository
from supervisor.keeper import control
from supervisor.model import Run, Task
from supervisor.store import environments
from supervisor.store.layout import Layout
from supervisor.store.store import Store

JobKey = tuple[str, int]


@dataclass
class Context:
    repository: Repository
    store: Store
    jobs: set[JobKey] = field(default_factory=set)
    session_ids: dict[str, str] = field(default_factory=dict)  # the tmux session, by saved environment

    @property
    def layout(self) -> Layout:
        return self.store.layout

    def folder(self, run: Run) -> Path:
        return self.layout.run(run.id)

    def environment(self, task: Task) -> dict[str, str]:
        return environments.load(self.layout, task.environment)

    def spawn(self, key: JobKey, work: Callable[[], None]) -> None:
        """Do slow work on a thread. It dies with the keeper, so it must be safe to do again."""

        def guarded() -> None:
            try:
                work()
            except Exception:
                traceback.print_exc()
                # The next pass will ask for the same work. Let whatever is wrong have time to pass.
                threading.Event().wait(2)
            finally:
                self.jobs.discard(key)
                control.ring(self.layout)

        if key not in self.jobs:
            self.jobs.add(key)
            threading.Thread(target=guarded, daemon=True).start()
