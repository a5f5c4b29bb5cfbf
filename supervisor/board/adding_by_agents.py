"""An agent's `supervisor add`.

A lead gets a child with its own settings, on its branch, within its limits. With `--draft`, any agent may
propose work outside its own task, which waits for the user's approval.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from supervisor.board import agent_rights, reconcile, validation
from supervisor.board.task_writer import TaskWriter
from supervisor.config.keys import TASK_KEYS, MaySet
from supervisor.config.taskfile import export, make_spec
from supervisor.errors import SupervisorError
from supervisor.git import refs
from supervisor.model import READY, Cause, Kind, Spec, State, Task
from supervisor.project import settings
from supervisor.project.models import needs_model
from supervisor.project.project import Project
from supervisor.store import facts
from supervisor.tasks import inbox_items
from supervisor.tasks.graph import Graph, update_prerequisites
from supervisor.tasks.limits import spent_budget
from supervisor.text import one_line

MOST_BY_ONE_TASK = 3
MOST_WAITING = 20  # in the inbox at once, as a standing rule's firings never end
_INSTEAD = "Mention it in your last message instead."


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
            target=target, base_commit=tip or lead.base_commit, delegated=True, cause=Cause.READY,
        )  # fmt: skip
        update_prerequisites(store)
    return task


def cannot_set(name: str) -> SupervisorError:
    """Return the refusal of a key or an option that a lead may not give."""
    return SupervisorError(f"A lead cannot set `{name}`: its children have its own.", "Leave that flag out.")


def _require_room_for_child(project: Project, graph: Graph, lead: Task) -> None:
    settings, hint = project.store.settings(), "Do the work yourself, or end with OUTCOME: blocked."
    if not lead.spec.delegate or lead.planning:
        raise SupervisorError(
            "An agent cannot add a task unless its own task has `delegate`.",
            "`add --draft` proposes one to the user.",
        )
    leads_above = [
        task for task in graph.ancestors(lead) if task.spec.delegate and task.kind is not Kind.RULE
    ]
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
    _require_room_for_child(project, graph, lead)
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
    validation.check(project, [reconcile.BlockChange("new", spec)])
    return spec


def propose_follow_up(project: Project, agent: Task, values: Mapping[str, str]) -> Task:
    """Store a draft with these keys and the user's defaults, and put it in the inbox. It spends nothing."""
    for name in values:
        if name not in TASK_KEYS or TASK_KEYS[name].lead is MaySet.NEVER:
            raise SupervisorError(
                f"A proposal cannot set `{name}`: the user chooses that.", "Leave that flag out."
            )
    store = project.store
    with store.transaction():
        spec = _follow_up_spec(project, agent, values)
        _require_room_for_follow_up(project, agent, spec)
        validation.check_runtimes([spec], settings.runtime_values(facts.RUNTIMES.read(store), "command"))
        validation.check_roles(project, [reconcile.BlockChange("new", spec)])
        writer = TaskWriter(project, None)
        task = writer.add(spec, draft=True)
        # A lead's branch is not where the user's work goes.
        top = [agent, *(each for each in Graph(store.tasks()).ancestors(agent) if each.spec.prompt)][-1]
        store.change(task, target=top.target or task.target)
        item_text = f"{agent.name} proposes a follow-up:\n\n{export([spec], links=True)}"
        writer.await_approval(task, f"{agent.name} proposed it", item_text)
        store.change(agent, proposals=store.task(agent.id).proposals + 1)
        update_prerequisites(store)
    return store.task(task.id)


def _follow_up_spec(project: Project, agent: Task, values: Mapping[str, str]) -> Spec:
    # As they were last stored, since an agent's command never reads the settings files.
    defaults = dict(facts.DEFAULTS.read(project.store))
    if needs_model(Spec("", "", "any", defaults.get("model"), runtime=defaults.get("runtime", "claude"))):
        defaults |= {"runtime": agent.spec.runtime, "model": agent.spec.model}
    inherited = {key: True for key in ("sandbox", "headless") if getattr(agent.spec, key)}
    stored = [task.spec for task in project.store.tasks()]
    spec = make_spec(values, Path(), defaults=defaults | inherited, stored=stored)
    return reconcile.on_free_branch(project, spec, None, fresh=True)


def _require_room_for_follow_up(project: Project, agent: Task, spec: Spec) -> None:
    store = project.store
    drafts = [task for task in store.tasks_in([State.DRAFT]) if task.needs_approval]
    if same := next((task for task in drafts if task.spec.prompt == spec.prompt), None):
        raise SupervisorError(f"That has been proposed already, as {same.name}.", "Go on with your task.")
    if store.task(agent.id).proposals >= MOST_BY_ONE_TASK:
        raise SupervisorError(f"One task may propose at most {MOST_BY_ONE_TASK} follow-ups.", _INSTEAD)
    if len(inbox_items.find(store, inbox_items.DraftApproval)) >= MOST_WAITING:
        raise SupervisorError(f"{MOST_WAITING} drafts wait for the user already.", _INSTEAD)
