"""Whose the uncommitted files in a task's worktree are: its agent's, its commands', or the user's.

A file is the agent's unless it is recorded as someone else's and has not changed since.
"""

import hashlib
import os
from collections.abc import Collection
from pathlib import Path

from supervisor.git import index
from supervisor.hosts import launcher
from supervisor.model import Run, Task
from supervisor.runtimes import claude_sandbox
from supervisor.store import facts
from supervisor.store.store import Store


def own_files(store: Store, task: Task) -> list[str]:
    """Return the changed and untracked files that count as the task's work."""
    users = _unchanged(task, facts.owners_files(task).read(store))
    return [name for name in written_by_anyone(store, task) if name not in users]


def written_by_anyone(store: Store, task: Task) -> list[str]:
    """Return the uncommitted files of the agent and of the user. Those of commands are left out."""
    names = index.uncommitted(task.workspace.path)
    generated = generated_files(store, task, names)
    return [name for name in names if name not in generated]


def of_commands(store: Store, task: Task) -> set[str]:
    """Return the uncommitted files that `setup`, the check or the sandbox wrote, for a view of changes."""
    if not (
        task.spec.sandbox or facts.setup_files(task).read(store) or facts.generated_files(task).read(store)
    ):
        return set()
    return generated_files(store, task, index.uncommitted(task.workspace.path))


def generated_files(store: Store, task: Task, names: Collection[str]) -> set[str]:
    """Return those of these files that are still as `setup`, the check or a sandbox wrote them."""
    placeholders = {name for name in _placeholder_names(task, names) if _is_empty(task.workspace.path / name)}
    recorded = setup_files(store, task) | _unchanged(task, facts.generated_files(task).read(store))
    return placeholders | recorded.intersection(names)


def without_placeholders(task: Task, names: Collection[str]) -> set[str]:
    """Return these files without the sandbox's placeholders, even those that have just vanished."""
    paths = {name: task.workspace.path / name for name in _placeholder_names(task, names)}
    return set(names) - {name for name, path in paths.items() if _is_empty(path) or not path.exists()}


def _placeholder_names(task: Task, names: Collection[str]) -> list[str]:
    return [name for name in names if claude_sandbox.may_be_placeholder(name, task.spec.folder)]


def setup_files(store: Store, task: Task) -> set[str]:
    """Return the files that are exactly as the task's `setup` left them."""
    recorded = facts.setup_files(task).read(store)
    return {name for name, digest in recorded.items() if _digest(task.workspace.path / name) == digest}


def record_setup_files(store: Store, task: Task, names: Collection[str]) -> None:
    """Record these files as written by `setup`. By content, as the agent may well run that command again."""
    recorded = facts.setup_files(task)
    digests = {name: _digest(task.workspace.path / name) for name in names}
    recorded.write(store, recorded.read(store) | digests)


def written_by(store: Store, task: Task, run: Run) -> dict[str, int]:
    """Return the uncommitted files that changed while a run lasted, each with its modification time."""
    path, (began, ended) = task.workspace.path, launcher.lifetime(store.layout.run(run.id))
    users = facts.owners_files(task).read(store)

    def is_written_by_run(name: str) -> bool:
        if not os.path.lexists(path / name):
            return run.kind == "check" and name not in users  # nothing was missing when it began
        return began <= (path / name).lstat().st_ctime <= ended

    return {name: _modified(path / name) for name in index.uncommitted(path) if is_written_by_run(name)}


def record_check_outputs(store: Store, task: Task, written: dict[str, int]) -> None:
    """Add the result of `written_by` to the files that checks have generated."""
    recorded = facts.generated_files(task)
    earlier = recorded.read(store)
    recorded.write(store, {name: earlier[name] for name in _unchanged(task, earlier)} | written)


def record_all_as_generated(store: Store, task: Task) -> list[str]:
    """Record the agent's uncommitted files as outputs of commands, which are never committed. Return them."""
    names = own_files(store, task)
    record_check_outputs(store, task, {name: _modified(task.workspace.path / name) for name in names})
    return names


def record_agent_resumed(store: Store, task: Task, at: float) -> None:
    """Record that new files are the agent's again from this time on, if its work had been handed in."""
    if facts.hand_in(task).read(store) == facts.HandIn():
        facts.hand_in(task).write(store, facts.HandIn(resumed=at))


def record_users_files(store: Store, task: Task) -> list[str]:
    """Record as the user's what was written between the task's hand-in and its agent's next turn.

    Return all the files that are the user's. Those that a merge request names are the task's from now on.
    """
    path, recorded = task.workspace.path, facts.owners_files(task)
    names = _unchanged(task, recorded.read(store))
    if hand_in := facts.hand_in(task).read(store):
        later = own_files(store, task)
        if hand_in.resumed is not None:
            # The agent has worked since, and builds on any edit to a tracked file.
            later = _untracked_since_before(path, later, hand_in.resumed)
        names.update(later)
    names -= set(facts.merge_request(task).read(store).take)
    recorded.write(store, {name: _modified(path / name) for name in names})
    return sorted(names)


def record_all_as_users(store: Store, task: Task) -> None:
    """Record as the user's all that is uncommitted in a worktree which the task takes over from them."""
    path = task.workspace.path
    facts.owners_files(task).write(store, {name: _modified(path / name) for name in index.uncommitted(path)})


def _untracked_since_before(worktree: Path, names: Collection[str], moment: float) -> list[str]:
    outermost = {Path(entry) for entry in index.untracked(worktree, [], whole_folders=True)}

    def is_older(path: Path) -> bool:
        # Renaming a folder leaves the times of its files alone, so the new folders around one count too.
        if not os.path.lexists(worktree / path) or (worktree / path).lstat().st_ctime >= moment:
            return False
        return path in outermost or (path != path.parent and is_older(path.parent))

    return [name for name in names if is_older(Path(name))]


def _unchanged(task: Task, recorded: dict[str, int]) -> set[str]:
    """Return the files that still have their recorded modification time."""
    return {name for name, time in recorded.items() if _modified(task.workspace.path / name) == time}


def _modified(path: Path) -> int:
    return path.lstat().st_mtime_ns if os.path.lexists(path) else 0


def _is_empty(path: Path) -> bool:
    return path.is_char_device() or (path.is_file() and path.stat().st_size == 0)


def _digest(path: Path) -> str:
    if path.is_symlink():
        return f"link to {os.readlink(path)}"
    if not path.is_file():
        return "folder" if path.exists() else "absent"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
