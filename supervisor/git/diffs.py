"""Reads the differences between commits as data."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from supervisor.git.invoke import git, git_entries, run_git

# Git's file modes for a path that is absent, a symbolic link and a submodule.
ABSENT, LINK, SUBMODULE = "000000", "120000", "160000"


@dataclass(frozen=True)
class Change:
    """One path that differs. A side on which the path is absent has the mode `ABSENT` and no blob."""

    path: str
    old_path: str  # differs from `path` after a rename
    old_mode: str
    mode: str
    old_blob: str | None
    blob: str | None


@dataclass(frozen=True)
class Hunk:
    """Adjacent lines that were replaced. The starts count from 1."""

    old_start: int
    old: list[str]
    new_start: int
    new: list[str]


def between(root: Path, old: str, new: str) -> list[Change]:
    """Return the paths that differ between two commits, with renames recognised."""
    return _parsed(git_entries(root, "diff-tree", "-r", "-z", "--raw", "--find-renames", old, new))


def in_commits(root: Path, commits: Iterable[str]) -> list[Change]:
    """Return what each of these commits has changed. A merge commit gives nothing."""
    options = ("-r", "-z", "--raw", "--find-renames", "--no-commit-id", "--stdin")
    listed = "".join(f"{commit}\n" for commit in commits)
    return _parsed(git_entries(root, "diff-tree", *options, stdin=listed)) if listed else []


def _parsed(entries: list[str]) -> list[Change]:
    changes, fields = [], iter(entries)
    for header in fields:
        old_mode, mode, old_blob, blob, status = header.removeprefix(":").split()
        old_path = next(fields)
        path = next(fields) if status[0] == "R" else old_path
        blobs = (None if old_mode == ABSENT else old_blob, None if mode == ABSENT else blob)
        changes.append(Change(path, old_path, old_mode, mode, *blobs))
    return changes


def sizes(root: Path, blobs: Iterable[str]) -> dict[str, int]:
    """Return the size in bytes of each of these blobs that the repository has."""
    listed = "".join(f"{blob}\n" for blob in blobs)
    lines = git(root, "cat-file", "--batch-check", stdin=listed).splitlines() if listed else []
    return {words[0]: int(words[2]) for words in map(str.split, lines) if words[1] == "blob"}


def texts(root: Path, blobs: Iterable[str]) -> dict[str, str]:
    """Return the content of each of these blobs, which must exist. Binary ones are left out."""
    listed = "".join(f"{blob}\n" for blob in blobs)
    output = os.fsencode(run_git(root, "cat-file", "--batch", stdin=listed).out) if listed else b""
    found, position = {}, 0
    while position < len(output):
        start = output.index(b"\n", position) + 1
        blob, _, size = output[position:start].decode().split()
        content, position = output[start : start + int(size)], start + int(size) + 1
        if b"\0" not in content:
            found[blob] = content.decode(errors="replace")
    return found


def hunks(root: Path, old_blob: str, new_blob: str) -> list[Hunk]:
    """Return the lines that differ between two blobs."""
    options = ("--no-ext-diff", "--no-textconv", "--no-color", "--unified=0", "--inter-hunk-context=0")
    found: list[Hunk] = []
    for line in git(root, "diff", *options, old_blob, new_blob).split("\n"):
        if header := re.match(r"@@ -(\d+)\S* \+(\d+)", line):
            found.append(Hunk(int(header[1]), [], int(header[2]), []))
        elif found and line[:1] in ("-", "+"):
            (found[-1].old if line[0] == "-" else found[-1].new).append(line[1:])
    return found
