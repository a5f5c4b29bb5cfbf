"""Compares a worktree with a base commit, counting committed, uncommitted and untracked changes alike.

An agent may be working in the worktree, so git is only ever given a copy of the worktree's index. The files
that supervisor placed there do not show up, because they are ignored or marked `skip-worktree`.
"""

import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git import index
from supervisor.git.invoke import INTERNAL_IDENTITY, run_git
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
_MODES = {
    "100644": "a plain file",
    "100755": "executable",
    "120000": "a symbolic link",
    "160000": "a submodule",
}
LONGEST_DIFF = 8_000_000  # bytes
# What git keeps in a worktree's git directory while a merge or a similar operation is unfinished.
_UNFINISHED_MERGE_FILES = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


@dataclass(frozen=True)
class WorktreeCapture:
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

    def capture(self, worktree: Path, without: Collection[str] = ()) -> WorktreeCapture:
        """Record the worktree's current files as a temporary commit, without changing the worktree.

        Uncommitted changes to the files in `without` do not count.
        """
        with _scratch_index(worktree, self.env, without) as env:
            tree = _git(worktree, "write-tree", env=env).strip()
        arguments = "commit-tree --no-gpg-sign -m capture -p HEAD".split()
        commit = _git(worktree, *arguments, tree, env=self.env | INTERNAL_IDENTITY).strip()
        return WorktreeCapture(tree, commit)

    def conflicts(self, ours: WorktreeCapture, theirs: WorktreeCapture) -> set[str]:
        """Return the paths that would conflict if the two captures were merged. Raises if git fails."""
        _, conflicts = self._merge(ours.commit, theirs.commit)
        return set(conflicts)

    def merged_tree(self, ours: str, theirs: str) -> str:
        """Return the tree of a merge of two commits, with any conflict markers. Raises if git fails."""
        tree, _ = self._merge(ours, theirs)
        return tree

    def _merge(self, ours: str, theirs: str) -> tuple[str, list[str]]:
        merge = run_merge_tree(self.root, ours, theirs, config=_CONFIG, env=self.env)
        if merge.tree is None:
            raise _failure(merge.error)
        return merge.tree, merge.conflicts


@contextmanager
def trial(repository: Repository) -> Iterator[Trial]:
    """Yield a `Trial` that writes its git objects to a temporary folder, which is deleted afterwards.

    That keeps unfinished work and stray secrets out of the repository's own object database.
    """
    with tempfile.TemporaryDirectory(prefix="supervisor-") as objects:
        yield trial_in(repository, Path(objects))


def trial_in(repository: Repository, objects: Path) -> Trial:
    """Return a `Trial` that reads and writes git objects in this folder, and also reads the repository's."""
    alternates, shared = objects / "info/alternates", bytes(repository.common / "objects") + b"\n"
    if not alternates.exists() or alternates.read_bytes() != shared:  # the repository may have moved
        alternates.parent.mkdir(parents=True, exist_ok=True)
        alternates.write_bytes(shared)
    return Trial(repository.root, process.inheritable() | {"GIT_OBJECT_DIRECTORY": str(objects)})


def is_merging(worktree: Path) -> bool:
    """Return whether a merge, rebase, cherry-pick or revert is in progress in a linked worktree.

    During one, the worktree's files include other people's changes and conflict markers.
    """
    own_git_dir = git_dir(worktree)
    return any((own_git_dir / name).exists() for name in _UNFINISHED_MERGE_FILES)


@dataclass(frozen=True)
class FileChange:
    """One file that differs, and by how many lines."""

    path: str
    old_path: str  # differs from `path` after a rename
    status: str  # added, deleted, renamed or changed
    added: int
    removed: int
    is_binary: bool
    note: str  # what its lines do not show, such as a new mode
    version: str  # differs whenever its patch does


