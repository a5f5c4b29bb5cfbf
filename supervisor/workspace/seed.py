"""Seeds a worktree: copies the main checkout's instructions for agents into it, hidden from its commits.

A tracked memory file, such as CLAUDE.md, is copied with the user's uncommitted lines. It is then marked
`skip-worktree`, so that those lines are never committed on a task's branch.
"""

import os
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import Any

from supervisor.config.hook_settings import with_hooks
from supervisor.errors import SupervisorError
from supervisor.files import real_path
from supervisor.git import index, trees, worktrees
from supervisor.git.objects import merge_preferring_theirs, read_blob, write_blob
from supervisor.git.repository import Repository
from supervisor.learnings import memory_files
from supervisor.learnings.union import merge_additions

# Copied whether or not Claude loads them as memory. Other agent programs read AGENTS.md in any case.
_ALSO_COPIED = ("AGENTS.md", ".mcp.json")
# Claude applies the main checkout's local settings everywhere, and keeps its own worktrees there.
# `.env` may hold the API key, so it stays behind even if a memory file imports it.
_NOT_COPIED = {".claude/settings.local.json", ".claude/worktrees", ".env"}
# It lists itself and the untracked files that we have copied into `.claude/`.
IGNORE_FILE = ".claude/.gitignore"


@dataclass(frozen=True)
class Seed:
    """The files of the main checkout that every worktree gets."""

    names: tuple[str, ...]
    edited: frozenset[str]  # those of them that are tracked and differ from the last commit
    links: Mapping[str, str]  # those that are symlinks to a memory file, each with the name of that file


def survey(repository: Repository, checkouts: Collection[Path]) -> Seed:
    """List the files to seed worktrees with, leaving out anything inside these `checkouts`."""
    root = repository.root
    names = list(_walk(root, ".claude", checkouts))
    dedicated = [name for name in memory_files.dedicated_files(root) if (root / name).is_file()]
    loaded = memory_files.loaded_files(root)
    names += [name for name in dedicated if not name.startswith(".claude/")]
    names += _untracked_extras(root, [name for name in (*loaded, *_ALSO_COPIED) if name not in names])
    targets = {name: memory_files.link_target(root, name) for name in loaded if (root / name).is_symlink()}
    links = {name: target for name, target in targets.items() if target and target in names}
    edited: set[str] = set()
    if names:
        with suppress(SupervisorError):  # the committed versions will do
            edited = index.edited(root, _pathspecs(names))
    return Seed(tuple(names), frozenset(edited), links)


def _untracked_extras(root: Path, names: Sequence[str]) -> list[str]:
    """Return those of these files that git does not bring to a worktree.

    A tracked one, such as an imported package.json, comes as it is committed. To add the user's edits we
    would have to hide the file from git, and the agent's work on it would then never be committed.
    """
    wanted = [name for name in dict.fromkeys(names) if name not in _NOT_COPIED and (root / name).is_file()]
    tracked = {entry.name for entry in index.entries(root, _pathspecs(wanted))} if wanted else set()
    return [name for name in wanted if name not in tracked and not name.startswith(".claude/")]


def _pathspecs(names: Sequence[str]) -> list[str]:
    """Return a short list of git pathspecs that covers these seed files."""
    return [".claude", *(f":(literal){name}" for name in names if not name.startswith(".claude/"))]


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
    """Copy the seed files that a worktree lacks. A `fresh` one also gets the user's uncommitted edits."""
    names = [name for name in seed.names if has_room(worktree, os.path.dirname(name))]
    added = [name for name in names if not os.path.lexists(worktree / name)]
    if not fresh and added:
        deleted_there = trees.files(worktree, "HEAD", _pathspecs(added))
        added = [name for name in added if name not in deleted_there]
    replaced = [name for name in names if fresh and name in seed.edited and name not in added]
    # In a worktree that we take over, the bash tool or the user may have put copies already.
    copies = [] if fresh else index.untracked(worktree, _pathspecs(names))
    untracked = added + [name for name in copies if name in names]
    # Before the copy, as a keeper that took over after it would not know these files for ours.
    hide(repository, worktree, [name for name in untracked if not name.startswith(".claude/")])
    for name in added:
        (worktree / name).parent.mkdir(parents=True, exist_ok=True)
    for name in replaced:
        (worktree / name).unlink()
    for name in added + replaced:
        if name in seed.links and seed.links[name] in names:
            # It stays one file under two names, so that its imports and its lessons have one place.
            link = worktree / name
            link.symlink_to(os.path.relpath(worktree / seed.links[name], link.parent))
        else:
            _copy(repository.root / name, worktree / name)
    if inside := [name for name in untracked if name.startswith(".claude/")]:
        _list_in_ignore_file(worktree, inside)
    if replaced:
        index.skip_worktree(worktree, replaced)


