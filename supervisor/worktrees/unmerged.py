"""Finds the work in a task's branch and worktree that has not been merged, which `clean` would remove."""

from __future__ import annotations

import filecmp
import os
from dataclasses import dataclass
from pathlib import Path

from supervisor.git import contents, merged, nested, refs, trees, worktrees
from supervisor.git.repository import Repository, commit_of
from supervisor.git.snapshot import Checkout
from supervisor.learnings import discovery
from supervisor.model import Task
from supervisor.store.store import Store
from supervisor.text import count, one_line
from supervisor.worktrees import seed, targets, uncommitted

_SHOWN = 8


@dataclass(frozen=True)
class BranchAndWorktree:
    """A task's branch and worktree as they are now."""

    tip: str | None  # None where it has no branch
    checkout: Checkout | None  # None where it has no worktree, or the folder is now someone else's


def inspect(store: Store, repository: Repository, task: Task) -> BranchAndWorktree:
    """Read the state of a task's branch and worktree. This changes nothing."""
    if not task.worktree:
        return BranchAndWorktree(None, None)
    tip = refs.branch_tip(repository.root, task.spec.branch)
    return BranchAndWorktree(tip, _own_checkout(store, repository, task))


def _own_checkout(store: Store, repository: Repository, task: Task) -> Checkout | None:
    path = task.workspace.path
    git_dir, present = worktrees.registered_git_dir(repository, path), os.path.lexists(path)
    if git_dir is None or (present and not worktrees.belongs_to(path, git_dir)):
        return None
    branch, head = refs.head_in(git_dir)
    # Git writes `commondir` once, so a later one means that someone made this worktree in place of ours.
    if (
        branch != task.spec.branch
        and 0 < _seeded_at(store, task) < (git_dir / "commondir").stat().st_mtime_ns
    ):
        return None
    head = head or task.workspace.base  # an orphan branch has no commit yet
    filled = present and (task.prepared or worktrees.is_filled(path))
    files = contents.read(path, repository.root) if filled else None
    return Checkout(path, git_dir, head, branch, contents.staged(git_dir, head), files)


def describe(store: Store, repository: Repository, task: Task, found: BranchAndWorktree) -> list[str]:
    """Return a line for each kind of unmerged or uncommitted work. With none, nothing would be lost."""
    root, checkout = repository.root, found.checkout
    target = refs.branch_tip(root, task.target) if task.target else None
    # A pull request lands on a remote first.
    upstream = commit_of(root, f"{task.target}@{{upstream}}") if task.target else None
    tips = (target or commit_of(root, "HEAD"), upstream, *targets.tips(root, task, task.target))
    safe = [commit for commit in dict.fromkeys((*tips, task.base_commit)) if commit]
    # The merge queue knows what it landed, however it had to resolve conflicts.
    if task.landed and task.landed_as and refs.is_on_a_branch(root, task.landed_as):
        safe.append(task.landed)
    lines = []
    if found.tip and (commits := _missing(root, safe, found.tip)):
        lines.append(
            _line(commits, "commit", f"not merged into {task.target if target else 'the main checkout'}")
        )
    if checkout is None:
        return lines
    if checkout.branch is None and (commits := _missing(root, safe, checkout.head, or_any_ref=True)):
        lines.append(_line(commits, "commit", "on a detached HEAD"))
    return (
        lines + _in_submodules(repository, task, checkout) + _uncommitted(store, repository, task, checkout)
    )


def _missing(root: Path, safe: list[str], commit: str, *, or_any_ref: bool = False) -> list[str]:
    """Describe the commits up to `commit` whose work is in none of the `safe` commits."""
    if any(merged.contains(root, each, commit) for each in safe):
        return []
    return refs.describe_missing(root, commit, safe, or_any_ref=or_any_ref)


def _in_submodules(repository: Repository, task: Task, checkout: Checkout) -> list[str]:
    clones = list(nested.submodule_clones(checkout.entry))
    given = trees.submodule_commits(repository.root, task.workspace.base) if clones else []
    lines = []
    for clone in clones:
        within = clone.relative_to(checkout.entry)
        commits = nested.unpushed(clone, "--tags", *given)
        if commits and (repository.common / within).is_dir():
            # The owner may have fetched them into the main checkout's clone.
            commits = sorted(set(commits) - refs.all_commits(repository.common / within))
        if commits:
            where = f"only in its clone of the submodule {within.relative_to('modules')}"
            lines.append(_line([commit[:7] for commit in commits], "commit", where))
    return lines


def _uncommitted(store: Store, repository: Repository, task: Task, checkout: Checkout) -> list[str]:
    files, seeded_at = checkout.files or contents.Contents(), _seeded_at(store, task)
    changed = {*files.changed, *map(contents.name_in, checkout.staged)}
    hidden = {*files.hidden, *(seed.placed(checkout.path) if seeded_at else [])}
    for name in hidden - {seed.IGNORE_FILE}:
        ours = name.startswith((".claude/", ".gemini/"))
        if not (ours and _is_as_seeded(checkout.path / name, repository.root / name, seeded_at)):
            changed.add(name)
    # The memory files do not count, as their lessons are saved for `collect-learnings`. A document that they
    # import does, because an edit to it may be the task's work.
    memory = discovery.dedicated_files(repository.root)
    no_work = {*memory, *uncommitted.generated_files(store, task, {*changed, *files.untracked})}
    kinds = {
        ("file", "with uncommitted changes"): changed - no_work,
        ("untracked file", ""): {n for n in files.untracked if not n.endswith("/")} - no_work,
        ("nested checkout", ""): {name for name in files.untracked if name.endswith("/")},
    }
    return [_line(sorted(names), *kind) for kind, names in kinds.items() if names]


def _is_as_seeded(copy: Path, original: Path, seeded_at: int) -> bool:
    """Whether a file that we copied into a worktree is unedited, or equal to the main checkout's."""
    if copy.is_dir() or copy.lstat().st_mtime_ns <= seeded_at:
        return True
    return copy.is_file() and original.is_file() and filecmp.cmp(copy, original, shallow=False)


def _seeded_at(store: Store, task: Task) -> int:
    """Return when we finished seeding the task's worktree, in nanoseconds, or 0 if we never did."""
    return max((path.stat().st_mtime_ns for path in store.layout.seeds(task.id).rglob("*")), default=0)


def _line(items: list[str], noun: str, where: str) -> str:
    more = f", and {len(items) - _SHOWN} more" if len(items) > _SHOWN else ""
    listed = ", ".join(one_line(item, 100) for item in items[:_SHOWN])
    return f"{count(len(items), noun)} {where}".strip() + f": {listed}{more}"
