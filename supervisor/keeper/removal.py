"""Removes a task's windows, worktree and branch, and brings the last two back.

Nothing is deleted before all of it has been saved, and the worktree then goes in one rename. Each
step is written down first, so after a crash either function finishes or undoes the other.
"""

from __future__ import annotations

import fcntl
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from supervisor.errors import SupervisorError
from supervisor.git import contents, ignored, snapshot, worktrees
from supervisor.git.command import ask, attempt, git
from supervisor.git.repository import Repository, commit_of
from supervisor.git.repository import worktrees as registered
from supervisor.hosts import processes, tmux
from supervisor.keeper import holdings
from supervisor.keeper.holdings import Holdings
from supervisor.learnings.harvest import harvest
from supervisor.model import KEEPER, LIVE, PENDING, Task
from supervisor.store import messages
from supervisor.store.store import Store


@dataclass(frozen=True)
class Report:
    """What was removed, or brought back."""

    worktree: str | None = None
    branch: str | None = None
    notes: list[str] = field(default_factory=list)
    too_large: dict[str, int] = field(default_factory=dict)  # ignored paths that are gone for good, in bytes


@dataclass(frozen=True)
class _Record:
    """How far the latest removal of a task has got."""

    step: Literal["removing", "removed", "restoring"]
    number: int  # of its snapshot
    tip: str | None  # of the branch, if that was ours to delete
    entry: str | None  # the worktree's git directory, if that was ours to delete
    too_large: dict[str, int]


def check(store: Store, repository: Repository, task: Task, *, force: bool) -> Holdings:
    """Raise if the task cannot be removed. This changes nothing."""
    require_finished(store, task)
    held = holdings.find(store, repository, task)
    if held.checkout and task.owns_worktree:
        _require_removable(repository, task, held.checkout)
    if not force and (work := holdings.unlanded(store, repository, task, held)):
        name = shlex.quote(task.name)
        raise SupervisorError(
            "\n  ".join([f"{task.name} has work that is not merged:", *work]),
            f"Merge it, or run `supervisor clean --force {name}`, which `supervisor restore {name}` undoes.",
        )
    return held


def require_finished(store: Store, task: Task) -> None:
    if (state := store.task(task.id).state) in LIVE | PENDING:
        raise SupervisorError(
            f"{task.name} is {state}.", f"Run `supervisor stop {shlex.quote(task.name)}` first."
        )


def _require_removable(repository: Repository, task: Task, checkout: snapshot.Checkout) -> None:
    if (checkout.entry / "locked").exists():
        raise SupervisorError(
            f"The worktree of {task.name} is locked.",
            f"If it may go, run `git worktree unlock {shlex.quote(str(checkout.path))}` first.",
        )
    for other in registered(repository.root):
        if checkout.path in other.path.parents and other.path.exists():
            raise SupervisorError(
                f"The worktree of {task.name} holds another worktree, {other.path}.",
                "Move that out with `git worktree move`, or remove it.",
            )


def remove(store: Store, repository: Repository, task: Task, *, force: bool, actor: str = KEEPER) -> Report:
    """Not for use inside a transaction. A refusal raises."""
    with _turn(store):
        record = _record(store, task)
        if record and record.step == "restoring":
            _restore(store, repository, store.task(task.id), record, actor)
        elif record and (record.step == "removed" or not _untouched(repository, task, record)):
            with store.transaction():
                require_finished(store, task)
                task = store.change(task, cleaned=True)
            if record.step == "removed":
                return Report(notes=["it was cleaned before"])
            return _delete(store, repository, task, record)
        return _remove(store, repository, store.task(task.id), force, actor)


def _remove(store: Store, repository: Repository, task: Task, force: bool, actor: str) -> Report:
    check(store, repository, task, force=force)
    with store.transaction():
        require_finished(store, task)
        store.end_runs(task)
        runs = store.runs(task)
    processes.end([store.layout.run(run.id) for run in runs])
    for run in runs:
        tmux.close(run)
    # A process may have written something as it ended.
    held = check(store, repository, task, force=force)
    if held.checkout and held.checkout.files:
        harvest(store, repository, task)
    notes = []
    if task.worktree and os.path.lexists(task.worktree) and not (held.checkout and task.owns_worktree):
        notes.append(f"{task.worktree} stays, as supervisor did not make it")
        held = replace(held, checkout=None)
    if held.tip and (why := _why_branch_stays(store, task)):
        notes.append(f"the branch {task.spec.branch} stays, as {why}")
        held = replace(held, tip=None)
    record = _save(store, repository, task, held if task.owns_worktree else replace(held, checkout=None))
    with store.transaction():
        require_finished(store, task)
        if store.task(task.id).since != task.since or len(store.runs(task)) != len(runs):
            raise SupervisorError(f"{task.name} ran again while it was being saved.", "Run this again.")
        store.change(task, cleaned=True, cut_off=False, reopen=False)
        _write(store, task, record)
        for message in messages.inbox(store, task) + messages.undelivered(store, task):
            messages.close(store, message)
        text = "cleaned by force" if force else "cleaned"
        store.log(task.name, actor, "cleaned", text, snapshot=record.number, too_large=record.too_large)
    report = _delete(store, repository, task, record)
    return replace(report, notes=notes + report.notes)


