"""Reads and edits a checkout's index, and lists the files that differ from it."""

import shlex
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from supervisor.git import sparse
from supervisor.git.invoke import feed_git, git, git_entries, run_git

_STATUS = ("status", "--porcelain", "-z", "--no-renames")


@dataclass(frozen=True)
class IndexEntry:
    """One file in the index."""

    name: str
    mode: str
    blob: str
    skip_worktree: bool  # git overlooks changes to its file


@contextmanager
def temporary(env: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """Yield `env` with GIT_INDEX_FILE set to a file that does not exist yet, and is deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="supervisor-") as folder:
        yield {**env, "GIT_INDEX_FILE": f"{folder}/index"}


def entries(checkout: Path, names: Sequence[str]) -> list[IndexEntry]:
    """Return the index entries of those of these paths that are tracked."""
    found = []
    for line in git_entries(checkout, "ls-files", "-z", "-v", "-s", "--", *names):
        about, _, name = line.partition("\t")
        tag, mode, blob, _ = about.split()
        found.append(IndexEntry(name, mode, blob, tag in "Ssh"))
    return found


def conflicts(checkout: Path) -> dict[str, list[str]]:
    """Return each path with an unresolved conflict, with the blobs of its sides."""
    found: dict[str, list[str]] = {}
    for line in git_entries(checkout, "ls-files", "-z", "--unmerged"):
        about, _, name = line.partition("\t")
        found.setdefault(name, []).append(about.split()[1])
    return found


def blob_of_file(checkout: Path, name: str) -> str:
    """Return the id that a file would have as a blob, or the empty text if it cannot be read."""
    return run_git(checkout, "hash-object", "--", name).out.strip()


def with_marker_changes(checkout: Path, base: str) -> set[str]:
    """Return the files that have gained or lost a `<<<<<<<` line since a commit."""
    found = run_git(checkout, "diff", "--name-only", "-z", "-G^<{7} ", base, "--")
    return set(filter(None, found.out.split("\0")))


def uncommitted(checkout: Path) -> list[str]:
    """Return the changed and the untracked files."""
    lines = git_entries(checkout, *_STATUS, "--untracked-files=all", "--ignore-submodules=untracked")
    return [line[3:] for line in lines]


def edited(checkout: Path, within: Sequence[str] = ()) -> set[str]:
    """Return the tracked files that differ from HEAD, everywhere or within these paths."""
    # Not `git diff`, which takes the index's lock even when told to take no optional one.
    return {line[3:] for line in git_entries(checkout, *_STATUS, "-uno", "--", *within)}


def untracked(checkout: Path, within: Sequence[str], *, whole_folders: bool = False) -> list[str]:
    """Return the files within these paths that are neither tracked nor ignored.

    With `whole_folders`, a folder with no tracked file in it is one entry.
    """
    options = ["--others", "--exclude-standard", *(["--directory"] if whole_folders else [])]
    return git_entries(checkout, "ls-files", "-z", *options, "--", *within)


def not_tracked(checkout: Path, folder: Path) -> list[str]:
    """Return the files in a folder that git does not track, the ignored ones included."""
    return git_entries(checkout, "ls-files", "-z", "--others", "--", f":(literal){folder}")


def tracked(checkout: Path) -> list[str]:
    """Return every path in the index."""
    return git_entries(checkout, "ls-files", "-z")


def refresh_and_compare(checkout: Path) -> bool:
    """Record the present times of the unchanged files, and tell whether any file differs from the index."""
    run_git(checkout, "update-index", "-q", "--refresh")
    return not run_git(checkout, "diff-files", "--quiet", "--ignore-submodules").ok


def tracks(checkout: Path, pathspecs: Sequence[str]) -> bool:
    """Whether any tracked file matches one of these pathspecs."""
    return bool(run_git(checkout, "ls-files", "--", *pathspecs).out)


def staged(checkout: Path) -> list[str]:
    """Return the paths whose index entry differs from HEAD."""
    return git_entries(checkout, "diff-index", "--cached", "--name-only", "-z", "HEAD")


def ignored(checkout: Path) -> list[str]:
    """Return the ignored files. A folder that a pattern ignores whole is one entry."""
    lines = git_entries(checkout, *_STATUS, "-uall", "--ignored=matching")
    return [line[3:] for line in lines if line.startswith("!! ")]


def ignored_among(checkout: Path, names: Collection[str]) -> set[str]:
    """Return those of these paths that the checkout ignores."""
    answer = run_git(checkout, "check-ignore", "-z", "--stdin", stdin="\0".join(names)).out
    return set(filter(None, answer.split("\0")))


def untracked_matching(checkout: Path, pattern_file: str) -> list[str]:
    """Return the untracked files and folders that match the gitignore patterns in a file."""
    options = ("--others", "--ignored", "--directory", f"--exclude-from={pattern_file}")
    return git_entries(checkout, "ls-files", "-z", *options)


def untracked_matching_globs(checkout: Path, globs: Sequence[str]) -> list[str]:
    """Return the untracked files that match these gitignore patterns."""
    options = ("--others", "--ignored", *(f"--exclude={glob}" for glob in globs))
    return git_entries(checkout, "ls-files", "-z", *options)


def stage(checkout: Path, name: str) -> None:
    git(checkout, "add", "--", name)


def stage_all(checkout: Path, names: Sequence[str], env: Mapping[str, str]) -> None:
    """Stage exactly these paths, whether they are new, changed or deleted."""
    # Not `git add`, whose time grows with the square of the number of paths.
    options = ("--add", "--remove", "--replace", "--ignore-skip-worktree-entries", "-z", "--stdin")
    feed_git(checkout, (name.removesuffix("/") for name in names), "update-index", *options, env=env)


def stage_blob(checkout: Path, name: str, mode: str, blob: str) -> None:
    """Point a path's index entry at a blob, and leave its file alone."""
    git(checkout, "update-index", "--cacheinfo", f"{mode},{blob},{name}")


def skip_worktree(checkout: Path, names: Sequence[str]) -> None:
    """Have git overlook changes to these tracked files."""
    git(checkout, "update-index", "--skip-worktree", "--", *names)
    if sparse.is_sparse(checkout):
        # There, git takes that flag off every file that is present.
        git(checkout, "update-index", "--assume-unchanged", "--", *names)


def revert_skipped(checkout: Path, names: Sequence[str]) -> None:
    """Undo `skip_worktree`, and overwrite these files with their staged versions."""
    git(checkout, "update-index", "--no-skip-worktree", "--", *names)
    git(checkout, "update-index", "--no-assume-unchanged", "--", *names)
    git(checkout, "checkout-index", "--force", "--", *names)


def reset_entries(
    checkout: Path, commit: str, names: Sequence[str], env: Mapping[str, str] | None = None
) -> None:
    """Set the index entries of these paths to what they are in a commit."""
    from_stdin = ("--pathspec-from-file=-", "--pathspec-file-nul")
    git(checkout, "--literal-pathspecs", "reset", "-q", commit, *from_stdin, stdin="\0".join(names), env=env)


def write_files(checkout: Path, names: Sequence[str]) -> None:
    """Write these missing files from their index entries."""
    feed_git(checkout, names, "checkout-index", "-u", "-z", "--stdin")


def commit_script(message: str | None) -> str:
    """Return a shell command that commits what is staged, if anything is.

    Without a message, it concludes the merge that is under way.
    """
    if message is None:
        return "git commit --no-edit"
    return f"git diff --cached --quiet || git commit -m {shlex.quote(message)}"
