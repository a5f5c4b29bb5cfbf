"""The keeper's loop. Each pass reads what has happened and acts on it, and then sleeps until it is woken.

When the keeper's code or store has been replaced, the loop ends and hands over to a new keeper.
"""

import fcntl
import os
import select
import shlex
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import supervisor
from supervisor.agents import delivery, exits, launch, signals, watchdog
from supervisor.board import scheduler
from supervisor.errors import SupervisorError
from supervisor.gates import sequence
from supervisor.git import worktrees
from supervisor.git.repository import branches
from supervisor.hosts import launcher, tmux, tmux_session
from supervisor.inbox import notify
from supervisor.jobs import machine_sleep
from supervisor.jobs.context import Context, JobKey
from supervisor.keeper import control
from supervisor.landing import land, overlap_scan
from supervisor.model import LIVE, PENDING, Kind, Run, State, Task
from supervisor.project import location
from supervisor.remotes import close_issues, pull_requests
from supervisor.remotes.follow_pull_requests import Poller
from supervisor.runtimes.registry import local_state
from supervisor.spend import budgets
from supervisor.store import environments, messages, spool
from supervisor.tasks import merge_queue, readiness
from supervisor.tasks.graph import Graph
from supervisor.teams import attempts, leads, rule_firings
from supervisor.theme import SYMBOLS

TICK = 0.5  # the longest sleep, and the interval of the timers
# The shortest sleep. It is longer under load, so that each pass takes in many reports at once.
REST, BUSY_REST = 0.005, 0.15

REINSTALL_TIMEOUT = 30  # seconds; an installer first removes the old files, and then writes the new ones


