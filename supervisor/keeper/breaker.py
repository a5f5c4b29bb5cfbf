"""Applies `spend_breaker`, which pauses the queue when an hour costs far more than usual."""

from __future__ import annotations

from supervisor.store import facts, spend
from supervisor.store.store import Store
from supervisor.tasks import pauses
from supervisor.text import dollars

HOUR = 3600
# The usual hour is the median over this long, once there are enough hours with any spend.
HISTORY, ENOUGH_HOURS = 14 * 24 * HOUR, 6


class Breaker:
    """Compares the last hour with the usual one whenever more has been spent."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._last_row = 0

    def check(self, now: float) -> None:
        """Pause the queue if the last hour cost `spend_breaker` times the usual. It does so once an hour."""
        store, factor = self.store, self.store.settings().spend_breaker
        if not factor:
            return
        last_row = spend.last_row_id(store)
        if last_row == self._last_row or 0 <= now - facts.BREAKER_TRIPPED.read(store) < HOUR:
            return
        self._last_row = last_row
        hours = sorted(spend.by_hour(store, now - HISTORY, now - HOUR))
        if len(hours) < ENOUGH_HOURS:
            return
        latest, usual = spend.since(store, now - HOUR), hours[len(hours) // 2]
        if latest >= factor * usual:
            reason = f"the last hour cost {dollars(latest)}, and the usual hour costs {dollars(usual)}"
            facts.BREAKER_TRIPPED.write(store, now)
            # There is one alert, with the latest figures.
            pauses.lift(store, lambda pause: pause.by_breaker)
            pauses.add(store, facts.Pause(reason, by_breaker=True))