def hide_from_tools(worktree: Path, name: str) -> None:
    """List a missing file of `.claude/` in that folder's ignore file, which formatters read too."""
    ignore_file, line = worktree / IGNORE_FILE, worktrees.pattern_for(name.removeprefix(".claude/"))
    if not has_room(worktree, os.path.dirname(name)) or os.path.lexists(worktree / name):
        return
    ignore_file.parent.mkdir(exist_ok=True)
    if not ignore_file.is_file() or line not in os.fsdecode(ignore_file.read_bytes()).splitlines():
        _list_in_ignore_file(worktree, [name])


def _list_in_ignore_file(worktree: Path, names: Sequence[str]) -> None:
    """Add these files of `.claude/` to that folder's ignore file, and keep that change out of commits."""
    ignore_file = worktree / IGNORE_FILE
    is_tracked = ignore_file.exists() and index.entries(worktree, [IGNORE_FILE])
    inside = [name.removeprefix(".claude/") for name in (IGNORE_FILE, *names)]
    with ignore_file.open("a") as file:
        file.write("\n# Placed here by supervisor, and not for committing.\n")
        file.writelines(f"{worktrees.pattern_for(name)}\n" for name in inside)
    if is_tracked:
        index.skip_worktree(worktree, [IGNORE_FILE])


def has_room(worktree: Path, folder: str) -> bool:
    """Whether a file can be written in this folder without passing a symlink, a file or a submodule."""
    path = worktree
    for part in Path(folder).parts:
        path /= part
        if os.path.islink(path) or os.path.isfile(path) or os.path.exists(path / ".git"):
            return False
    return True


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


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        target.symlink_to(real_path(source))
    else:
        # We copy the content and not a link, as an agent's edit must not reach the user's file.
        content, mode = source.read_bytes(), source.stat().st_mode | 0o600
        with open(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as copy:
            copy.write(content)


def remember(worktree: Path, seeds: Path) -> None:
    """Save copies of the memory files as the agent first sees them, to find its additions later."""
    (seeds / ".claude").mkdir(parents=True, exist_ok=True)
    for name in memory_files.memory_files(worktree):
        if (worktree / name).is_file():
            (seeds / name).parent.mkdir(parents=True, exist_ok=True)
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


def stage_lessons(worktree: Path, seeds: Path) -> None:
    """Stage the agent's changes to the seeded memory files, and not the user's."""
    for entry in _seeded(worktree):
        if not ((seeds / entry.name).is_file() and (worktree / entry.name).is_file()):
            continue
        given, now = (os.fsdecode((folder / entry.name).read_bytes()) for folder in (seeds, worktree))
        if now == given:
            continue
        staged = read_blob(worktree, entry.blob)
        merged = merge_additions(given, staged, now)
        if merged is None:
            merged = _rewritten(worktree, given, staged, now)
        if merged is not None and merged != staged:
            index.stage_blob(worktree, entry.name, entry.mode, write_blob(worktree, merged))
            index.skip_worktree(worktree, [entry.name])


def _rewritten(worktree: Path, given: str, staged: str, now: str) -> str | None:
    """Return the text to stage for a file in which the agent has changed or removed lines."""
    merged = merge_preferring_theirs(worktree, given, staged, now)
    if merged is None:
        return None
    # Where the agent's change touches the user's lines, git takes those along with it.
    users_lines = set(map(str.strip, given.splitlines())) - set(map(str.strip, staged.splitlines()))
    lines = merged.splitlines(keepends=True)
    return "".join(line for line in lines if not line.strip() or line.strip() not in users_lines)


def revert_seeded_memory(worktree: Path) -> None:
    """Revert the seeded memory files, so that git can merge into them. Save their lessons first."""
    if names := [entry.name for entry in _seeded(worktree)]:
        index.revert_skipped(worktree, names)


def _seeded(worktree: Path) -> list[index.IndexEntry]:
    """Return the tracked memory files that `place` has overwritten with the user's version."""
    entries = index.entries(worktree, memory_files.memory_files(worktree))
    return [entry for entry in entries if entry.skip_worktree and entry.mode.startswith("100")]
