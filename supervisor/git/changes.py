"""Compares a worktree with a base commit, counting committed, uncommitted and untracked changes alike.

An agent may be working in the worktree, so git is only ever given a copy of the worktree's index. The files
that supervisor placed there do not show up, because they are ignored or marked `skip-worktree`.
"""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git.command import INTERNAL_IDENTITY, run_git
from supervisor.git.objects import run_merge_tree
from supervisor.git.repository import Repository
from supervisor.git.worktrees import git_dir

# Without these settings, writing even a copy of the index would run the `post-index-change` hook,
# and could leave a shared index file behind.
_CONFIG = (
    "-c core.hooksPath=/dev/null -c core.splitIndex=false -c core.fsmonitor=false -c core.quotePath=false"
).split()
_DIFF = (
    "diff --no-ext-diff --no-textconv --no-color --submodule=short --src-prefix=a/ --dst-prefix=b/".split()
)
LONGEST_DIFF = 8_000_000  # bytes
# What git keeps in a worktree's git directory while a merge or a similar operation is unfinished.
_UNFINISHED_MERGE_FILES = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


@dataclass(frozen=True)
class Capture:
    """A worktree's current files, committed or not, recorded as a temporary commit on top of its HEAD."""

    tree: str
    commit: str


@dataclass(frozen=True)
class Trial:
    """Test-merges the unfinished work of worktrees, to find conflicts early. `trial` creates one.

    Its captures are valid only until the `with trial(...)` block ends.
    """

    root: Path
    env: dict[str, str]

    def capture(self, worktree: Path) -> Capture:
        """Record the worktree's current files as a temporary commit, without changing the worktree."""
        with _scratch_index(worktree, self.env) as env:
            tree = _checked_output(run_git(worktree, *_CONFIG, "write-tree", env=env)).strip()
        arguments = "commit-tree --no-gpg-sign -m capture -p HEAD".split()
        return Capture(
            tree,
            _checked_output(run_git(worktree, *arguments, tree, env=self.env | INTERNAL_IDENTITY)).strip(),
        )

    def conflicts(self, ours: Capture, theirs: Capture) -> set[str]:
        """Return the paths that would conflict if the two captures were merged. Raises if git fails."""
        merge = run_merge_tree(self.root, ours.commit, theirs.commit, config=_CONFIG, env=self.env)
        if merge.tree is None:
            raise SupervisorError(f"git cannot list the changes: {merge.error}")
        return set(merge.conflicts)


@contextmanager
def trial(repository: Repository) -> Iterator[Trial]:
    """Yield a `Trial` that writes its git objects to a temporary folder, which is deleted afterwards.

    That keeps unfinished work and stray secrets out of the repository's own object database.
    """
    with tempfile.TemporaryDirectory(prefix="supervisor-") as objects:
        Path(objects, "info").mkdir()
        Path(objects, "info/alternates").write_bytes(bytes(repository.common / "objects") + b"\n")
        yield Trial(repository.root, process.inheritable() | {"GIT_OBJECT_DIRECTORY": objects})


def is_merging(worktree: Path) -> bool:
    """Return whether a merge, rebase, cherry-pick or revert is in progress in a linked worktree.

    During one, the worktree's files include other people's changes and conflict markers.
    """
    own_git_dir = git_dir(worktree)
    return any((own_git_dir / name).exists() for name in _UNFINISHED_MERGE_FILES)


def diff(
    where: Path,
    base: str,
    *,
    tip: str | None = None,
    stat: bool = False,
    without: Collection[str] = (),
    keep: int | None = LONGEST_DIFF,
) -> str:
    """Return the patch from `base` to the files of the linked worktree `where`, or to the commit `tip`.

    With `stat`, return the diffstat instead. The text may contain control characters and undecodable bytes,
    so clean it before printing it. Uncommitted changes to the files in `without` do not count.
    Of a text of over `keep` bytes, only the start and the end are returned.
    """
    return _compare(
        where, base, tip, without, "--find-renames", "--stat=110" if stat else "--patch", keep=keep
    )


def changed_paths(
    worktree: Path, base: str, *, tip: str | None = None, without: Collection[str] = ()
) -> list[str]:
    """Return the sorted paths that differ between `base` and the worktree's files, or the commit `tip`.

    A renamed file is listed under both of its names. `without` is as in `diff`.
    """
    return sorted(
        _compare(worktree, base, tip, without, "--no-renames", "--name-only", "-z").split("\0")[:-1]
    )


def _compare(
    where: Path, base: str, tip: str | None, without: Collection[str], *options: str, keep: int | None = None
) -> str:
    """Run `git diff` from `base` to the commit `tip`, or without one to the files of the worktree."""
    if tip:
        return _checked_output(run_git(where, *_CONFIG, *_DIFF, *options, base, tip, "--", keep=keep))
    with _scratch_index(where, process.inheritable(), "--intent-to-add") as env:
        if without:
            _overlook(where, without, env)
        return _checked_output(run_git(where, *_CONFIG, *_DIFF, *options, base, "--", env=env, keep=keep))


def _overlook(worktree: Path, names: Collection[str], env: dict[str, str]) -> None:
    """Change the scratch index that `env` names, so that these files count as they are in HEAD."""
    update = (*_CONFIG, "update-index", "-z")
    listed = _checked_output(run_git(worktree, "ls-tree", "-r", "-z", "HEAD")).split("\0")
    committed = {name: line for line in listed if (name := line.partition("\t")[2]) in names}
    for option, entries in (
        ("--force-remove --stdin", names),
        ("--index-info", committed.values()),
        ("--skip-worktree --stdin", committed.keys()),
    ):
        stdin = "".join(f"{entry}\0" for entry in entries)
        _checked_output(run_git(worktree, *update, *option.split(), stdin=stdin, env=env))


@contextmanager
def _scratch_index(worktree: Path, env: dict[str, str], *options: str) -> Iterator[dict[str, str]]:
    """Yield an environment that points git at a copy of the index, after a `git add --all` to that copy."""
    with tempfile.TemporaryDirectory(prefix="supervisor-") as scratch:
        # `copy2` keeps the modification time, from which git tells which cached entries may be stale.
        index = shutil.copy2(git_dir(worktree) / "index", Path(scratch) / "index")
        env = env | {"GIT_INDEX_FILE": str(index)}
        added = run_git(worktree, *_CONFIG, *"add --all --sparse --ignore-errors".split(), *options, env=env)
        # Exit code 1 means that git skipped what it cannot add, such as a nested repository with no commit.
        if added.code != 1:
            _checked_output(added)
        yield env


def _checked_output(done: process.Finished) -> str:
    if not done.ok:
        raise SupervisorError(f"git cannot list the changes: {done.err.strip()}")
    return done.out
