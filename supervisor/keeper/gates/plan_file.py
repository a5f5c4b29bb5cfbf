"""Writes an approved plan to the file that its task's `produces` names."""

from __future__ import annotations

from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git import changes
from supervisor.keeper.jobs import Context
from supervisor.model import Task
from supervisor.store import facts


def write_if_due(context: Context, task: Task) -> None:
    """Write the plan, unless that was done before or the task's agent has written that file itself."""
    name, top = facts.plan_file(task).read(context.store), task.workspace.path
    if name is None:
        return
    if not (top / name).resolve().is_relative_to(top.resolve()):
        raise SupervisorError(f"its plan cannot be written, as {name} leads out of its worktree.")
    if name not in changes.changed_paths(top, task.workspace.base):
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(top / name, f"{(task.plan or '').strip()}\n")
    with context.deciding(task):
        facts.plan_file(task).write(context.store, None)
        facts.hand_in(task).write(context.store, None)
