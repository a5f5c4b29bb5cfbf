"""Jobs, which are the threads that do the keeper's slow work, and the context that they all share.

That context has the `Slots`, which let at most `max_checks` setups and checks run on this machine at once.
"""

import copy
import os
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Literal, Self

from supervisor import process
from supervisor.git.repository import Repository
from supervisor.hosts.launcher import KeeperAddress
from supervisor.jobs.faults import Faults
from supervisor.keeper import control
from supervisor.model import Run, Task
from supervisor.sandbox import confine
from supervisor.store import environments
from supervisor.store.store import Store

JobKind = Literal["task", "merge", "run", "paste", "notify", "scan", "forge", "label", "issues"]
# What a job works on, such as ("task", 7) or ("merge", "main"). Each has one job at a time.
JobKey = tuple[JobKind, int | str]

SHORTEST_TIMEOUT = 10.0  # seconds that git gets, however short `check_timeout` is
# What each kind of job does, for the report of an error.
STEPS: dict[JobKind, str] = {
    "task": "preparing or checking it",
    "merge": "merging it",
    "run": "ending its run",
    "paste": "using its window",
    "notify": "notifying you",
    "scan": "looking for overlaps",
    "forge": "looking at pull requests",
    "label": "labelling windows",
    "issues": "closing issues",
}


class Superseded(Exception):
    """The task has changed state while a job worked for it, so the job has nothing more to do."""


class Context:
    """The repository, its store and the running jobs."""

    def __init__(self, repository: Repository, store: Store) -> None:
        self.repository, self.store, self.layout = repository, store, store.layout
        self.faults, self.slots = Faults(store), Slots(store)
        revive = [*process.python_module("supervisor.keeper.control"), str(self.layout.folder)]
        # How a run's scripts reach the keeper.
        self.address = KeeperAddress(self.layout.spool, self.layout.bell, self.layout.keeper_lock, revive)
        self.jobs: dict[JobKey, threading.Thread] = {}
        self.run_ended = threading.Condition()
        # For each target whose last batch met an error that one task may have caused, the size of its next.
        self.batch_limits: dict[str, int] = {}
        self.batch: Sequence[Task] = ()  # see `with_batch`

    def with_batch(self, tasks: Sequence[Task]) -> Self:
        """Return a context in which work for one of these tasks is work for them all.

        All show its progress, and it is superseded when any of them moves on.
        """
        shared = copy.copy(self)
        shared.batch = tuple(tasks)
        return shared

    def folder(self, run: Run) -> Path:
        return self.layout.run(run.id)

    def environment(self, task: Task) -> dict[str, str]:
        """Return the saved environment of the command that last started the task."""
        return environments.load(self.layout, task.environment)

    def git_environment(self, task: Task, worktree: Path) -> dict[str, str]:
        """Return the environment for git in a worktree with the task's code, whose hooks it may run."""
        return confine.hook_environment(self.repository, worktree, task.spec, self.environment(task))

    def has_moved_on(self, task: Task) -> bool:
        return any(map(self.store.has_moved_on, self.batch or [task]))

    def require_unmoved(self, task: Task) -> None:
        """Raise `Superseded` if the task has left the state that the calling job was started for."""
        if self.has_moved_on(task):
            raise Superseded

    @contextmanager
    def deciding(self, task: Task) -> Iterator[None]:
        """Open the transaction that stores a job's result. Raises `Superseded` if the task has moved."""
        with self.store.transaction():
            self.require_unmoved(task)
            yield

    def limiting_programs(self, task: Task) -> AbstractContextManager[None]:
        """Have git and its hooks end, in a job for this task, at its `check_timeout` or when it moves on."""
        timeout = max(task.spec.check_timeout or process.TIMEOUT, SHORTEST_TIMEOUT)
        return process.limited(timeout, lambda: not task.wants_window and self.has_moved_on(task))

    def show_progress(self, task: Task, reason: str) -> None:
        """Set the task's reason to what a job is doing for it."""
        with self.deciding(task):
            for each in self.batch or [task]:
                self.store.move(each, each.state, reason)

    def spawn(self, keys: Collection[JobKey], work: Callable[[], None], task: Task | None = None) -> None:
        """Start a job, unless a key is in use. It dies with the keeper, so it must be safe to repeat.

        If it keeps raising, the `task` that it works for is halted, or else each task among its keys.
        """

        def guarded() -> None:
            try:
                work()
            except Superseded:
                pass
            except Exception as error:
                ids: list[int | None] = [int(name) for kind, name in keys if kind == "task"]
                ids = [task.id] if task else ids
                for task_id in ids or [None]:
                    self.faults.record(STEPS[list(keys)[-1][0]], task_id, error)
                # The next pass starts the same job again, so give the cause time to go away.
                time.sleep(2)
            finally:
                self.release(*(key for key in keys if self.jobs.get(key) is thread))

        if not any(key in self.jobs for key in keys):
            thread = threading.Thread(target=guarded, daemon=True)
            self.jobs.update(dict.fromkeys(keys, thread))
            thread.start()

    def release(self, *keys: JobKey) -> None:
        """Free these keys for other jobs, and wake the keeper's loop."""
        for key in keys:
            self.jobs.pop(key, None)
        control.ring(self.layout)


# A task's id for its own setup or check, and a target's name for a merge.
Holder = int | str


class Slots:
    """Hands out slots to merges first, and otherwise in the order of asking."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._changed = threading.Condition()
        self._holders: list[Holder] = []
        self._waiting: list[Holder] = []

    def limit(self) -> int:
        return self._store.settings().max_checks or max(2, (os.cpu_count() or 1) // 2)

    @contextmanager
    def holding(self, holder: Holder, while_waiting: Callable[[], None]) -> Iterator[None]:
        """Wait for a slot, and keep it for the block. `while_waiting` is called often, and may raise."""
        with self._changed:
            self._waiting.append(holder)
            self._waiting.sort(key=lambda each: isinstance(each, int))
        try:
            while not self._take(holder):
                while_waiting()
                with self._changed:
                    self._changed.wait(0.25)
            yield
        finally:
            with self._changed:
                (self._holders if holder in self._holders else self._waiting).remove(holder)
                self._changed.notify_all()

    def _take(self, holder: Holder) -> bool:
        limit = self.limit()
        # The runs that an earlier keeper has started have no holder.
        live = self._store.live_runs()
        running = {
            run.task_id for run in live if run.pid and run.kind in ("setup", "check") and not run.in_merge
        }
        with self._changed:
            free = limit - len({*self._holders, *running} - {holder})
            if self._waiting.index(holder) >= free:
                return False
            self._waiting.remove(holder)
            self._holders.append(holder)
            return True
