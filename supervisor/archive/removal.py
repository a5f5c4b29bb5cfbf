"""Removes a task's windows, worktree and branch, and makes the last two again for `restore`.

Nothing is deleted before all of it is in the archive, and a restore overwrites nothing. Each step is recorded
before it is taken, so after a crash either `remove` or `restore` can finish or undo what the other began.
"""

import os
import shlex
from dataclasses import replace
from pathlib import Path

from supervisor.archive import saved_work
from supervisor.archive.saved_work import ArchiveReport, BranchAndWorktree, is_still_in_place
from supervisor.errors import SupervisorError
from supervisor.files import erase, is_occupied
from supervisor.git import refs, snapshot, trees, worktrees
from supervisor.git.checkout import attach_head
from supervisor.git.repository import Repository, commit_of
from supervisor.hosts import processes, tmux
from supervisor.learnings.harvest import harvest
from supervisor.model import KEEPER, LIVE, PENDING, Removal, Task
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.workspace import uncommitted


def check(store: Store, repository: Repository, task: Task, *, force: bool) -> BranchAndWorktree:
    """Return the task's branch and worktree, or raise if they may not be removed. This changes nothing."""
    require_finished(store, task)
    found = require_removable(store, repository, task)
    if not force and (work := saved_work.describe_unmerged(store, repository, task, found)):
        name = shlex.quote(task.name)
        raise SupervisorError(
            "\n  ".join([f"{task.name} has work that is not merged:", *work]),
            f"Merge it, or run `supervisor clean --force {name}`, which `supervisor restore {name}` undoes.",
        )
    return found


def require_finished(store: Store, task: Task) -> None:
    """Raise if the task, as it is stored now, is running or about to run."""
    state = store.task(task.id).state
    if state in LIVE | PENDING:
        raise SupervisorError(
            f"{task.name} is {state}.", f"Run `supervisor stop {shlex.quote(task.name)}` first."
        )


def require_removable(store: Store, repository: Repository, task: Task) -> BranchAndWorktree:
    """Return the task's branch and worktree, or raise if not even `force` may remove them."""
    found = saved_work.inspect_unmerged(store, repository, task)
    _require_unlocked_and_alone(repository, task, found)
    return found


def _require_unlocked_and_alone(repository: Repository, task: Task, found: BranchAndWorktree) -> None:
    checkout = found.checkout
    if not (checkout and task.owns_worktree):
        return
    if (checkout.entry / "locked").exists():
        raise SupervisorError(
            f"The worktree of {task.name} is locked.",
            f"If it may go, run `git worktree unlock {shlex.quote(str(checkout.path))}` first.",
        )
    for other in worktrees.registered(repository):
        if checkout.path in other.path.parents and other.path.exists():
            raise SupervisorError(
                f"The worktree of {task.name} holds another worktree, {other.path}.",
                "Move that out with `git worktree move`, or remove it.",
            )


def remove(
    store: Store, repository: Repository, task: Task, *, force: bool, actor: str = KEEPER
) -> ArchiveReport:
    """Archive and remove a task's worktree and branch. Call it outside a transaction.

    Raises if the task is running or, without `force`, if it has work that is not merged.
    """
    with saved_work.locked(store):
        earlier = store.task(task.id).removal
        if earlier and earlier.step == "restoring":
            _from_archive(store, repository, store.task(task.id), earlier, actor)
        elif earlier and (earlier.step == "removed" or not is_still_in_place(repository, task, earlier)):
            # An earlier call has archived the work and taken the worktree away, so only finish that call.
            with store.transaction():
                require_finished(store, task)
                task = store.change(task, cleaned=True)
            if earlier.step == "removed":
                return ArchiveReport(notes=["it was cleaned before"])
            return saved_work.delete(store, repository, task, earlier)
        return _archive_and_delete(store, repository, store.task(task.id), force, actor)


