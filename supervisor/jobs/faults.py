"""Keeps an unexpected error in one step of the keeper from stopping any other, and makes it visible.

Each error is logged. One that repeats halts the task that it concerns, or else becomes an inbox item.
"""

import errno
import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from logging.handlers import RotatingFileHandler

from supervisor.model import LIVE, PENDING, State, Task
from supervisor.redaction import redact
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, merge_queue
from supervisor.text import one_line

REPEATS = 3  # errors in one step that are reported together
APART = 1.0  # seconds; a step runs on every pass, so errors that come sooner count as one
FORGOTTEN_AFTER = 600.0  # seconds
LOG_BYTES = 1_000_000

_log = logging.getLogger("supervisor")


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


def start_log(layout: Layout) -> None:
    """Write this process's errors to the keeper's log, with their dates. One full log is kept beside it."""
    handler = RotatingFileHandler(layout.keeper_log, maxBytes=LOG_BYTES, backupCount=1, errors="replace")
    handler.setFormatter(_Redacting("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    _log.addHandler(handler)
    logging.raiseExceptions = False  # the disk may be full


def concerns_all_tasks(error: BaseException) -> bool:
    """Whether the store or the disk has failed, which is no task's own trouble."""
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return is_full or type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


@dataclass
class _Streak:
    """The recent errors of one step for one task."""

    began: float
    latest: float = -APART
    count: int = 0


class Faults:
    """The keeper's record of its own errors."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._streaks: dict[tuple[str, int | None], _Streak] = {}
        self._lock = threading.Lock()

    @contextmanager
    def isolating(self, step: str, task_id: int | None = None) -> Iterator[None]:
        """Run a block as one transaction. If it raises, undo it, record the error, and go on.

        `step` follows "while", as in "reading its usage". A failure of the store is passed on.
        """
        with self.catching(step, task_id), self._store.transaction():
            yield

    @contextmanager
    def catching(self, step: str, task_id: int | None = None) -> Iterator[None]:
        """Like `isolating`, for a block that needs no transaction or opens its own."""
        try:
            yield
        except Exception as error:
            if concerns_all_tasks(error):
                raise
            self.record(step, task_id, error)

    def record(self, step: str, task_id: int | None, error: Exception) -> None:
        """Log an error, and report it if the same step keeps failing. This never raises."""
        task_id = None if concerns_all_tasks(error) else task_id
        now, key = time.monotonic(), (step, task_id)
        with self._lock:
            streak = self._streaks.get(key)
            if streak is None or now - streak.began > FORGOTTEN_AFTER:
                streak = self._streaks[key] = _Streak(now)
            if now - streak.latest < APART:
                return
            streak.latest, streak.count = now, streak.count + 1
            count = streak.count
        if count <= REPEATS:
            _log.error("Error while %s%s:", step, f" (task {task_id})" if task_id else "", exc_info=error)
        if count == REPEATS or (count > REPEATS and task_id):
            with suppress(Exception), self._store.transaction():
                if self._report(step, task_id, error, is_new=count == REPEATS):
                    self._streaks.pop(key, None)  # once it is resumed, it has its tries again

    def _report(self, step: str, task_id: int | None, error: Exception, *, is_new: bool) -> bool:
        """Tell the user, and return whether a task was halted."""
        store, task = self._store, self._store.task(task_id) if task_id else None
        reason = f"supervisor failed while {step}: {one_line(repr(error), 200)}"
        fix = "Free some disk space, or run `supervisor doctor`." if concerns_all_tasks(error) else ""
        detail = fix or f"This is a bug. Please report it with {store.layout.keeper_log}."
        if task and self._halt(task, reason, detail):
            return True
        if is_new:
            inbox_items.post(store, task, inbox_items.Fault(), f"{reason}\n\n{detail}")
        return False

    def _halt(self, task: Task, reason: str, detail: str) -> bool:
        store = self._store
        store.end_runs(task)
        store.change(task, wants_window=False)
        if task.in_merge_queue:
            merge_queue.give_up(store, task, reason, detail, resumable=True)
        elif task.state in LIVE | PENDING:
            inbox_items.escalate(
                store, task, inbox_items.TaskFailed(at_gates=task.state is State.CHECKING), reason, detail
            )
        else:
            return False
        return True
