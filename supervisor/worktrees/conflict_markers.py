"""Finds the conflicts that are still unresolved in a task's worktree."""

from __future__ import annotations

import re
from pathlib import Path

from supervisor.git import index
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store


def unresolved_conflicts(store: Store, task: Task) -> list[str]:
    """Return the files that still have conflict markers or, if none has, the conflicts nobody has touched."""
    workspace = task.workspace
    conflicts = index.conflicts(workspace.path)
    suspects = set(conflicts)
    if task.merge_round or facts.has_sync_conflicts(task).read(store):
        # Compared with the base, as the agent may have committed the markers.
        suspects |= index.with_marker_changes(workspace.path, workspace.base)
    if marked := [name for name in sorted(suspects) if _has_markers(workspace.path / name)]:
        return marked
    # A binary file, or one that a side deleted, gets no markers. Only `git add` shows that a side was chosen.
    return [name for name in sorted(conflicts) if index.blob_of_file(workspace.path, name) in conflicts[name]]


def _has_markers(path: Path) -> bool:
    return path.is_file() and bool(re.search(rb"^<{7} .*^>{7} ", path.read_bytes(), re.MULTILINE | re.DOTALL))
