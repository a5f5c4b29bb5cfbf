"""Cleans finished tasks, and restores them."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from supervisor.api import stop_resume
from supervisor.api.project import Project
from supervisor.config import values
from supervisor.errors import SupervisorError
from supervisor.model import LIVE, PENDING, State, Task
from supervisor.tasks import readiness
from supervisor.tasks.graph import Graph
from supervisor.text import some
from supervisor.worktrees import archive, history, scratch
from supervisor.worktrees import clean as removal
from supervisor.worktrees.archive import Report

__all__ = ["Outcome", "Report", "clean", "clean_all", "clean_history", "require_cleaned", "restore"]


@dataclass(frozen=True)
class Outcome:
    """What `clean` did with one task."""

    name: str
    result: Literal["cleaned", "skipped", "refused"]
    reason: str = ""
    hint: str = ""
    report: Report = field(default_factory=Report)

    def with_notes(self, *notes: str) -> Outcome:
        return replace(self, report=replace(self.report, notes=[*self.report.notes, *notes]))


def clean(project: Project, tasks: Sequence[Task], *, force: bool = False) -> list[Outcome]:
    """Remove the tasks' windows, worktrees and branches. One refusal does not stop the others."""
    project.require_human("clean tasks")
    outcomes = [_clean(project, task, force) for task in _dependents_first(tasks)]
    _remove_scratch_worktrees(project)
    return _with_dependents_noted(project, outcomes)


def clean_all(project: Project, *, force: bool = False) -> list[Outcome]:
    """Clean every task that has finished, and finish any cleaning that was cut short."""
    project.require_human("clean tasks")
    store = project.store
    tasks = [task for task in store.tasks() if not task.cleaned or archive.is_unfinished(store, task)]
    outcomes = []
    for task in _dependents_first(tasks):
        if (state := store.task(task.id).state) in LIVE | PENDING | {State.DRAFT}:
            outcomes.append(Outcome(task.name, "skipped", f"its state is {state}"))
        else:
            outcomes.append(_clean(project, task, force))
    _remove_scratch_worktrees(project)
    return _with_dependents_noted(project, outcomes)


def _with_dependents_noted(project: Project, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Add a note for each cleaned task whose unmerged work is still in the branch of another."""
    graph, noted = Graph(project.store.tasks()), []
    for outcome in outcomes:
        task = graph.by_name.get(outcome.name) if outcome.result == "cleaned" else None
        if task and task.state is not State.MERGED and (others := readiness.built_on(graph, [task])):
            note = f"its work is also in {some(others, 5)}, and lands with that unless you discard it"
            outcome = outcome.with_notes(note)
        noted.append(outcome)
    return noted


def require_cleaned(outcomes: Sequence[Outcome]) -> None:
    """Raise the first refusal among these outcomes."""
    for outcome in outcomes:
        if outcome.result == "refused":
            raise SupervisorError(outcome.reason, outcome.hint)


def _remove_scratch_worktrees(project: Project) -> None:
    if project.store.on_disk:
        scratch.remove_unneeded(project.store, project.repository)


def clean_history(project: Project, age: str, *, force: bool = False) -> history.Deleted:
    """Delete the events, outputs and archives of cleaned tasks that are older than an age such as `30d`."""
    project.require_human("clean tasks")
    try:
        seconds = values.seconds(age)
    except ValueError as error:
        raise SupervisorError(f"--history cannot be {age}.", str(error)) from None
    if not project.store.on_disk:
        return history.Deleted(0, 0, [], [])
    return history.delete_before(
        project.store, project.repository, time.time() - seconds, project.actor, force=force
    )


def _dependents_first(tasks: Sequence[Task]) -> Iterator[Task]:
    """Yield each task before the task whose branch it merges into, as a branch in use is not deleted."""
    left = list(tasks)
    while left:
        targets = {task.target for task in left}
        task = next((task for task in left if task.spec.branch not in targets), left[0])
        left.remove(task)
        yield task


def _clean(project: Project, task: Task, force: bool) -> Outcome:
    store, repository = project.store, project.repository
    try:
        if any(run.task_id == task.id for run in store.live_runs()):
            removal.check(store, repository, task, force=force)
            # The check takes a moment, and `stop` would end a turn that began in it.
            removal.require_finished(store, task)
            stop_resume.stop(project, [task])
        report = removal.remove(store, repository, task, force=force, actor=project.actor)
    except SupervisorError as error:
        return Outcome(task.name, "refused", error.message, error.hint)
    except OSError as error:
        hint = "Check the permissions and the free disk space, and run this again."
        return Outcome(task.name, "refused", f"{task.name} could not be cleaned: {error}", hint)
    return Outcome(task.name, "cleaned", report=report)


def restore(project: Project, task: Task) -> Report:
    """Bring back a cleaned task's branch and worktree. No agent starts."""
    project.require_human("restore tasks")
    if not (task.cleaned or archive.restorable(project.store, task)):
        raise SupervisorError(
            f"{task.name} has not been cleaned.", "`supervisor status --cleaned` lists the tasks that were."
        )
    return removal.restore(project.store, project.repository, task, actor=project.actor)
