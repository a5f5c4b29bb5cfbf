"""Lands a checked merge on a remote's branch, and has the local branch follow."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import objects, refs, transfer
from supervisor.git.remotes import RemoteBranch
from supervisor.keeper.jobs import Context
from supervisor.keeper.merging.target import move_target
from supervisor.model import KEEPER, Task


def push(context: Context, task: Task, remote: RemoteBranch, checkout: Path, old: str, commit: str) -> bool:
    """Push a commit that was built on `old`. Return False if the remote's branch has moved from there."""
    context.show_progress(task, f"pushing to {remote}")
    try:
        transfer.push(checkout, commit, remote, context.git_environment(task, checkout))
    except SupervisorError:
        # A server words a lost race as a refusal, and a push whose connection broke may have arrived.
        with suppress(SupervisorError):
            if transfer.fetch(context.repository.root, remote, context.environment(task)) != old:
                return False
        raise
    with suppress(SupervisorError):  # a clone that fetches only some branches has not recorded the push
        if not objects.is_ancestor(checkout, commit, remote.ref):
            refs.set_ref(checkout, remote.ref, commit)
    return True


def update_local_branch(context: Context, task: Task, branch: str, commit: str) -> str | None:
    """Fast-forward a local branch to a commit that was pushed. Return why it is behind, if it still is."""
    root = context.repository.root
    local = refs.branch_tip(root, branch)
    if local is None or objects.is_ancestor(root, commit, local):
        return None
    if not objects.is_ancestor(root, local, commit):
        return (
            f"your {branch} stayed behind, as it had commits of its own (`git pull --no-rebase` updates it)"
        )
    try:
        if move_target(context, branch, local, commit, context.environment(task)):
            return None
    except (SupervisorError, OSError) as error:
        context.store.log(task.name, KEEPER, "behind", f"{branch} was left as it is: {error}")
    return f"your {branch} could not follow (`git pull` updates it)"