def _why_branch_stays(store: Store, task: Task) -> str | None:
    for other in store.tasks():
        if (
            other.id != task.id
            and not other.cleaned
            and task.spec.branch in (other.target, other.spec.branch)
        ):
            return f"{other.name} needs it"
    return None if task.owns_branch else "supervisor did not make it"


def _save(store: Store, repository: Repository, task: Task, held: Holdings) -> _Record:
    """Each snapshot has a number of its own, so that none ever replaces another."""
    number = 1 + max((int(old.name) for old in _snapshots(store, task).glob("[0-9]*")), default=0)
    folder = _snapshots(store, task) / str(number)
    folder.mkdir(mode=0o700, parents=True)
    checkout, too_large = held.checkout, dict[str, int]()
    try:
        if checkout:
            kept, too_large = ignored.choose(checkout.path, checkout.files.ignored if checkout.files else {})
            snapshot.save(checkout, folder, [*kept, *holdings.placed(checkout)])
        commits = [commit for commit in (held.tip, task.worktree and task.base_commit) if commit]
        ref = f"refs/supervisor/cleaned/{task.id}/{number}"
        snapshot.pin(repository.root, ref, folder, commits, f"Keep the work of {task.name}")
    except BaseException:
        # Half a copy is of no use, and may be what filled the disk.
        snapshot.erase(folder)
        raise
    return _Record("removing", number, held.tip, checkout.entry.name if checkout else None, too_large)


def _delete(store: Store, repository: Repository, task: Task, record: _Record) -> Report:
    root, branch, notes = repository.root, task.spec.branch, []
    if record.entry:
        path = Path(str(task.worktree))
        aside = path.with_name(f".{path.name[:100]}.cleaned-{task.id}-{record.number}")
        if _untouched(repository, task, record):
            path.rename(aside)
        if not os.path.lexists(path) and contents.entry_of(repository, path):
            with worktrees.REGISTRY:
                attempt(root, "config", "--remove-section", f"includeIf.gitdir:./worktrees/{record.entry}")
            worktrees.remove(repository, path)
        snapshot.erase(aside)
    if record.tip and (tip := commit_of(root, f"refs/heads/{branch}")):
        if tip != record.tip:
            notes.append(f"the branch {branch} stays, as it has moved")
        elif not (done := attempt(root, "branch", "--delete", "--force", "--", branch)).ok:
            holder = _holder(repository, branch)
            why = f"it is checked out in {holder}" if holder else f"git says: {done.err.strip()}"
            notes.append(f"the branch {branch} stays, as {why}")
    gone = bool(record.tip) and not notes
    _write(store, task, replace(record, step="removed", tip=record.tip if gone else None))
    return Report(task.worktree if record.entry else None, branch if gone else None, notes, record.too_large)


def _untouched(repository: Repository, task: Task, record: _Record) -> bool:
    """Whether the worktree that was to go is still in its place."""
    if record.entry is None:
        return False
    return contents.belongs_to(Path(str(task.worktree)), repository.common / "worktrees" / record.entry)


def restorable(store: Store, task: Task) -> bool:
    """Whether `restore` must run before an agent can. It holds from the moment that a removal is decided."""
    return _record(store, task) is not None


def unfinished(store: Store, task: Task) -> bool:
    """Whether a removal or a restoration was cut short, or is under way."""
    record = _record(store, task)
    return record is not None and record.step != "removed"


def restore(store: Store, repository: Repository, task: Task, *, actor: str = KEEPER) -> Report:
    """Waits for a removal that is under way, so it is not for use inside a transaction. A refusal raises."""
    with _turn(store):
        task, record = store.task(task.id), _record(store, task)
        if record and record.step == "removing" and not _untouched(repository, task, record):
            _delete(store, repository, task, record)
            record = _record(store, task)
        if record and record.step != "removing":
            return _restore(store, repository, task, record, actor)
        _reopen(store, task, actor)
        return Report()


