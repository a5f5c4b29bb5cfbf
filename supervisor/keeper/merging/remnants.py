"""A fast-forward that a crash or a full disk cuts short leaves some of its files, perhaps half written.

They would stand in the way of every later merge, so we note which files it may write, and take those back.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from supervisor.git import locks, objects
from supervisor.git.command import git, git_entries, run_git
from supervisor.git.repository import commit_of
from supervisor.keeper.context import Context


@contextmanager
def guarded(context: Context, checkout: Path, target: str, old: str, new: str) -> Iterator[None]:
    key = f"advancing:{checkout}"
    earlier = context.store.fact(key)
    locks.await_free(context.repository, checkout, target, clear=bool(earlier))
    if earlier:
        _take_back(checkout, **earlier)
    free = _free(checkout, old, new)
    context.store.set_fact(key, {"old": old, "new": new, "free": free})
    try:
        yield
    except Exception:
        _take_back(checkout, old, new, free)
        context.store.set_fact(key, None)
        raise
    context.store.set_fact(key, None)


def _free(checkout: Path, old: str, new: str) -> dict[str, str]:
    """The paths that the move changes and that hold nothing of the user's, each with git's letter."""
    listed = git_entries(checkout, "diff-tree", "-r", "-z", "--name-status", "--no-renames", old, new)
    changes = dict(zip(listed[1::2], listed[::2], strict=True))
    used = set(_in_use(checkout, changes))
    return {name: change for name, change in changes.items() if name not in used}


def _in_use(checkout: Path, changes: dict[str, str]) -> list[str]:
    """Those of these paths that are not as in HEAD."""
    dirty = {entry[3:] for entry in git_entries(checkout, *"status --porcelain -z -uno --no-renames".split())}
    return [
        name
        for name, change in changes.items()
        if name in dirty or (change == "A" and os.path.lexists(checkout / name))
    ]


def _take_back(checkout: Path, old: str, new: str, free: dict[str, str]) -> None:
    """Only a file that is gone, or is the start of its new version: the user may have worked since."""
    if commit_of(checkout, "HEAD") != old:
        return
    ours = [name for name in _in_use(checkout, free) if _is_start_of(checkout, name, new)]
    if not ours:
        return
    literal = ["--literal-pathspecs", "reset", "-q", old, "--pathspec-from-file=-", "--pathspec-file-nul"]
    git(checkout, *literal, stdin="\0".join(ours))
    for name in ours:
        (checkout / name).unlink(missing_ok=True)
    tracked = "".join(f"{name}\0" for name in ours if free[name] != "A")
    git(checkout, "checkout-index", "-u", "-z", "--stdin", stdin=tracked)


def _is_start_of(checkout: Path, name: str, commit: str) -> bool:
    path = checkout / name
    if path.is_symlink():
        return objects.read_blob(checkout, f"{commit}:{name}") == os.readlink(path)
    if not path.is_file():
        return not path.exists()
    whole = run_git(checkout, "cat-file", "--filters", f"{commit}:{name}")
    return whole.ok and os.fsencode(whole.out).startswith(path.read_bytes())
