"""Commits what an agent has left uncommitted, so that the gates have one commit to judge."""

from __future__ import annotations

import os

from supervisor.git import checkout, index, locks, refs
from supervisor.git.repository import current_branch
from supervisor.keeper import commands
from supervisor.keeper.jobs import Context
from supervisor.model import Task
from supervisor.tasks.verdicts import Rejected
from supervisor.text import one_line
from supervisor.worktrees import memory_files, uncommitted


def commit_all(context: Context, task: Task) -> str:
    """Commit the task's work on its branch, with the repository's hooks and signing, and return HEAD.

    Raises `Rejected` if the agent has left its branch or a conflict, or if git refuses the commit.
    """
    path, branch = task.workspace.path, task.spec.branch
    if current_branch(path) != branch:
        raise Rejected("left its branch", "branch", branch=branch)
    commands.end_live(context, task, "commit")
    locks.await_free(context.repository, path, branch, clear=True)
    if unresolved := uncommitted.unresolved_conflicts(task):
        files = "\n".join(f"- {name}" for name in unresolved)
        raise Rejected("left a conflict unresolved", "unresolved", files=files)
    memory_files.stage_lessons(path, context.layout.seeds(task.id))
    merging = checkout.has_unfinished_merge(path)
    if merging or uncommitted.own_files(context.store, task):
        _commit(context, task, None if merging else one_line(task.spec.prompt.strip().partition("\n")[0], 72))
    return refs.head(path)


def _commit(context: Context, task: Task, message: str | None) -> None:
    context.show_progress(task, "committing what was left uncommitted")
    script = index.commit_all_script(message, uncommitted.generated_files(context.store, task))
    # The subject is random, as an earlier commit says nothing about this one.
    subject, timeout = os.urandom(4).hex(), task.spec.check_timeout
    if failure := commands.shell(context, task, "commit", subject, script, task.workspace.path, timeout):
        raise Rejected("its work could not be committed", "commit", failure=failure)
    if left := uncommitted.own_files(context.store, task):
        raise Rejected("its work could not be committed", "commit", failure="\n".join(["", *left[:50]]))
