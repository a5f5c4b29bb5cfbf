"""Deletes old events, the files of old runs, and the archives of tasks that were cleaned long ago."""

from __future__ import annotations

from dataclasses import dataclass

from supervisor.files import erase
from supervisor.git import refs
from supervisor.git.repository import Repository
from supervisor.model import Task
from supervisor.store import events, facts
from supervisor.store.store import Store
from supervisor.worktrees import archive


@dataclass(frozen=True)
class Deleted:
    """What `clean --history` has deleted."""

    events: int
    outputs: int  # the folders of runs
    archives: list[str]  # the names of the tasks that can no longer be restored


def delete_before(store: Store, repository: Repository, moment: float, actor: str) -> Deleted:
    """Delete the history from before a moment. All of a task's stays until the task is cleaned."""
    outputs, archives = 0, []
    with archive.locked(store):
        for task in store.tasks():
            if not task.cleaned or archive.is_unfinished(store, task):
                continue
            for run in store.runs(task):
                folder = store.layout.run(run.id)
                if run.ended and run.ended < moment and folder.exists():
                    erase(folder)
                    outputs += 1
            if _delete_archive(store, repository, task, moment):
                archives.append(task.name)
    with store.transaction():
        # Logged first, so that the newest event stays and no event's id is ever used again.
        store.log(None, actor, "cleaned", "old history")
        return Deleted(events.delete_before(store, moment), outputs, archives)


def _delete_archive(store: Store, repository: Repository, task: Task, moment: float) -> bool:
    folder = archive.snapshots(store, task)
    if not (folder.exists() and facts.removal(task).read(store)) or folder.stat().st_mtime >= moment:
        return False
    refs.delete_under(
        repository.root, [f"refs/supervisor/{kind}/{task.id}" for kind in ("cleaned", "redone")]
    )
    erase(store.layout.seeds(task.id))
    erase(folder)
    return True
