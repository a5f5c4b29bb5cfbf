"""Refuses tasks that could not be stored or started, before the user is asked any question."""

from __future__ import annotations

from collections.abc import Sequence

from supervisor import process
from supervisor.api import runtime_blocks, runtime_checks, sandbox_checks
from supervisor.api.project import Project
from supervisor.api.reconcile import Change, Source, is_unstarted
from supervisor.config import roles
from supervisor.config.models import needs_model
from supervisor.config.names import TakenNames
from supervisor.errors import SupervisorError
from supervisor.git import refs, transfer
from supervisor.git.remotes import Remotes
from supervisor.git.repository import current_branch
from supervisor.model import Spec, Task
from supervisor.runtimes.registry import runtime
from supervisor.tasks import discarded
from supervisor.worktrees import targets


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
    for change in new + edited:
        if change.spec.starts_at_gates:
            _check_existing_branch(project, change.spec)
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
                    f"{spec.name}: {spec.runtime} cannot be kept read-only, as the role {role} requires."
                )


def _check_pull_request(project: Project, change: Change) -> None:
    spec, stored = change.spec, change.task if change.action != "typo" else None
    target = stored.target if stored and stored.spec.base == spec.base else project.resolve_base(spec.base)[0]
    require_forge(project, spec, target)


def require_forge(project: Project, spec: Spec, target: str | None) -> None:
    """Raise unless a task has a remote for its pull request, and that forge's command line is installed."""
    from supervisor.worktrees.forge_access import ForgeRemote  # slow to import, and seldom needed

    remotes = Remotes(project.root)
    try:
        against = targets.for_pull_request(remotes, target, spec.base)
        ForgeRemote.of(project.root, remotes, against.remote, process.inheritable())
    except SupervisorError as error:
        raise SupervisorError(f"{spec.name} can have no pull request. {error.message}", error.hint) from None


def _check_existing_branch(project: Project, spec: Spec) -> None:
    """Raise unless the branch that a task is to take to its gates exists, here or on a remote."""
    root, remotes, env = project.root, Remotes(project.root), process.inheritable()
    if spec.attempts != 1 or spec.is_rule or spec.mode == "plan":
        raise SupervisorError(f"{spec.name} has no prompt.", "A plan, a rule and attempts need one.")
    if current_branch(root) == spec.branch:
        raise SupervisorError(
            f"{spec.name}: the branch {spec.branch} is checked out in {root}.",
            "Switch that checkout to the branch that it is to be compared with, such as main.",
        )
    if refs.branch_tip(root, spec.branch) or remotes.having(spec.branch):
        return
    remote = targets.look_for(root, remotes, spec.branch, env)
    if not (remote and transfer.fetch(root, remote, env)):
        raise SupervisorError(
            f"{spec.name} has no prompt, and there is no branch {spec.branch} to take to its gates.",
            "Give it a `prompt`, or correct its `branch`.",
        )


def require_model(spec: Spec) -> None:
    if needs_model(spec):
        raise SupervisorError(f"{spec.name} has no model.", "Give it one, such as sonnet.")


def require_not_cleaned(task: Task) -> None:
    if task.cleaned:
        raise SupervisorError(
            f"{task.name} was {'discarded' if discarded.is_discarded(task) else 'cleaned'}.",
            f"`supervisor restore {task.name}` brings it back.",
        )
