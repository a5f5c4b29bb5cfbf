"""Gives a task its branch and worktree, or takes back what a failed attempt made."""

from __future__ import annotations

import os
import shutil
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.git import repository, worktrees
from supervisor.git.command import run_git
from supervisor.keeper import prerequisites
from supervisor.keeper.context import Context
from supervisor.keeper.workspaces import includes, seeding
from supervisor.model import Task

_CHECKOUTS = threading.Semaphore(max(2, os.cpu_count() or 1))


@dataclass(frozen=True)
class Survey:
    """What all the tasks that start together need to know, asked of git once."""

    branches: dict[str, str]
    worktrees: dict[Path, repository.Worktree]
    seed: seeding.Seed
    checkout_hook: Path
    # Asked when the first worktree needs it, so that a failure is that of a task.
    included: Callable[[], list[str]] | None


def survey(context: Context) -> Survey:
    repo = context.repository
    with worktrees.REGISTRY:
        registered = {worktree.path: worktree for worktree in repository.worktrees(repo.root)}
        seed = seeding.survey(repo, registered)
    included = cache(partial(includes.survey, repo)) if (repo.root / includes.FILE).is_file() else None
    return Survey(repository.branches(repo.root), registered, seed, worktrees.checkout_hook(repo), included)


def claim(context: Context, task: Task, known: Survey) -> Task:
    """Settle where the task will work, and write it down: after a crash we must know what is ours."""
    folder = context.store.settings().worktrees
    path = Path(task.worktree or worktree_path(context.repository.root, task.spec.branch, folder).resolve())
    if not _is_present(path, known):
        return _claim_new(context, task, path, known)
    if task.prepared:
        return task
    if (branch := known.worktrees[path].branch) != task.spec.branch:
        raise SupervisorError(
            f"the worktree {path} is on {branch or 'a detached HEAD'}, not on {task.spec.branch}",
            "Switch it back, or give the task another branch.",
        )
    base = task.base_commit if task.owns_worktree else _fork_point(context, task, known)
    return context.store.change(task, worktree=str(path), base_commit=base)


def _is_present(path: Path, known: Survey) -> bool:
    return path in known.worktrees and (path / ".git").is_file()


def _claim_new(context: Context, task: Task, path: Path, known: Survey) -> Task:
    branch = task.spec.branch
    if os.path.lexists(path) and (not path.is_dir() or any(path.iterdir())):
        raise SupervisorError(
            f"{path} exists and is not a worktree of this repository",
            "Move it away, or give the task another branch.",
        )
    for other in known.worktrees.values():
        if other.branch == branch and other.path != path:
            raise SupervisorError(
                f"the branch {branch} is checked out in {other.path}", "Give the task another branch."
            )
    exists = branch in known.branches
    if task.winner and task.worktree is None:
        if exists:
            raise SupervisorError(
                f"the branch {branch} exists, and is to be its winner's", "Rename that branch."
            )
        return context.store.change(task, worktree=str(path), owns_worktree=True, owns_branch=True)
    if task.session and not exists and not _takes_over(task):
        raise SupervisorError(f"its worktree and its branch {branch} are both gone", "Restore the branch.")
    if _takes_over(task):
        origin, base = task.origin, task.base_commit
    elif exists:
        origin = base = task.base_commit if task.worktree else _fork_point(context, task, known)
    else:
        origin = _start(context, task, known)
        base = prerequisites.starting_commit(context, task, origin) if task.after else origin
    return context.store.change(
        task, worktree=str(path), base_commit=base, prepared=False, owns_worktree=True,
        owns_branch=task.owns_branch or not exists, origin=(exists and task.origin) or origin,
    )  # fmt: skip


def _takes_over(task: Task) -> bool:
    return task.winner is not None and not task.prepared


def _first_commit(task: Task) -> str | None:
    return task.commit if task.winner else task.base_commit


def make_branches(context: Context, tasks: Sequence[Task], known: Survey) -> None:
    """All in one call. If git refuses any, it makes none, and each is tried again with its worktree."""
    new = {
        t.spec.branch: str(_first_commit(t))
        for t in tasks
        if not t.prepared and t.spec.branch not in known.branches
    }
    orders = "".join(f"create refs/heads/{branch} {commit}\n" for branch, commit in new.items())
    if (
        new
        and run_git(
            context.repository.root, "update-ref", "-m", "branch: Created", "--stdin", stdin=orders
        ).ok
    ):
        known.branches.update(new)


def register(context: Context, task: Task, known: Survey) -> None:
    path, branch = Path(str(task.worktree)), task.spec.branch
    if not _is_present(path, known):
        if path in known.worktrees:
            worktrees.remove(context.repository, path)
        worktrees.register(
            context.repository, path, branch, None if branch in known.branches else _first_commit(task)
        )


def furnish(context: Context, task: Task, known: Survey) -> Task:
    """Check a registered worktree out, and give it what git does not."""
    if task.prepared:
        return task
    path, env = Path(str(task.worktree)), context.environment(task)
    if task.owns_worktree:
        if not worktrees.is_filled(path):
            with _CHECKOUTS:
                worktrees.fill(path, env)
        if os.access(path / known.checkout_hook, os.X_OK):
            worktrees.run_checkout_hook(path, env)
        worktrees.init_submodules(path, env)
    seeding.place(context.repository, known.seed, path, fresh=task.owns_worktree)
    if task.owns_worktree and known.included:
        # No worktree may appear between the list of files and the list of worktrees to leave out.
        with worktrees.REGISTRY:
            names = known.included()
        with _CHECKOUTS:
            includes.copy(context.repository, names, path)
    if task.owns_worktree:
        seeding.remember(path, context.layout.seeds(task.id))
    if task.after and not task.owns_branch and task.session is None:
        start = prerequisites.starting_commit(context, task, _start(context, task, known))
        task = prerequisites.bring_in(context, task, start)
    return task


def _start(context: Context, task: Task, known: Survey) -> str:
    """The commit that a new branch starts from: the tip of its base as it is now."""
    base = task.spec.base or task.target
    if base is None:
        assert task.base_commit
        return task.base_commit
    commit = known.branches.get(base) or repository.commit_of(context.repository.root, base)
    if commit is None:
        raise SupervisorError(f"its base {base} no longer exists", "Set `base` to a branch that does.")
    return commit


def _fork_point(context: Context, task: Task, known: Survey) -> str:
    tip = known.branches[task.spec.branch]
    return (
        run_git(context.repository.root, "merge-base", tip, _start(context, task, known)).out.strip() or tip
    )


def roll_back(context: Context, task: Task) -> None:
    """Remove the worktree and branch that were made for a task on which no agent ever worked."""
    task = context.store.task(task.id)
    if not task.worktree or any(run.pid for run in context.store.runs(task) if run.kind == "agent"):
        return
    root, path = context.repository.root, Path(task.worktree)
    if task.owns_worktree and (path / ".git").is_file():
        worktrees.remove(context.repository, path)
    if task.owns_branch:
        # Only while it is where we put it.
        run_git(root, "update-ref", "-d", f"refs/heads/{task.spec.branch}", str(_first_commit(task)))
    shutil.rmtree(context.layout.seeds(task.id), ignore_errors=True)
    context.store.change(task, worktree=None, prepared=False, owns_worktree=False, owns_branch=False)
