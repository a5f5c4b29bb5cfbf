"""What a task's agent may do to other tasks, and which keys the user's own assistant may set.

These rules prevent mistakes. They are not a sandbox.

Text that an assistant has read may mislead it, so no command that it chose runs before the user has seen it.
"""

from collections.abc import Collection

from supervisor.config.keys import TASK_KEYS, MaySet
from supervisor.errors import SupervisorError
from supervisor.model import HUMAN, Kind, Spec, Task
from supervisor.project.project import Project
from supervisor.runtimes.registry import runtime
from supervisor.store import events
from supervisor.tasks import inbox_items
from supervisor.tasks.graph import Graph
from supervisor.teams import overseer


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
    """Log an agent's action. Past its `max_interruptions`, list it for the user and raise instead."""
    store, limit = project.store, agent.spec.max_interruptions
    # All firings of an overseer share one count.
    counted_as = agent.spec.parent if is_overseer(agent) and agent.spec.parent else agent.name
    with store.transaction():
        if limit is None or events.count_last_hour(store, counted_as, "action") < limit:
            store.log(counted_as, project.actor, "action", action)
            return
        inbox_items.post(store, None, inbox_items.Mail(quiet=True), f"Held back from {agent.name}: {action}")
    raise SupervisorError(
        f"That is held back: you have had your {limit} interruptions this hour.",
        "It is listed in the user's inbox. Do not try again.",
    )


def why_approval_is_needed(
    project: Project, spec: Spec, given: Collection[str], defaults: Collection[str]
) -> str | None:
    """Return why a new task, made from the `given` keys, must wait for the user. None if it need not."""
    if project.actor == HUMAN:
        return None

    def may_set(name: str) -> bool:
        key = TASK_KEYS[name]
        program = getattr(spec, name) if key.names_program else None
        if program and ":" in program:
            return False  # such a runtime is a command line
        if program and spec.sandbox and not runtime(program).PROFILE.confines:
            return False  # it would work for a confined task from outside the sandbox
        return key.assistant is MaySet.ALWAYS or (key.assistant is MaySet.IF_UNSET and name not in defaults)

    refused = [name for name in given if name not in TASK_KEYS or not may_set(name)]
    return f"an assistant set its {', '.join(refused)}" if refused else None


def require_editable(project: Project, task: Task, given: Collection[str]) -> None:
    """Raise if the caller is an assistant that may not change these keys of this task."""
    if task.needs_approval or task.kind is Kind.RULE:
        project.require_human(f"edit {task.name}, which is the user's to approve")
    for name in given:
        if name not in TASK_KEYS or not TASK_KEYS[name].assistant_edits:
            project.require_human(f"change the `{name}` of a task")
