"""What an agent may do to other tasks. These are guard rails against mistakes, not a sandbox."""

from __future__ import annotations

import time

from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.keeper.teams import overseer
from supervisor.keeper.teams.family import Family
from supervisor.model import Task
from supervisor.store import messages


def caller(project: Project) -> Task | None:
    """The task whose agent runs this command."""
    return project.store.named(project.actor.removeprefix("task:")) if project.is_agent else None


def is_overseer(task: Task) -> bool:
    return task.spec.role == overseer.ROLE


def may_steer(project: Project, task: Task) -> bool:
    """The owner steers all tasks, a lead those below it, and an overseer those that it watches."""
    agent = caller(project)
    if agent is None:
        return True
    below = any(ancestor.id == agent.id for ancestor in Family(project.store.tasks()).ancestors(task))
    return below or (is_overseer(agent) and agent.id != task.id and agent.spec.watches(task))


def authorise(project: Project, verb: str, task: Task, reason: str) -> None:
    """Refuse an agent's stop or resume, or log it with its reason. Not for use inside a transaction."""
    if (agent := caller(project)) is None:
        return
    if not may_steer(project, task):
        raise SupervisorError(
            f"An agent cannot {verb} {task.name}.", "End your turn and ask the user to do it."
        )
    if not reason:
        raise SupervisorError(f"An agent must say why it would {verb} a task.", "Add --reason TEXT.")
    interrupt(project, agent, f"{verb} {task.name}: {reason}")


def has_interruptions_left(project: Project, agent: Task) -> bool:
    if agent.spec.max_interruptions is None:
        return True
    query = "SELECT count(*) FROM events WHERE task = ? AND kind = 'action' AND abs(at - ?) < 3600"
    return bool(project.store.rows(query, _account(agent), time.time())[0][0] < agent.spec.max_interruptions)


def interrupt(project: Project, agent: Task, action: str) -> None:
    """Count an action against the hour's limit. Beyond that it is not done, but listed for the human."""
    store = project.store
    with store.transaction():
        if allowed := has_interruptions_left(project, agent):
            store.log(_account(agent), project.actor, "action", action)
        else:
            messages.to_human(store, None, "message", f"Held back from {agent.name}: {action}", quiet=True)
    if not allowed:
        raise SupervisorError(
            f"That is held back: you have had your {agent.spec.max_interruptions} interruptions this hour.",
            "It is listed in the user's inbox. Do not try again.",
        )


def _account(agent: Task) -> str:
    """A rule's firings share one count."""
    return agent.spec.parent if is_overseer(agent) and agent.spec.parent else agent.name
