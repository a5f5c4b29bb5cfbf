"""Undoes a fast-forward or a merge that a crash, a full disk or the user's own commit has cut short.

Git then leaves some files in the checkout, perhaps half written, and they would block every later merge.
So we record beforehand which files it may write, and restore those. The checkout is the user's or a task's.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from supervisor.git import index, locks, objects, trees
from supervisor.git.checkout import has_unfinished_merge
from supervisor.git.repository import Repository, commit_of
from supervisor.store import facts
from supervisor.store.facts import FastForward
from supervisor.store.store import Store


@contextmanager
def undoing_on_failure(
    store: Store, repository: Repository, checkout: Path, target: str, old: str, new: str
) -> Iterator[None]:
    """Guard a block that takes a checkout from the commit `old` to the commit or merged tree `new`.

    It first undoes an earlier change that a dead keeper has left.
    """
    recorded = facts.fast_forward(checkout)
    undo_unfinished(store, repository, checkout, target)
    locks.await_free(repository, checkout, target, clear=False)
    changes = trees.changes(checkout, old, new)
    users = set(_differing_from_head(checkout, changes))
    this = FastForward(old, new, {name: change for name, change in changes.items() if name not in users})
    recorded.write(store, this)
    try:
        yield
    except Exception:
        undo_unfinished(store, repository, checkout, target, clear_locks=False)
        raise
    recorded.write(store, None)


def undo_unfinished(
    store: Store, repository: Repository, checkout: Path, target: str, *, clear_locks: bool = True
) -> None:
    """Undo the checkout's fast-forward, if one has begun and not finished."""
    recorded = facts.fast_forward(checkout)
    if begun := recorded.read(store):
        locks.await_free(repository, checkout, target, clear=clear_locks)
        _undo(checkout, begun)
        recorded.write(store, None)


def _differing_from_head(checkout: Path, changes: dict[str, str]) -> list[str]:
    edited = index.edited(checkout)
    return [
        name
        for name, change in changes.items()
        if name in edited or (change == "A" and os.path.lexists(checkout / name))
    ]


def _undo(checkout: Path, begun: FastForward) -> None:
    """Restore the files that the fast-forward wrote. Any other change is the user's, and stays."""
    if not (seen := _left_behind(checkout, begun)):
        return
    # The user's own `git pull` may have written the same files, and be about to move HEAD.
    locks.await_running_gits(checkout)
    if not (ours := sorted(seen & _left_behind(checkout, begun))):
        return
    index.reset_entries(checkout, begun.old, ours)
    for name in ours:
        (checkout / name).unlink(missing_ok=True)
    index.write_files(checkout, [name for name in ours if begun.free[name] != "A"])


def _left_behind(checkout: Path, begun: FastForward) -> set[str]:
    """Return the files that look as if the fast-forward has written them, although HEAD has not followed."""
    head = commit_of(checkout, "HEAD")
    if not head or not objects.is_ancestor(checkout, begun.old, head):
        return set()
    if objects.is_ancestor(checkout, begun.new, head) or has_unfinished_merge(checkout):
        return set()
    committed = trees.changes(checkout, begun.old, head)  # by the user, since it began
    changed = [name for name in _differing_from_head(checkout, begun.free) if name not in committed]
    return {name for name in changed if _is_gone_or_start_of(checkout, name, begun.new)}


def _is_gone_or_start_of(checkout: Path, name: str, commit: str) -> bool:
    """Whether a file is missing, or has its content in `commit` or the beginning of that."""
    path = checkout / name
    if path.is_symlink():
        return objects.read_blob(checkout, f"{commit}:{name}") == os.readlink(path)
    if not path.is_file():
        return not path.exists()
    whole = trees.checked_out_content(checkout, commit, name)
    return whole is not None and whole.startswith(path.read_bytes())
