"""Reads what files held in earlier commits."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from supervisor.git.command import git, git_or_none
from supervisor.git.repository import commit_of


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
