"""Explains a merge that fails because the task has made a commit inside a submodule."""

from __future__ import annotations

import shlex

from supervisor.errors import SupervisorError
from supervisor.git import nested, worktrees
from supervisor.model import Task


def require_pushed(task: Task, failure: SupervisorError) -> None:
    """Raise a clear error if git's `failure` is about a commit that only the task's own submodule has.

    We could fetch the commit from there. But the target would then name a commit that nobody else can get.
    """
    if not task.workspace.exists:
        return
    for clone in nested.submodule_clones(worktrees.git_dir(task.workspace.path)):
        for commit in nested.unpushed(clone):
            if commit in failure.message:
                folder = nested.checkout_of(clone)
                push = ["git", "-C", str(folder), "push", "origin", f"{commit}:refs/heads/{task.spec.branch}"]
                raise SupervisorError(
                    f"it needs the commit {commit[:9]} of the submodule {folder.name}, "
                    "which exists only in its worktree.",
                    f"Push that, and merge again: {shlex.join(push)}",
                )
