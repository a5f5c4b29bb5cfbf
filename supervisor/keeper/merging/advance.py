"""Moves the target, in one step. Where it is checked out that is a fast-forward, which loses no file."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git import locks, objects, worktrees
from supervisor.git.command import git, run_git
from supervisor.git.repository import Repository, commit_of
from supervisor.git.repository import worktrees as registered
from supervisor.keeper.context import Context
from supervisor.keeper.merging import remnants
from supervisor.learnings import MEMORY_FILES
from supervisor.process import Finished
from supervisor.text import tail


def advance(context: Context, target: str, old: str, new: str, env: Mapping[str, str]) -> bool:
    """False if the target is no longer at `old`."""
    repository, ref = context.repository, f"refs/heads/{target}"
    root = repository.root
    _require_not_rebasing(repository, ref)
    with worktrees.REGISTRY:
        checkout = next((w.path for w in registered(root) if w.branch == target and w.path.is_dir()), None)
    if commit_of(root, ref) != old:
        return False
    try:
        if checkout:
            with remnants.guarded(context, checkout, target, old, new):
                _move_checkout(checkout, old, new, env)
        else:
            git(root, "update-ref", "-m", "merge: by supervisor", ref, new, old, env=env)
    except SupervisorError:
        if commit_of(root, ref) == old:
            raise
    return objects.is_ancestor(root, new, ref)


def _require_not_rebasing(repository: Repository, ref: str) -> None:
    """A branch that is being rebased looks as if it were checked out nowhere."""
    for marker in ("rebase-*/head-name", "worktrees/*/rebase-*/head-name"):
        if any(path.read_text().strip() == ref for path in repository.common.glob(marker)):
            raise SupervisorError(f"{ref} is being rebased.", "Finish that, and merge again.")


def fast_forward(checkout: Path, commit: str, env: Mapping[str, str]) -> Finished:
    """All or nothing. Unlike a true merge, it also refuses to overwrite an ignored file."""
    options = ["--ff-only", "--no-overwrite-ignore", "--no-autostash", "--no-squash", "--quiet"]
    deadline = time.monotonic() + locks.PATIENCE
    while True:
        done = run_git(checkout, "merge", *options, commit, env=env)
        if done.ok or "index.lock" not in done.err or time.monotonic() > deadline:
            return done
        time.sleep(0.2)


def _move_checkout(checkout: Path, old: str, new: str, env: Mapping[str, str]) -> None:
    before, after = (objects.blobs(checkout, commit, MEMORY_FILES) for commit in (old, new))
    with ExitStack() as stack:
        for name in (name for name in before if after.get(name, before[name]) != before[name]):
            stack.enter_context(_keeping_lessons(checkout, name, before[name], after[name]))
        done = fast_forward(checkout, new, env)
        if not done.ok:
            raise SupervisorError(
                f"{checkout} cannot take the merge, and is as it was: {tail(done.err, 15)}",
                "Commit or move what is in the way, and merge again.",
            )


@contextmanager
def _keeping_lessons(checkout: Path, name: str, before: str, after: str) -> Iterator[None]:
    """Lessons that are collected but not committed stay uncommitted, on top of the merged file.

    Git leaves a file alone if the index already has the version that it is moving to.
    """
    from supervisor.learnings.union import merge_additions, only_added

    path, old = checkout / name, objects.read_blob(checkout, before)
    own = os.fsdecode(path.read_bytes()) if path.is_file() else old
    mode, staged, *_ = git(checkout, "ls-files", "--stage", "--", name).split() or ["", ""]
    safe = staged in (before, after) or only_added(objects.read_blob(checkout, staged), own)
    united = (
        merge_additions(old, own, objects.read_blob(checkout, after))
        if own != old and mode and safe
        else None
    )
    if united is None:
        yield
        return
    write_atomically(path, united)
    try:
        git(checkout, "update-index", "--cacheinfo", f"{mode},{after},{name}")
        yield
    except SupervisorError:
        write_atomically(path, own)
        git(checkout, "update-index", "--cacheinfo", f"{mode},{staged},{name}")
        raise
