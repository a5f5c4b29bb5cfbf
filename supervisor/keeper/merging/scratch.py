"""The scratch worktree in which a merge is committed and checked. The user's checkout has no part in it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import objects, worktrees
from supervisor.git.command import git, run_git
from supervisor.git.repository import worktrees as registered
from supervisor.keeper import commands
from supervisor.keeper.context import Context
from supervisor.keeper.workspaces import includes
from supervisor.model import Task
from supervisor.text import one_line, tail


def _path(context: Context, task: Task) -> Path:
    # No branch starts with a dot, so this is no task's folder.
    return worktree_path(
        context.repository.root, f".merge-{task.id}", context.store.settings().worktrees
    ).resolve()


def remove(context: Context, task: Task) -> None:
    from supervisor.hosts import processes

    path = _path(context, task)
    setups = [
        run for run in context.store.runs(task) if run.kind == "setup" and run.subject.startswith("merge")
    ]
    if setups:
        processes.end([context.folder(run) for run in setups])
    with worktrees.REGISTRY:
        listed = any(worktree.path == path for worktree in registered(context.repository.root))
    if not listed:
        return
    try:
        worktrees.remove(context.repository, path)
    except SupervisorError:
        # Git has dropped its entry, but leaves read-only folders, such as those of Go's module cache.
        with suppress(OSError):
            erase(path)


@contextmanager
def holding(
    context: Context, task: Task, tip: str, tree: str, owners: Sequence[Task]
) -> Iterator[tuple[Path, str]]:
    """A worktree with the tree committed on `tip` and readied by the owners' setup, and that commit."""
    path, env = _path(context, task), context.environment(task)
    strategy = context.store.settings().merge_strategy
    try:
        worktrees.register(context.repository, path, None, tip)
        worktrees.fill(path, env)
        rebased = strategy == "rebase" and _rebase(context, task, path, tip, tree)
        git(path, "read-tree", "-u", "--reset", tree, env=env)
        _ready(context, task, path, owners)
        if not rebased:
            _commit(context, task, path, tree, as_merge=strategy == "merge")
        yield path, git(path, "rev-parse", "HEAD")
    finally:
        remove(context, task)


def _rebase(context: Context, task: Task, path: Path, tip: str, tree: str) -> bool:
    """Its commits one by one, where that gives the merged tree. Otherwise they land as one."""
    options = ["--no-autostash", "--no-update-refs", "--no-autosquash", "--onto", tip]
    done = run_git(
        path, "rebase", *options, str(task.base_commit), str(task.commit), env=context.environment(task)
    )
    if done.ok and objects.tree_of(path, "HEAD") == tree:
        return True
    run_git(path, "rebase", "--abort")
    git(path, "update-ref", "--no-deref", "HEAD", tip)
    return False


def _ready(context: Context, task: Task, path: Path, owners: Sequence[Task]) -> None:
    repository = context.repository
    if os.access(path / worktrees.checkout_hook(repository), os.X_OK):
        worktrees.run_checkout_hook(path, context.environment(task))
    worktrees.init_submodules(path, context.environment(task))
    if (repository.root / includes.FILE).is_file():
        with worktrees.REGISTRY:
            names = includes.survey(repository)
        includes.copy(repository, names, path)
    for setup in dict.fromkeys(owner.spec.setup for owner in owners if owner.spec.setup):
        if failure := commands.shell(
            context, task, "setup", f"merge {os.urandom(4).hex()}", setup, path, task.spec.check_timeout
        ):
            raise SupervisorError(f"the setup of the merged result failed {failure}")


def _commit(context: Context, task: Task, path: Path, tree: str, *, as_merge: bool) -> None:
    """With `git commit`, so that the repository's hooks and signing apply."""
    if as_merge:
        (worktrees.git_dir(path) / "MERGE_HEAD").write_text(f"{task.commit}\n")
        (worktrees.git_dir(path) / "MERGE_MODE").write_text("no-ff")
    message = _message(task, path, as_merge)
    done = run_git(
        path, "commit", "--cleanup=whitespace", "-F", "-", stdin=message, env=context.environment(task)
    )
    if not done.ok:
        raise SupervisorError(f"git would not commit the merge: {tail(done.err + done.out, 15)}")
    if objects.tree_of(path, "HEAD") != tree:
        raise SupervisorError(
            "a commit hook changed the merged files.", "Run it on the task's branch, and commit."
        )


def _message(task: Task, path: Path, as_merge: bool) -> str:
    intent = one_line(task.spec.prompt.strip().partition("\n")[0], 72)
    subjects = git(
        path, "log", "--no-merges", "--reverse", "--format=%s", f"{task.base_commit}..{task.commit}"
    )
    listed = subjects.split("\n")
    if as_merge:
        subject = f"Merge branch '{task.spec.branch}': {intent}"
    else:
        # A single commit's subject has passed the repository's hooks already.
        subject = listed[0] if len(listed) == 1 and subjects else intent
    commits = "\n".join(f"* {line}" for line in listed[:50]) if len(listed) > 1 else ""
    return "\n\n".join(filter(None, [subject, (task.result or "")[:4000], commits, f"Task: {task.name}"]))
