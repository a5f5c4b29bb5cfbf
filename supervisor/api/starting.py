"""Stores tasks and hands them to the keeper."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from supervisor.api import intake, repositories
from supervisor.api.intake import Change, Source
from supervisor.api.project import Project
from supervisor.config.export import export
from supervisor.config.taskfile import make_spec
from supervisor.keeper import transitions
from supervisor.keeper.agents import recovery
from supervisor.keeper.teams.family import relink
from supervisor.model import READY, SUCCEEDED, Billing, Spec, State, Task
from supervisor.store import environments, messages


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

    `models` holds the picker's answers, and `distinct` the blocks that are no corrected typos after all.
    """
    project.require_human("start a task file")
    store = project.store
    # Compared again under the lock, so that runs at the same moment start nothing twice.
    with store.transaction():
        changes = [_answered(change, models, distinct) for change in intake.compare(project, source, only)]
        store.set_fact("settings", vars(source.file.settings))
        store.set_fact("runtimes", store.fact("runtimes", {}) | dict(source.file.runtimes))
        store.set_fact("defaults", dict(source.file.defaults))
        recovery.lift_pause(store)
        Storing(project, billing, source.path).apply(changes)
    project.wake()
    return changes


def _answered(change: Change, models: Mapping[str, str | None], distinct: Collection[str]) -> Change:
    spec = replace(change.spec, model=change.spec.model or models.get(change.spec.name))
    if change.action == "typo" and spec.name in distinct:
        return Change("new", spec)
    return replace(change, spec=spec)


def new_spec(
    project: Project, values: Mapping[str, str], folder: Path, *, name: str = "", milestone: bool = False
) -> Spec:
    """A checked task from the texts of its keys, with the `[defaults]` of the last task file.

    `name` is for a task whose keys give none, in place of its prompt's slug.
    """
    stored = [task.spec for task in project.store.tasks()]
    named = {**values, "name": values.get("name") or name}
    spec = make_spec(
        named, folder, defaults=project.store.fact("defaults", {}), stored=stored, milestone=milestone
    )
    if not values.get("name") and not values.get("branch"):
        spec = intake.on_free_branch(project, spec, project.store.settings().worktrees)
    intake.check(project, [Change("new", spec)])
    return spec


def add(
    project: Project, spec: Spec, billing: Billing | None, *, position: int | None = None,
    draft: bool = False, hold: str | None = None,
) -> Task:  # fmt: skip
    """Store a task and start it, unless it is a draft. With `hold`, a reason, it waits for `approve`."""
    project.require_owner("add a task")
    store = project.store
    with store.transaction():
        intake.check(project, [Change("new", spec)])
        task = Storing(project, billing, "").add(spec, position, draft=draft or bool(hold))
        if hold and not spec.is_rule:
            store.move(task, State.DRAFT, f"waits for your approval, as {hold}", held=True)
            messages.to_human(
                store, task, "approval", f"A task waits, as {hold}:\n\n{export([spec])}", draft=True
            )
        relink(store)
    project.wake()
    return store.task(task.id)


class Storing:
    """The writes of one command, all with that command's environment."""

    def __init__(self, project: Project, billing: Billing | None, source: str) -> None:
        self.project, self.store, self.source = project, project.store, source
        self.environment = cache(lambda: billing and environments.save(self.store.layout, billing))
        self.base = cache(project.resolve_base)
        self.store.set_fact("root", str(project.root))
        repositories.remember(project.root)

    def apply(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.action == "new":
                self.add(change.spec)
            elif change.task and change.action not in ("left", "typo"):
                self._revise(change, change.task)
        relink(self.store)

    def add(self, spec: Spec, position: int | None = None, *, draft: bool = False) -> Task:
        if position is None:
            position = self.store.rows("SELECT coalesce(max(position) + 1, 0) FROM tasks")[0][0]
        target, commit = self.base(spec.base)
        state, reason = (State.DRAFT, "on the board, and not started") if draft else (State.QUEUED, READY)
        return self.store.add_task(
            spec, state, reason, self.project.actor, source=self.source, position=position,
            environment=self.environment() or "", target=target, base_commit=commit,
        )  # fmt: skip

    def _revise(self, change: Change, task: Task) -> None:
        store, actor = self.store, self.project.actor
        if change.action == "dropped":
            store.drop_task(task, actor, "its block left the task file")
            return
        spec = replace(change.spec, prompt=task.spec.prompt) if change.action == "reported" else change.spec
        if spec != task.spec:
            store.log(task.name, actor, "updated", "it was edited")
            store.change(task, spec=spec)
        if spec.base != task.spec.base:
            target, commit = self.base(spec.base)
            store.change(task, target=target, base_commit=commit)
        if (change.launches or change.action == "updated") and self.environment():
            store.change(task, environment=self.environment())
        if change.action == "follow-up" and task.session:
            messages.to_agent(store, task, actor, "message", spec.prompt)
        if change.action in ("follow-up", "resumed"):
            transitions.requeue(store, task, actor)
            transitions.renew(store, task)
        gates_changed = any(getattr(spec, key) != getattr(task.spec, key) for key in intake.GATES)
        if gates_changed and store.task(task.id).state not in SUCCEEDED:
            store.change(task, commit=None)  # it passed other gates than these