def _restore(store: Store, repository: Repository, task: Task, record: _Record, actor: str) -> Report:
    root, branch, path = repository.root, task.spec.branch, Path(str(task.worktree))
    folder = _snapshots(store, task) / str(record.number)
    saved = snapshot.load(folder)
    entry = contents.entry_of(repository, path) if saved else None
    begun = record.step == "restoring" and entry is not None and contents.belongs_to(path, entry)
    _require_room(store, repository, task, record, saved, begun)
    if begun and worktrees.is_filled(path):
        # Someone may have worked in what the crash left.
        _save(store, repository, task, holdings.find(store, repository, task))
    _write(store, task, replace(record, step="restoring"))
    if record.tip and not commit_of(root, f"refs/heads/{branch}"):
        git(root, "update-ref", "-m", "branch: Restored", f"refs/heads/{branch}", record.tip, "")
    notes = []
    if saved:
        if not begun:
            with worktrees.REGISTRY:
                git(root, "worktree", "add", "--quiet", "--no-checkout", "--detach", "--", path, saved.head)
        notes = _attach(repository, saved, path) + snapshot.unpack(repository, saved, folder, path)
    # A folder that was gone before has to be readied again.
    _reopen(store, task, actor, **({"prepared": False} if saved and not saved.had_files else {}))
    return Report(task.worktree if saved else None, branch if record.tip else None, notes, record.too_large)


def _require_room(
    store: Store, repository: Repository, task: Task, record: _Record, saved: snapshot.Snapshot | None,
    begun: bool,
) -> None:  # fmt: skip
    root, branch, path = repository.root, task.spec.branch, Path(str(task.worktree))
    for other in store.tasks():
        if other.id != task.id and not other.cleaned and other.spec.branch == branch:
            raise SupervisorError(
                f"The branch {branch} now belongs to the task {other.name}.", "Clean that task first."
            )
    needed = record.tip or (saved and saved.head)
    if (record.entry and not saved) or (needed and not commit_of(root, needed)):
        raise SupervisorError(
            f"What was saved of {task.name} has been deleted.", "Start its work again as a new task."
        )
    if record.tip and commit_of(root, f"refs/heads/{branch}") not in (None, record.tip):
        raise SupervisorError(
            f"There is a new branch named {branch}.",
            f"Rename it with `git branch -m {shlex.quote(branch)} NEW`, and run this again.",
        )
    if saved and not begun and os.path.lexists(path) and (not path.is_dir() or any(path.iterdir())):
        raise SupervisorError(f"{path} exists again.", "Move it away, and run this again.")
    if saved and saved.branch == branch and (holder := _holder(repository, branch)) not in (None, path):
        raise SupervisorError(
            f"The branch {branch} is checked out in {holder}.",
            "Switch to another branch there, and run this again.",
        )


def _attach(repository: Repository, saved: snapshot.Snapshot, path: Path) -> list[str]:
    """Put the worktree back on its branch, unless its uncommitted changes would undo newer commits."""
    if saved.branch is None:
        return []
    ref = f"refs/heads/{saved.branch}"
    tip = commit_of(repository.root, ref)
    newer = tip and ask(repository.root, "diff-tree", "-r", "--name-only", "-z", saved.head, tip)
    clash = not set((newer or "").split("\0")).isdisjoint(saved.differing + saved.skip_worktree)
    if tip is None or clash or _holder(repository, saved.branch) not in (None, path):
        return [f"its HEAD is detached, as the branch {saved.branch} has changed or is in use"]
    git(path, "symbolic-ref", "HEAD", ref)
    return []


def _holder(repository: Repository, branch: str) -> Path | None:
    return next((other.path for other in registered(repository.root) if other.branch == branch), None)


def _reopen(store: Store, task: Task, actor: str, **columns: bool) -> None:
    with store.transaction():
        if task.cleaned or restorable(store, task):
            store.change(task, cleaned=False, **columns)
            _write(store, task, None)
            store.log(task.name, actor, "restored", "restored")


@contextmanager
def _turn(store: Store) -> Iterator[None]:
    with (store.layout.folder / "clean.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _snapshots(store: Store, task: Task) -> Path:
    return store.layout.folder / "cleaned" / str(task.id)


def _record(store: Store, task: Task) -> _Record | None:
    found = store.fact(f"removal:{task.id}")
    return _Record(**found) if found else None


def _write(store: Store, task: Task, record: _Record | None) -> None:
    store.set_fact(f"removal:{task.id}", record and vars(record))
