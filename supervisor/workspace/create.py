"""Gives a task its branch and worktree, which start with the work of its prerequisites.

The steps are `reserve`, `create_branches`, `register` and `check_out`. Each is safe to do again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.files import is_occupied
from supervisor.git import checkout, locks, objects, refs, sparse, trees, worktrees
from supervisor.git.repository import Repository, Worktree, branches, commit_of
from supervisor.git.repository import worktrees as registered_worktrees
from supervisor.hosts import processes
from supervisor.model import Kind, State, Task
from supervisor.sandbox import confine
from supervisor.store import environments
from supervisor.store.store import Store
from supervisor.text import tail
from supervisor.workspace import crash_recovery, prepare, seed, targets, uncommitted
from supervisor.workspace.combine import combine
from supervisor.workspace.landed import with_landed_parents


@dataclass(frozen=True)
class RepositoryState:
    """The state of the repository, read once for all the tasks that start together."""

    repository: Repository
    branches: dict[str, str]
    worktrees: dict[Path, Worktree]
    seed: seed.Seed
    preparer: prepare.Preparer
    remote_starts: Mapping[int, str]  # by task id: the fetched commit that stands for its base


def survey(repository: Repository, remote_starts: Mapping[int, str] = {}) -> RepositoryState:
    with worktrees.registry_lock(repository):
        registered = {worktree.path: worktree for worktree in registered_worktrees(repository.root)}
        to_seed = seed.survey(repository, registered)
    tips = branches(repository.root)
    return RepositoryState(repository, tips, registered, to_seed, prepare.Preparer(repository), remote_starts)


def reserve(store: Store, task: Task, known: RepositoryState) -> dict[str, Any]:
    """Choose the task's worktree path and base commit, as fields of `Task`. Raises if the place is taken.

    Store them before anything is made, so that after a crash we know what is ours.
    """
    path = Path(task.worktree or _users_worktree(store, task, known) or _usual_path(store, task, known))
    if not _is_present(path, known):
        return _reserve_new(store, task, path, known)
    if task.prepared:
        return {}
    if not task.owns_worktree and (pid := processes.launcher_in(path)):
        raise SupervisorError(
            f"an agent that this store does not know is working in {path}", f"End it with `kill -- -{pid}`."
        )
    branch = known.worktrees[path].branch
    if branch != task.spec.branch:
        raise SupervisorError(
            f"the worktree {path} is on {branch or 'a detached HEAD'}, not on {task.spec.branch}",
            "Switch it back, or give the task another branch.",
        )
    base = task.base_commit if task.owns_worktree else _fork_point(task, known)
    return {"worktree": str(path), "base_commit": base}


def _usual_path(store: Store, task: Task, known: RepositoryState) -> Path:
    return worktree_path(known.repository.root, task.spec.branch, store.settings().worktrees).resolve()


def _users_worktree(store: Store, task: Task, known: RepositoryState) -> Path | None:
    """Return the linked worktree that the user has made for the task's branch, wherever it lies."""
    if task.winner or task.spec.branch == task.target:
        return None
    for path, worktree in known.worktrees.items():
        if worktree.branch == task.spec.branch and path != known.repository.root and _is_present(path, known):
            is_taken = any(other.worktree == str(path) and not other.cleaned for other in store.tasks())
            return None if is_taken else path
    return None


def _is_present(path: Path, known: RepositoryState) -> bool:
    return path in known.worktrees and (path / ".git").is_file()


def _reserve_new(store: Store, task: Task, path: Path, known: RepositoryState) -> dict[str, Any]:
    branch = task.spec.branch
    _require_free(path, branch, known)
    exists = branch in known.branches
    if task.kind is Kind.EXISTING_BRANCH and not exists:
        raise SupervisorError(f"its branch {branch} does not exist", "Create it, or give the task a prompt.")
    if task.winner and task.worktree is None:
        if exists:
            raise SupervisorError(
                f"the branch {branch} exists, and is to be its winner's", "Rename that branch."
            )
        return {"worktree": str(path), "owns_worktree": True, "owns_branch": True}
    takes_over_winner = task.winner is not None and not task.prepared
    if task.session and not exists and not takes_over_winner:
        raise SupervisorError(f"its worktree and its branch {branch} are both gone", "Restore the branch.")
    if takes_over_winner:
        origin, base = task.origin, task.base_commit
    elif exists:
        base = task.base_commit if task.worktree else _fork_point(task, known)
        origin = task.origin or base
    else:
        origin = _tip_of_base(task, known)
        base = _starting_commit(store, known.repository.root, task, origin)
    return {
        "worktree": str(path), "base_commit": base, "origin": origin, "prepared": False,
        "owns_worktree": True, "owns_branch": task.owns_branch or not exists,
    }  # fmt: skip


def _require_free(path: Path, branch: str, known: RepositoryState) -> None:
    if is_occupied(path):
        raise SupervisorError(
            f"{path} exists and is not a worktree of this repository",
            "Move it away, or give the task another branch.",
        )
    for other in known.worktrees.values():
        if other.branch == branch and other.path != path:
            raise SupervisorError(
                f"the branch {branch} is checked out in {other.path}", "Give the task another branch."
            )


def _first_commit(task: Task) -> str:
    """Return the commit that a new branch is created at: its winning attempt's, or else its base."""
    return task.commit if task.winner and task.commit else task.workspace.base


