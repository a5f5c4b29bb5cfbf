"""The temporary worktree in which a merge is committed and checked, away from the user's checkout."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import checkout, objects, refs, worktrees
from supervisor.git.repository import worktrees as registered_worktrees
from supervisor.hosts import processes
from supervisor.keeper import commands
from supervisor.keeper.jobs import Context
from supervisor.keeper.merging.merge import Merge
from supervisor.model import Task
from supervisor.text import one_line, tail
from supervisor.worktrees.prepare import Preparer


def _path(context: Context, task: Task) -> Path:
    # No branch starts with a dot, so this is no task's folder.
    folder = context.store.settings().worktrees
    return worktree_path(context.repository.root, f".merge-{task.id}", folder).resolve()


def remove(context: Context, task: Task) -> None:
    """Remove a task's scratch worktree, if it has one, and end what its `setup` left running."""
    path = _path(context, task)
    setups = [
        run for run in context.store.runs(task) if run.kind == "setup" and run.subject.startswith("merge")
    ]
    if setups:
        processes.end([context.folder(run) for run in setups])
    with worktrees.REGISTRY:
        listed = any(worktree.path == path for worktree in registered_worktrees(context.repository.root))
    if not listed:
        return
    try:
        worktrees.remove(context.repository, path)
    except SupervisorError:
        # Git has dropped its entry, but leaves read-only folders, such as those of Go's module cache.
        with suppress(OSError):
            erase(path)


@contextmanager
def committed(merge: Merge, owners: Sequence[Task]) -> Iterator[tuple[Path, str]]:
    """Commit a merge in a scratch worktree, yield that folder and the commit, and remove the worktree.

    The `setup` of each of the `owners` runs before the commit, as the repository's hooks may need it.
    """
    context, task = merge.context, merge.task
    path, env = _path(context, task), context.environment(task)
    strategy, preparer = context.store.settings().merge_strategy, Preparer(context.repository)
    try:
        worktrees.register(context.repository, path, None, merge.tip)
        preparer.check_out(path, env)
        rebased = strategy == "rebase" and _rebase(merge, path)
        checkout.read_tree(path, merge.tree, env)
        preparer.prepare(path, env)
        _run_setups(merge, path, owners)
        if not rebased:
            _commit(merge, path, as_merge=strategy == "merge")
        yield path, refs.head(path)
    finally:
        remove(context, task)


def _rebase(merge: Merge, path: Path) -> bool:
    """Replay the task's commits on the target, and tell whether that gave the merged tree. Undo it if not."""
    env = merge.context.environment(merge.task)
    replayed = checkout.rebase(path, merge.tip, merge.task.workspace.base, merge.work, env)
    if replayed and objects.tree_of(path, "HEAD") == merge.tree:
        return True
    checkout.abandon_rebase(path, merge.tip)
    return False


def _run_setups(merge: Merge, path: Path, owners: Sequence[Task]) -> None:
    for setup in dict.fromkeys(owner.spec.setup for owner in owners if owner.spec.setup):
        subject, timeout = f"merge {os.urandom(4).hex()}", merge.task.spec.check_timeout
        if failure := commands.shell(merge.context, merge.task, "setup", subject, setup, path, timeout):
            raise SupervisorError(f"the setup of the merged result failed {failure}")


def _commit(merge: Merge, path: Path, *, as_merge: bool) -> None:
    env, message = merge.context.environment(merge.task), _message(merge, path, as_merge)
    done = checkout.commit(path, message, env, second_parent=merge.work if as_merge else None)
    if not done.ok:
        raise SupervisorError(f"git would not commit the merge: {tail(done.err + done.out, 15)}")
    if objects.tree_of(path, "HEAD") != merge.tree:
        raise SupervisorError(
            "a commit hook changed the merged files.", "Run it on the task's branch, and commit."
        )


def _message(merge: Merge, path: Path, as_merge: bool) -> str:
    task = merge.task
    intent = one_line(task.spec.prompt.strip().partition("\n")[0], 72)
    subjects = refs.subjects_between(path, task.workspace.base, merge.work)
    if as_merge:
        subject = f"Merge branch '{task.spec.branch}': {intent}"
    elif len(subjects) == 1:
        # A single commit's subject has passed the repository's hooks already.
        subject = subjects[0] or intent
    else:
        subject = intent
    commits = "\n".join(f"* {line}" for line in subjects[:50]) if len(subjects) > 1 else ""
    return "\n\n".join(filter(None, [subject, (task.result or "")[:4000], commits, f"Task: {task.name}"]))
