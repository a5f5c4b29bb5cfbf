"""Meters the live agents, warns, stops at a limit, and trips the breaker."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from supervisor.hosts import hook_files
from supervisor.keeper.agents import recovery
from supervisor.keeper.spending import metering
from supervisor.keeper.spending.limits import Limit, limits
from supervisor.model import Run, State, Task
from supervisor.runtimes.registry import runtime
from supervisor.store import messages, spend
from supervisor.store.store import Store
from supervisor.text import dollars

WARNING = 0.8
# How long a tool call waits for news of what its request cost. Claude's status line takes 0.3 s.
NEWS = 0.6
HOUR, HISTORY, ENOUGH_HOURS = 3600, 14 * 24 * 3600, 6


class Accountant:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._costs: dict[int, float | None] = {}  # of each run, when it last got to make a tool call
        self._last_row = 0
        self.holding = False  # whether an agent waits for us

    def meter(self, agents: Sequence[tuple[Task, Run]], now: float) -> None:
        """An agent that is idle writes nothing, so its files are left alone."""
        for task, run in agents:
            if run.busy or (run.active and now - run.active < 3):
                metering.read_ledgers(self.store, task, run)

    def enforce(self, tasks: Collection[Task], runs: Sequence[Run], now: float) -> None:
        live = {run.task_id: run for run in runs if run.kind in ("agent", "review") and not run.ending}
        self.holding, limited = False, dict[int, Task]()
        for limit in limits(self.store, tasks):
            spending = [task for task in limit.covered if _spends(task, live.get(task.id))]
            limited |= {task.id: task for task in spending}
            if limit.reached:
                self._stop(limit, spending)
            elif limit.spent >= WARNING * limit.allowed and spending:
                self._warn(limit, now)
        for task in limited.values():
            self._require_measurable(task, live.get(task.id))
        for run in (run for run in runs if run.kind == "agent" and run.busy):
            self._let_go(run, now, limited=run.task_id in limited)
        self._check_breaker(now)

    def _stop(self, limit: Limit, spending: Sequence[Task]) -> None:
        for task in spending:
            self.store.end_runs(task)
            # Cut off, so that `supervisor` resumes it once its limit is raised.
            self.store.move(task, State.STOPPED, f"{limit} is spent", cut_off=True)
            if limit.owner:
                text = f"Stopped, as {limit} is spent. Its work is kept."
                messages.to_human(
                    self.store, task, "budget", text, gates=task.state is State.CHECKING, of=limit.owner.name
                )
        if spending and not limit.owner:
            self._close_daily_items()
            messages.to_human(
                self.store, None, "budget", f"Tasks are stopped, as {limit} is spent. Raise it in tasks.conf."
            )

    def _close_daily_items(self) -> None:
        for item in messages.inbox(self.store):
            if item.kind in ("budget", "warning") and item.task_id is None:
                messages.close(self.store, item)

    def _warn(self, limit: Limit, now: float) -> None:
        key = f"warned:{limit.owner.id if limit.owner else 'daily'}"
        occasion = [limit.allowed, 0 if limit.owner else spend.midnight(now)]
        if self.store.fact(key) != occasion:
            self.store.set_fact(key, occasion)
            messages.to_human(self.store, limit.owner, "warning", f"Over {WARNING:.0%} of {limit} is spent.")

    def _require_measurable(self, task: Task, run: Run | None) -> None:
        programs = task.spec.runtimes
        why = next(
            (f"{name} reports no usage" for name in programs if not runtime(name).PROFILE.metered), None
        )
        if run and run.cost_usd is None and not runtime(run.runtime).PROFILE.totals:
            unpriced = self.store.rows(
                "SELECT model FROM spend WHERE run_id = ? AND cost_usd IS NULL LIMIT 1", run.id
            )
            why = why or (f"no price is known for {unpriced[0][0] or 'its model'}" if unpriced else None)
        if why and self.store.task(task.id).state is not State.STOPPED:
            self.store.end_runs(task)
            messages.escalate(
                self.store, task, "unmeasured", f"is held, as it has a spending limit and {why}"
            )
            self.store.change(task, cut_off=True)

    def _let_go(self, run: Run, now: float, *, limited: bool) -> None:
        """Under a limit, a tool call waits until we have seen what the agent has spent so far."""
        folder = self.store.layout.run(run.id)
        hook_files.require_tickets(folder, limited)
        for ticket, asked in hook_files.tickets(folder):
            if not (run := self.store.run(run.id)).ending:
                profile = runtime(run.runtime).PROFILE
                slow_news = profile.totals and not run.headless
                if not slow_news or run.cost_usd != self._costs.get(run.id) or not 0 <= now - asked < NEWS:
                    self._costs[run.id] = run.cost_usd
                    ticket.unlink(missing_ok=True)
                else:
                    self.holding = True

    def _check_breaker(self, now: float) -> None:
        store, factor = self.store, self.store.settings().spend_breaker
        last_row = store.rows("SELECT coalesce(max(id), 0) FROM spend")[0][0] if factor else 0
        if not factor or last_row == self._last_row or 0 <= now - store.fact("breaker", 0) < HOUR:
            return
        self._last_row = last_row
        query = (
            "SELECT total(cost_usd) FROM spend WHERE at BETWEEN ? AND ? GROUP BY CAST(at / 3600 AS INTEGER)"
        )
        hours = [row[0] for row in store.rows(query, now - HISTORY, now - HOUR) if row[0] > 0]
        latest = spend.since(store, now - HOUR)
        if len(hours) >= ENOUGH_HOURS and latest >= factor * (usual := sorted(hours)[len(hours) // 2]):
            reason = f"the last hour cost {dollars(latest)}, and the usual hour costs {dollars(usual)}"
            store.set_fact("breaker", now)
            store.set_fact("pause", vars(recovery.Pause(reason, by_breaker=True)))
            messages.to_human(store, None, "alert", f"Nothing new starts, as {reason}.")


def _spends(task: Task, run: Run | None) -> bool:
    """Checks and merges cost nothing, so work that is handed in may still pass them."""
    if task.state is State.CHECKING:
        return run is not None and run.kind == "review"
    return task.runs_agent and task.state in (State.QUEUED, State.STARTING, State.WORKING)