class Keeper:
    """The loop, with its copy of the tasks and the live runs."""

    def __init__(self, context: Context) -> None:
        self.context, self.store = context, context.store
        self._revision: tuple[int, int] | None = None  # of the store, when the copy was read
        self._seen: tuple[int, int] | None = None  # the revision that the last pass began with
        self._tasks: dict[int, Task] = {}
        self._runs: list[Run] = []
        self._labels: dict[int, tuple[Run, str]] = {}  # what each live run's window shows
        self._scanner = overlap_scan.Scanner(context)
        self._watched: list[Task] = []
        self._poller = Poller(context)
        self._budgets = budgets.Enforcer(self.store, context.faults)
        self._sleep = machine_sleep.SleepDetector()
        self._needing_attempts: list[Task] = []
        self._last_tick = -TICK
        self._last_start = 0.0

    def serve(self, lock: int, caught_up: Callable[[], None]) -> None:
        """Make passes until nothing needs a keeper. `caught_up` is called once the store is current."""
        context = self.context
        bell = os.open(context.layout.bell, os.O_RDWR | os.O_NONBLOCK)
        as_installed = _fingerprint(context)
        while as_installed and _fingerprint(context) == as_installed:
            try:
                self._pass()
                if not any(kind == "run" for kind, _ in set(context.jobs)):
                    caught_up()
                if not self._is_needed() and self._try_to_leave(lock):
                    return
            except Exception as error:
                context.faults.record("using the store", None, error)
                self._revision = None
                caught_up()
                time.sleep(2)
            time.sleep(BUSY_REST if len(context.jobs) > 3 else REST)
            if select.select([bell], [], [], 0.05 if self._budgets.call_is_waiting else TICK)[0]:
                os.read(bell, 65536)
        _hand_over(context)

    def _pass(self) -> None:
        context, store, faults = self.context, self.store, self.context.faults
        tick = time.monotonic() - self._last_tick >= TICK
        if self._last_tick < 0:
            _adopt_live_runs(context)
            with faults.catching("removing half-made worktrees"):
                worktrees.remove_half_made(context.repository)
        with faults.catching("reading reports"):
            signals.drain(context)
        # Read before the store is, as a job that has ended by now has written all that it will.
        busy = {task_id for kind, task_id in set(context.jobs) if kind == "task"}
        with store.transaction():
            if context.repository.bare:
                context.repository = location.as_last_used(context.repository, store)
            self._refresh()
            self._seen = self._revision
            for run in self._runs:
                with faults.catching("watching its run", run.task_id):
                    exits.watch(context, run, thorough=tick)
            steps: dict[str, Callable[[], None]] = {
                **({"checking timers": self._check_timers} if tick else {}),
                "applying budgets": self._enforce_budgets,
                "passing on questions": self._pass_on_questions,
                "scheduling": partial(self._schedule, busy),
                "launching": partial(self._launch, busy),
                "starting checks and merges": partial(self._judge_and_merge, busy),
                "delivering messages": self._deliver_mail,
                "looking for overlaps": lambda: self._scanner.tick(self._tasks.values()),
            }
            for name, step in steps.items():
                with faults.isolating(name):
                    self._refresh()
                    step()
            new_items = messages.unannounced(store)
        # These run git, so they come after the transaction.
        self._create_attempts()
        with faults.catching("firing rules"):
            self._fire_rules()
        close_issues.tick(context)
        # After the rules, so that an overseer has seen each new item before the user is notified.
        if new_items:
            with faults.isolating("notifying you"):
                notify.announce(context, new_items)
        if tick:
            self._last_tick = time.monotonic()
            if ("label", 0) not in context.jobs and (changed := self._new_labels()):
                context.spawn([("label", 0)], partial(tmux.label, changed))
            self._delete_unneeded_secrets()
            if self._watched:
                self._poller.tick(self._watched)

    def _refresh(self) -> None:
        """Read the tasks and the live runs again, if anyone has written to the store."""
        if self.store.revision() != self._revision:
            with self.store.transaction():
                self._tasks = {task.id: task for task in self.store.current_tasks()}
                self._runs = self.store.live_runs()
                self._watched = self.store.watched_tasks()
                self._revision = self.store.revision()

    def _agents(self) -> list[tuple[Task, Run]]:
        """Return the live agents that are not ending, each with its task."""
        self._refresh()
        live = (run for run in self._runs if run.kind == "agent" and not run.ending)
        return [(self._tasks[run.task_id], run) for run in live if ("run", run.id) not in self.context.jobs]

    def _check_timers(self) -> None:
        settings, now = self.store.settings(), time.time()
        if seconds := self._sleep.slept():
            machine_sleep.give_back(self.store, self._agents(), seconds, now)
        for task, run in self._agents():
            if task.state in LIVE:
                with self.context.faults.isolating("checking its timers", task.id):
                    watchdog.check(self.store, task, run, settings, now)
            else:
                watchdog.end_if_idle(self.context, task, run, now)

    def _enforce_budgets(self) -> None:
        self._budgets.meter(self._agents(), time.time())
        self._refresh()
        self._budgets.enforce(self._tasks.values(), self._runs, time.time())

    def _pass_on_questions(self) -> None:
        leads.pass_on_unsettled(self.store, self._tasks.values(), time.time())

    def _schedule(self, busy: set[int | str]) -> None:
        if not any(task.state in PENDING for task in self._tasks.values()):
            return
        stored = readiness.read_board(self.store, self._tasks.values())
        untrusted = stored.untrusted and self._agent_would_ask_for_trust()
        board = replace(stored, busy=busy, untrusted=untrusted, last_start=self._last_start)
        for step in scheduler.plan(board, time.time()):
            with self.context.faults.isolating("scheduling it", step.task.id):
                self.store.move(step.task, step.state, step.reason, cause=step.cause)
            if step.state is State.STARTING:
                self._last_start = time.time()
        for task in board.tasks:
            if task.state in PENDING and task.competing and not board.graph.attempts(task):
                obstacle = readiness.obstacle(task, board, time.time())
                if obstacle and obstacle.awaited is readiness.Awaited.ATTEMPTS:
                    self._needing_attempts.append(task)

    def _create_attempts(self) -> None:
        while self._needing_attempts:
            task = self._needing_attempts.pop(0)
            with self.context.faults.catching("creating its attempts", task.id):
                names = branches(self.context.repository.root)
                with self.store.transaction():
                    task = self.store.task(task.id)
                    if task.state in PENDING and task.competing and not self.store.attempts(task):
                        attempts.create(self.store, task, names)
                        control.ring(self.context.layout)

    def _agent_would_ask_for_trust(self) -> bool:
        """Whether the first queued agent that asks about trust has no record of trusting this repository."""
        for task in self._tasks.values():
            if task.state is State.QUEUED and task.runs_agent and readiness.asks_for_trust(task):
                agent = local_state(task.spec.runtime)
                return agent.trusted(self.context.repository.root, self.context.environment(task)) is False
        return False

    def _launch(self, busy: set[int | str]) -> None:
        """Start one job for all `starting` tasks, those of a keeper that died included."""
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
        for task in (task for task in by_name.values() if task.id not in busy):
            if task.state is State.CHECKING and not pull_requests.waits_for_stack(task, by_name):
                context.spawn([("task", task.id)], partial(sequence.run, context, task))
            elif task.in_merge_queue and (obstacle := readiness.before_merge(task, by_name)):
                self.store.move(task, State.DONE, obstacle.text)
        self._start_batches(by_name, busy)

    def _start_batches(self, by_name: dict[str, Task], busy: set[int | str]) -> None:
        context = self.context
        targets = {task.merge_into for task in by_name.values() if task.in_merge_queue}
        if all(("merge", target) in context.jobs for target in targets):
            return
        size = self.store.settings().merge_batch
        for target, tasks in merge_queue.batches(by_name, size, busy).items():
            batch = tasks[: context.batch_limits.get(target)]
            keys: list[JobKey] = [*(("task", task.id) for task in batch), ("merge", target)]
            context.spawn(keys, partial(land.land, context, target, batch), batch[0])

    def _deliver_mail(self) -> None:
        if waiting := messages.undelivered(self.store):
            for task, run in self._agents():
                if run.pid and (theirs := [message for message in waiting if message.task_id == task.id]):
                    with self.context.faults.isolating("delivering its messages", task.id):
                        delivery.deliver(self.context, task, run, theirs)

    def _fire_rules(self) -> None:
        self._refresh()
        if any(task.kind is Kind.RULE for task in self._tasks.values()):
            rule_firings.tick(self.context, Graph(self._tasks.values()), time.time())

    def _new_labels(self) -> list[tuple[Run, str]]:
        """Return the windows whose task's state has changed. A run that has just ended gets a last update."""
        shown, self._labels, changed = self._labels, {}, []
        live = {run.id: run for run in self._runs if run.pane}
        for run in ({run.id: run for run, _ in shown.values()} | live).values():
            task = self._tasks.get(run.task_id)
            if task is None or task.state is State.STARTING:  # a new window says `starting` by itself
                continue
            label = f"{SYMBOLS[task.state]} {task.state}"
            if run.id not in shown or label != shown[run.id][1]:
                changed.append((run, label))
            if run.id in live:
                self._labels[run.id] = run, label
        return changed

    def _is_needed(self) -> bool:
        if self.context.jobs or self.context.layout.scan_request.exists():
            return True
        has_news = self.store.revision() != self._seen or bool(spool.waiting(self.context.layout))
        return has_news or self.store.needs_keeper()

    def _try_to_leave(self, lock: int) -> bool:
        """Give up the lock, and tell whether to exit. If work has arrived meanwhile, take the lock again."""
        with suppress(SupervisorError):
            tmux.label(self._new_labels())
        self._delete_unneeded_secrets()
        for socket in self.store.tmux_sockets():
            with suppress(SupervisorError):
                tmux_session.restore_exit_empty(socket)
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
            needed = {run.environment for run in self._runs} | {task.environment for task in self._watched}
            needed |= {task.environment for task in self.store.tasks_with_due_issues()}
            for task in self._tasks.values():
                if task.state in LIVE | PENDING or task.wants_window or task.merge_into or task.id in running:
                    needed.add(task.environment)
            environments.delete_unneeded(self.context.layout, needed)


