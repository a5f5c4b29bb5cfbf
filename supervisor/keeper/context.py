"""What every part of the keeper works with, and the threads that do its slow work."""

from __future__ import annotations

import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from supervisor.git.repository import Repository
from supervisor.keeper import control
from supervisor.model import Run, Task
from supervisor.store import environments
from supervisor.store.layout import Layout
from supervisor.store.store import Store

JobKey = tuple[str, int | str]


class Superseded(Exception):
    """The task has moved on while a thread worked for it, so the thread has nothing more to do."""


@dataclass
class Context:
    repository: Repository
    store: Store
    jobs: dict[JobKey, threading.Thread] = field(default_factory=dict)
    run_ended: threading.Condition = field(default_factory=threading.Condition)

    @property
    def layout(self) -> Layout:
        return self.store.layout

    def folder(self, run: Run) -> Path:
        return self.layout.run(run.id)

    def environment(self, task: Task) -> dict[str, str]:
        return environments.load(self.layout, task.environment)

    def require_unmoved(self, task: Task) -> None:
        """For threads: the task is still in the state that the thread was started for."""
        query = "SELECT 1 FROM tasks WHERE id = ? AND since = ? AND merge_into IS ?"
        if not self.store.rows(query, task.id, task.since, task.merge_into):
            raise Superseded

    @contextmanager
    def deciding(self, task: Task) -> Iterator[None]:
        """The transaction in which a thread acts on what it found, unless the task has moved on."""
        with self.store.transaction():
            self.require_unmoved(task)
            yield

    def say(self, task: Task, reason: str) -> None:
        """Show what a thread is doing for the task."""
        with self.deciding(task):
            self.store.move(task, task.state, reason)

    def spawn(self, keys: Collection[JobKey], work: Callable[[], None]) -> None:
        """Do slow work on a thread. It dies with the keeper, so it must be safe to do again."""

        def guarded() -> None:
            try:
                work()
            except Superseded:
                pass
            except Exception:
                traceback.print_exc()
                # The next pass will ask for the same work. Let whatever is wrong have time to pass.
                time.sleep(2)
            finally:
                self.release(*(key for key in keys if self.jobs.get(key) is thread))

        if not any(key in self.jobs for key in keys):
            thread = threading.Thread(target=guarded, daemon=True)
            self.jobs.update(dict.fromkeys(keys, thread))
            thread.start()

    def release(self, *keys: JobKey) -> None:
        for key in keys:
            self.jobs.pop(key, None)
        control.ring(self.layout)
