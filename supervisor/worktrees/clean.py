"""Removes a task's windows, worktree and branch, and brings the last two back.

Nothing is deleted before all of it is in the archive. Each step is recorded before it is taken, so after a
crash either `remove` or `restore` can finish or undo what the other began.
"""

from __future__ import annotations

import os
import shlex
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import snapshot, worktrees
from supervisor.git.repository import Repository
from supervisor.hosts import processes, tmux
from supervisor.learnings.harvest import harvest
from supervisor.model import KEEPER, LIVE, PENDING, Task
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.worktrees import archive, rebuild, uncommitted, unmerged
from supervisor.worktrees.archive import Report
from supervisor.worktrees.unmerged import BranchAndWorktree


def check(store: Store, repository: Repository, task: Task, *, force: bool) -> BranchAndWorktree:
    """Return the task's branch and worktree, or raise if they may not be removed. This changes nothing."""
    require_finished(store, task)
    found = require_removable(store, repository, task)
    if not force and (work := unmerged.describe(store, repository, task, found)):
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
    found = unmerged.inspect(store, repository, task)
    if found.checkout and task.owns_worktree:
        _require_unlocked_and_alone(repository, task, found.checkout)
    return found


def _require_unlocked_and_alone(repository: Repository, task: Task, checkout: snapshot.Checkout) -> None:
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


def remove(store: Store, repository: Repository, task: Task, *, force: bool, actor: str = KEEPER) -> Report:
    """Archive and remove a task's worktree and branch. Call it outside a transaction.

    Raises if the task is running or, without `force`, if it has work that is not merged.
    """
    with archive.locked(store):
        earlier = facts.removal(task).read(store)
        if earlier and earlier.step == "restoring":
            rebuild.from_archive(store, repository, store.task(task.id), earlier, actor)
        elif earlier and (
            earlier.step == "removed" or not archive.is_still_in_place(repository, task, earlier)
        ):
            # An earlier call has archived the work and taken the worktree away, so only finish that call.
            with store.transaction():
                require_finished(store, task)
                task = store.change(task, cleaned=True)
            if earlier.step == "removed":
                return Report(notes=["it was cleaned before"])
            return archive.delete(store, repository, task, earlier)
        return _archive_and_delete(store, repository, store.task(task.id), force, actor)


def _archive_and_delete(store: Store, repository: Repository, task: Task, force: bool, actor: str) -> Report:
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
    removal = replace(archive.save(store, repository, task, ours), forced=force)
    with store.transaction():
        require_finished(store, task)
        if store.task(task.id).since != task.since or len(store.runs(task)) != len(runs):
            raise SupervisorError(f"{task.name} ran again while it was being saved.", "Run this again.")
        store.change(task, cleaned=True, interrupted=False, wants_window=False)
        facts.removal(task).write(store, removal)
        for message in messages.inbox(store, task) + messages.undelivered(store, task):
            messages.close(store, message)
        messages.redact_all(store, task)
        text = "cleaned, with any unmerged work archived" if force else "cleaned"
        store.log(task.name, actor, "cleaned", text, snapshot=removal.number, too_large=removal.too_large)
    report = archive.delete(store, repository, task, removal)
    return replace(report, notes=notes + report.notes)


def take_back(store: Store, repository: Repository, task: Task) -> None:
    """Archive and remove the worktree and the branch that a failed start has made.

    They stay if the task was ever handed to an agent or a person.
    """
    with archive.locked(store):
        task = store.task(task.id)
        agents = [run for run in store.runs(task) if run.kind == "agent"]
        was_claimed = task.prepared and not agents
        if not task.worktree or was_claimed or any(run.pid for run in agents):
            return
        found = unmerged.inspect(store, repository, task)
        if _has_work(store, task, found):
            return
        if found.checkout and task.owns_worktree:
            _require_unlocked_and_alone(repository, task, found.checkout)
        ours, _ = _only_ours(store, task, found)
        archive.delete(store, repository, task, archive.save(store, repository, task, ours))
        erase(store.layout.seeds(task.id))
        with store.transaction():
            facts.removal(task).write(store, None)
            store.change(task, worktree=None, prepared=False, owns_worktree=False, owns_branch=False)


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


def _why_branch_stays(store: Store, task: Task) -> str | None:
    for other in store.tasks():
        if (
            other.id != task.id
            and not other.cleaned
            and task.spec.branch in (other.target, other.spec.branch)
        ):
            return f"{other.name} needs it"
    return None if task.owns_branch else "supervisor did not make it"


def restore(store: Store, repository: Repository, task: Task, *, actor: str = KEEPER) -> Report:
    """Bring back a cleaned task's branch and worktree. Raises if that would overwrite anything.

    Call it outside a transaction, as it waits for any removal that is under way.
    """
    with archive.locked(store):
        task, removal = store.task(task.id), facts.removal(task).read(store)
        if (
            removal
            and removal.step == "removing"
            and not archive.is_still_in_place(repository, task, removal)
        ):
            archive.delete(store, repository, task, removal)  # finish a removal that was cut short
            removal = facts.removal(task).read(store)
        if removal and removal.step != "removing":
            return rebuild.from_archive(store, repository, task, removal, actor)
        rebuild.mark_restored(store, task, actor)
        return Report()