def _fingerprint(context: Context) -> tuple[int, ...] | None:
    """Return a value that changes with the installation or the store's file, or None if either is gone."""
    try:
        code, python = os.stat(supervisor.__file__), os.stat(sys.executable)
        return code.st_ino, code.st_mtime_ns, python.st_ino, context.layout.database.stat().st_ino
    except FileNotFoundError:
        return None


def _adopt_live_runs(context: Context) -> None:
    """Have the hooks of live agents use this installation, as the one that started them may be gone."""
    for run in context.store.live_runs():
        if run.kind == "agent" and Path(context.folder(run), "report").exists():
            with suppress(OSError):
                launcher.write_hook_scripts(context.folder(run), context.address)


def _hand_over(context: Context) -> None:
    """Replace this process with one that starts a new keeper, once any installer has finished.

    That ends our jobs and frees our lock at once, as a crash would.
    """
    if context.layout.database.exists():
        can_import = shlex.join([sys.executable, "-P", "-c", "import supervisor.keeper.service"])
        start = shlex.join(context.address.revive)
        script = f"for try in $(seq {REINSTALL_TIMEOUT}); do {can_import} && exec {start}; sleep 1; done"
        os.execv("/bin/sh", ["/bin/sh", "-c", f"exec 2> /dev/null; {script}"])
