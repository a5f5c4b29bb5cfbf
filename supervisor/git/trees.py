"""Lists and reads the files in commits, and what they held earlier, without changing a checkout."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from supervisor.git.diffs import SUBMODULE
from supervisor.git.invoke import git, git_entries, git_or_none, run_git
from supervisor.git.repository import commit_of


def files(root: Path, commit: str, within: Sequence[str]) -> list[str]:
    """Return the names of a commit's files within these paths."""
    return git_entries(root, "ls-tree", "-r", "--name-only", "-z", commit, "--", *within)


def submodule_commits(root: Path, commit: str) -> list[str]:
    """Return the commits that a commit's submodules point at."""
    lines = git_entries(root, "ls-tree", "-r", "-z", commit)
    return [line.split()[2] for line in lines if line.startswith(SUBMODULE)]


def changes(root: Path, old: str, new: str) -> dict[str, str]:
    """Return each path that differs between two commits, with git's letter for it: A, M, D or T."""
    listed = git_entries(root, "diff-tree", "-r", "-z", "--name-status", "--no-renames", old, new)
    return dict(zip(listed[1::2], listed[::2], strict=True))


def checked_out_content(checkout: Path, commit: str, name: str) -> bytes | None:
    """Return the bytes that checking a file out would write, or None if the commit lacks it."""
    done = run_git(checkout, "cat-file", "--filters", f"{commit}:{name}")
    return os.fsencode(done.out) if done.ok else None


def file_at(where: Path, commit: str, path: str) -> str | None:
    """Return a file's text in a commit, without its last newline, or None if the commit lacks the file."""
    return git_or_none(where, "cat-file", "blob", f"{commit}:{path}")


def file_versions(where: Path, paths: Iterable[str]) -> list[str]:
    """Return every text that these files have had in HEAD's history, each without its last newline.

    Versions that existed only on a branch that has since been merged are included.
    A repository with no commits has no versions.
    """
    if not commit_of(where, "HEAD"):
        return []
    pathspecs = [f":(literal){path}" for path in paths]
    blobs = git(
        where, "rev-list", "--objects", "--no-object-names", "--full-history",
        "--filter=object:type=blob", "--filter-provided-objects", "HEAD", "--", *pathspecs,
    )  # fmt: skip
    return [git_or_none(where, "cat-file", "blob", blob) or "" for blob in blobs.split()]
