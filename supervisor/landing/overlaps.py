"""Which pairs of tasks could conflict, and the files by which a command asks the keeper to compare them.

The comparison itself is in `overlap_scan.py`.
"""

import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from supervisor.model import State, Task, all_prerequisites
from supervisor.store.layout import Layout


def _is_candidate(task: Task) -> bool:
    """Whether the task may have work of its own that is still to be merged."""
    has_worktree = task.prepared and task.worktree is not None and task.base_commit is not None
    return has_worktree and not (task.cleaned or task.planning or task.state is State.MERGED)


def pairs(tasks: Collection[Task]) -> Iterator[tuple[Task, Task]]:
    """Yield the pairs of tasks with the same target, where neither builds on or competes with the other."""
    by_name = {task.name: task for task in tasks}
    earlier: list[tuple[Task, set[int]]] = []
    for task in filter(_is_candidate, tasks):
        lineage = _lineage(task, by_name)
        for other, theirs in earlier:
            if (
                other.target == task.target
                and _stands_for(other) not in lineage
                and _stands_for(task) not in theirs
            ):
                yield other, task
        earlier.append((task, lineage))


def _stands_for(task: Task) -> int:
    """Return the task's id or, for a competing attempt, the id of the task that it competes for."""
    return task.attempt_of or task.id


def _lineage(task: Task, by_name: Mapping[str, Task]) -> set[int]:
    return {_stands_for(task), *(before.id for before in all_prerequisites(task, by_name))}


def without_outdated(tasks: Collection[Task]) -> list[Task]:
    """Return corrected copies of the tasks that list an overlap which a merge or `clean` has ended."""
    with_overlaps = [task for task in tasks if task.overlaps]
    unmerged = {task.name for task in with_overlaps if _is_candidate(task)}
    corrected = []
    for task in with_overlaps:
        kept = [each for each in task.overlaps if task.name in unmerged and each["task"] in unmerged]
        if kept != task.overlaps:
            corrected.append(replace(task, overlaps=kept))
    return corrected


def mark_scanned(layout: Layout, fresh_for: float) -> None:
    """Record that a scan has just ended, and for how many seconds no command should ask for another."""
    # In a file, as the keeper may have left by the next `status`, and a write to the store would wake it.
    (layout.folder / "scanned").write_text(str(fresh_for))


def scan_is_fresh(layout: Layout) -> bool:
    mark = layout.folder / "scanned"
    try:
        return 0 <= time.time() - mark.stat().st_mtime < float(mark.read_text())
    except (FileNotFoundError, ValueError):  # never scanned, or being written
        return False
