"""The keeper's loop: take in what happened, act on it, and sleep until the bell or the next tick."""

from __future__ import annotations

import fcntl
import os
import select
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from supervisor.errors import SupervisorError
from supervisor.hosts import tmux
from supervisor.keeper import control, notify, scheduler
from supervisor.keeper.agents import exits, launch, mail, recovery, signals, watchdog
from supervisor.keeper.context import Context
from supervisor.keeper.loop import attempts, gates
from supervisor.keeper.merging import landing, overlaps, queue, rivals
from supervisor.keeper.spending.enforcement import Accountant
from supervisor.keeper.teams import standing
from supervisor.keeper.teams.family import Family
from supervisor.model import LIVE, PENDING, Run, State, Task
from supervisor.runtimes.claude_settings import trusted
from supervisor.store import environments, messages, spool
from supervisor.theme import SYMBOLS

TICK = 0.5
REST, BUSY_REST = 0.005, 0.15


class Keeper:
    def __init__(self, context: Context) -> None:
        self.context, self.store = context, context.store
        self._revision: tuple[int, int] | None = None
        self._seen: tuple[int, int] | None = None  # the revision that the last pass began with
        self._tasks: dict[int, Task] = {}
        self._runs: list[Run] = []
        self._labels: dict[int, tuple[Run, str]] = {}
        self._scanner = overlaps.Scanner(context)
        self._accountant = Accountant(self.store)
        self._last_tick = -TICK
        self._last_start = 0.0

    def serve(self, lock: int, caught_up: Callable[[], None]) -> None:
        bell = os.open(self.context.layout.bell, os.O_RDWR | os.O_NONBLOCK)
        while self.context.layout.database.exists():
            try:
                self._pass()
                if not any(kind == "run" for kind, _ in set(self.context.jobs)):
                    caught_up()
                if not self._needed() and self._step_down(lock):
                    return
            except Exception:
                traceback.print_exc()
                time.sleep(2)
            # Under load, each pass takes in many reports and leaves the processor to the work itself.
            time.sleep(BUSY_REST if len(self.context.jobs) > 3 else REST)
            if select.select([bell], [], [], 0.05 if self._accountant.holding else TICK)[0]:
                os.read(bell, 65536)

    def _pass(self) -> None:
        context, store = self.context, self.store
        tick = time.monotonic() - self._last_tick >= TICK
        signals.drain(context)
        # Before the store is read: a thread that has ended by now has written all that it will.
        busy = {task_id for kind, task_id in set(context.jobs) if kind == "task"}
        with store.transaction():
            self._refresh()
            self._seen = self._revision
            for run in self._runs:
                exits.watch(context, run, thorough=tick)
            if tick:
                self._check_timers()
            self._account()
            self._schedule(busy)
            self._judge_and_merge(busy)
            self._deliver()
            self._scanner.tick(self._tasks.values())
            # So that a rule has seen each new item before the human is told of it.
            self._fire_rules()
            notify.announce(context)
        if tick:
            self._last_tick = time.monotonic()
            self._label_windows()
            self._sweep()

    def _agents(self) -> list[tuple[Task, Run]]:
        self._refresh()
        live = (run for run in self._runs if run.kind == "agent" and not run.ending)
        return [(self._tasks[run.task_id], run) for run in live if ("run", run.id) not in self.context.jobs]

    def _check_timers(self) -> None:
        settings = self.store.settings()
        for task, run in self._agents():
            watchdog.check(self.store, task, run, settings, time.time())

    def _fire_rules(self) -> None:
        self._refresh()
        if any(task.spec.is_rule for task in self._tasks.values()):
            standing.tick(self.context, Family(self._tasks.values()), time.time())

    def _account(self) -> None:
        self._accountant.meter(self._agents(), time.time())
        self._refresh()
        self._accountant.enforce(self._tasks.values(), self._runs, time.time())

    def _deliver(self) -> None:
        if waiting := messages.undelivered(self.store):
            for task, run in self._agents():
                if run.pid and (theirs := [message for message in waiting if message.task_id == task.id]):
                    mail.deliver(self.context, task, run, theirs)

    def _refresh(self) -> None:
        """Read the store again only if someone has written to it."""
        if self.store.revision() != self._revision:
            with self.store.transaction():
                self._tasks = {task.id: task for task in self.store.tasks()}
                self._runs = self.store.live_runs()
                self._revision = self.store.revision()

    def _schedule(self, busy: set[int | str]) -> None:
        store = self.store
        self._refresh()
        board = scheduler.Board(
            list(self._tasks.values()), self._runs, store.settings(), busy, self._untrusted(),
            self._last_start, recovery.pause_of(store),
            {message.task_id or 0 for message in messages.undelivered(store) if message.kind != "note"},
        )  # fmt: skip
        for step in scheduler.plan(board, time.time()):
            store.move(step.task, step.state, step.reason)
            if step.reason == scheduler.TRYING:
                attempts.begin(self.context, step.task)
                control.ring(self.context.layout)
            if step.state is State.STARTING:
                self._last_start = time.time()
        self._refresh()
        # This also finds the tasks that an earlier keeper was starting when it died.
        occupied = busy | {run.task_id for run in self._runs if run.kind == "agent"}
        starting = [
            t
            for t in self._tasks.values()
            if (t.state is State.STARTING or t.reopen) and t.id not in occupied
        ]
        if starting:
            starting.sort(key=lambda task: task.spec.priority)
            self.context.spawn(
                [("task", t.id) for t in starting], partial(launch.start_all, self.context, starting)
            )

    def _judge_and_merge(self, busy: set[int | str]) -> None:
        context, by_name = self.context, {task.name: task for task in self._tasks.values()}
        # An agent that is being ended may still write.
        busy = busy | {run.task_id for run in self._runs if run.ending}
        for task in by_name.values():
            if task.state is State.CHECKING and task.id not in busy:
                context.spawn([("task", task.id)], partial(gates.run, context, task))
            elif queue.is_queued(task) and (before := queue.unlanded(task, by_name)):
                self.store.move(task, State.DONE, f"waits for {before[0].name} to be merged first")
        for task in queue.heads(by_name):
            if task.id not in busy:
                context.spawn(
                    [("task", task.id), ("merge", str(task.merge_into))], partial(landing.land, context, task)
                )

    def _untrusted(self) -> bool:
        for task in self._tasks.values():
            if task.state is State.QUEUED and task.runs_agent and not self.store.fact("trusted"):
                return trusted(self.context.repository.root, self.context.environment(task)) is False
        return False

    def _label_windows(self) -> None:
        runs = {run.id: run for run, _ in self._labels.values()} | {r.id: r for r in self._runs if r.pane}
        states = {
            run.id: self._tasks[run.task_id].state for run in runs.values() if run.task_id in self._tasks
        }
        labels = {i: (runs[i], f"{SYMBOLS[state]} {state}") for i, state in states.items()}
        # A new window says `starting` by itself.
        labels = {i: label for i, label in labels.items() if states[i] is not State.STARTING}
        tmux.label(
            [new for i, new in labels.items() if i not in self._labels or self._labels[i][1] != new[1]]
        )
        live = {run.id for run in self._runs}
        self._labels = {i: label for i, label in labels.items() if i in live}

    def _needed(self) -> bool:
        if self.context.jobs or rivals.request(self.context.layout).exists():
            return True
        return (
            self.store.revision() != self._seen
            or self.store.has_work()
            or bool(spool.waiting(self.context.layout))
        )

    def _step_down(self, lock: int) -> bool:
        self._label_windows()
        self._sweep()
        for (socket,) in self.store.rows("SELECT DISTINCT socket FROM runs WHERE socket IS NOT NULL"):
            with suppress(SupervisorError):
                tmux.let_go(socket)
        fcntl.flock(lock, fcntl.LOCK_UN)
        # A command that came while we held the lock counted on us.
        if not (self._needed() and control.try_lock(lock)):
            return True
        control.sign(lock, os.getpid())
        return False

    def _sweep(self) -> None:
        with self.store.transaction():
            self._refresh()
            running = {run.task_id for run in self._runs}
            tasks = [
                t
                for t in self._tasks.values()
                if t.state in LIVE | PENDING or t.reopen or t.merge_into or t.id in running
            ]
            needed = {task.environment for task in tasks} | {run.environment for run in self._runs}
            environments.sweep(self.context.layout, needed)