def create_branches(tasks: Sequence[Task], known: RepositoryState) -> None:
    """Create the tasks' new branches in one git call. If git refuses, `register` creates each by itself."""
    new = {
        task.spec.branch: _first_commit(task)
        for task in tasks
        if not task.prepared and task.spec.branch not in known.branches
    }
    if new and refs.create_branches(known.repository.root, new):
        known.branches.update(new)


def register(task: Task, known: RepositoryState) -> None:
    """Add the task's worktree to git's list, with no files in it yet."""
    path, branch = task.workspace.path, task.spec.branch
    if _is_present(path, known):
        return
    if path in known.worktrees:  # its folder was deleted
        worktrees.remove(known.repository, path)
    start = None if branch in known.branches else _first_commit(task)
    if start:
        locks.free_refs(known.repository, f"refs/heads/{branch}")
    worktrees.register(known.repository, path, branch, start)


def check_out(store: Store, task: Task, known: RepositoryState) -> Task:
    """Fill a registered worktree, copy our seed files into it, and merge in the prerequisites' work."""
    if task.prepared:
        return task
    path, saved = task.workspace.path, environments.load(store.layout, task.environment)
    env = confine.hook_environment(known.repository, path, task.spec, saved)

    def place_seed() -> None:
        seed.place(known.repository, known.seed, path, fresh=task.owns_worktree)

    if task.owns_worktree:
        known.preparer.check_out(path, env)
        if sparse.is_sparse(path):
            # It builds on what its prerequisites, or earlier commits of its branch, have changed.
            earlier = trees.changes(path, task.origin or task.workspace.base, "HEAD")
            sparse.widen(path, env, folders=[task.spec.folder or ""], files=earlier)
        known.preparer.prepare(path, env, before_includes=place_seed)
        if task.spec.sandbox:
            prepare.remove_api_key(path)
        seed.remember(path, store.layout.seeds(task.id))
    else:
        # Else what a dead keeper had merged in would be recorded as the user's files.
        crash_recovery.undo_unfinished(store, known.repository, path, task.spec.branch)
        place_seed()
        prepare.copy_hooks(known.repository, path)
        # What lies at the usual path is left from an earlier agent, and the task goes on with it.
        if path != _usual_path(store, task, known):
            uncommitted.record_all_as_users(store, task)
    if task.after and not task.owns_branch and task.session is None:
        return _merge_into_branch(store, task, known)
    return task


def _tip_of_base(task: Task, known: RepositoryState) -> str:
    """Return the commit that the task's `base` is at now."""
    if task.id in known.remote_starts:
        return known.remote_starts[task.id]
    base = task.spec.base or task.target
    if base is None:  # it was added on a detached HEAD
        assert task.base_commit
        return task.base_commit
    commit = known.branches.get(base) or commit_of(known.repository.root, base)
    if commit is None:
        raise SupervisorError(f"its base {base} no longer exists", "Set `base` to a branch that does.")
    return commit


def _fork_point(task: Task, known: RepositoryState) -> str:
    """Return the commit at which the task's existing branch left its base."""
    root, tip = known.repository.root, known.branches[task.spec.branch]
    # A colleague's branch may have left a newer version of the target than the local one.
    return (
        refs.fork_point(root, tip, [_tip_of_base(task, known), *targets.tips(root, task, task.target)]) or tip
    )


class PrerequisitesConflict(SupervisorError):
    """The work of a task's prerequisites cannot be merged together."""


def _starting_commit(store: Store, root: Path, task: Task, base: str) -> str:
    """Return a commit that has `base` and the work of the task's direct prerequisites."""
    before = [store.named(name) for name in task.after]
    works = [(each.name, work) for each in before if (work := _work_of(each))]
    if works and any(each.pull_request and each.state is not State.MERGED for each in before):
        # Its pull request will be stacked on theirs, where newer commits of the base would show as its own.
        return _merge_all(store, root, task, works[0][1], works[1:])
    try:
        return _merge_all(store, root, task, base, works)
    except PrerequisitesConflict:
        if task.spec.base:
            raise
        # The base may have moved in conflict with unmerged work. The merge queue resolves that later.
        return _merge_all(store, root, task, works[0][1], works[1:])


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
        raise PrerequisitesConflict(
            f"the work of its prerequisites ({names}) conflicts in {', '.join(conflicts[:10])}",
            f"`supervisor merge {names}` has their agents resolve it. Then resume this task.",
        )
    env = environments.load(store.layout, task.environment)
    return objects.commit_tree(root, tree, [ours, theirs], f"Merge {their_name} for {task.name}", env)


def _merge_into_branch(store: Store, task: Task, known: RepositoryState) -> Task:
    """Merge the work of a task's prerequisites into a branch that existed before the task."""
    repository, path, branch = known.repository, task.workspace.path, task.spec.branch
    start, head = _starting_commit(store, repository.root, task, _tip_of_base(task, known)), refs.head(path)
    merged = _merge(store, repository.root, task, head, start, ", ".join(task.after))
    if merged == head:
        # A keeper that died may have merged it, and not stored the new base.
        is_newer = objects.is_ancestor(path, task.workspace.base, start)
        return store.change(task, base_commit=start) if is_newer else task
    saved = environments.load(store.layout, task.environment)
    env = confine.hook_environment(repository, path, task.spec, saved)
    with crash_recovery.undoing_on_failure(store, repository, path, branch, head, merged):
        done = checkout.fast_forward(path, branch, merged, env)
        if not done.ok:
            raise SupervisorError(
                f"{path} cannot take the work of its prerequisites, and is as it was: {tail(done.err, 15)}",
                "Commit or move what is in the way, and resume this task.",
            )
    return store.change(task, base_commit=start)
