"""Git's lock files. An editor takes one for a moment, and a git that was killed leaves one for ever."""

from __future__ import annotations

import contextlib
import time
from pathlib import Path

from supervisor.git.repository import Repository
from supervisor.git.worktrees import git_dir

PATIENCE = 5.0


def await_free(repository: Repository, checkout: Path, branch: str, *, clear: bool) -> None:
    """Wait a little for a checkout's locks. With `clear`, remove those that stay while no git runs there."""
    own = repository.common if checkout == repository.root else git_dir(checkout)
    locks = [own / f"{name}.lock" for name in ("index", "HEAD", "ORIG_HEAD")]
    for lock in [*locks, repository.common / f"refs/heads/{branch}.lock"]:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            made = lock.stat().st_mtime
            while (same := lock.stat().st_mtime == made) and abs(time.time() - made) < PATIENCE:
                time.sleep(0.05)
            if same and clear and not _git_runs_in(checkout):
                lock.unlink()


def _git_runs_in(checkout: Path) -> bool:
    import psutil

    for pid in psutil.pids():
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.name() == "git" and Path(process.cwd()).is_relative_to(checkout):
                return True
    return False
