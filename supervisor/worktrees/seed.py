"""Seeds a worktree: copies the main checkout's `.claude/` and CLAUDE.md into it, hidden from its commits."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import Any

from supervisor.config.hook_settings import with_hooks
from supervisor.errors import SupervisorError
from supervisor.git import index, trees, worktrees
from supervisor.git.repository import Repository
from supervisor.learnings import MEMORY_FILES

_SEEDED = (".claude", "CLAUDE.md")
# Claude applies the main checkout's local settings everywhere, and keeps its own worktrees there.
_NOT_COPIED = {".claude/settings.local.json", ".claude/worktrees"}
# It lists itself and the untracked files that we have copied into `.claude/`.
IGNORE_FILE = ".claude/.gitignore"


@dataclass(frozen=True)
class Seed:
    """The files of the main checkout that every worktree gets."""

    names: tuple[str, ...]
    edited: frozenset[str]  # those of them that are tracked and differ from the last commit


def survey(repository: Repository, checkouts: Collection[Path]) -> Seed:
    """List the files to seed worktrees with, leaving out anything inside these `checkouts`."""
    root = repository.root
    names = list(_walk(root, ".claude", checkouts))
    if (root / "CLAUDE.md").is_file():
        names.append("CLAUDE.md")
    edited: set[str] = set()
    if names:
        with suppress(SupervisorError):  # the committed versions will do
            edited = index.edited(root, _SEEDED)
    return Seed(tuple(names), frozenset(edited))


def _walk(root: Path, folder: str, checkouts: Collection[Path]) -> Iterator[str]:
    for path in sorted((root / folder).iterdir()) if (root / folder).is_dir() else []:
        name = f"{folder}/{path.name}"
        if name in _NOT_COPIED or path.name == ".git" or path in checkouts:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(root, name, checkouts)
        elif path.is_file() or path.is_dir():
            yield name


def place(repository: Repository, seed: Seed, worktree: Path, *, fresh: bool) -> None:
    """Copy the seed files that a worktree lacks. A `fresh` one also gets the owner's uncommitted edits."""
    names = seed.names
    if (worktree / ".claude").is_symlink():
        names = tuple(name for name in names if "/" not in name)
    added = [name for name in names if not os.path.lexists(f"{worktree}/{name}")]
    if not fresh and added:
        deleted_there = trees.files(worktree, "HEAD", _SEEDED)
        added = [name for name in added if name not in deleted_there]
    replaced = [name for name in names if fresh and name in seed.edited and name not in added]
    # In a worktree that we take over, the bash tool or the user may have put copies already.
    untracked = added if fresh else added + [n for n in index.untracked(worktree, _SEEDED) if n in names]
    # Before the copy, as a keeper that took over after it would not know these files for ours.
    hide(repository, worktree, [name for name in untracked if not name.startswith(".claude/")])
    for folder in {os.path.dirname(name) for name in added}:
        os.makedirs(f"{worktree}/{folder}", exist_ok=True)
    for name in replaced:
        (worktree / name).unlink()
    for name in added + replaced:
        _copy(f"{repository.root}/{name}", f"{worktree}/{name}")
    if inside := [name.removeprefix(".claude/") for name in untracked if name.startswith(".claude/")]:
        ignore_file = worktree / IGNORE_FILE
        if ignore_file.exists() and index.entries(worktree, [IGNORE_FILE]):
            replaced.append(IGNORE_FILE)
        with ignore_file.open("a") as file:
            file.write("\n# Placed here by supervisor, and not for committing.\n")
            file.writelines(f"{worktrees.pattern_for(name)}\n" for name in [".gitignore", *inside])
    if replaced:
        index.skip_worktree(worktree, replaced)


def placed(worktree: Path) -> list[str]:
    """Return the untracked files that `place` has copied into a worktree's `.claude/`."""
    ignore_file = worktree / IGNORE_FILE
    if not ignore_file.is_file():
        return []
    # Our part of the file begins with its own name.
    lines = os.fsdecode(ignore_file.read_bytes()).splitlines()
    listed = set(dropwhile(lambda line: line != "/.gitignore", lines))
    names = (str(path.relative_to(ignore_file.parent)) for path in ignore_file.parent.rglob("*"))
    return [f".claude/{name}" for name in names if worktrees.pattern_for(name) in listed]


def hide(repository: Repository, worktree: Path, names: list[str]) -> None:
    """Have git ignore these untracked files in this worktree alone, unless it ignores them already."""
    if names and (exposed := sorted(set(names) - index.ignored_among(worktree, names))):
        worktrees.ignore_privately(repository, worktree, [worktrees.pattern_for(name) for name in exposed])


def _copy(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.symlink(os.path.realpath(source), target)
    else:
        # We copy the content and not a link, as an agent's edit must not reach the owner's file.
        with open(source, "rb", buffering=0) as original:
            mode = os.fstat(original.fileno()).st_mode | 0o600
            with open(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as copy:
                copy.write(original.read())


def remember(worktree: Path, seeds: Path) -> None:
    """Save copies of the memory files as the agent first sees them, to find its additions later."""
    (seeds / ".claude").mkdir(parents=True, exist_ok=True)
    for name in MEMORY_FILES:
        if (worktree / name).is_file():
            shutil.copyfile(worktree / name, seeds / name)


def add_hooks(repository: Repository, worktree: Path, name: str, hooks: Mapping[str, list[Any]]) -> None:
    """Add our hooks to an agent's settings file in a worktree, and hide that change from its commits."""
    path = worktree / name
    try:
        text = with_hooks(path.read_bytes() if path.exists() else None, name, hooks)
    except SupervisorError:
        raise SupervisorError(f"{name} is not plain JSON", "Take out its comments, and commit it.") from None
    if text is None:
        return
    if not path.resolve().is_relative_to(worktree.resolve()):
        raise SupervisorError(f"{name} links to a file outside the worktree", "Commit a copy in its place.")
    name = str(path.resolve().relative_to(worktree.resolve()))
    if index.entries(worktree, [name]):
        index.skip_worktree(worktree, [name])
    else:
        hide(repository, worktree, [name])
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    os.utime(path, (1, 1))  # by this date, `clean` knows that nobody has edited it since
