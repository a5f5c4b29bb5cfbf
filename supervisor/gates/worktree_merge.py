"""Merges other people's work into a task's worktree, where its agent can resolve any conflicts."""

from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git import checkout, index, locks, objects, refs, trees
from supervisor.jobs.context import Context
from supervisor.learnings.harvest import harvest
from supervisor.model import Task
from supervisor.store import facts
from supervisor.workspace import crash_recovery, seed, uncommitted
from supervisor.workspace.combine import merged_memory_files

_MERGE_TRIES = 3


def make_room(context: Context, task: Task, work: str, merged_tree: str) -> None:
    """Keep the uncommitted files in the task's worktree out of a merge there, and out of its commit."""
    store, path = context.store, task.workspace.path
    harvest(store, context.repository, task)
    seed.revert_seeded_memory(path)
    facts.hand_in(task).write(store, facts.HandIn())
    users = uncommitted.record_users_files(store, task)
    facts.hand_in(task).write(store, None)
    untracked = set(index.untracked(path, []))
    incoming = trees.changes(path, work, merged_tree)
    # Git would refuse to overwrite these, and running their command again brings them back.
    for name in uncommitted.generated_files(store, task, incoming.keys() & index.uncommitted(path)):
        (path / name).unlink(missing_ok=True)
        if name not in untracked:
            index.write_files(path, [name])
    # Agents conclude a merge with `git add -A`. A merge would overwrite an ignored file without a word.
    seed.hide(context.repository, path, [n for n in users if n in untracked and n not in incoming])


def start_merge(context: Context, task: Task, commit: str, label: str) -> None:
    """Merge a commit, which the user knows as `label`, into the task's worktree. It is not committed.

    If that fails for another reason than a conflict, this raises, and the worktree is as it was.
    """
    path, branch, head = task.workspace.path, task.spec.branch, refs.head(task.workspace.path)
    # With the names that `git merge` gives the two sides, so that the conflict markers are the same.
    merged, _ = objects.merge_tree(path, "HEAD", commit)
    with crash_recovery.undoing_on_failure(context.store, context.repository, path, branch, head, merged):
        for _ in range(_MERGE_TRIES):
            done = checkout.start_merge(path, commit, f"Merge {label}", context.git_environment(task, path))
            if done.ok or not checkout.drop_empty_merge(path):
                break
            locks.await_free(context.repository, path, branch, clear=True)
        if not done.ok and not checkout.has_unfinished_merge(path):
            raise SupervisorError(f"{label} cannot be merged into its worktree: {done.err.strip()}")
    for name, text in merged_memory_files(path, head, commit).items():
        write_atomically(path / name, text)
        index.stage(path, name)


def fast_forward(context: Context, task: Task, commit: str, label: str) -> None:
    """Move the task's worktree forward to a commit, or raise and leave it as it was."""
    path, branch, head = task.workspace.path, task.spec.branch, refs.head(task.workspace.path)
    with crash_recovery.undoing_on_failure(context.store, context.repository, path, branch, head, commit):
        done = checkout.fast_forward(path, branch, commit, context.git_environment(task, path))
        if not done.ok:
            raise SupervisorError(f"{label} cannot be merged into its worktree: {done.err.strip()}")


def undo_unfinished(context: Context, task: Task) -> None:
    """Undo a merge into the task's worktree during which the keeper died."""
    path = task.workspace.path
    if facts.fast_forward(path).read(context.store):
        checkout.drop_empty_merge(path)
        crash_recovery.undo_unfinished(context.store, context.repository, path, task.spec.branch)
