"""Fetches the branch of a task's pull request, and notices when someone has force-pushed to it."""

from __future__ import annotations

import shlex
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.git import objects, transfer
from supervisor.keeper.jobs import Context
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.facts import PullRequestRecord
from supervisor.worktrees import task_refs


def fetch(context: Context, task: Task, record: PullRequestRecord, head: str) -> str | None:
    """Return the commit of the pull request's branch, or None if it is gone. `head` is the task's commit.

    Raises if a force-push has taken commits off that branch, as merging or pushing would bring them back.
    """
    root, pushed, ref = context.repository.root, record.pushed, f"refs/heads/{record.branch}"
    theirs = transfer.fetch_ref(
        root, record.source, ref, task_refs.pull_request(task), context.environment(task)
    )
    if theirs is None or pushed is None or objects.is_ancestor(root, pushed, theirs):
        return theirs
    if objects.is_ancestor(root, theirs, head) and not objects.is_ancestor(root, pushed, head):
        facts.pull_request(task).write(context.store, replace(record, pushed=theirs))
        return theirs  # the task has been moved onto the new commits already
    rebase = ["git", "-C", str(task.workspace.path), "rebase", "--onto", theirs[:12], pushed[:12]]
    raise SupervisorError(
        f"someone has force-pushed to pull request #{record.number}, and this task has the old commits.",
        f"`{shlex.join(rebase)}` takes their version, and keeps the task's later commits. Then try again.",
    )