def _archive_and_delete(
    store: Store, repository: Repository, task: Task, force: bool, actor: str
) -> ArchiveReport:
    check(store, repository, task, force=force)
    with store.transaction():
        require_finished(store, task)
        store.end_runs(task)
        runs = store.runs(task)
    processes.end([store.layout.run(run.id) for run in runs])
    for run in runs:
        tmux.close(run)
    # Again, as a process may have written something while it ended.
    found = check(store, repository, task, force=force)
    if found.checkout and found.checkout.files:
        harvest(store, repository, task)
    ours, notes = _only_ours(store, task, found)
    removal = replace(saved_work.save(store, repository, task, ours), forced=force)
    with store.transaction():
        require_finished(store, task)
        if store.task(task.id).generation != task.generation or len(store.runs(task)) != len(runs):
            raise SupervisorError(f"{task.name} ran again while it was being saved.", "Run this again.")
        store.change(task, cleaned=True, interrupted=False, wants_window=False, removal=removal)
        for message in messages.inbox(store, task) + messages.undelivered(store, task):
            messages.close(store, message)
        messages.redact_all(store, task)
        text = "cleaned, with any unmerged work archived" if force else "cleaned"
        store.log(task.name, actor, "cleaned", text, snapshot=removal.number, too_large=removal.too_large)
    report = saved_work.delete(store, repository, task, removal)
    return replace(report, notes=notes + report.notes)


def take_back(store: Store, repository: Repository, task: Task) -> None:
    """Archive and remove the worktree and the branch that a failed start has made.

    They stay if the task was ever handed to an agent or a person.
    """
    with saved_work.locked(store):
        task = store.task(task.id)
        agents = [run for run in store.runs(task) if run.kind == "agent"]
        was_claimed = task.prepared and not agents
        if not task.worktree or was_claimed or any(run.pid for run in agents):
            return
        found = saved_work.inspect_unmerged(store, repository, task)
        if _has_work(store, task, found):
            return
        _require_unlocked_and_alone(repository, task, found)
        ours, _ = _only_ours(store, task, found)
        saved_work.delete(store, repository, task, saved_work.save(store, repository, task, ours))
        erase(store.layout.seeds(task.id))
        store.change(
            task, worktree=None, prepared=False, owns_worktree=False, owns_branch=False, removal=None
        )


def _has_work(store: Store, task: Task, found: BranchAndWorktree) -> bool:
    """Whether anyone has committed on a task's new branch, or written in its worktree."""
    if task.owns_branch and found.tip not in (None, task.base_commit, task.winner and task.commit):
        return True
    is_filled = task.workspace.exists and worktrees.is_filled(task.workspace.path)
    return is_filled and task.owns_worktree and bool(uncommitted.written_by_anyone(store, task))


def _only_ours(store: Store, task: Task, found: BranchAndWorktree) -> tuple[BranchAndWorktree, list[str]]:
    """Return the part of `found` that we may delete, and a note on each part that stays."""
    notes, tip = [], found.tip
    checkout = found.checkout if task.owns_worktree else None
    if checkout is None and task.worktree and os.path.lexists(task.worktree):
        notes.append(f"{task.worktree} stays, as supervisor did not make it")
    if tip and (why := _why_branch_stays(store, task)):
        notes.append(f"the branch {task.spec.branch} stays, as {why}")
        tip = None
    return BranchAndWorktree(tip, checkout), notes


def _others_in_place(store: Store, task: Task) -> list[Task]:
    return [other for other in store.tasks() if other.id != task.id and not other.cleaned]


def _why_branch_stays(store: Store, task: Task) -> str | None:
    for other in _others_in_place(store, task):
        if task.spec.branch in (other.target, other.spec.branch):
            return f"{other.name} needs it"
    return None if task.owns_branch else "supervisor did not make it"


def restore(store: Store, repository: Repository, task: Task, *, actor: str = KEEPER) -> ArchiveReport:
    """Bring back a cleaned task's branch and worktree. Raises if that would overwrite anything.

    Call it outside a transaction, as it waits for any removal that is under way.
    """
    with saved_work.locked(store):
        task = store.task(task.id)
        removal = task.removal
        if removal and removal.step == "removing" and not is_still_in_place(repository, task, removal):
            saved_work.delete(store, repository, task, removal)  # finish a removal that was cut short
            removal = store.task(task.id).removal
        if removal and removal.step != "removing":
            return _from_archive(store, repository, task, removal, actor)
        _mark_restored(store, task, actor)
        return ArchiveReport()


