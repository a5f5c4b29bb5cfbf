"""A lead's `supervisor add`: a child with the lead's settings, on its branch, within its limits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from supervisor.api import agent_rights, reconcile, validation
from supervisor.api.project import Project
from supervisor.config.keys import TASK_KEYS, MaySet
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.git import refs
from supervisor.model import READY, Spec, State, Task
from supervisor.tasks.graph import Graph, update_prerequisites
from supervisor.tasks.limits import spent_budget
from supervisor.text import one_line


def delegate(project: Project, lead: Task, values: Mapping[str, str]) -> Task:
    """Store and queue a child of `lead` with these keys. Raises if the lead may not add it."""
    store = project.store
    if agent_rights.is_overseer(lead):
        # First, so that a task which would be refused does not count as an interruption.
        wanted = _child_spec(project, Graph(store.tasks()), lead, values)
        agent_rights.count_interruption(project, lead, f"add {wanted.name}: {one_line(wanted.prompt)}")
    with store.transaction():
        graph = Graph(store.tasks())
        spec = _child_spec(project, graph, lead, values)
        # An overseer's branch is thrown away, so its children start from its target instead.
        onto_lead = not agent_rights.is_overseer(lead)
        target = lead.spec.branch if onto_lead else lead.target
        tip = refs.branch_tip(project.root, target) if target else None
        task = store.add_task(
            replace(spec, merge="auto" if onto_lead else "manual"), State.QUEUED, READY, project.actor,
            position=lead.position + 1 + len(graph.children(lead)), environment=lead.environment,
            target=target, base_commit=tip or lead.base_commit, delegated=True,
        )  # fmt: skip
        update_prerequisites(store)
    project.wake()
    return task


def cannot_set(name: str) -> SupervisorError:
    """Return the refusal of a key or an option that a lead may not give."""
    return SupervisorError(f"A lead cannot set `{name}`: its children have its own.", "Leave that flag out.")


def _require_room(project: Project, graph: Graph, lead: Task) -> None:
    settings, hint = project.store.settings(), "Do the work yourself, or end with OUTCOME: blocked."
    if not lead.spec.delegate or lead.planning:
        raise SupervisorError(
            "An agent cannot add a task unless its own task has `delegate`.",
            "`add --draft` proposes one to the user.",
        )
    leads_above = [task for task in graph.ancestors(lead) if task.spec.delegate and not task.spec.is_rule]
    if len(leads_above) >= settings.max_depth:
        raise SupervisorError(
            f"A child of {lead.name} would be deeper than max_depth = {settings.max_depth}.", hint
        )
    if sum(child.delegated for child in graph.children(lead)) >= settings.max_children:
        raise SupervisorError(f"{lead.name} has had its max_children = {settings.max_children}.", hint)
    if limit := spent_budget(project.store, lead):
        raise SupervisorError(f"Nothing can be added, as {limit} is spent.", hint)


def _may_set(lead: Task, name: str) -> bool:
    rule = TASK_KEYS[name].lead if name in TASK_KEYS else MaySet.NEVER
    return rule is MaySet.ALWAYS or (rule is MaySet.IF_UNSET and not getattr(lead.spec, name))


def _child_spec(project: Project, graph: Graph, lead: Task, values: Mapping[str, str]) -> Spec:
    _require_room(project, graph, lead)
    roles = lead.spec.delegate
    for name in values:
        if not _may_set(lead, name):
            raise cannot_set(name)
    inherited = {key.name: getattr(lead.spec, key.name) for key in TASK_KEYS.values() if key.inherited}
    inherited["parent"] = lead.name
    if len(roles) == 1:
        inherited["role"] = roles[0]
    spec = make_spec(
        values, Path(), defaults=inherited, stored=[task.spec for task in graph.by_name.values()]
    )
    for role in (spec.role, *spec.delegate):
        if role not in roles:
            raise SupervisorError(
                f"{lead.name} may not delegate to {role or 'a task without a role'}.",
                f"Pass --role with one of: {', '.join(roles)}.",
            )
    if others := set(spec.after) - {child.name for child in graph.children(lead)}:
        raise SupervisorError(
            f"{min(others)} is no child of {lead.name}.", "--after takes its other children."
        )
    spec = reconcile.on_free_branch(project, spec, None, fresh=True)
    validation.check(project, [reconcile.Change("new", spec)])
    return spec
