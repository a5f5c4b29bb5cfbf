"""An agent's `supervisor add --draft`: work outside its own task, which waits for the human's approval."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from supervisor.api import reconcile, runtime_blocks, runtime_checks, validation
from supervisor.api.project import Project
from supervisor.api.task_writer import TaskWriter
from supervisor.config.export import export
from supervisor.config.keys import TASK_KEYS, MaySet
from supervisor.config.models import needs_model
from supervisor.config.taskfile import make_spec
from supervisor.errors import SupervisorError
from supervisor.model import Spec, State, Task
from supervisor.store import facts
from supervisor.tasks import inbox
from supervisor.tasks.graph import Graph, update_prerequisites

MOST_BY_ONE_TASK = 3
MOST_WAITING = 20  # in the inbox at once, as a standing rule's firings never end
_INSTEAD = "Mention it in your last message instead."


def propose(project: Project, agent: Task, values: Mapping[str, str]) -> Task:
    """Store a draft with these keys and the user's defaults, and put it in the inbox. It spends nothing."""
    for name in values:
        if name not in TASK_KEYS or TASK_KEYS[name].lead is MaySet.NEVER:
            raise SupervisorError(
                f"A proposal cannot set `{name}`: the user chooses that.", "Leave that flag out."
            )
    store = project.store
    with store.transaction():
        spec = _spec(project, agent, values)
        _require_room(project, agent, spec)
        runtime_checks.check([spec], runtime_blocks.values(runtime_blocks.known(store, {}), "command"))
        validation.check_roles(project, [reconcile.Change("new", spec)])
        task = TaskWriter(project, None).add(spec, draft=True)
        # A lead's branch is not where the user's work goes.
        top = [agent, *(each for each in Graph(store.tasks()).ancestors(agent) if each.spec.prompt)][-1]
        reason = f"waits for your approval, as {agent.name} proposed it"
        store.move(task, State.DRAFT, reason, needs_approval=True, target=top.target or task.target)
        inbox.post(
            store,
            task,
            inbox.DraftApproval(),
            f"{agent.name} proposes a follow-up:\n\n{export([spec], links=True)}",
        )
        facts.follow_ups(agent).write(store, [*facts.follow_ups(agent).read(store), spec.name])
        update_prerequisites(store)
    project.wake()
    return store.task(task.id)


def _spec(project: Project, agent: Task, values: Mapping[str, str]) -> Spec:
    # As they were last stored, since an agent's command never reads the settings files.
    defaults = dict(facts.DEFAULTS.read(project.store))
    if needs_model(Spec("", "", "any", defaults.get("model"), runtime=defaults.get("runtime", "claude"))):
        defaults |= {"runtime": agent.spec.runtime, "model": agent.spec.model}
    inherited = {key: True for key in ("sandbox", "headless") if getattr(agent.spec, key)}
    stored = [task.spec for task in project.store.tasks()]
    spec = make_spec(values, Path(), defaults=defaults | inherited, stored=stored)
    return reconcile.on_free_branch(project, spec, None, fresh=True)


def _require_room(project: Project, agent: Task, spec: Spec) -> None:
    store = project.store
    drafts = [task for task in store.tasks_in([State.DRAFT]) if task.needs_approval]
    if same := next((task for task in drafts if task.spec.prompt == spec.prompt), None):
        raise SupervisorError(f"That has been proposed already, as {same.name}.", "Go on with your task.")
    if len(facts.follow_ups(agent).read(store)) >= MOST_BY_ONE_TASK:
        raise SupervisorError(f"One task may propose at most {MOST_BY_ONE_TASK} follow-ups.", _INSTEAD)
    if len(inbox.find(store, inbox.DraftApproval)) >= MOST_WAITING:
        raise SupervisorError(f"{MOST_WAITING} drafts wait for the user already.", _INSTEAD)
