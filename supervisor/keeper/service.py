"""The keeper's loop. Each pass reads what has happened and acts on it, and then sleeps until it is woken."""

from __future__ import annotations

import fcntl
import os
import select
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from supervisor.errors import SupervisorError
from supervisor.git.repository import branches
from supervisor.hosts import tmux
from supervisor.keeper import budgets, control, notify, overlaps, rules
from supervisor.keeper.agents import exits, launch, mail, signals, watchdog
from supervisor.keeper.gates import sequence
from supervisor.keeper.jobs import Context
from supervisor.keeper.merging import landing
from supervisor.model import LIVE, PENDING, Run, State, Task
from supervisor.runtimes.registry import local_state
from supervisor.store import environments, messages, spool
from supervisor.tasks import attempts, merge_queue, readiness, scheduler
from supervisor.tasks.graph import Graph
from supervisor.tasks.overlaps import request as scan_request
from supervisor.theme import SYMBOLS

TICK = 0.5  # the longest sleep, and the interval of the timers
# The shortest sleep. It is longer under load, so that each pass takes in many reports at once.
REST, BUSY_REST = 0.005, 0.15


class Keeper:
    """The loop, with its copy of the tasks and the live runs."""

    def __init__(self, context: Context) -> None:
        self.context, self.store = context, context.store
        self._revision: tuple[int, int] | None = None  # of the store, when the copy was read
        self._seen: tuple[int, int] | None = None  # the revision that the last pass began with
        self._tasks: dict[int, Task] = {}
        self._runs: list[Run] = []
        self._labels: dict[int, tuple[Run, str]] = {}  # what each live run's window shows
        self._scanner = overlaps.Scanner(context)
        self._budgets = budgets.Enforcer(self.store)
        self._last_tick = -TICK
        self._last_start = 0.0

    def serve(self, lock: int, caught_up: Callable[[], None]) -> None:
        """Make passes until nothing needs a keeper. `caught_up` is called once the store is current."""
        bell = os.open(self.context.layout.bell, os.O_RDWR | os.O_NONBLOCK)
        while self.context.layout.database.exists():
            try:
                self._pass()
                if not any(kind == "run" for kind, _ in set(self.context.jobs)):
                    caught_up()
                if not self._is_needed() and self._try_to_leave(lock):
                    return
            except Exception:
                traceback.print_exc()
                time.sleep(2)
            time.sleep(BUSY_REST if len(self.context.jobs) > 3 else REST)
            if select.select([bell], [], [], 0.05 if self._budgets.call_is_waiting else TICK)[0]:
                os.read(bell, 65536)

    def _pass(self) -> None:
        context, store = self.context, self.store
        tick = time.monotonic() - self._last_tick >= TICK
        signals.drain(context)
        # Read before the store is, as a job that has ended by now has written all that it will.
        busy = {task_id for kind, task_id in set(context.jobs) if kind == "task"}
        with store.transaction():
            self._refresh()
            self._seen = self._revision
            for run in self._runs:
                exits.watch(context, run, thorough=tick)
            if tick:
                self._check_timers()
            self._enforce_budgets()
            self._schedule(busy)
            self._launch(busy)
            self._judge_and_merge(busy)
            self._deliver_mail()
            self._scanner.tick(self._tasks.values())
            # Rules come first, so that an overseer has seen each new item before the human is notified.
            self._fire_rules()
            notify.announce(context)
        if tick:
            self._last_tick = time.monotonic()
            self._label_windows()
            self._delete_unneeded_secrets()

    def _refresh(self) -> None:
        """Read the tasks and the live runs again, if anyone has written to the store."""
        if self.store.revision() != self._revision:
            with self.store.transaction():
                self._tasks = {task.id: task for task in self.store.tasks()}
                self._runs = self.store.live_runs()
                self._revision = self.store.revision()

    def _agents(self) -> list[tuple[Task, Run]]:
        """Return the live agents that are not ending, each with its task."""
        self._refresh()
        live = (run for run in self._runs if run.kind == "agent" and not run.ending)
        return [(self._tasks[run.task_id], run) for run in live if ("run", run.id) not in self.context.jobs]

    def _check_timers(self) -> None:
        settings = self.store.settings()
        for task, run in self._agents():
            watchdog.check(self.store, task, run, settings, time.time())

    def _enforce_budgets(self) -> None:
        self._budgets.meter(self._agents(), time.time())
        self._refresh()
        self._budgets.enforce(self._tasks.values(), self._runs, time.time())

    def _schedule(self, busy: set[int | str]) -> None:
        self._refresh()
        if not any(task.state in PENDING for task in self._tasks.values()):
            return
        stored = readiness.read_board(self.store, self._tasks.values())
        untrusted = stored.untrusted and self._agent_would_ask_for_trust()
        board = replace(stored, busy=busy, untrusted=untrusted, last_start=self._last_start)
        for step in scheduler.plan(board, time.time()):
            self.store.move(step.task, step.state, step.reason)
            if step.cause is readiness.Cause.ATTEMPTS and not board.graph.attempts(step.task):
                attempts.create(self.store, step.task, branches(self.context.repository.root))
                control.ring(self.context.layout)
            if step.state is State.STARTING:
                self._last_start = time.time()

    def _agent_would_ask_for_trust(self) -> bool:
        """Whether the first queued agent that asks about trust has no record of trusting this repository."""
        for task in self._tasks.values():
            if task.state is State.QUEUED and task.runs_agent and readiness.asks_for_trust(task):
                agent = local_state(task.spec.runtime)
                return agent.trusted(self.context.repository.root, self.context.environment(task)) is False
        return False

    def _launch(self, busy: set[int | str]) -> None:
        """Start one job for all `starting` tasks, those of a keeper that died included."""
        self._refresh()
        occupied = busy | {run.task_id for run in self._runs if run.kind == "agent"}
        wanted = (task for task in self._tasks.values() if task.state is State.STARTING or task.wants_window)
        if tasks := sorted((task for task in wanted if task.id not in occupied), key=readiness.by_urgency):
            self.context.spawn(
                [("task", task.id) for task in tasks], partial(launch.start_all, self.context, tasks)
            )

    def _judge_and_merge(self, busy: set[int | str]) -> None:
        context, by_name = self.context, {task.name: task for task in self._tasks.values()}
        # An agent that is being ended may still write to its worktree.
        busy = busy | {run.task_id for run in self._runs if run.ending}
        for task in by_name.values():
            if task.state is State.CHECKING and task.id not in busy:
                context.spawn([("task", task.id)], partial(sequence.run, context, task))
            elif task.in_merge_queue and (obstacle := readiness.before_merge(task, by_name)):
                self.store.move(task, State.DONE, obstacle.text)
        for task in merge_queue.heads(by_name):
            if task.id not in busy and (target := task.merge_into):
                context.spawn(
                    [("task", task.id), ("merge", target)], partial(landing.land, context, task, target)
                )

    def _deliver_mail(self) -> None:
        if waiting := messages.undelivered(self.store):
            for task, run in self._agents():
                if run.pid and (theirs := [message for message in waiting if message.task_id == task.id]):
                    mail.deliver(self.context, task, run, theirs)

    def _fire_rules(self) -> None:
        self._refresh()
        if any(task.spec.is_rule for task in self._tasks.values()):
            rules.tick(self.context, Graph(self._tasks.values()), time.time())

    def _label_windows(self) -> None:
        """Show each task's state in its window's label. A run that has just ended gets a last update."""
        runs = {run.id: run for run, _ in self._labels.values()} | {
            run.id: run for run in self._runs if run.pane
        }
        live = {run.id for run in self._runs}
        shown = {run.id: label for run, label in self._labels.values()}
        changed, labels = [], {}
        for run in runs.values():
            task = self._tasks.get(run.task_id)
            if task is None or task.state is State.STARTING:  # a new window says `starting` by itself
                continue
            label = f"{SYMBOLS[task.state]} {task.state}"
            if label != shown.get(run.id):
                changed.append((run, label))
            if run.id in live:
                labels[run.id] = run, label
        tmux.label(changed)
        self._labels = labels

    def _is_needed(self) -> bool:
        if self.context.jobs or scan_request(self.context.layout).exists():
            return True
        has_news = self.store.revision() != self._seen or bool(spool.waiting(self.context.layout))
        return has_news or self.store.needs_keeper()

    def _try_to_leave(self, lock: int) -> bool:
        """Give up the lock, and tell whether to exit. If work has arrived meanwhile, take the lock again."""
        self._label_windows()
        self._delete_unneeded_secrets()
        for socket in self.store.tmux_sockets():
            with suppress(SupervisorError):
                tmux.restore_exit_empty(socket)
        fcntl.flock(lock, fcntl.LOCK_UN)
        # A command that ran while we had the lock started no keeper of its own.
        if not (self._is_needed() and control.try_lock(lock)):
            return True
        control.write_owner(lock, os.getpid())
        return False

    def _delete_unneeded_secrets(self) -> None:
        with self.store.transaction():
            self._refresh()
            running = {run.task_id for run in self._runs}
            needed = {run.environment for run in self._runs}
            for task in self._tasks.values():
                if task.state in LIVE | PENDING or task.wants_window or task.merge_into or task.id in running:
                    needed.add(task.environment)
            environments.delete_unneeded(self.context.layout, needed)
