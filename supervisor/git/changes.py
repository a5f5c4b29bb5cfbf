"""What differs from a base commit: committed, uncommitted and untracked alike.

An agent may be at work, so git only ever sees a copy of the worktree's index. The files that we
placed are ignored or marked `skip-worktree`, which keeps them out.
"""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git.command import NOBODY, run_git
from supervisor.git.repository import Repository
from supervisor.git.worktrees import git_dir

# Writing even a copy of the index would run a hook, and could leave a shared index behind.
_CONFIG = (
    "-c core.hooksPath=/dev/null -c core.splitIndex=false -c core.fsmonitor=false -c core.quotePath=false"
).split()
_DIFF = (
    "diff --no-ext-diff --no-textconv --no-color --submodule=short --src-prefix=a/ --dst-prefix=b/".split()
)
_MERGING = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


@dataclass(frozen=True)
class Capture:
    """A worktree's present contents, as a commit on top of its HEAD."""

    tree: str
    commit: str


@dataclass(frozen=True)
class Trial:
    """Tries merges of unfinished work. Its captures last only as long as it does."""

    root: Path
    env: dict[str, str]

    def capture(self, worktree: Path) -> Capture:
        with _staged(worktree, self.env) as env:
            tree = _output(run_git(worktree, *_CONFIG, "write-tree", env=env)).strip()
        arguments = "commit-tree --no-gpg-sign -m capture -p HEAD".split()
        return Capture(tree, _output(run_git(worktree, *arguments, tree, env=self.env | NOBODY)).strip())

    def conflicts(self, ours: Capture, theirs: Capture) -> set[str]:
        """The paths that git cannot merge."""
        arguments = "merge-tree --write-tree --name-only --no-messages -z".split()
        done = run_git(self.root, *_CONFIG, *arguments, ours.commit, theirs.commit, env=self.env)
        # It exits with 1 for a conflict, and also for some failures, which print no tree.
        return set((done.out or _output(done)).split("\0")[1:-1])


@contextmanager
def trial(repository: Repository) -> Iterator[Trial]:
    """Its objects go to a folder of their own, so no draft or stray secret ends up in the repository."""
    with tempfile.TemporaryDirectory(prefix="supervisor-") as objects:
        Path(objects, "info").mkdir()
        Path(objects, "info/alternates").write_bytes(bytes(repository.common / "objects") + b"\n")
        yield Trial(repository.root, process.inheritable() | {"GIT_OBJECT_DIRECTORY": objects})


def is_merging(worktree: Path) -> bool:
    """During a merge, a rebase or the like, a worktree holds others' changes and conflict markers."""
    private = git_dir(worktree)
    return any((private / name).exists() for name in _MERGING)


def diff(where: Path, base: str, *, tip: str | None = None, stat: bool = False) -> str:
    """The patch from `base` to the linked worktree `where`, or to the commit `tip`. It is not printable."""
    return _compare(where, base, tip, "--find-renames", "--stat=110" if stat else "--patch")


def changed_paths(worktree: Path, base: str, *, tip: str | None = None) -> list[str]:
    """A renamed file counts under both of its names."""
    return sorted(_compare(worktree, base, tip, "--no-renames", "--name-only", "-z").split("\0")[:-1])


def _compare(where: Path, base: str, tip: str | None, *options: str) -> str:
    if tip:
        return _output(run_git(where, *_CONFIG, *_DIFF, *options, base, tip, "--"))
    with _staged(where, process.inheritable(), "--intent-to-add") as env:
        return _output(run_git(where, *_CONFIG, *_DIFF, *options, base, "--", env=env))


@contextmanager
def _staged(worktree: Path, env: dict[str, str], *options: str) -> Iterator[dict[str, str]]:
    """An environment in which git sees a copy of the index, with everything added to it."""
    with tempfile.TemporaryDirectory(prefix="supervisor-") as scratch:
        # With its time, by which git knows which entries it cannot trust.
        index = shutil.copy2(git_dir(worktree) / "index", Path(scratch) / "index")
        env = env | {"GIT_INDEX_FILE": str(index)}
        added = run_git(worktree, *_CONFIG, *"add --all --sparse --ignore-errors".split(), *options, env=env)
        # 1 is for what git cannot add at all, such as a nested repository without a commit.
        if added.code != 1:
            _output(added)
        yield env


def _output(done: process.Finished) -> str:
    if not done.ok:
        raise SupervisorError(f"git cannot list the changes: {done.err.strip()}")
    return done.out
