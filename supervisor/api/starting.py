"""Starts the tasks of a task file, or drafts."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from supervisor.api import reconcile, runtime_blocks, runtime_checks, sandbox_checks, validation
from supervisor.api.environment import EnvironmentRefresher
from supervisor.api.project import Project
from supervisor.api.reconcile import Change, Source
from supervisor.api.task_writer import TaskWriter
from supervisor.errors import SupervisorError
from supervisor.model import Billing, State, Task
from supervisor.store import facts
from supervisor.tasks import lifecycle, pauses


def start(
    project: Project,
    source: Source,
    billing: Billing,
    *,
    only: Collection[str] = (),
    models: Mapping[str, str | None] = {},
    distinct: Collection[str] = (),
) -> list[Change]:
    """Bring the store in line with a task file, and return what was done with each block.

    `models` has the models that the user picked, and `distinct` the blocks that they said are no typos.
    """
    project.require_human("start a task file")
    store, file = project.store, source.file
    # Compared again under the lock, so that two commands at the same moment start nothing twice.
    with store.transaction():
        changes = [_with_answers(each, models, distinct) for each in reconcile.compare(project, source, only)]
        store.set_settings(file.settings)
        runtime_blocks.remember(store, file.runtimes)
        facts.DEFAULTS.write(store, dict(file.defaults))
        pauses.lift_all(store)
        TaskWriter(project, billing, source.path, file.sources).apply(changes)
    project.wake()
    return changes


def _with_answers(change: Change, models: Mapping[str, str | None], distinct: Collection[str]) -> Change:
    spec = replace(change.spec, model=change.spec.model or models.get(change.spec.name))
    if change.action == "typo" and spec.name in distinct:
        return Change("new", spec)
    return replace(change, spec=spec)


def start_drafts(project: Project, tasks: Sequence[Task]) -> list[Task]:
    """Queue those of these tasks that are drafts, all or none, and return the tasks as they are now."""
    project.require_owner("start a draft")
    runtime_checks.require_git()
    sandbox_checks.require_available(project, [task.spec for task in tasks if task.state is State.DRAFT])
    store, environment = project.store, EnvironmentRefresher(project)
    with store.transaction():
        for task in (store.task(each.id) for each in tasks):
            if task.spec.is_rule or task.needs_approval:
                raise SupervisorError(
                    f"{task.name} waits for the user's approval.",
                    f"They run `supervisor approve {task.name}`.",
                )
            validation.require_model(task.spec)
            if task.state is State.DRAFT:
                environment.refresh(task)
                lifecycle.requeue(store, task, project.actor)
    project.wake()
    return [store.task(task.id) for task in tasks]
