"""Makes Node find a worktree's own workspace packages, where it would find those of the main checkout.

A package manager installs a workspace package as a link from `node_modules` to the package's folder.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from supervisor.git import index
from supervisor.git.repository import Repository
from supervisor.worktrees import seed

FOLDER = "node_modules"


def relink(repository: Repository, worktree: Path, env: Mapping[str, str]) -> None:
    """Link the worktree's workspace packages into its `node_modules`, where needed. Safe to repeat."""
    root, own = repository.root, worktree / FOLDER
    shared = root / FOLDER
    # Node looks in every folder above a file, and then in NODE_PATH.
    reaches_shared = worktree.is_relative_to(root) or str(shared) in env.get("NODE_PATH", "")
    if not (shared.is_dir() and (reaches_shared or own.exists())):
        return
    packages = {name: path for name in _entries(shared) if (path := _link_into_code(shared / name, root))}
    if not packages or index.tracks(worktree, [FOLDER]):
        return
    if own.is_symlink():
        if own.resolve() != shared.resolve():
            return
        # Link each package by itself, so that some of the links can lead elsewhere.
        own.unlink()
        for name in _entries(shared):
            _link(own / name, shared / name)
    for name, path in packages.items():
        if not os.path.lexists(own / name) or (own / name).resolve() == root / path:
            _link(own / name, worktree / path)
    seed.hide(repository, worktree, [FOLDER])


def _entries(folder: Path) -> Iterator[str]:
    """Yield the names of the packages and programs in a `node_modules`, such as `@scope/name`."""
    for entry in folder.iterdir():
        if entry.is_dir() and (entry.name.startswith("@") or entry.name == ".bin"):
            yield from (f"{entry.name}/{inner.name}" for inner in entry.iterdir())
        else:
            yield entry.name


def _link_into_code(entry: Path, root: Path) -> Path | None:
    """Return where in the checkout a link leads, unless it leads outside it or to an installed package."""
    if not entry.is_symlink() or not (real := entry.resolve()).is_relative_to(root):
        return None
    path = real.relative_to(root)
    return None if FOLDER in path.parts else path


def _link(link: Path, target: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(target)
