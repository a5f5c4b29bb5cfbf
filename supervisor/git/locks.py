"""Waits for git's lock files, and removes stale ones.

An editor takes such a lock for a moment, whereas a git process that was killed leaves its lock for ever.
"""

from __future__ import annotations

import contextlib
import time
from pathlib import Path

from supervisor.git.repository import Repository
from supervisor.git.worktrees import git_dir

PATIENCE = 5.0  # seconds; a lock file that is older than this may have been left behind


def await_free(repository: Repository, checkout: Path, branch: str, *, clear: bool) -> None:
    """Wait up to `PATIENCE` seconds for each git lock on a checkout's index, its HEAD and `branch`.

    With `clear`, remove a lock that is still there afterwards, unless a git process runs in the checkout. A
    lock that stays is not an error.
    """
    own = repository.common if checkout == repository.common else git_dir(checkout)
    locks = [own / f"{name}.lock" for name in ("index", "HEAD", "ORIG_HEAD")]
    for lock in [*locks, repository.common / f"refs/heads/{branch}.lock"]:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            if _wait_until_stale(lock) and clear and not _git_runs_in(checkout):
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


def _git_runs_in(checkout: Path) -> bool:
    import psutil

    for pid in psutil.pids():
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.name() == "git" and Path(process.cwd()).is_relative_to(checkout):
                return True
    return False
