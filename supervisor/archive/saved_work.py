"""Saves a task's branch and worktree in the private folder, and then deletes the originals.

Ignored files are saved only up to a size. `describe_unmerged` lists the work there that is not merged.
"""

from __future__ import annotations

import fcntl
import filecmp
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import merged, refs, snapshot, trees, worktree_contents, worktrees
from supervisor.git.repository import Repository, commit_of
from supervisor.learnings import memory_files
from supervisor.model import Removal, Task
from supervisor.store.store import Store
from supervisor.text import count, one_line
from supervisor.workspace import seed, targets, task_refs, uncommitted

MEGABYTE = 1_000_000
EACH = 10 * MEGABYTE  # the most that is kept of one ignored file or folder
IN_ALL = 100 * MEGABYTE  # the most that is kept of one worktree's ignored files together

_SHOWN = 8


@dataclass(frozen=True)
class ArchiveReport:
    """What `clean` removed, or what `restore` brought back."""

    worktree: str | None = None
    branch: str | None = None
    notes: list[str] = field(default_factory=list)
    too_large: dict[str, int] = field(default_factory=dict)  # ignored paths that are gone for good, in bytes

    def describe(self, result: str, verb: str) -> str:
        """Return the `result`, what was removed or brought back (the `verb`), and a line for each note."""
        things = " and ".join(filter(None, [self.worktree, self.branch and f"the branch {self.branch}"]))
        lost = (
            f"not saved, as it is git-ignored and large: {path} ({size / 1e6:.1f} MB)"
            for path, size in self.too_large.items()
        )
        return "\n  ".join([result + (f"; {verb} {things}" if things else ""), *self.notes, *lost])


def save(store: Store, repository: Repository, task: Task, found: BranchAndWorktree) -> Removal:
    """Write a new snapshot of a task's branch and worktree, and return the record that `delete` needs."""
    # Each snapshot has a number of its own, so that none ever replaces another.
    number = 1 + max((int(old.name) for old in snapshots(store, task).glob("[0-9]*")), default=0)
    folder = snapshots(store, task) / str(number)
    folder.mkdir(mode=0o700, parents=True)
    checkout, too_large = found.checkout, dict[str, int]()
    try:
        if checkout:
            kept, too_large = _choose_ignored(checkout.path, checkout.files.ignored if checkout.files else {})
            snapshot.save(checkout, folder, [*kept, *seed.placed(checkout.path)])
        commits = [commit for commit in (found.tip, task.worktree and task.base_commit) if commit]
        ref = f"{task_refs.archived(task)}/{number}"
        snapshot.pin(repository.root, ref, folder, commits, f"Keep the work of {task.name}")
    except BaseException:
        # Half a copy is of no use, and may be what filled the disk.
        erase(folder)
        raise
    return Removal("removing", number, found.tip, checkout.entry.name if checkout else None, too_large)


def delete(store: Store, repository: Repository, task: Task, removal: Removal) -> ArchiveReport:
    """Delete the worktree and branch that `save` has archived. It can finish a call that was cut short."""
    if removal.entry:
        _delete_worktree(repository, task, removal, removal.entry)
    why_kept = _delete_branch(repository, task.spec.branch, removal.tip) if removal.tip else None
    branch_gone = bool(removal.tip) and not why_kept
    store.change(task, removal=replace(removal, step="removed", tip=removal.tip if branch_gone else None))
    return ArchiveReport(
        task.worktree if removal.entry else None,
        task.spec.branch if branch_gone else None,
        [f"the branch {task.spec.branch} stays, as {why_kept}"] if why_kept else [],
        removal.too_large,
    )


def _delete_worktree(repository: Repository, task: Task, removal: Removal, git_dir_name: str) -> None:
    path = task.workspace.path
    # The folder is renamed first, so that a crash never leaves half a worktree at its path.
    aside = path.with_name(f".{path.name[:100]}.cleaned-{task.id}-{removal.number}")
    if is_still_in_place(repository, task, removal):
        path.rename(aside)
    if not os.path.lexists(path) and worktrees.registered_git_dir(repository, path):
        worktrees.forget_private_ignores(repository, git_dir_name)
        worktrees.remove(repository, path)
    erase(aside)


def _delete_branch(repository: Repository, branch: str, archived_tip: str) -> str | None:
    """Delete a branch, or return why it stays."""
    tip = refs.branch_tip(repository.root, branch)
    if tip is None:
        return None
    if tip != archived_tip:
        return "it has moved"
    try:
        refs.delete_branch(repository, branch)
    except SupervisorError as error:
        where = worktrees.checked_out_in(repository, branch)
        return f"it is checked out in {where}" if where else f"git says: {error}"
    return None


def is_still_in_place(repository: Repository, task: Task, removal: Removal) -> bool:
    """Whether the worktree that a removal is to delete is still at its path."""
    if removal.entry is None:
        return False
    return worktrees.belongs_to(task.workspace.path, repository.common / "worktrees" / removal.entry)