@dataclass(frozen=True)
class Comparison:
    """The changes from `base` to the commit `tip` or, without one, to the files of the worktree `where`.

    Its texts may contain control characters and undecodable bytes, so clean them before printing them.
    """

    where: Path
    base: str  # a commit or a tree
    tip: str | None = None
    without: Collection[str] = ()  # uncommitted changes to these files do not count
    env: Mapping[str, str] | None = None  # that of a `Trial`, if only that has `base`

    def patch(self, *paths: str, keep: int | None = LONGEST_DIFF) -> str:
        """Return the patch of these files, or of all. Over `keep` bytes, only its start and end."""
        return self._run("--find-renames", "--patch", paths=paths, keep=keep)

    def stat(self) -> str:
        return self._run("--find-renames", "--stat=110")

    def paths(self) -> list[str]:
        """Return the sorted paths that differ. A renamed file is listed under both of its names."""
        return sorted(self._run("--no-renames", "--name-only", "-z").split("\0")[:-1])

    def files(self) -> list[FileChange]:
        """Return each file that differs, with its counts of lines."""
        fields = iter(self._run("--find-renames", "--raw", "--numstat", "--no-abbrev", "-z").split("\0")[:-1])
        headers, counts = [], {}
        for field in fields:
            if field.startswith(":"):
                old_path = next(fields)
                is_rename = field.split()[-1].startswith("R")
                headers.append((field, old_path, next(fields) if is_rename else old_path))
            else:
                added, removed, path = field.split("\t", 2)
                if not path:  # a rename, whose old and new path are the next two fields
                    _, path = next(fields), next(fields)
                counts[path] = added, removed
        # A file that was only touched has a header, and no counts.
        return [self._file(*header, *counts[header[2]]) for header in headers if header[2] in counts]

    def _file(self, header: str, old_path: str, path: str, added: str, removed: str) -> FileChange:
        old_mode, mode, _, blob, letter = header.removeprefix(":").split()
        status = {"A": "added", "D": "deleted", "R": "renamed"}.get(letter[0], "changed")
        version = f"{header} {old_path}"
        # Git gives no id for a file that it has not hashed.
        if not (self.tip or blob.strip("0")):
            with suppress(OSError):
                version += f" {(self.where / path).lstat().st_ctime_ns}"
        is_new_mode = mode != old_mode and (status != "added" or mode != "100644")
        verb = "is" if status == "added" else "is now"
        note = f"{verb} {_MODES[mode]}" if is_new_mode and mode in _MODES else ""
        is_binary = added == "-"
        numbers = (0, 0) if is_binary else (int(added), int(removed))
        return FileChange(path, old_path, status, *numbers, is_binary, note, version)

    def _run(self, *options: str, paths: Sequence[str] = (), keep: int | None = None) -> str:
        command, only = (*_DIFF, *options, self.base), [f":(top,literal){path}" for path in paths]
        if self.tip:
            return _git(self.where, *command, self.tip, "--", *only, env=self.env, keep=keep)
        inherited = self.env or process.inheritable()
        with _scratch_index(self.where, inherited, self.without, "--intent-to-add") as env:
            return _git(self.where, *command, "--", *only, env=env, keep=keep)


def diff(where: Path, base: str, *, tip: str, stat: bool = False) -> str:
    """Return the patch between two commits or, with `stat`, the diffstat."""
    comparison = Comparison(where, base, tip)
    return comparison.stat() if stat else comparison.patch()


def changed_paths(
    worktree: Path, base: str, *, tip: str | None = None, without: Collection[str] = ()
) -> list[str]:
    """Return `Comparison.paths` for these arguments."""
    return Comparison(worktree, base, tip, without).paths()


def _keep_as_in_head(worktree: Path, names: Collection[str], env: dict[str, str]) -> None:
    """Change the scratch index that `env` names, so that these files count as they are in HEAD."""
    listed = _git(worktree, "ls-tree", "-r", "-z", "HEAD").split("\0")
    committed = {name: line for line in listed if (name := line.partition("\t")[2]) in names}
    for option, entries in (
        ("--force-remove --stdin", names),
        ("--index-info", committed.values()),
        ("--skip-worktree --stdin", committed.keys()),
    ):
        stdin = "".join(f"{entry}\0" for entry in entries)
        _git(worktree, "update-index", "-z", *option.split(), stdin=stdin, env=env)


@contextmanager
def _scratch_index(
    worktree: Path, env: Mapping[str, str], without: Collection[str], *options: str
) -> Iterator[dict[str, str]]:
    """Yield an environment that points git at a copy of the index, after a `git add --all` to that copy."""
    with index.temporary(env) as env:
        # `copy2` keeps the modification time, from which git tells which cached entries may be stale.
        shutil.copy2(git_dir(worktree) / "index", env["GIT_INDEX_FILE"])
        added = run_git(worktree, *_CONFIG, *"add --all --sparse --ignore-errors".split(), *options, env=env)
        # Exit code 1 means that git skipped what it cannot add, such as a nested repository with no commit.
        if added.code not in (0, 1):
            raise _failure(added.err)
        if without:
            _keep_as_in_head(worktree, without, env)
        yield env


def _git(
    where: Path, *args: str, stdin: str = "", env: Mapping[str, str] | None = None, keep: int | None = None
) -> str:
    """Run git with `_CONFIG`, and return its whole output. Raises if it fails."""
    done = run_git(where, *_CONFIG, *args, stdin=stdin, env=env, keep=keep)
    if not done.ok:
        raise _failure(done.err)
    return done.out


def _failure(reason: str) -> SupervisorError:
    return SupervisorError(f"git cannot list the changes: {reason.strip()}")
