"""Refuses tasks that could not be stored or started, before the user is asked any question."""

from __future__ import annotations

from collections.abc import Sequence

from supervisor.api import runtime_blocks, runtime_checks, sandbox_checks
from supervisor.api.project import Project
from supervisor.api.reconcile import Change, Source, is_unstarted
from supervisor.config import roles
from supervisor.config.models import needs_model
from supervisor.config.names import TakenNames
from supervisor.errors import SupervisorError
from supervisor.forges import github
from supervisor.git import remotes
from supervisor.model import Spec, Task
from supervisor.runtimes.registry import runtime


def check(project: Project, changes: Sequence[Change], source: Source | None = None) -> None:
    """Raise if a name is taken, or if a task's runtime, sandbox, role, base or remote is missing."""
    new = [change for change in changes if change.action in ("new", "typo")]
    _check_names(project, changes, new)
    blocks = runtime_blocks.known(project.store, source.file.runtimes if source else {})
    commands = runtime_blocks.values(blocks, "command")
    runtime_checks.check([change.spec for change in changes if change.action != "dropped"], commands)
    sandbox_checks.check(project, changes)
    runtime_checks.require_programs([change.spec for change in changes if change.launches], commands)
    runtime_checks.require_secrets(project, [change.spec for change in changes if change.launches], blocks)
    check_roles(project, changes)
    edited = [change for change in changes if change.action == "updated" and change.launches]
    for base in {change.spec.base for change in new + edited}:
        project.resolve_base(base)
    for change in changes:
        if change.spec.merge == "pr" and (change.launches or change.action in ("updated", "typo")):
            _check_pull_request(project, change)


def _check_names(project: Project, changes: Sequence[Change], new: Sequence[Change]) -> None:
    replaced = {
        c.task.id for c in changes if c.task and c.action in ("updated", "dropped") and is_unstarted(c.task)
    }
    taken = TakenNames(
        task.spec for task in project.store.tasks() if task.id not in replaced and not task.cleaned
    )
    for spec in (change.spec for change in new):
        if clash := taken.clash(spec.name, spec.branch):
            raise SupervisorError(f"{spec.name}: {clash}")


def check_roles(project: Project, changes: Sequence[Change]) -> None:
    """Raise if a role does not exist, or is read-only and given to a runtime that cannot be."""
    specs = [change.spec for change in changes if change.action != "dropped"]
    users = {role: spec.name for spec in specs for role in (spec.role, *spec.review, *spec.delegate) if role}
    for role, user in users.items():
        try:
            read_only = roles.load(project.root, role).read_only
        except SupervisorError as error:
            raise SupervisorError(f"{user}: {error.message}", error.hint) from None
        for spec in specs:
            if read_only and spec.role == role and not runtime(spec.runtime).PROFILE.read_only:
                raise SupervisorError(
                    f"{spec.name}: {spec.runtime} cannot be kept read-only, as a {role} must be."
                )


def _check_pull_request(project: Project, change: Change) -> None:
    spec, stored = change.spec, change.task if change.action != "typo" else None
    github.require(f"{spec.name}: `merge = pr`")
    target = stored.target if stored and stored.spec.base == spec.base else project.resolve_base(spec.base)[0]
    remotes.for_pull_request(project.root, spec.name, spec.branch, target)


def require_model(spec: Spec) -> None:
    if needs_model(spec):
        raise SupervisorError(f"{spec.name} has no model.", "Give it one, such as sonnet.")


def require_not_cleaned(task: Task) -> None:
    if task.cleaned:
        raise SupervisorError(
            f"{task.name} was cleaned.", f"`supervisor restore {task.name}` brings it back."
        )
