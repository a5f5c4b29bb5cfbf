"""Cleans finished tasks.

`clean --history` deletes old events, the files of old runs, and the archives of tasks cleaned long ago.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from supervisor.archive import removal, saved_work
from supervisor.board import stopping
from supervisor.config import values
from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import refs
from supervisor.model import LIVE, PENDING, State, Task
from supervisor.project.project import Project
from supervisor.store import events, facts
from supervisor.tasks import readiness
from supervisor.tasks.graph import Graph
from supervisor.text import count, some
from supervisor.workspace import scratch_folders, task_refs


@dataclass(frozen=True)
class CleanOutcome:
    """What `clean` did with one task."""

    name: str
    result: Literal["cleaned", "skipped", "refused"]
    reason: str = ""
    hint: str = ""
    report: saved_work.ArchiveReport = field(default_factory=saved_work.ArchiveReport)

    def with_notes(self, *notes: str) -> Self:
        return replace(self, report=replace(self.report, notes=[*self.report.notes, *notes]))

    def describe(self, verb: str) -> str:
        """Return what became of a task that was not refused. `verb` is `cleaned` or `discarded`."""
        if self.result == "skipped":
            return f"{self.name}: skipped, as {self.reason}"
        return f"{self.name}: {self.report.describe(verb, 'removed')}"


def clean(project: Project, tasks: Sequence[Task], *, force: bool = False) -> list[CleanOutcome]:
    """Remove the tasks' windows, worktrees and branches. One refusal does not stop the others."""
    return _finish(project, [_clean(project, task, force) for task in _dependents_first(tasks)])


def clean_all(project: Project, *, force: bool = False) -> list[CleanOutcome]:
    """Clean every task that has finished, and finish any cleaning that was cut short."""
    store = project.store
    tasks = [task for task in store.tasks() if not task.cleaned or saved_work.is_unfinished(task)]
    outcomes = []
    for task in _dependents_first(tasks):
        if (state := store.task(task.id).state) in LIVE | PENDING | {State.DRAFT}:
            outcomes.append(CleanOutcome(task.name, "skipped", f"its state is {state}"))
        else:
            outcomes.append(_clean(project, task, force))
    return _finish(project, outcomes)


def _finish(project: Project, outcomes: Sequence[CleanOutcome]) -> list[CleanOutcome]:
    """Remove unneeded scratch worktrees, and note each cleaned task whose unmerged work another still has."""
    if project.store.on_disk:
        scratch_folders.remove_unneeded(project.store, project.repository)
    graph, noted = Graph(project.store.tasks()), []
    for outcome in outcomes:
        task = graph.by_name.get(outcome.name) if outcome.result == "cleaned" else None
        if task and task.state is not State.MERGED and (others := readiness.built_on(graph, [task])):
            note = f"its work is also in {some(others, 5)}, and lands with that unless you discard it"
            outcome = outcome.with_notes(note)
        noted.append(outcome)
    return noted


def require_cleaned(outcomes: Sequence[CleanOutcome]) -> None:
    """Raise the first refusal among these outcomes."""
    for outcome in outcomes:
        if outcome.result == "refused":
            raise SupervisorError(outcome.reason, outcome.hint)


def _dependents_first(tasks: Sequence[Task]) -> Iterator[Task]:
    """Yield each task before the task whose branch it merges into, as a branch in use is not deleted."""
    left = list(tasks)
    while left:
        targets = {task.target for task in left}
        task = next((task for task in left if task.spec.branch not in targets), left[0])
        left.remove(task)
        yield task


def _clean(project: Project, task: Task, force: bool) -> CleanOutcome:
    store, repository = project.store, project.repository
    try:
        if any(run.task_id == task.id for run in store.live_runs()):
            removal.check(store, repository, task, force=force)
            # The check takes a moment, and `stop` would end a turn that began in it.
            removal.require_finished(store, task)
            stopping.stop(project, [task])
        report = removal.remove(store, repository, task, force=force, actor=project.actor)
    except SupervisorError as error:
        return CleanOutcome(task.name, "refused", error.message, error.hint)
    except OSError as error:
        hint = "Check the permissions and the free disk space, and run this again."
        return CleanOutcome(task.name, "refused", f"{task.name} could not be cleaned: {error}", hint)
    return CleanOutcome(task.name, "cleaned", report=report)


@dataclass(frozen=True)
class DeletedHistory:
    """What `clean --history` has deleted."""

    events: int
    outputs: int  # the folders of runs
    archives: list[str]  # the names of the tasks that can no longer be restored
    kept: list[str]  # the names of those whose archive stays, as it may have unmerged work

    def describe(self) -> str:
        lines = [f"Deleted {count(self.events, 'event')} and the output of {count(self.outputs, 'run')}."]
        if self.archives:
            lines.append(f"These tasks can no longer be restored: {some(self.archives, 10)}")
        if self.kept:
            names = some(list(dict.fromkeys(self.kept)), 10)  # a redone task has an archive for each try
            lines.append(f"What was saved of these may be unmerged, so only --force deletes it: {names}")
        return "\n".join(lines)


def clean_history(project: Project, age: str, *, force: bool = False) -> DeletedHistory:
    """Delete the events, outputs and archives of cleaned tasks that are older than an age such as `30d`.

    All of a task's history stays until it is cleaned. Only `force` deletes a forced clean's archive.
    """
    try:
        moment = time.time() - values.seconds(age)
    except ValueError as error:
        raise SupervisorError(f"--history cannot be {age}.", str(error)) from None
    store, outputs, archives, kept = project.store, 0, [], []
    if not store.on_disk:
        return DeletedHistory(0, 0, [], [])
    with saved_work.locked(store):
        for task in store.tasks(set_aside=True):
            if not task.cleaned or saved_work.is_unfinished(task):
                continue
            for run in store.runs(task):
                folder = store.layout.run(run.id)
                if run.ended and run.ended < moment and folder.exists():
                    erase(folder)
                    outputs += 1
            saved = saved_work.snapshots(store, task)
            if not (task.removal and saved.exists() and saved.stat().st_mtime < moment):
                continue
            # An earlier snapshot is from before a `restore`, or from a failed start.
            if not force and (task.removal.forced or task.removal.number > 1):
                kept.append(task.name)
            else:
                _delete_archive(project, task)
                archives.append(task.name)
    with store.transaction():
        # Logged first, so that the newest event stays and no event's id is ever used again.
        store.log(None, project.actor, "cleaned", "old history")
        return DeletedHistory(events.delete_before(store, moment), outputs, archives, kept)


def _delete_archive(project: Project, task: Task) -> None:
    store = project.store
    refs.delete_under(project.root, task_refs.all_of(task))
    facts.last_feedback(task).write(store, None)
    erase(store.layout.feedback_objects(task.id))
    erase(store.layout.seeds(task.id))
    erase(saved_work.snapshots(store, task))