def is_unfinished(task: Task) -> bool:
    """Whether a `clean` or a `restore` of the task was cut short, or is under way."""
    return task.removal is not None and task.removal.step != "removed"


@contextmanager
def locked(store: Store) -> Iterator[None]:
    """Take the lock that lets only one process at a time clean or restore."""
    with (store.layout.folder / "clean.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def snapshots(store: Store, task: Task) -> Path:
    """Return the folder that has a task's numbered snapshots."""
    return store.layout.folder / "cleaned" / str(task.id)


def _choose_ignored(path: Path, ignored: Mapping[str, Sequence[str]]) -> tuple[list[str], dict[str, int]]:
    """Return the ignored paths to keep, and the size in bytes of each path that is too large to keep.

    `path` is the worktree, and `ignored` is its `Contents.ignored`. The smallest folders are taken first. A
    folder's small files are kept or dropped together, because half of `node_modules` is worse than none.
    """
    kept: list[str] = []
    too_large: dict[str, int] = {}
    groups = []
    for outermost, names in ignored.items():
        sizes = dict(found for name in names for found in _file_sizes(path, name.removesuffix("/")))
        small_total = sum(size for size in sizes.values() if size <= EACH)
        groups.append((small_total, outermost, sizes))
    room = IN_ALL
    for small_total, outermost, sizes in sorted(groups):
        if small_total <= min(EACH, room):
            room -= small_total
            kept += [name for name, size in sizes.items() if size <= EACH]
            too_large |= {name: size for name, size in sizes.items() if size > EACH}
        else:
            # A nested repository with work of its own is kept whatever its size.
            kept += [name for name in sizes if name.endswith("/")]
            too_large[outermost] = sum(sizes.values())
    return kept, too_large


def _file_sizes(path: Path, name: str) -> Iterator[tuple[str, int]]:
    """Yield each file and empty folder at or under `name` in the worktree `path`, with its size.

    A nested repository with work of its own is yielded as one `name/` of size 0, so that it always fits.
    """
    here = path / name
    if here.is_symlink() or not here.is_dir():
        yield name, here.lstat().st_size
    elif os.path.lexists(here / ".git") and worktree_contents.has_own_work(here):
        yield f"{name}/", 0
    else:
        inner = os.listdir(here)
        if not inner:
            yield name, 0
        for each in inner:
            yield from _file_sizes(path, f"{name}/{each}")


@dataclass(frozen=True)
class BranchAndWorktree:
    """A task's branch and worktree as they are now."""

    tip: str | None  # None where it has no branch
    checkout: snapshot.Checkout | None  # None where it has no worktree, or the folder is now someone else's


def inspect_unmerged(store: Store, repository: Repository, task: Task) -> BranchAndWorktree:
    """Read the state of a task's branch and worktree. This changes nothing."""
    if not task.worktree:
        return BranchAndWorktree(None, None)
    tip = refs.branch_tip(repository.root, task.spec.branch)
    return BranchAndWorktree(tip, _own_checkout(store, repository, task))


def _own_checkout(store: Store, repository: Repository, task: Task) -> snapshot.Checkout | None:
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
    files = worktree_contents.read(path, repository.root) if filled else None
    return snapshot.Checkout(path, git_dir, head, branch, worktree_contents.staged(git_dir, head), files)


def describe_unmerged(
    store: Store, repository: Repository, task: Task, found: BranchAndWorktree
) -> list[str]:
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


def _in_submodules(repository: Repository, task: Task, checkout: snapshot.Checkout) -> list[str]:
    clones = list(worktree_contents.submodule_clones(checkout.entry))
    given = trees.submodule_commits(repository.root, task.workspace.base) if clones else []
    lines = []
    for clone in clones:
        within = clone.relative_to(checkout.entry)
        commits = worktree_contents.unpushed(clone, "--tags", *given)
        if commits and (repository.common / within).is_dir():
            # The user may have fetched them into the main checkout's clone.
            commits = sorted(set(commits) - refs.all_commits(repository.common / within))
        if commits:
            where = f"only in its clone of the submodule {within.relative_to('modules')}"
            lines.append(_line([commit[:7] for commit in commits], "commit", where))
    return lines


def _uncommitted(store: Store, repository: Repository, task: Task, checkout: snapshot.Checkout) -> list[str]:
    files, seeded_at = checkout.files or worktree_contents.Contents(), _seeded_at(store, task)
    changed = {*files.changed, *map(worktree_contents.name_in, checkout.staged)}
    hidden = {*files.hidden, *(seed.placed(checkout.path) if seeded_at else [])}
    for name in hidden - {seed.IGNORE_FILE}:
        ours = name.startswith((".claude/", ".gemini/"))
        if not (ours and _is_as_seeded(checkout.path / name, repository.root / name, seeded_at)):
            changed.add(name)
    # The memory files do not count, as their lessons are saved for `collect-learnings`. A document that they
    # import does, because an edit to it may be the task's work.
    memory = memory_files.dedicated_files(repository.root)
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
