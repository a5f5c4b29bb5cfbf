"""Clears finished tasks away, and brings them back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from supervisor.api import steering
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.keeper.workspaces import removal, shelf
from supervisor.keeper.workspaces.shelf import Report
from supervisor.model import LIVE, PENDING, State, Task

__all__ = ["Outcome", "Report", "clean", "clean_all", "restore"]


@dataclass(frozen=True)
class Outcome:
    name: str
    result: Literal["cleaned", "skipped", "refused"]
    reason: str = ""
    hint: str = ""
    report: Report = field(default_factory=Report)


def clean(project: Project, tasks: Sequence[Task], *, force: bool = False) -> list[Outcome]:
    """Remove the tasks' windows, worktrees and branches. One refusal does not hold up the others."""
    project.require_human("clean tasks")
    return [_clean(project, task, force) for task in _dependents_first(tasks)]


def clean_all(project: Project, *, force: bool = False) -> list[Outcome]:
    """Clean every task that has finished, and finish any cleaning that was cut short."""
    project.require_human("clean tasks")
    store = project.store
    tasks = [task for task in store.tasks() if not task.cleaned or shelf.unfinished(store, task)]
    outcomes = []
    for task in _dependents_first(tasks):
        if (state := store.task(task.id).state) in LIVE | PENDING | {State.DRAFT}:
            outcomes.append(Outcome(task.name, "skipped", f"its state is {state}"))
        else:
            outcomes.append(_clean(project, task, force))
    return outcomes


def _dependents_first(tasks: Sequence[Task]) -> Iterator[Task]:
    """A branch stays for as long as another task merges into it."""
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
            steering.stop(project, [task])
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
    if not (task.cleaned or shelf.restorable(project.store, task)):
        raise SupervisorError(
            f"{task.name} has not been cleaned.", "`supervisor status --cleaned` lists the tasks that were."
        )
    return removal.restore(project.store, project.repository, task, actor=project.actor)
