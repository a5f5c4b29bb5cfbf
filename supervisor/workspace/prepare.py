"""Makes a newly registered worktree usable. A task's worktree and a merge's scratch worktree both use it.

That includes copying the ignored files that `.worktreeinclude` names from the main checkout. A folder that
it names whole is handled as one path, so `node_modules` costs one `cp`.
"""

import os
import sys
import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from supervisor import process
from supervisor.config import envfile
from supervisor.errors import SupervisorError
from supervisor.files import is_folder
from supervisor.git import hooks, index, sparse
from supervisor.git.repository import Repository, worktrees
from supervisor.git.worktrees import fill, init_submodules, is_filled, registry_lock, run_checkout_hook
from supervisor.workspace import seed

# Limits how many worktrees are being written at once.
_WRITERS = threading.Semaphore(max(2, os.cpu_count() or 1))

INCLUDE_FILE = ".worktreeinclude"
_COPY = ["cp", "-RPp", "-c" if sys.platform == "darwin" else "--reflink=auto", "--"]
_FILES_PER_CALL = 200


class Preparer:
    """Prepares any number of worktrees, from any threads. It asks git once for what they have in common."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._hooks = hooks.folder(repository)
        self._included: list[str] | None = None

    def check_out(self, path: Path, env: Mapping[str, str]) -> None:
        """Write the files of HEAD, unless that was done before."""
        if not is_filled(path):
            with _WRITERS:
                fill(path, env)

    def prepare(
        self, path: Path, env: Mapping[str, str], *, before_includes: Callable[[], None] = lambda: None
    ) -> None:
        """Give a worktree its hooks, run post-checkout, and add submodules and `.worktreeinclude` files."""
        # The project's instructions and hooks apply even if a sparse main checkout leaves them out.
        sparse.widen(path, env, folders=[".claude", *_tracked_hook_folders(self._hooks)], files=["CLAUDE.md"])
        copy_hooks(self._repository, path)
        if self.has_checkout_hook(path):
            run_checkout_hook(path, env)
        init_submodules(path, env)
        before_includes()
        if names := self.included():
            with _WRITERS:
                copy_included(self._repository, names, path)

    def sources(self) -> list[tuple[str, int, int]]:
        """Return the name, time and size of each file of the main checkout that `prepare` copies or runs."""
        root = self._repository.root
        paths = [root / self._hooks / "post-checkout", *(root / name for name in self.included())]
        if not self._hooks.is_absolute():
            paths += sorted((root / self._hooks).glob("*"))
        paths += sorted(inner for path in paths if is_folder(path) for inner in path.rglob("*"))
        files = ((path, path.lstat()) for path in paths if os.path.lexists(path) and not is_folder(path))
        return [(str(path), status.st_mtime_ns, status.st_size) for path, status in files]

    def has_checkout_hook(self, path: Path) -> bool:
        return os.access(path / self._hooks / "post-checkout", os.X_OK)

    def included(self) -> list[str]:
        """Return the `included_files`, which are listed only once."""
        if not (self._repository.root / INCLUDE_FILE).is_file():
            return []
        # No worktree may appear between listing the files and listing the worktrees to leave out.
        with registry_lock(self._repository):
            if self._included is None:
                self._included = included_files(self._repository)
            return self._included


def _tracked_hook_folders(folder: Path) -> list[str]:
    """Return the folders that may have the hooks' committed files. Husky keeps them above its `_` folder."""
    if folder.is_absolute() or ".." in folder.parts:
        return []
    return [str(folder.parent if folder.name == "_" else folder)]


def copy_hooks(repository: Repository, worktree: Path) -> None:
    """Copy the untracked files of a relative hooks folder, such as husky's, into a worktree that lacks them.

    Without them, git would run no hook there, and say nothing.
    """
    folder = hooks.folder(repository)
    if not folder.is_absolute() and ".." not in folder.parts and (repository.root / folder).is_dir():
        names = index.not_tracked(repository.root, folder)
        copy_included(repository, [name for name in names if not os.path.lexists(worktree / name)], worktree)


def included_files(repository: Repository) -> list[str]:
    """Return the paths that `.worktreeinclude` names and git ignores, leaving out any worktree."""
    root = repository.root
    named = {Path(name) for name in index.untracked_matching(root, INCLUDE_FILE)}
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


def copy_included(repository: Repository, names: Collection[str], worktree: Path) -> None:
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


def copy_absent_included(repository: Repository, worktree: Path) -> list[str]:
    """Give a worktree in use the included paths of which it has nothing, and return them.

    A folder that it has is left alone, as the task may have removed files from it on purpose.
    """
    missing = (name for name in Preparer(repository).included() if not os.path.lexists(worktree / name))
    absent = [name for name in missing if seed.has_room(worktree, os.path.dirname(name))]
    copy_included(repository, absent, worktree)
    return absent


def remove_api_key(worktree: Path) -> None:
    """Empty the API key in a worktree's copy of .env, which keeps the application's other variables."""
    is_copy = not (worktree / envfile.NAME).is_symlink()
    if is_copy and envfile.read(worktree).get(envfile.KEY) and not envfile.obstacle(worktree):
        envfile.write(worktree, {envfile.KEY: ""}, secret=True)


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
        raise SupervisorError(
            f"copying what {INCLUDE_FILE} names failed: {problem}", f"Fix that, or edit {INCLUDE_FILE}."
        )
