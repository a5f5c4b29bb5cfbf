"""Where the scratch worktrees of merges are, and how they are removed. Each target has one."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from supervisor.config.names import worktree_path
from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import worktrees
from supervisor.git.repository import Repository
from supervisor.model import checksum
from supervisor.store.layout import Layout
from supervisor.store.store import Store


def path_for(store: Store, repository: Repository, target: str) -> Path:
    """Return the path of a target's scratch worktree. It need not exist."""
    # Without the checksum, the targets a/b and a-b would share a folder.
    name = f"{worktrees.SCRATCH}into-{target}" + (f"-{checksum(target)}" if "/" in target else "")
    path = worktree_path(repository.root, name, store.settings().worktrees)
    return path.parent.resolve() / path.name


def registered(repository: Repository) -> list[Path]:
    """Return the scratch worktrees that git lists, those of earlier settings and versions included."""
    with worktrees.registry_lock(repository):
        return [path for path in worktrees.linked_worktrees(repository) if worktrees.is_scratch(path)]


def own_file(repository: Repository, path: Path, suffix: str) -> Path:
    """Return a scratch worktree's lock or record. They are in our folder, where no confined check writes."""
    folder = Layout.of(repository.common).folder / "scratch"
    folder.mkdir(exist_ok=True)
    return folder / f"{checksum(ascii(path))}.{suffix}"


@contextmanager
def locked(repository: Repository, path: Path, *, wait: bool = True) -> Iterator[None]:
    """Take a scratch worktree's lock. Without `wait`, raise `BlockingIOError` if it is in use."""
    with own_file(repository, path, "lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


def remove(repository: Repository, path: Path) -> None:
    """Remove a scratch worktree, in whatever state it is. The caller must have its lock."""
    own_file(repository, path, "json").unlink(missing_ok=True)
    is_listed = path in registered(repository)
    if is_listed:
        with suppress(SupervisorError):
            worktrees.remove(repository, path)
    elif _belongs_to_another_repository(path):
        raise SupervisorError(
            f"{path} is a worktree of another repository.", "Remove it, or set `worktrees` to another folder."
        )
    if os.path.lexists(path):
        # Git leaves read-only folders. Moved first, as files of another user cannot be deleted at all.
        aside = path.rename(f"{path}-{os.urandom(3).hex()}")
        with suppress(OSError):
            erase(aside)
    if is_listed and path in registered(repository):
        worktrees.remove(repository, path)


def _belongs_to_another_repository(path: Path) -> bool:
    return (path / ".git").is_file() and worktrees.belongs_to(path, worktrees.git_dir(path))


def remove_unneeded(store: Store, repository: Repository) -> None:
    """Remove the scratch worktrees of the targets that no uncleaned task has."""
    tasks = [task for task in store.current_tasks() if not task.cleaned]
    targets = {target for task in tasks for target in (task.target, task.merge_into) if target}
    for path in set(registered(repository)) - {path_for(store, repository, target) for target in targets}:
        with suppress(OSError, SupervisorError), locked(repository, path, wait=False):
            remove(repository, path)
