"""Moves the target branch to a merged commit. Where it is checked out, its files are fast-forwarded too.

A target on a remote is pushed to, and the local branch follows.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git import index, locks, objects, refs, transfer, worktrees
from supervisor.git.checkout import Switched, fast_forward
from supervisor.git.remotes import RemoteBranch
from supervisor.jobs.context import Context
from supervisor.learnings import memory_files
from supervisor.learnings.union import merge_additions, only_added
from supervisor.model import KEEPER, Task
from supervisor.text import tail
from supervisor.workspace import crash_recovery

_MAX_SWITCHES = 5


def move_target(context: Context, target: str, old: str, new: str, env: Mapping[str, str]) -> bool:
    """Move a branch from `old` to `new`. Return False, with nothing changed, if it is no longer at `old`."""
    for _ in range(_MAX_SWITCHES):
        with suppress(Switched):
            return _try_to_move(context, target, old, new, env)
    raise SupervisorError(f"the checkout of {target} keeps switching branches.", "Merge again.")


def repair_checkout(context: Context, target: str) -> None:
    """Undo an unfinished fast-forward of the branch's checkout, as it is in the way of the user's git too.

    If that fails, the next `move_target` tries again and reports it.
    """
    with suppress(SupervisorError, OSError):
        for checkout in _checkouts_of(context, target):
            crash_recovery.undo_unfinished(context.store, context.repository, checkout, target)


def _checkouts_of(context: Context, branch: str) -> list[Path]:
    listed = worktrees.registered(context.repository)
    return [each.path for each in listed if each.branch == branch and each.path.is_dir()]


def _try_to_move(context: Context, target: str, old: str, new: str, env: Mapping[str, str]) -> bool:
    repository, root = context.repository, context.repository.root
    locks.await_free(repository, root, target, clear=False)  # the user may be switching to the target
    if refs.is_being_rebased(repository, target):
        raise SupervisorError(f"refs/heads/{target} is being rebased.", "Finish that, and merge again.")
    checkouts = _checkouts_of(context, target)
    if refs.branch_tip(root, target) != old:
        return False
    try:
        if checkouts:
            with crash_recovery.undoing_on_failure(context.store, repository, checkouts[0], target, old, new):
                _move_checkout(checkouts[0], target, old, new, env)
        else:
            refs.move_branch(root, target, old, new, "merge: by supervisor", env)
    except SupervisorError:
        if refs.branch_tip(root, target) == old:
            raise
    return objects.is_ancestor(root, new, f"refs/heads/{target}")


def _move_checkout(checkout: Path, target: str, old: str, new: str, env: Mapping[str, str]) -> None:
    names = memory_files.memory_files(checkout)
    before, after = (objects.blobs(checkout, commit, names) for commit in (old, new))
    with ExitStack() as stack:
        for name in before:
            if name in after and after[name] != before[name]:
                stack.enter_context(_keeping_lessons(checkout, name, before[name], after[name]))
        done = fast_forward(checkout, target, new, env)
        if not done.ok:
            raise SupervisorError(
                f"{checkout} cannot take the merge, and is as it was: {tail(done.err, 15)}",
                "Commit or move what is in the way, and merge again.",
            )


@contextmanager
def _keeping_lessons(checkout: Path, name: str, before: str, after: str) -> Iterator[None]:
    """Keep the user's uncommitted additions to a memory file while the block fast-forwards that file.

    We merge the two ourselves and stage the new blob. Git then leaves the file alone, as the index
    already has the version that it is moving to.
    """
    path, old = checkout / name, objects.read_blob(checkout, before)
    own = os.fsdecode(path.read_bytes()) if path.is_file() else old
    entries = index.entries(checkout, [name])
    merged = None
    if own != old and entries:
        staged = entries[0].blob
        # Replacing the staged version must lose nothing that is not in the file too.
        if staged in (before, after) or only_added(objects.read_blob(checkout, staged), own):
            merged = merge_additions(old, own, objects.read_blob(checkout, after))
    if merged is None:
        yield
        return
    write_atomically(path, merged)
    try:
        index.stage_blob(checkout, name, entries[0].mode, after)
        yield
    except SupervisorError:
        write_atomically(path, own)
        index.stage_blob(checkout, name, entries[0].mode, entries[0].blob)
        raise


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
