"""Warns of budgets, stops the tasks that have spent theirs, and pauses the queue after a costly hour."""

from collections.abc import Collection, Sequence

from supervisor.hosts import hook_files
from supervisor.jobs.faults import Faults
from supervisor.model import Cause, Run, State, Task
from supervisor.runtimes.registry import runtime
from supervisor.spend import metering
from supervisor.store import facts, spend
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle, pauses
from supervisor.tasks.limits import Limit, limits
from supervisor.text import dollars

WARN_AT = 0.8
# How long a tool call waits for the cost of the request that made it. A window reports that in about 0.3 s.
COST_DELAY = 0.6

HOUR = 3600
# The usual hour is the median over this long, once there are enough hours with any spend.
HISTORY, ENOUGH_HOURS = 14 * 24 * HOUR, 6


class Enforcer:
    """Compares spend with the budgets on each of the keeper's passes."""

    def __init__(self, store: Store, faults: Faults) -> None:
        self.store, self._faults = store, faults
        self._unread: set[int] = set()  # the runs whose usage could not be read on this pass
        self.call_is_waiting = False  # a tool call waits for us, so the next pass should come soon
        self._cost_at_last_call: dict[int, float | None] = {}  # by run
        self._last_row = 0  # of the `spend` table, when the breaker was last checked

    def meter(self, agents: Sequence[tuple[Task, Run]], now: float) -> None:
        """Read the usage of the agents that are working. An idle agent writes nothing."""
        self._unread.clear()
        for task, run in agents:
            if run.busy or run.calls or (run.last_active and now - run.last_active < 3):
                self._unread.add(run.id)
                with self._faults.isolating("reading its usage", task.id):
                    metering.read_usage_files(self.store, task, run)
                    self._unread.remove(run.id)

    def enforce(self, tasks: Collection[Task], runs: Sequence[Run], now: float) -> None:
        """Apply every budget, and then let the tool calls that were waiting for that go ahead."""
        live = {run.task_id: run for run in runs if run.kind in ("agent", "review") and not run.ending}
        self.call_is_waiting = False
        limited: dict[int, Task] = {}
        for limit in limits(self.store, tasks):
            spending = [task for task in limit.covered if _is_spending(task, live.get(task.id))]
            limited |= {task.id: task for task in spending}
            if limit.reached:
                self._stop(limit, spending)
            elif limit.spent >= WARN_AT * limit.allowed and spending:
                self._warn(limit, now)
        for task in limited.values():
            with self._faults.isolating("applying its budget", task.id):
                self._require_measurable(task, live.get(task.id))
        for run in runs:
            if run.pid is None or run.id in self._unread:
                continue
            if run.kind == "review" or (run.kind == "agent" and (run.busy or run.task_id in limited)):
                with self._faults.catching("applying its budget", run.task_id):
                    self._admit_tool_calls(run, now, limited=run.task_id in limited)
        self._check_breaker(now)

    def _stop(self, limit: Limit, spending: Sequence[Task]) -> None:
        store = self.store
        for task in spending:
            store.end_runs(task)
            lifecycle.interrupt(store, task, Cause.BUDGET, f"{limit} is spent")
            if limit.owner:
                item = inbox_items.BudgetSpent(limit.owner.name, at_gates=task.state is State.CHECKING)
                inbox_items.post(store, task, item, f"Stopped, as {limit} is spent. Its work is kept.")
        if spending and not limit.owner:
            inbox_items.close(store, None, inbox_items.BudgetSpent, inbox_items.BudgetWarning)
            text = f"Tasks are stopped, as {limit} is spent. Raise it in tasks.conf."
            inbox_items.post(store, None, inbox_items.BudgetSpent(), text)

    def _warn(self, limit: Limit, now: float) -> None:
        """Warn once for each amount that a budget is set to, and for the daily budget once a day."""
        owner, today = limit.owner, [limit.allowed, spend.midnight(now)]
        if owner and owner.budget_warned != limit.allowed:
            self.store.change(owner, budget_warned=limit.allowed)
        elif not owner and facts.DAILY_WARNING.read(self.store) != today:
            facts.DAILY_WARNING.write(self.store, today)
        else:
            return
        inbox_items.post(
            self.store, owner, inbox_items.BudgetWarning(), f"Over {WARN_AT:.0%} of {limit} is spent."
        )

    def _require_measurable(self, task: Task, run: Run | None) -> None:
        why = self._why_unmeasurable(task, run)
        if why and self.store.task(task.id).state is not State.STOPPED:
            reason = f"may not run, as it has a spending limit and {why}"
            self.store.end_runs(task)
            lifecycle.interrupt(self.store, task, Cause.UNMEASURED, reason)
            inbox_items.post(self.store, task, inbox_items.Unmeasured(), reason)

    def _why_unmeasurable(self, task: Task, run: Run | None) -> str | None:
        for name in task.spec.runtimes:
            if not runtime(name).PROFILE.metered:
                return f"{name} reports no usage"
        if run and run.cost_usd is None and not runtime(run.runtime).PROFILE.totals:
            for model in spend.unpriced_models(self.store, run):
                return f"no price is known for {model or 'its model'}"
        return None

    def _admit_tool_calls(self, run: Run, now: float, *, limited: bool) -> None:
        """Remove the tickets of a run's waiting tool calls, once we have seen what it has spent so far."""
        folder = self.store.layout.run(run.id)
        hook_files.require_tickets(folder, limited)
        for ticket, asked in hook_files.tickets(folder):
            run = self.store.run(run.id)
            if run.ending:
                continue
            cost_comes_late = runtime(run.runtime).PROFILE.totals and not run.headless
            cost_unchanged = run.cost_usd == self._cost_at_last_call.get(run.id)
            if cost_comes_late and cost_unchanged and 0 <= now - asked < COST_DELAY:
                self.call_is_waiting = True
            else:
                self._cost_at_last_call[run.id] = run.cost_usd
                ticket.unlink(missing_ok=True)

    def _check_breaker(self, now: float) -> None:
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


def _is_spending(task: Task, run: Run | None) -> bool:
    """Whether the task has, or is about to have, an agent or a reviewer. Checks and merges cost nothing."""
    if task.state is State.CHECKING:
        return run is not None and run.kind == "review"
    return task.runs_agent and task.state in (State.QUEUED, State.STARTING, State.WORKING)
