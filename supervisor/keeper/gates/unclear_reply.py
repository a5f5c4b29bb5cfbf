"""Decides what a reply with no OUTCOME line means, by whether the agent has changed any files."""

from __future__ import annotations

from supervisor.git import refs
from supervisor.keeper.jobs import Context
from supervisor.model import Task
from supervisor.store import facts
from supervisor.tasks import finished, turns
from supervisor.worktrees import uncommitted


def act_on(context: Context, task: Task, reply: facts.UnclearReply) -> None:
    """Look at the task's worktree, and move the task on."""
    has_changes = _has_changes(context, task)
    with context.deciding(task):
        turns.ended_without_outcome(context.store, task, reply, has_changes=has_changes)


def _has_changes(context: Context, task: Task) -> bool:
    """Whether the agent has work that has not been through the gates."""
    if task.planning or not task.workspace.exists:
        return False
    before = finished.recall(context.store, task)
    if refs.head(task.workspace.path) != (before.head if before else task.commit or task.base_commit):
        return True
    uncommitted.record_owners_files(context.store, task)
    return bool(uncommitted.own_files(context.store, task))
