"""Brings the project's uncommitted `.claude/` and CLAUDE.md into a worktree, but not into its commits."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.git import worktrees
from supervisor.git.command import git, git_entries, run_git
from supervisor.git.repository import Repository
from supervisor.learnings import MEMORY_FILES

# Claude applies the main checkout's local settings everywhere, and keeps its own worktrees there.
_NOT_COPIED = {".claude/settings.local.json", ".claude/worktrees"}
_IGNORE_FILE = ".claude/.gitignore"


@dataclass(frozen=True)
class Seed:
    """What the main checkout has to pass on, by path."""

    names: tuple[str, ...]
    edited: frozenset[str]  # those of them that are tracked and differ from the last commit


def survey(repository: Repository, checkouts: Collection[Path]) -> Seed:
    root = repository.root
    names = [*_walk(root, ".claude", checkouts), *(["CLAUDE.md"] if (root / "CLAUDE.md").is_file() else [])]
    if not names:
        return Seed((), frozenset())
    # Not `git diff`, which takes the index's lock even when told to take no optional one.
    edited = run_git(root, *"status --porcelain -z -uno --no-renames -- .claude CLAUDE.md".split()).out
    return Seed(tuple(names), frozenset(entry[3:] for entry in edited.split("\0")))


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
    """A fresh worktree also gets the owner's uncommitted edits. A used one only gets what it lacks."""
    if (worktree / ".claude").is_symlink():
        seed = Seed(tuple(name for name in seed.names if "/" not in name), seed.edited)
    added = [name for name in seed.names if not os.path.lexists(f"{worktree}/{name}")]
    if not fresh and added:
        deleted = git_entries(
            worktree, "ls-tree", "-r", "--name-only", "-z", "HEAD", "--", ".claude", "CLAUDE.md"
        )
        added = [name for name in added if name not in deleted]
    replaced = [name for name in seed.names if fresh and name in seed.edited and name not in added]
    ours = added if fresh else added + _earlier_copies(seed, worktree)
    # Before the copy: a keeper that took over after it would not know these files for ours.
    hide(repository, worktree, [name for name in ours if not name.startswith(".claude/")])
    for folder in {os.path.dirname(name) for name in added}:
        os.makedirs(f"{worktree}/{folder}", exist_ok=True)
    for name in replaced:
        (worktree / name).unlink()
    for name in added + replaced:
        _copy(f"{repository.root}/{name}", f"{worktree}/{name}")
    inside = [name.removeprefix(".claude/") for name in ours if name.startswith(".claude/")]
    if inside:
        ignore_file = worktree / _IGNORE_FILE
        if ignore_file.exists() and git_entries(worktree, "ls-files", "-z", "--", _IGNORE_FILE):
            replaced.append(_IGNORE_FILE)
        with ignore_file.open("a") as file:
            file.write("\n# Placed here by supervisor, and not for committing.\n")
            file.writelines(f"{worktrees.pattern_for(name)}\n" for name in [".gitignore", *inside])
    if replaced:
        git(worktree, "update-index", "--skip-worktree", "--", *replaced)


def _earlier_copies(seed: Seed, worktree: Path) -> list[str]:
    """Those that the bash tool, or the user, put in a worktree that we take over."""
    untracked = git_entries(worktree, *"ls-files -z --others --exclude-standard -- .claude CLAUDE.md".split())
    return [name for name in untracked if name in seed.names]


def hide(repository: Repository, worktree: Path, names: list[str]) -> None:
    """Keep untracked files out of commits, where the worktree's own ignore rules do not."""
    if names:
        ignored = run_git(worktree, "check-ignore", "-z", "--stdin", stdin="\0".join(names)).out.split("\0")
        if exposed := sorted(set(names) - set(ignored)):
            worktrees.ignore_privately(repository, worktree, [worktrees.pattern_for(n) for n in exposed])


def _copy(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.symlink(os.path.realpath(source), target)
    else:
        # The content, not the link: an agent's edit must not reach the owner's file unreviewed.
        with open(source, "rb", buffering=0) as original:
            mode = os.fstat(original.fileno()).st_mode | 0o600
            with open(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as copy:
                copy.write(original.read())


def remember(worktree: Path, seeds: Path) -> None:
    """Keep the memory files as the agent first sees them, to tell its lessons from the owner's lines."""
    (seeds / ".claude").mkdir(parents=True, exist_ok=True)
    for name in MEMORY_FILES:
        if (worktree / name).is_file():
            shutil.copyfile(worktree / name, seeds / name)


def add_hooks(repository: Repository, worktree: Path, name: str, hooks: Mapping[str, list[Any]]) -> None:
    """Add our hooks to an agent's settings file, beside the project's own."""
    path = worktree / name
    try:
        settings = json.loads(path.read_bytes()) if path.exists() else {}
        before = json.dumps(settings)
        for event, ours in hooks.items():
            present = settings.setdefault("hooks", {}).setdefault(event, [])
            present += [hook for hook in ours if hook not in present]
    except (ValueError, AttributeError, TypeError):
        raise SupervisorError(f"{name} is not plain JSON", "Take out its comments, and commit it.") from None
    if json.dumps(settings) == before:
        return
    if not path.resolve().is_relative_to(worktree.resolve()):
        raise SupervisorError(f"{name} links to a file outside the worktree", "Commit a copy in its place.")
    name = str(path.resolve().relative_to(worktree.resolve()))
    if git_entries(worktree, "ls-files", "-z", "--", name):
        git(worktree, "update-index", "--skip-worktree", "--", name)
    else:
        hide(repository, worktree, [name])
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(settings, indent=2))
    os.utime(path, (1, 1))  # by which `clean` knows that nobody has edited it since
