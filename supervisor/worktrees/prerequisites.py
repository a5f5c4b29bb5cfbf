"""Puts the work of a task's prerequisites into the commit that it starts from."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import checkout, objects, refs
from supervisor.git.repository import Repository
from supervisor.model import State, Task
from supervisor.sandbox import git_hooks
from supervisor.store import environments
from supervisor.store.store import Store
from supervisor.text import tail
from supervisor.worktrees import crash_recovery
from supervisor.worktrees.combine import combine
from supervisor.worktrees.landed import with_landed_parents


class Conflict(SupervisorError):
    """The work of a task's prerequisites cannot be merged together."""


def starting_commit(store: Store, repository: Repository, task: Task, base: str) -> str:
    """Return a commit that has `base` and the work of the task's direct prerequisites."""
    before = [store.named(name) for name in task.after]
    works = [(each.name, work) for each in before if (work := _work_of(each))]
    if works and any(each.pull_request and each.state is not State.MERGED for each in before):
        # Its pull request will be stacked on theirs, where newer commits of the base would show as its own.
        return _merge_all(store, repository.root, task, works[0][1], works[1:])
    try:
        return _merge_all(store, repository.root, task, base, works)
    except Conflict:
        if task.spec.base:
            raise
        # The base may have moved in conflict with unmerged work. The merge queue resolves that later.
        return _merge_all(store, repository.root, task, works[0][1], works[1:])


def _work_of(task: Task) -> str | None:
    return task.landed_as if task.state is State.MERGED and task.landed_as else task.commit


def _merge_all(store: Store, root: Path, task: Task, start: str, works: Sequence[tuple[str, str]]) -> str:
    for name, work in works:
        start = _merge(store, root, task, start, work, name)
    return start


def _merge(store: Store, root: Path, task: Task, ours: str, theirs: str, their_name: str) -> str:
    if objects.is_ancestor(root, theirs, ours):
        return ours
    if objects.is_ancestor(root, ours, theirs):
        return theirs
    tree, conflicts = combine(
        root,
        with_landed_parents(root, store, task, ours, theirs),
        with_landed_parents(root, store, task, theirs, ours),
    )
    if conflicts:
        names = " ".join(task.after)
        raise Conflict(
            f"the work of its prerequisites ({names}) conflicts in {', '.join(conflicts[:10])}",
            f"`supervisor merge {names}` has their agents resolve it. Then resume this task.",
        )
    env = environments.load(store.layout, task.environment)
    return objects.commit_tree(root, tree, [ours, theirs], f"Merge {their_name} for {task.name}", env)


def merge_into_branch(store: Store, repository: Repository, task: Task, start: str) -> Task:
    """Merge the commit from `starting_commit` into a branch that existed before its task."""
    path, branch = task.workspace.path, task.spec.branch
    head = refs.head(path)
    merged = _merge(store, repository.root, task, head, start, ", ".join(task.after))
    if merged == head:
        # A keeper that died may have merged it, and not stored the new base.
        is_newer = objects.is_ancestor(path, task.workspace.base, start)
        return store.change(task, base_commit=start) if is_newer else task
    env = git_hooks.environment(
        repository, path, task.spec, environments.load(store.layout, task.environment)
    )
    with crash_recovery.undoing_on_failure(store, repository, path, branch, head, merged):
        done = checkout.fast_forward(path, branch, merged, env)
        if not done.ok:
            raise SupervisorError(
                f"{path} cannot take the work of its prerequisites, and is as it was: {tail(done.err, 15)}",
                "Commit or move what is in the way, and resume this task.",
            )
    return store.change(task, base_commit=start)
