"""Starts the tasks of a task file, or drafts."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from supervisor.board import reconcile, validation
from supervisor.board.reconcile import BlockChange, TaskSource
from supervisor.board.task_writer import TaskWriter
from supervisor.errors import SupervisorError
from supervisor.model import OWN_ACCOUNTS, Billing, State, Task
from supervisor.project import initialize, settings
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.store import facts
from supervisor.tasks import lifecycle, pauses
from supervisor.tasks.graph import Graph


def start(
    project: Project,
    source: TaskSource,
    billing: Billing,
    *,
    only: Collection[str] = (),
    models: Mapping[str, str | None] = {},
    distinct: Collection[str] = (),
) -> list[BlockChange]:
    """Bring the store in line with a task file, and return what was done with each block.

    `models` has the models that the user picked, and `distinct` the blocks that they said are no typos.
    """
    project.require_human("start a task file")
    store, file = project.store, source.file
    # Compared again under the lock, so that two commands at the same moment start nothing twice.
    with store.transaction():
        changes = [_with_answers(each, models, distinct) for each in reconcile.compare(project, source, only)]
        store.set_settings(file.settings)
        settings.remember_runtimes(store, file.runtimes)
        facts.DEFAULTS.write(store, dict(file.defaults))
        pauses.lift_all(store)
        TaskWriter(project, billing, source.path, file.sources).apply(changes)
    project.wake()
    return changes


def _with_answers(
    change: BlockChange, models: Mapping[str, str | None], distinct: Collection[str]
) -> BlockChange:
    spec = replace(change.spec, model=change.spec.model or models.get(change.spec.name))
    if change.action == "typo" and spec.name in distinct:
        return BlockChange("new", spec)
    return replace(change, spec=spec)


def start_pipeline(project: Project, name: str, goal: str, flags: reconcile.Flags) -> list[Task]:
    """Start a pipeline with no question asked, and return its tasks."""
    project.require_human("start a pipeline")
    validation.require_git()
    source = reconcile.read_pipeline(project, name, goal, flags)
    changes = reconcile.compare(project, source)
    validation.check(project, changes, source)
    for change in changes:
        validation.require_model(change.spec)
    project = project.created()
    uses_claude = any(change.spec.uses_claude for change in changes)
    changes = start(project, source, initialize.billing(project) if uses_claude else OWN_ACCOUNTS)
    return [project.store.named(change.spec.name) for change in changes if change.action != "dropped"]


def drafts_of(project: Project, task: Task) -> list[Task]:
    """Return the drafts that starting a task stands for: itself, or those below it if it is a milestone.

    Of a milestone's, those that need the human's approval are left out.
    """
    below = [] if task.spec.prompt else Graph(project.store.tasks()).descendants(task)
    ready = [
        each for each in below if each.state is State.DRAFT and each.runs_agent and not each.needs_approval
    ]
    return [each for each in ready if not each.cleaned] or [task] * (task.state is State.DRAFT)


def start_drafts(project: Project, tasks: Sequence[Task]) -> list[Task]:
    """Queue the drafts among these tasks and in these milestones, all or none, and return them all."""
    project.require_owner("start a draft")
    named, tasks = tasks, [each for task in tasks for each in drafts_of(project, task) or [task]]
    validation.require_git()
    validation.require_sandbox(project, [task.spec for task in tasks if task.state is State.DRAFT])
    store, environment = project.store, EnvironmentRefresher(project)
    with store.transaction():
        for task in (store.task(each.id) for each in tasks):
            if task.spec.is_rule or task.needs_approval:
                raise SupervisorError(
                    f"{task.name} needs the user's approval.",
                    f"They run `supervisor approve {task.name}`.",
                )
            validation.require_model(task.spec)
            if task.state is State.DRAFT:
                environment.refresh(task)
                lifecycle.requeue(store, task, project.actor)
    project.wake()
    return [store.task(task_id) for task_id in dict.fromkeys(task.id for task in (*named, *tasks))]
