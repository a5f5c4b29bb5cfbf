"""Waits for git's lock files, and removes stale ones.

An editor takes such a lock for a moment, whereas a git process that was killed leaves its lock for ever.
"""

import contextlib
import os
import time
from pathlib import Path

from supervisor.git.repository import Repository
from supervisor.git.worktrees import git_dir, linked_worktrees

PATIENCE = 5.0  # seconds; a lock file that is older than this may have been left behind
_CLOCK_SLACK = 2.0  # seconds by which the start time of a process may be wrong


def await_free(repository: Repository, checkout: Path, branch: str, *, clear: bool) -> None:
    """Wait up to `PATIENCE` seconds for each git lock on a checkout's index, its HEAD and `branch`.

    With `clear`, remove a lock that is still there afterwards, unless a running git may hold it. A lock
    that stays is not an error.
    """
    own = repository.common if checkout == repository.common else git_dir(checkout)
    for name in ("index", "HEAD", "ORIG_HEAD"):
        _await_lock(own / f"{name}.lock", checkout, clear=clear)
    if clear:
        free_refs(repository, f"refs/heads/{branch}")
    else:
        _await_lock(repository.common / f"refs/heads/{branch}.lock", clear=False)


def free_refs(repository: Repository, *refs: str) -> None:
    """Wait for the locks on the packed refs and on `refs`, and remove those that are stale.

    All worktrees share these locks, so a git in any of them may be the holder.
    """
    # Git writes the `.new` file under the lock, and refuses to go on if one is left from before.
    names = ["packed-refs.new", "packed-refs.lock", *(f"{ref}.lock" for ref in refs)]
    for lock in filter(os.path.exists, (repository.common / name for name in names)):
        with contextlib.suppress(FileNotFoundError):  # a worktree may be removed while they are listed
            _await_lock(lock, repository.root, repository.common, *linked_worktrees(repository), clear=True)


def _await_lock(lock: Path, *checkouts: Path, clear: bool) -> None:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        modified = lock.stat().st_mtime
        is_abandoned = _wait_until_stale(lock) and clear and not _git_may_hold(lock, *checkouts)
        # Someone else may have removed it meanwhile, and a new git taken it.
        if is_abandoned and lock.stat().st_mtime == modified:
            lock.unlink()


def _wait_until_stale(lock: Path) -> bool:
    """Wait until a lock file is `PATIENCE` seconds old and return True, or return False if it changes first.

    Raises FileNotFoundError as soon as the file is gone.
    """
    modified = lock.stat().st_mtime
    while lock.stat().st_mtime == modified:
        if abs(time.time() - modified) >= PATIENCE:
            return True
        time.sleep(0.05)
    return False


def _git_may_hold(lock: Path, *checkouts: Path) -> bool:
    """Whether a git runs in these checkouts that is older than the lock. A later one cannot have made it."""
    made_by = lock.stat().st_mtime + _CLOCK_SLACK
    return any(started <= made_by for _, started in _running_gits(*checkouts))


def await_running_gits(checkout: Path) -> None:
    """Wait up to `PATIENCE` seconds for the git processes that are in a checkout now to end."""
    running, deadline = _running_gits(checkout), time.monotonic() + PATIENCE
    while running and time.monotonic() < deadline:
        time.sleep(0.05)
        running &= _running_gits(checkout)


def _running_gits(*checkouts: Path) -> set[tuple[int, float]]:
    """Return the id and the start time of each git process in these checkouts."""
    import psutil

    found = set()
    for pid in psutil.pids():
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.name() == "git" and any(map(Path(process.cwd()).is_relative_to, checkouts)):
                found.add((pid, process.create_time()))
    return found
