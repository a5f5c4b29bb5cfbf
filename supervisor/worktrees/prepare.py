"""Makes a newly registered worktree usable. A task's worktree and a merge's scratch worktree both use it."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from supervisor.files import is_folder
from supervisor.git import hooks, index, sparse, worktrees
from supervisor.git.repository import Repository
from supervisor.worktrees import includes

# Limits how many worktrees are being written at once.
_WRITERS = threading.Semaphore(max(2, os.cpu_count() or 1))


class Preparer:
    """Prepares any number of worktrees, from any threads. It asks git once for what they have in common."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._hooks = hooks.folder(repository)
        self._included: list[str] | None = None

    def check_out(self, path: Path, env: Mapping[str, str]) -> None:
        """Write the files of HEAD, unless that was done before."""
        if not worktrees.is_filled(path):
            with _WRITERS:
                worktrees.fill(path, env)

    def prepare(
        self, path: Path, env: Mapping[str, str], *, before_includes: Callable[[], None] = lambda: None
    ) -> None:
        """Give a worktree its hooks, run post-checkout, and add submodules and `.worktreeinclude` files."""
        # The project's instructions and hooks apply even if a sparse main checkout leaves them out.
        sparse.widen(path, env, folders=[".claude", *_tracked_hook_folders(self._hooks)], files=["CLAUDE.md"])
        copy_hooks(self._repository, path, self._hooks)
        if self.has_checkout_hook(path):
            worktrees.run_checkout_hook(path, env)
        worktrees.init_submodules(path, env)
        before_includes()
        if (self._repository.root / includes.FILE).is_file():
            names = self._included_names()
            with _WRITERS:
                includes.copy(self._repository, names, path)

    def sources(self) -> list[tuple[str, int, int]]:
        """Return the name, time and size of each file of the main checkout that `prepare` copies or runs."""
        root = self._repository.root
        names = self._included_names() if (root / includes.FILE).is_file() else []
        paths = [root / self._hooks / "post-checkout", *(root / name for name in names)]
        if not self._hooks.is_absolute():
            paths += sorted((root / self._hooks).glob("*"))
        paths += sorted(inner for path in paths if is_folder(path) for inner in path.rglob("*"))
        files = ((path, path.lstat()) for path in paths if os.path.lexists(path) and not is_folder(path))
        return [(str(path), status.st_mtime_ns, status.st_size) for path, status in files]

    def has_checkout_hook(self, path: Path) -> bool:
        return os.access(path / self._hooks / "post-checkout", os.X_OK)

    def _included_names(self) -> list[str]:
        # No worktree may appear between listing the files and listing the worktrees to leave out.
        with worktrees.registry_lock(self._repository):
            if self._included is None:
                self._included = includes.survey(self._repository)
            return self._included


def _tracked_hook_folders(folder: Path) -> list[str]:
    """Return the folders that may have the hooks' committed files. Husky keeps them above its `_` folder."""
    if folder.is_absolute() or ".." in folder.parts:
        return []
    return [str(folder.parent if folder.name == "_" else folder)]


def copy_hooks(repository: Repository, worktree: Path, folder: Path | None = None) -> None:
    """Copy the untracked files of a relative hooks folder, such as husky's, into a worktree that lacks them.

    Without them, git would run no hook there, and say nothing. `folder` is `hooks.folder`, if it is known.
    """
    folder = folder or hooks.folder(repository)
    if not folder.is_absolute() and ".." not in folder.parts and (repository.root / folder).is_dir():
        names = index.not_tracked(repository.root, folder)
        includes.copy(repository, [name for name in names if not os.path.lexists(worktree / name)], worktree)
