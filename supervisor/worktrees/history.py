"""Deletes old events, the files of old runs, and the archives of tasks that were cleaned long ago."""

from __future__ import annotations

from dataclasses import dataclass

from supervisor.files import erase
from supervisor.git import refs
from supervisor.git.repository import Repository
from supervisor.model import Task
from supervisor.store import events, facts
from supervisor.store.store import Store
from supervisor.worktrees import archive, task_refs


@dataclass(frozen=True)
class Deleted:
    """What `clean --history` has deleted."""

    events: int
    outputs: int  # the folders of runs
    archives: list[str]  # the names of the tasks that can no longer be restored
    kept: list[str]  # the names of those whose archive stays, as it may have unmerged work


def delete_before(store: Store, repository: Repository, moment: float, actor: str, *, force: bool) -> Deleted:
    """Delete the history from before a moment. All of a task's stays until the task is cleaned.

    Only `force` deletes the archive of a task that was cleaned by force.
    """
    outputs, archives, kept = 0, [], []
    with archive.locked(store):
        for task in store.tasks(set_aside=True):
            if not task.cleaned or archive.is_unfinished(store, task):
                continue
            for run in store.runs(task):
                folder = store.layout.run(run.id)
                if run.ended and run.ended < moment and folder.exists():
                    erase(folder)
                    outputs += 1
            removal, saved = facts.removal(task).read(store), archive.snapshots(store, task)
            if not (removal and saved.exists() and saved.stat().st_mtime < moment):
                continue
            # An earlier snapshot is from before a `restore`, or from a failed start.
            if not force and (removal.forced or removal.number > 1):
                kept.append(task.name)
            else:
                _delete_archive(store, repository, task)
                archives.append(task.name)
    with store.transaction():
        # Logged first, so that the newest event stays and no event's id is ever used again.
        store.log(None, actor, "cleaned", "old history")
        return Deleted(events.delete_before(store, moment), outputs, archives, kept)


def _delete_archive(store: Store, repository: Repository, task: Task) -> None:
    refs.delete_under(repository.root, task_refs.all_of(task))
    facts.last_feedback(task).write(store, None)
    erase(store.layout.feedback_objects(task.id))
    erase(store.layout.seeds(task.id))
    erase(archive.snapshots(store, task))
