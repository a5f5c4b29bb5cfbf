"""Which tasks could get in each other's way, and how a command asks the keeper whether they do.

It is on the path of `status`, so it imports little and runs no git.
"""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from supervisor.model import State, Task
from supervisor.store.layout import Layout


def is_candidate(task: Task) -> bool:
    """Whether it has work of its own that is still to be merged."""
    ready = task.prepared and task.worktree is not None and task.base_commit is not None
    return ready and not (task.cleaned or task.planning or task.state is State.MERGED)


def pairs(tasks: Collection[Task]) -> Iterator[tuple[Task, Task]]:
    """The pairs that are headed for one target, with neither built on the other or competing with it."""
    named = {task.name: task for task in tasks}
    earlier: list[tuple[Task, set[int]]] = []
    for task in filter(is_candidate, tasks):
        lineage = _lineage(task, named)
        for other, theirs in earlier:
            if other.target == task.target and _job(other) not in lineage and _job(task) not in theirs:
                yield other, task
        earlier.append((task, lineage))


def _job(task: Task) -> int:
    """Competing tries stand for the task that they are tries at."""
    return task.attempt_of or task.id


def _lineage(task: Task, named: Mapping[str, Task]) -> set[int]:
    """The task's job, and every job that it comes after."""
    found, names = {_job(task)}, list(task.after)
    while names:
        before = named.get(names.pop())
        if before and before.id not in found:
            found.add(before.id)
            names += before.after
    return found


def outdated(tasks: Collection[Task]) -> list[Task]:
    """The tasks with overlaps that a merge or a cleaning has ended since the last scan, without those."""
    listing = [task for task in tasks if task.overlaps]
    left = {task.name for task in listing if is_candidate(task)}
    kept = ([o for o in task.overlaps if task.name in left and o["task"] in left] for task in listing)
    return [replace(t, overlaps=now) for t, now in zip(listing, kept, strict=True) if now != t.overlaps]


def request(layout: Layout) -> Path:
    """While this file exists, someone wants a scan."""
    return layout.folder / "scan-wanted"


def mark_scanned(layout: Layout, rest: float) -> None:
    # In a file, as the keeper may be gone by the next `status`, and a write to the store is no rest.
    (layout.folder / "scanned").write_text(str(rest))


def scan_is_fresh(layout: Layout) -> bool:
    mark = layout.folder / "scanned"
    try:
        return 0 <= time.time() - mark.stat().st_mtime < float(mark.read_text())
    except (FileNotFoundError, ValueError):  # never scanned, or being written
        return False
