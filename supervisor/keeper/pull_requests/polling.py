"""Decides when to ask the forge about each open pull request."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from supervisor.errors import SupervisorError, explained
from supervisor.keeper.jobs import Context, JobKey, Superseded
from supervisor.keeper.pull_requests import refresh
from supervisor.keeper.pull_requests.points import Collector
from supervisor.model import Task
from supervisor.tasks.pull_requests import look_request

JOB: JobKey = ("forge", 0)
SHORTEST_PAUSE = 5.0  # seconds, for each pull request that is watched
LONGEST_PAUSE = 300.0
MAX_FAILURES = 300  # in a row, which takes about a day


@dataclass
class Schedule:
    """When one pull request is looked at. The pause doubles for as long as nothing changes."""

    since: float  # of its task; a task that is done anew starts a new schedule
    last: float = -LONGEST_PAUSE
    pause: float = 0.0
    failures: int = 0
    collector: Collector = field(default_factory=Collector)

    def is_due(self, now: float, shortest: float) -> bool:
        return now - self.last >= min(max(self.pause, shortest), LONGEST_PAUSE)

    def record(self, now: float, *, has_changed: bool) -> None:
        self.last = now
        self.pause = (
            SHORTEST_PAUSE if has_changed else min(max(2 * self.pause, SHORTEST_PAUSE), LONGEST_PAUSE)
        )


class Poller:
    """Looks at the pull requests one after another, in one job."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._schedules: dict[int, Schedule] = {}

    def tick(self, watched: Sequence[Task]) -> None:
        """Start a job for the pull requests that are due."""
        if JOB in self._context.jobs or not watched:
            return
        known, now = self._schedules, time.monotonic()
        self._schedules = {
            task.id: known[task.id] if task.id in known and known[task.id].since == task.since
            else Schedule(task.since, now - LONGEST_PAUSE)
            for task in watched
        }  # fmt: skip
        if (wanted := look_request(self._context.layout)).exists():
            wanted.unlink()
            for schedule in self._schedules.values():
                schedule.pause = 0
        shortest = SHORTEST_PAUSE * len(watched)
        if due := [task for task in watched if self._schedules[task.id].is_due(now, shortest)]:
            self._context.spawn([JOB], partial(self._look_at, due))

    def _look_at(self, tasks: Sequence[Task]) -> None:
        for task in tasks:
            schedule, has_changed = self._schedules[task.id], False
            try:
                has_changed = refresh.refresh(self._context, task, schedule.collector)
                schedule.failures = 0
            except Superseded:
                pass
            except (SupervisorError, OSError) as error:
                schedule.failures += 1
                is_last = schedule.failures >= MAX_FAILURES
                refresh.record_failure(self._context, task, explained(error), is_last=is_last)
            finally:
                schedule.record(time.monotonic(), has_changed=has_changed)
