"""Keeps a task's base current, so that what it has taken in from its target never counts as its own work."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import objects, refs
from supervisor.git.repository import commit_of
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.workspace import targets, task_refs
from supervisor.workspace.combine import combine


def current(store: Store, root: Path, task: Task, tip: str | None = None) -> str:
    """Return where a task's work, at `tip` or else in its worktree, now forks from its target.

    It stores nothing, so it may be asked while the task's agent works.
    """
    base = task.workspace.base
    head = tip or commit_of(task.workspace.path, "HEAD")
    # Once the work has landed it no longer forks, and its diff would be empty.
    if head and head not in (base, task.commit, task.landed):
        base = _newer_base(root, task, _kept_base(store, root, task, head), head)
    if not tip and (incoming := commit_of(task.workspace.path, "MERGE_HEAD")):
        base = _newer_base(root, task, base, incoming)
    return base


def update(store: Store, root: Path, task: Task, head: str) -> Task:
    """Store the base of the work that a task hands in at `head`."""
    base = _newer_base(root, task, _kept_base(store, root, task, head), head)
    if base == task.workspace.base:
        return task
    if not objects.is_ancestor(root, base, head):
        with suppress(SupervisorError):  # the ref only keeps that commit from `git gc`
            refs.set_ref(root, task_refs.base(task), base)
    if _has_left_its_origin(root, task, head):
        return move(store, task, base, origin=refs.last_shared(root, base, head) or base)
    return move(store, task, base)


def _kept_base(store: Store, root: Path, task: Task, head: str) -> str:
    """Return the stored base, or an earlier one if the task has taken back a merge of its target."""
    base = task.workspace.base
    if objects.is_ancestor(root, base, head) or _has_left_its_origin(root, task, head):
        return base
    taken_in = refs.fork_points(root, base, targets.tips(root, task, task.merge_into or task.target))
    if all(objects.is_ancestor(root, fork, head) for fork in taken_in):
        return base
    shared, first = refs.last_shared(root, base, head) or base, facts.first_base(task).read(store)
    # Only the first base has the work of prerequisites that conflict with the target.
    if first and objects.is_ancestor(root, first, head) and not objects.is_ancestor(root, first, shared):
        return first
    return shared


def _newer_base(root: Path, task: Task, base: str, head: str) -> str:
    """Return the base of the work at `head`. That is `base`, unless it has taken in more of its target."""
    tips = targets.tips(root, task, task.merge_into or task.target)
    forks = refs.fork_points(root, head, tips)  # newest first
    if forks and base not in forks and _has_left_its_origin(root, task, head):
        base = forks[-1]
    for fork in reversed(forks):
        base = _with_fork(root, base, fork, head, tips)
    return base


def _with_fork(root: Path, base: str, fork: str, head: str, tips: Sequence[str]) -> str:
    if objects.is_ancestor(root, base, fork):
        return fork
    if objects.is_ancestor(root, fork, base):
        return base
    # The old base has work that this fork lacks, such as that of prerequisites, so the new base needs both.
    tree, conflicts = combine(root, base, fork)
    if not conflicts:
        return objects.commit_tree(root, tree, [base, fork], "Base")
    # Of the old base, keep only what is the target's: the local and the remote branch may have diverged.
    for other in refs.fork_points(root, base, tips):
        if not objects.is_ancestor(root, other, fork):
            local, remote = (other, fork) if objects.is_ancestor(root, fork, tips[-1]) else (fork, other)
            fork = _with_both_sides(root, local, remote, head)
    return fork


def _with_both_sides(root: Path, local: str, remote: str, head: str) -> str:
    """Return a merge of a target's local and remote commits, which the task has merged at `head`.

    A file in which they conflict is as on the remote, unless the task has simply kept the lines of both.
    """
    merge = objects.run_merge_tree(root, local, remote)
    if merge.tree is None:
        return remote
    tree = objects.with_files_of(root, merge.tree, remote, merge.conflicts)
    tree = objects.with_files_of(root, tree, head, _kept_both(root, local, remote, head, merge.conflicts))
    return objects.commit_tree(root, tree, [local, remote], "Base")


def _kept_both(root: Path, local: str, remote: str, head: str, conflicts: Sequence[str]) -> list[str]:
    """Return the conflicting files in which `head` has just the lines of both sides, in either order."""
    if not conflicts:
        return []
    kept_both = set[tuple[str, str]]()
    for sides in ((local, remote), (remote, local)):
        union = objects.run_merge_tree(root, *sides, config=("-c", "merge.default=union")).tree
        kept_both.update(objects.blobs(root, union or remote, conflicts).items())
    # For a binary file, or one that a side has deleted, git's union is only one side.
    kept_both -= objects.blobs(root, local, conflicts).items()
    return [name for name, blob in objects.blobs(root, head, conflicts).items() if (name, blob) in kept_both]


def _has_left_its_origin(root: Path, task: Task, head: str) -> bool:
    """Whether the task's commits were moved off the ones that it started from, as by `git rebase --onto`."""
    return bool(task.origin and not task.after and not objects.is_ancestor(root, task.origin, head))


def move(store: Store, task: Task, base: str, **fields: object) -> Task:
    """Give a task a new base, and remember its first one for the guard."""
    with store.transaction():
        if facts.first_base(task).read(store) is None:
            facts.first_base(task).write(store, task.base_commit)
        return store.change(task, base_commit=base, **fields)
