"""What differs from a base commit: committed, uncommitted and untracked alike.

An agent may be at work, so git only ever sees a copy of the worktree's index. The files that we
placed are ignored or marked `skip-worktree`, which keeps them out.
"""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git.command import attempt
from supervisor.git.worktrees import git_dir

# Writing even a copy of the index would run a hook, and could leave a shared index behind.
_CONFIG = (
    "-c core.hooksPath=/dev/null -c core.splitIndex=false -c core.fsmonitor=false -c core.quotePath=false"
).split()
_DIFF = (
    "diff --no-ext-diff --no-textconv --no-color --submodule=short --src-prefix=a/ --dst-prefix=b/".split()
)


def diff(where: Path, base: str, *, tip: str | None = None, stat: bool = False) -> str:
    """The patch from `base` to the linked worktree `where`, or to the commit `tip`. It is not printable."""
    return _compare(where, base, tip, "--find-renames", "--stat=110" if stat else "--patch")


def changed_paths(worktree: Path, base: str, *, tip: str | None = None) -> list[str]:
    """A renamed file counts under both of its names."""
    return sorted(_compare(worktree, base, tip, "--no-renames", "--name-only", "-z").split("\0")[:-1])


def _compare(where: Path, base: str, tip: str | None, *options: str) -> str:
    if tip:
        return _output(attempt(where, *_CONFIG, *_DIFF, *options, base, tip, "--"))
    with tempfile.TemporaryDirectory(prefix="supervisor-") as scratch:
        # With its time, by which git knows which entries it cannot trust.
        index = shutil.copy2(git_dir(where) / "index", Path(scratch) / "index")
        env = process.inheritable() | {"GIT_INDEX_FILE": str(index)}
        added = attempt(
            where, *_CONFIG, *"add --all --intent-to-add --sparse --ignore-errors".split(), env=env
        )
        # 1 is for what git cannot add at all, such as a nested repository without a commit.
        if added.code != 1:
            _output(added)
        return _output(attempt(where, *_CONFIG, *_DIFF, *options, base, "--", env=env))


def _output(done: process.Finished) -> str:
    if not done.ok:
        raise SupervisorError(f"git cannot list the changes: {done.err.strip()}")
    return done.out
