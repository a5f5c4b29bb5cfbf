"""A lead's `supervisor add`: a child with the lead's settings, on its branch, within its limits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from supervisor.api import authority, intake
from supervisor.api.project import Project
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.git.repository import commit_of
from supervisor.keeper.spending.limits import limits
from supervisor.keeper.teams.family import Family, relink
from supervisor.model import READY, Spec, State, Task

_INHERITED = (
    "model effort runtime permissions headless setup files check check_timeout review review_model "
    "review_runtime approve rounds timeout retries priority"
).split()
_FREE = "prompt name role delegate model effort priority after context needs produces".split()
# It may set these only where it has none of its own, as that tightens them.
_TIGHTENING = "files review budget timeout".split()


def delegate(project: Project, lead: Task, values: Mapping[str, str]) -> Task:
    store = project.store
    with store.transaction():
        family = Family(store.tasks())
        _require_room(project, family, lead)
        spec = _child(project, family, lead, values)
        # An overseer's branch is thrown away, so what it hands out is work on its own base.
        onto_lead = not authority.is_overseer(lead)
        target = lead.spec.branch if onto_lead else lead.target
        task = store.add_task(
            replace(spec, merge="auto" if onto_lead else "manual"), State.QUEUED, READY, project.actor,
            position=lead.position + 1 + len(family.children(lead)), environment=lead.environment,
            target=target, base_commit=commit_of(project.root, f"refs/heads/{target}") or lead.base_commit,
            delegated=True,
        )  # fmt: skip
        relink(store)
    project.wake()
    return task


def _require_room(project: Project, family: Family, lead: Task) -> None:
    settings, alone = project.store.settings(), "Do the work yourself, or end with OUTCOME: blocked."
    if not lead.spec.delegate or lead.planning:
        raise SupervisorError("An agent cannot add a task unless its own task has `delegate`.", alone)
    above = [task for task in family.ancestors(lead) if task.spec.delegate and not task.spec.is_rule]
    if len(above) >= settings.max_depth:
        raise SupervisorError(
            f"A child of {lead.name} would be deeper than max_depth = {settings.max_depth}.", alone
        )
    if sum(child.delegated for child in family.children(lead)) >= settings.max_children:
        raise SupervisorError(f"{lead.name} has had its max_children = {settings.max_children}.", alone)
    for limit in limits(project.store, family.by_name.values()):
        if limit.reached and any(task.id == lead.id for task in limit.covered):
            raise SupervisorError(f"Nothing can be added, as {limit} is spent.", alone)


def _child(project: Project, family: Family, lead: Task, values: Mapping[str, str]) -> Spec:
    roles = lead.spec.delegate
    free = {*_FREE, "budget", *(key for key in _TIGHTENING if not getattr(lead.spec, key))}
    if refused := [key for key in values if key not in free]:
        raise SupervisorError(
            f"A lead cannot set `{refused[0]}`: its children have its own.", "Leave that flag out."
        )
    inherited = {key: getattr(lead.spec, key) for key in _INHERITED} | {"parent": lead.name}
    if len(roles) == 1:
        inherited["role"] = roles[0]
    spec = make_spec(
        values, Path(), defaults=inherited, stored=[task.spec for task in family.by_name.values()]
    )
    for role in (spec.role, *spec.delegate):
        if role not in roles:
            raise SupervisorError(
                f"{lead.name} may not delegate to {role or 'a task without a role'}.",
                f"Pass --role with one of: {', '.join(roles)}.",
            )
    if strangers := set(spec.after) - {child.name for child in family.children(lead)}:
        raise SupervisorError(
            f"{min(strangers)} is no child of {lead.name}.", "--after takes its other children."
        )
    spec = intake.on_free_branch(project, spec, None, fresh=True)
    intake.check(project, [intake.Change("new", spec)])
    return spec
