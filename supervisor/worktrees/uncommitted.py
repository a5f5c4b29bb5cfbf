"""What a task has left uncommitted in its worktree, apart from the files that its check generated."""

from __future__ import annotations

import os
import re
from pathlib import Path

from supervisor.git import index
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store

MAX_GENERATED = 1000


def own_files(store: Store, task: Task) -> list[str]:
    """Return the changed and untracked files that count as the task's work."""
    generated = set(generated_files(store, task))
    return [name for name in index.uncommitted(task.workspace.path) if name not in generated]


def record_generated_files(store: Store, task: Task) -> None:
    """Record all that is uncommitted now as the output of the check that has just run."""
    path = task.workspace.path
    times = {name: _modified(path / name) for name in index.uncommitted(path)[:MAX_GENERATED]}
    facts.generated_files(task).write(store, {name: time for name, time in times.items() if time})


def generated_files(store: Store, task: Task) -> list[str]:
    """Return the files that a check wrote, and that nobody has changed since."""
    recorded = facts.generated_files(task).read(store)
    return [name for name, time in recorded.items() if _modified(task.workspace.path / name) == time]


def _modified(path: Path) -> int | None:
    return path.lstat().st_mtime_ns if os.path.lexists(path) else None


def unresolved_conflicts(task: Task) -> list[str]:
    """Return the files that still have conflict markers or, if none has, the conflicts nobody has touched."""
    workspace = task.workspace
    conflicts = index.conflicts(workspace.path)
    suspects = set(conflicts)
    if task.merge_round:
        # Compared with the base, as the agent may have committed the markers.
        suspects |= index.with_marker_changes(workspace.path, workspace.base)
    if marked := [name for name in sorted(suspects) if _has_markers(workspace.path / name)]:
        return marked
    # A binary file, or one that a side deleted, gets no markers. Only `git add` shows that a side was chosen.
    return [name for name in sorted(conflicts) if index.blob_of_file(workspace.path, name) in conflicts[name]]


def _has_markers(path: Path) -> bool:
    return path.is_file() and bool(re.search(rb"^<{7} .*^>{7} ", path.read_bytes(), re.MULTILINE | re.DOTALL))
