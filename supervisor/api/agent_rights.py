"""What a task's agent may do to other tasks. These rules prevent mistakes. They are not a sandbox."""

from __future__ import annotations

from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.store import events
from supervisor.tasks import inbox, overseer
from supervisor.tasks.graph import Graph


def is_overseer(task: Task) -> bool:
    return task.spec.role == overseer.ROLE


def may_control(project: Project, task: Task) -> bool:
    """Whether the caller may stop, resume or wake a task.

    The user may do that to any task, a lead to its descendants, and an overseer to those that it watches.
    """
    agent = project.calling_task()
    if agent is None:
        return True
    is_descendant = any(ancestor.id == agent.id for ancestor in Graph(project.store.tasks()).ancestors(task))
    return is_descendant or (is_overseer(agent) and agent.id != task.id and agent.spec.watches(task))


def authorise(project: Project, verb: str, task: Task, reason: str) -> None:
    """Refuse an agent's stop or resume, or log it with its reason. Call it outside a transaction."""
    agent = project.calling_task()
    if agent is None:
        return
    if not may_control(project, task):
        raise SupervisorError(
            f"An agent cannot {verb} {task.name}.", "End your turn and ask the user to do it."
        )
    if not reason:
        raise SupervisorError(f"An agent must say why it would {verb} a task.", "Add --reason TEXT.")
    count_interruption(project, agent, f"{verb} {task.name}: {reason}")


def count_interruption(project: Project, agent: Task, action: str) -> None:
    """Log an agent's action. Past its `max_interruptions`, list it for the human and raise instead."""
    store, limit = project.store, agent.spec.max_interruptions
    # All firings of an overseer share one count.
    counted_as = agent.spec.parent if is_overseer(agent) and agent.spec.parent else agent.name
    with store.transaction():
        if limit is None or events.count_last_hour(store, counted_as, "action") < limit:
            store.log(counted_as, project.actor, "action", action)
            return
        inbox.post(store, None, inbox.Mail(quiet=True), f"Held back from {agent.name}: {action}")
    raise SupervisorError(
        f"That is held back: you have had your {limit} interruptions this hour.",
        "It is listed in the user's inbox. Do not try again.",
    )
