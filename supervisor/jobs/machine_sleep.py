"""Keeps the time in which the machine slept from counting against any timeout."""

import time
from collections.abc import Iterable

from supervisor.model import Run, State, Task
from supervisor.store.store import Store

# Our loops look at the clock several times a second, so a longer gap means that nothing was running.
SHORTEST_SLEEP = 5.0


class SleepDetector:
    """Measures the gaps in a loop. It uses the wall clock, so a clock that is set forward counts too."""

    def __init__(self) -> None:
        self._last_look = time.time()

    def slept(self) -> float:
        """Return how many seconds the machine has slept since the last call, or 0."""
        last, self._last_look = self._last_look, time.time()
        gap = self._last_look - last
        return gap if gap > SHORTEST_SLEEP else 0.0


def give_back(store: Store, agents: Iterable[tuple[Task, Run]], seconds: float, now: float) -> None:
    """Take the sleep that has just ended out of the agents' working time, and out of their silence."""
    for task, run in agents:
        if task.state is State.WORKING:
            store.change(task, worked=task.worked - min(seconds, now - task.since))
            if run.last_active:
                store.change_run(run, last_active=now)
