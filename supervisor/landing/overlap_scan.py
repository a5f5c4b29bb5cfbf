"""Scans for tasks that are changing the same files, and tells their agents once.

A scan takes no git lock and leaves nothing in the repository. None runs while all agents are idle,
unless a command has asked for one.
"""

import os
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git import changes
from supervisor.jobs.context import Context, JobKey
from supervisor.landing.overlaps import mark_scanned, pairs, without_outdated
from supervisor.learnings import memory_files
from supervisor.model import KEEPER, Overlap, State, Task
from supervisor.store.store import Store
from supervisor.tasks import lifecycle
from supervisor.text import bullets, exact_line
from supervisor.workspace import bases, uncommitted

JOB: JobKey = ("scan", 0)
INTERVAL = 3.0
HEAD_START = 2.0  # launches have the processor to themselves for this long
REST = 15  # the pause after a scan is this many times as long as the scan took
NOTED_FILES = 20

Pair = tuple[Task, Task]
# By the ids of a pair: how the second overlaps the first, or None where the scan could not tell.
Findings = dict[tuple[int, int], Overlap | None]
# A worktree can vanish or change under git at any moment. The next scan tries again.
_PASSING_ERRORS = (OSError, SupervisorError)


class Scanner:
    """Runs scans often enough to be useful, and rarely enough to cost little."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._active = False  # some agent was starting or working on the last pass
        self._owed = False  # some agent has been active since the last scan began
        self._due = 0.0  # of the next routine scan
        self._rested = 0.0  # no scan at all begins before this
        self._conflicts: dict[tuple[str, str], bool] = {}  # by pair of trees

    def tick(self, tasks: Collection[Task]) -> None:
        """Start a scan if one is due. Call it inside a transaction."""
        for task in without_outdated(tasks):
            self.context.store.change(task, overlaps=task.overlaps)
        now, states = time.monotonic(), {task.state for task in tasks}
        active = State.WORKING in states or State.STARTING in states
        if active and not self._active:
            self._due = max(self._due, now + HEAD_START)
        self._active = active
        self._owed |= active
        if JOB in self.context.jobs or (active and now < self._due):
            return
        wanted = self.context.layout.scan_request
        if State.WORKING in states or (self._owed and not active) or wanted.exists():
            wanted.unlink(missing_ok=True)
            self._owed, self._due = active, now + INTERVAL
            if any(pairs(tasks)):
                self.context.spawn([JOB], self._paced_scan)

    def _paced_scan(self) -> None:
        # Waiting on the thread keeps the keeper from leaving before the last scan.
        time.sleep(max(0, self._rested - time.monotonic()))
        began, used = time.monotonic(), _processor_time()
        try:
            self.scan()
        finally:
            now = time.monotonic()
            # Both overstate the cost: wall time on a busy machine, and processor time by other threads.
            rest = REST * min(now - began, _processor_time() - used)
            self._rested, self._due = now + rest, now + max(rest, INTERVAL)
            mark_scanned(self.context.layout, max(rest, INTERVAL))

    def scan(self) -> None:
        """Compare each pair of unmerged tasks, and store their overlaps."""
        candidates = list(pairs(self.context.store.current_tasks()))
        memory = set(memory_files.memory_files(self.context.repository.root))
        paths = {task.id: _own_changes(self.context.store, task, memory) for task in _members(candidates)}
        found: Findings = {}
        shared: list[tuple[Pair, list[str]]] = []
        for one, other in candidates:
            ours, theirs = paths[one.id], paths[other.id]
            if ours is None or theirs is None:
                found[one.id, other.id] = None
            elif files := sorted(ours & theirs):
                shared.append(((one, other), files))
        if shared:
            found |= self._try_merges(shared, memory)
        _record(self.context.store, found)

    def _try_merges(self, shared: Sequence[tuple[Pair, list[str]]], memory: set[str]) -> Findings:
        found: Findings = {(one.id, other.id): None for (one, other), _ in shared}
        known, self._conflicts = self._conflicts, {}
        with changes.trial(self.context.repository) as trial:
            present = {}
            for task in _members([pair for pair, _ in shared]):
                with suppress(*_PASSING_ERRORS):
                    present[task.id] = trial.capture(task.workspace.path)
            for (one, other), files in shared:
                if (ours := present.get(one.id)) and (theirs := present.get(other.id)):
                    with suppress(*_PASSING_ERRORS):
                        trees = ours.tree, theirs.tree
                        if trees not in known:
                            known[trees] = bool(trial.conflicts(ours, theirs) - memory)
                        self._conflicts[trees] = known[trees]
                        found[one.id, other.id] = Overlap(task=other.name, files=files, conflict=known[trees])
        return found


def _processor_time() -> float:
    times = os.times()
    return time.thread_time() + times.children_user + times.children_system


def _members(tasks: Collection[Pair]) -> Collection[Task]:
    return {task.id: task for pair in tasks for task in pair}.values()


def _own_changes(store: Store, task: Task, memory: set[str]) -> set[str] | None:
    """Return the files beside `memory` that a task has changed, or None if that cannot be told just now."""
    worktree = task.workspace.path
    with suppress(*_PASSING_ERRORS):
        if not worktree.exists():
            return set()
        if not changes.is_merging(worktree):
            generated = uncommitted.of_commands(store, task)
            base = bases.current(store, worktree, task)
            changed = changes.changed_paths(worktree, base, without=generated)
            return uncommitted.without_placeholders(task, changed) - memory
    return None


def _record(store: Store, found: Findings) -> None:
    with store.transaction():
        # Read again, as some may have been merged, cleaned or deleted during the scan.
        tasks = store.current_tasks()
        overlaps: dict[int, list[Overlap]] = defaultdict(list)
        for one, other in pairs(tasks):
            if (one.id, other.id) not in found:
                continue
            # Where this scan could not tell, the last finding stands.
            last = next((each for each in one.overlaps if each["task"] == other.name), None)
            if overlap := found[one.id, other.id] or last:
                overlaps[one.id].append(overlap)
                overlaps[other.id].append({**overlap, "task": one.name})
                _warn_once(store, one, other, overlap["files"])
        for task in tasks:
            if task.overlaps != overlaps[task.id]:
                store.change(task, overlaps=overlaps[task.id])


def _warn_once(store: Store, one: Task, other: Task, files: Sequence[str]) -> None:
    told = store.task(one.id).overlaps_told
    if other.id not in told:
        store.change(one, overlaps_told=[*told, other.id])
        lifecycle.tell(store, one, KEEPER, "note", _note(other, files))
        lifecycle.tell(store, other, KEEPER, "note", _note(one, files))


def _note(other: Task, files: Sequence[str]) -> str:
    listed = bullets([exact_line(name) for name in files], NOTED_FILES)
    text = template("briefs/overlap.md")
    return text.format(task=other.name, intent=exact_line(other.spec.prompt), files=listed).strip()
