"""Removes a task's windows, worktree and branch, and brings the last two back.

Nothing is deleted before all of it has been saved, and the worktree then goes in one rename. Each
step is written down first, so after a crash either function finishes or undoes the other.
"""

from __future__ import annotations

import os
import shlex
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.git import snapshot
from supervisor.git.repository import Repository
from supervisor.git.repository import worktrees as registered
from supervisor.hosts import processes, tmux
from supervisor.keeper.workspaces import holdings, restoring, shelf
from supervisor.keeper.workspaces.holdings import Holdings
from supervisor.keeper.workspaces.shelf import Report
from supervisor.learnings.harvest import harvest
from supervisor.model import KEEPER, LIVE, PENDING, Task
from supervisor.store import messages
from supervisor.store.store import Store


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
    with shelf.turn(store):
        record = shelf.read(store, task)
        if record and record.step == "restoring":
            restoring.rebuild(store, repository, store.task(task.id), record, actor)
        elif record and (record.step == "removed" or not shelf.untouched(repository, task, record)):
            with store.transaction():
                require_finished(store, task)
                task = store.change(task, cleaned=True)
            if record.step == "removed":
                return Report(notes=["it was cleaned before"])
            return shelf.delete(store, repository, task, record)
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
    record = shelf.save(store, repository, task, held if task.owns_worktree else replace(held, checkout=None))
    with store.transaction():
        require_finished(store, task)
        if store.task(task.id).since != task.since or len(store.runs(task)) != len(runs):
            raise SupervisorError(f"{task.name} ran again while it was being saved.", "Run this again.")
        store.change(task, cleaned=True, cut_off=False, reopen=False)
        shelf.write(store, task, record)
        for message in messages.inbox(store, task) + messages.undelivered(store, task):
            messages.close(store, message)
        text = "cleaned by force" if force else "cleaned"
        store.log(task.name, actor, "cleaned", text, snapshot=record.number, too_large=record.too_large)
    report = shelf.delete(store, repository, task, record)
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


def restore(store: Store, repository: Repository, task: Task, *, actor: str = KEEPER) -> Report:
    """Waits for a removal that is under way, so it is not for use inside a transaction. A refusal raises."""
    with shelf.turn(store):
        task, record = store.task(task.id), shelf.read(store, task)
        if record and record.step == "removing" and not shelf.untouched(repository, task, record):
            shelf.delete(store, repository, task, record)
            record = shelf.read(store, task)
        if record and record.step != "removing":
            return restoring.rebuild(store, repository, task, record, actor)
        restoring.reopen(store, task, actor)
        return Report()
