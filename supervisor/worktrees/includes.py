"""Copies the ignored files that `.worktreeinclude` names from the main checkout into a new worktree.

A folder that is named whole is handled as one path, so `node_modules` costs one `cp`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from supervisor import process
from supervisor.config import envfile
from supervisor.config.billing import KEY
from supervisor.errors import SupervisorError
from supervisor.files import is_folder
from supervisor.git import index
from supervisor.git.repository import Repository, worktrees
from supervisor.git.worktrees import registry_lock
from supervisor.worktrees import seed

FILE = ".worktreeinclude"
_COPY = ["cp", "-RPp", "-c" if sys.platform == "darwin" else "--reflink=auto", "--"]
_FILES_PER_CALL = 200


def survey(repository: Repository) -> list[str]:
    """Return the paths that `.worktreeinclude` names and git ignores, leaving out any worktree."""
    root = repository.root
    named = {Path(name) for name in index.untracked_matching(root, FILE)}
    ignored = {Path(name) for name in index.ignored(root)}
    both = {path for path in named | ignored if _within(path, named) and _within(path, ignored)}
    outermost = sorted(path for path in both if not _within(path.parent, both))
    # jj ignores its own folder, and a copy of it would be a second repository.
    excluded = {root / ".jj", *(worktree.path for worktree in worktrees(root)[1:])}
    return [str(kept.relative_to(root)) for path in outermost for kept in _without(root / path, excluded)]


def _within(path: Path, listed: set[Path]) -> bool:
    return path in listed or not listed.isdisjoint(path.parents)


def _without(path: Path, excluded: set[Path]) -> Iterator[Path]:
    """Yield the path or, if an excluded path is inside it, the parts of it that are not excluded."""
    if _within(path, excluded):
        return
    if is_folder(path) and any(each.is_relative_to(path) for each in excluded):
        for child in sorted(path.iterdir()):
            yield from _without(child, excluded)
    else:
        yield path


def copy(repository: Repository, names: Collection[str], worktree: Path) -> None:
    """Copy these paths into a worktree. Nothing is overwritten, so this is safe to repeat."""
    names = [name for name in names if seed.has_room(worktree, os.path.dirname(name))]
    folders: dict[Path, list[Path]] = {}
    for name in names:
        for source, target in _missing(repository.root / name, worktree / name):
            folders.setdefault(target.parent, []).append(source)
    for folder, sources in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        for start in range(0, len(sources), _FILES_PER_CALL):
            _cp(sources[start : start + _FILES_PER_CALL], folder)
    seed.hide(repository, worktree, names)


def copy_absent(repository: Repository, worktree: Path) -> list[str]:
    """Give a worktree in use the included paths of which it has nothing, and return them.

    A folder that it has is left alone, as the task may have removed files from it on purpose.
    """
    if not (repository.root / FILE).is_file():
        return []
    with registry_lock(repository):
        named = survey(repository)
    missing = (name for name in named if not os.path.lexists(worktree / name))
    absent = [name for name in missing if seed.has_room(worktree, os.path.dirname(name))]
    if absent:
        copy(repository, absent, worktree)
    return absent


def remove_api_key(worktree: Path) -> None:
    """Empty the API key in a worktree's copy of .env, which keeps the application's other variables."""
    is_copy = not (worktree / envfile.NAME).is_symlink()
    if is_copy and envfile.read(worktree).get(KEY) and not envfile.obstacle(worktree):
        envfile.write(worktree, {KEY: ""}, secret=True)


def _missing(source: Path, target: Path) -> Iterator[tuple[Path, Path]]:
    if is_folder(source) and is_folder(target):
        for child in source.iterdir():
            yield from _missing(child, target / child.name)
    elif os.path.lexists(source) and not os.path.lexists(target):
        yield source, target


def _cp(sources: Sequence[Path], folder: Path) -> None:
    done = process.run([*_COPY, *sources, folder])
    if not done.ok:
        problem = done.err.strip().partition("\n")[0]
        raise SupervisorError(f"copying what {FILE} names failed: {problem}", f"Fix that, or edit {FILE}.")
