"""Limits how many setups and checks run on this machine at once, to `max_checks`."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from supervisor.store.store import Store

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
