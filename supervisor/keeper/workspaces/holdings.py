"""What a task holds in git and on disk, and which of that is work that has not landed."""

from __future__ import annotations

import filecmp
import os
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from supervisor.git import contents, merged, worktrees
from supervisor.git.command import git, git_entries, git_or_none
from supervisor.git.repository import Repository, commit_of
from supervisor.git.snapshot import Checkout
from supervisor.learnings import MEMORY_FILES
from supervisor.model import Task
from supervisor.store.store import Store
from supervisor.text import count, one_line

_IGNORE_FILE = ".claude/.gitignore"


@dataclass(frozen=True)
class Holdings:
    tip: str | None  # of its branch
    checkout: Checkout | None  # None where it has no worktree, or the folder is now someone else's


def find(store: Store, repository: Repository, task: Task) -> Holdings:
    if not task.worktree:
        return Holdings(None, None)
    path, tip = Path(task.worktree), commit_of(repository.root, f"refs/heads/{task.spec.branch}")
    entry, present = contents.registered_git_dir(repository, path), os.path.lexists(path)
    if entry is None or (present and not contents.belongs_to(path, entry)):
        return Holdings(tip, None)
    ref = git_or_none(*contents.bare(entry), "symbolic-ref", "--quiet", "HEAD")
    branch = ref.removeprefix("refs/heads/") if ref else None
    # Git writes `commondir` once, so a later one means that someone made this worktree in place of ours.
    if branch != task.spec.branch and 0 < _seeded(store, task) < (entry / "commondir").stat().st_mtime_ns:
        return Holdings(tip, None)
    # An orphan branch has no commit yet.
    head = git_or_none(*contents.bare(entry), "rev-parse", "--verify", "--quiet", "HEAD") or str(
        task.base_commit
    )
    filled = present and (task.prepared or worktrees.is_filled(path))
    files = contents.read(path, repository.root) if filled else None
    return Holdings(tip, Checkout(path, entry, head, branch, contents.staged(entry, head), files))


def unlanded(store: Store, repository: Repository, task: Task, held: Holdings) -> list[str]:
    """A line for each kind of work that is unmerged or uncommitted."""
    root, checkout = repository.root, held.checkout
    target = task.target and commit_of(root, f"refs/heads/{task.target}")
    # A pull request lands in the upstream first.
    upstream = task.target and commit_of(root, f"{task.target}@{{upstream}}")
    homes = [home for home in (target or commit_of(root, "HEAD"), upstream, task.base_commit) if home]
    # The merge queue knows what it landed, however it had to resolve it.
    if (
        task.landed
        and task.landed_as
        and git_or_none(root, "for-each-ref", "--contains", task.landed_as, "refs/heads")
    ):
        homes.append(task.landed)
    where = task.target if target else "the main checkout"
    found = []
    if held.tip and (commits := _missing(root, homes, held.tip)):
        found.append(_line(commits, "commit", f"not merged into {where}"))
    if checkout:
        if checkout.branch is None:
            commits = _missing(root, homes, checkout.head, "--branches", "--remotes", "--tags")
            found += [_line(commits, "commit", "on a detached HEAD")] if commits else []
        found += _in_submodules(repository, task, checkout) + _uncommitted(store, repository, task, checkout)
    return found


def _missing(root: Path, homes: list[str], commit: str, *elsewhere: str) -> list[str]:
    """The subjects of the commits whose work is in none of `homes`."""
    if any(merged.contains(root, home, commit) for home in homes):
        return []
    flags = ("--ignore-missing", "--no-commit-header", "--format=%h %s")
    return git(root, "rev-list", *flags, commit, "--not", *homes, *elsewhere, "--").splitlines()


def _in_submodules(repository: Repository, task: Task, checkout: Checkout) -> list[str]:
    clones = list(contents.submodule_repositories(checkout.entry))
    tree = git_entries(repository.root, "ls-tree", "-r", "-z", str(task.base_commit)) if clones else []
    given = [line.split()[2] for line in tree if line.startswith(contents.SUBMODULE_MODE)]
    found = []
    for clone in clones:
        within = clone.relative_to(checkout.entry)
        commits = contents.unpushed(clone, "--tags", *given)
        if commits and (repository.common / within).is_dir():
            # The owner may have fetched them into the main checkout's clone.
            home = git(*contents.bare(repository.common / within), "rev-list", "--all").split()
            commits = sorted(set(commits) - set(home))
        if commits:
            where = f"only in its clone of the submodule {within.relative_to('modules')}"
            found.append(_line([commit[:7] for commit in commits], "commit", where))
    return found


def _uncommitted(store: Store, repository: Repository, task: Task, checkout: Checkout) -> list[str]:
    files, seeded = checkout.files or contents.Contents(), _seeded(store, task)
    changed = {*files.changed, *map(contents.name_in, checkout.staged)}
    for name in {*files.hidden, *(placed(checkout) if seeded else [])} - {_IGNORE_FILE}:
        ours = name.startswith((".claude/", ".gemini/"))
        if not (ours and _as_placed(checkout.path / name, repository.root / name, seeded)):
            changed.add(name)
    # Their lessons are saved for `collect-learnings`.
    kinds = {
        ("file", "with uncommitted changes"): changed - set(MEMORY_FILES),
        ("untracked file", ""): {n for n in files.untracked if not n.endswith("/")} - set(MEMORY_FILES),
        ("nested checkout", ""): {name for name in files.untracked if name.endswith("/")},
    }
    return [_line(sorted(names), *kind) for kind, names in kinds.items() if names]


def placed(checkout: Checkout) -> list[str]:
    """The untracked files that we copied into `.claude/`, which its ignore file lists."""
    ignore_file = checkout.path / _IGNORE_FILE
    if not ignore_file.is_file():
        return []
    # Our part of it begins with its own name.
    lines = os.fsdecode(ignore_file.read_bytes()).splitlines()
    listed = set(dropwhile(lambda line: line != "/.gitignore", lines))
    names = (str(path.relative_to(ignore_file.parent)) for path in ignore_file.parent.rglob("*"))
    return [f".claude/{name}" for name in names if worktrees.pattern_for(name) in listed]


def _as_placed(copy: Path, original: Path, seeded: int) -> bool:
    """The owner may have edited the original since, so an untouched copy need not equal it."""
    if copy.is_dir() or copy.lstat().st_mtime_ns <= seeded:
        return True
    return copy.is_file() and original.is_file() and filecmp.cmp(copy, original, shallow=False)


def _seeded(store: Store, task: Task) -> int:
    """When we had finished placing files in the task's worktree; 0 if we never did."""
    return max((path.stat().st_mtime_ns for path in store.layout.seeds(task.id).rglob("*")), default=0)


def _line(items: list[str], noun: str, where: str, shown: int = 8) -> str:
    more = f", and {len(items) - shown} more" if len(items) > shown else ""
    listed = ", ".join(one_line(item, 100) for item in items[:shown])
    return f"{count(len(items), noun)} {where}".strip() + f": {listed}{more}"