def _from_archive(
    store: Store, repository: Repository, task: Task, removal: Removal, actor: str
) -> ArchiveReport:
    """Recreate what a removal has deleted. It can finish a call that was cut short."""
    root, branch = repository.root, task.spec.branch
    folder = saved_work.snapshots(store, task) / str(removal.number)
    saved = snapshot.load(folder)
    begun = (
        saved is not None and removal.step == "restoring" and _is_registered(repository, task.workspace.path)
    )
    _require_branch_free(store, repository, task, removal, saved)
    if saved:
        _require_path_free(repository, task, saved, begun)
    if begun and worktrees.is_filled(task.workspace.path):
        # Someone may have worked in what the crash left.
        saved_work.save(store, repository, task, saved_work.inspect_unmerged(store, repository, task))
    store.change(task, removal=replace(removal, step="restoring"))
    if removal.tip and not refs.branch_tip(root, branch):
        refs.move_branch(root, branch, None, removal.tip, "branch: Restored")
    notes = []
    if saved:
        path = task.workspace.path
        if not begun:
            worktrees.register(repository, path, None, saved.head)
        notes = _attach(repository, saved, path) + snapshot.unpack(repository, saved, folder, path)
    # A worktree whose folder was gone before it was cleaned has to be prepared again.
    _mark_restored(store, task, actor, needs_preparing=saved is not None and not saved.had_files)
    return ArchiveReport(
        task.worktree if saved else None, branch if removal.tip else None, notes, removal.too_large
    )


def _is_registered(repository: Repository, path: Path) -> bool:
    git_dir = worktrees.registered_git_dir(repository, path)
    return git_dir is not None and worktrees.belongs_to(path, git_dir)


def _require_branch_free(
    store: Store, repository: Repository, task: Task, removal: Removal, saved: snapshot.Snapshot | None
) -> None:
    root, branch = repository.root, task.spec.branch
    for other in _others_in_place(store, task):
        if other.spec.branch == branch:
            raise SupervisorError(
                f"The branch {branch} now belongs to the task {other.name}.", "Clean that task first."
            )
    needed = removal.tip or (saved and saved.head)
    if (removal.entry and not saved) or (needed and not commit_of(root, needed)):
        raise SupervisorError(
            f"What was saved of {task.name} has been deleted.", "Start its work again as a new task."
        )
    if removal.tip and refs.branch_tip(root, branch) not in (None, removal.tip):
        raise SupervisorError(
            f"There is a new branch named {branch}.",
            f"Rename it with `git branch -m {shlex.quote(branch)} NEW`, and run this again.",
        )


def _require_path_free(repository: Repository, task: Task, saved: snapshot.Snapshot, begun: bool) -> None:
    path, branch = task.workspace.path, task.spec.branch
    if not begun and is_occupied(path):
        raise SupervisorError(f"{path} exists again.", "Move it away, and run this again.")
    elsewhere = worktrees.checked_out_in(repository, branch) if saved.branch == branch else None
    if elsewhere not in (None, path):
        raise SupervisorError(
            f"The branch {branch} is checked out in {elsewhere}.",
            "Switch to another branch there, and run this again.",
        )


def _attach(repository: Repository, saved: snapshot.Snapshot, path: Path) -> list[str]:
    """Put the worktree back on its branch, or return a note on why its HEAD stays detached."""
    if saved.branch is None:
        return []
    tip = refs.branch_tip(repository.root, saved.branch)
    newer = trees.changes(repository.root, saved.head, tip) if tip else {}
    would_undo_commits = any(name in newer for name in saved.differing + saved.skip_worktree)
    is_in_use = worktrees.checked_out_in(repository, saved.branch) not in (None, path)
    if tip is None or would_undo_commits or is_in_use:
        return [f"its HEAD is detached, as the branch {saved.branch} has changed or is in use"]
    attach_head(path, saved.branch)
    return []


def _mark_restored(store: Store, task: Task, actor: str, *, needs_preparing: bool = False) -> None:
    """Record that a task is no longer cleaned."""
    with store.transaction():
        if task.cleaned or store.task(task.id).removal:
            store.change(task, cleaned=False, prepared=task.prepared and not needs_preparing, removal=None)
            store.change(task, setup_is_due=bool(task.spec.setup))  # large ignored files were not saved
            store.log(task.name, actor, "restored", "restored")
