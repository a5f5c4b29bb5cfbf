"""Lands one task: merge, check the result, and advance the target only if it has not moved."""

from __future__ import annotations

import os
from pathlib import Path

from supervisor.errors import SupervisorError, explained
from supervisor.git import objects
from supervisor.git.repository import commit_of
from supervisor.keeper import commands, prerequisites, transitions
from supervisor.keeper.context import Context
from supervisor.keeper.loop import leftovers
from supervisor.keeper.merging import advance, history, ladder, scratch
from supervisor.keeper.merging.combine import combine
from supervisor.model import State, Task
from supervisor.store.store import Store


def land(context: Context, task: Task) -> None:
    try:
        commands.end_earlier(context, task, "merge", "setup")
        scratch.remove(context, task)
        while not _attempt(context, task, str(task.merge_into)):
            context.require_unmoved(task)
    except (SupervisorError, OSError) as error:
        with context.deciding(task):
            transitions.hold_merge(context.store, task, explained(error), again=True)


def _attempt(context: Context, task: Task, target: str) -> bool:
    """False if the target moved meanwhile."""
    root, store, work = context.repository.root, context.store, str(task.commit)
    tip = commit_of(root, f"refs/heads/{target}")
    if tip is None:
        raise SupervisorError(f"the branch {target} no longer exists.", "Name another with --into.")
    for intended in history.intentions(store, task):
        if objects.is_ancestor(root, intended, tip):
            return _landed(context, task, intended)
    if has_new_work(context.repository.root, store, task):
        with context.deciding(task):
            store.move(task, State.CHECKING, "has changed since it passed its gates")
        return True
    ours = stand_in(root, store, task, tip)
    tree, conflicts = combine(root, ours, work)
    others = history.landed_since(root, store, task, prerequisites.stored(store, task), tip)
    if conflicts:
        ladder.climb(context, task, ladder.conflict(root, conflicts, others), tip, ours)
    elif tree != objects.tree_of(root, tip):
        return _check_and_advance(context, task, tip, ours, tree, others)
    elif task.merge_round:
        with context.deciding(task):
            reason = f"nothing of its own work is left after its clash with {target}."
            transitions.hold_merge(store, task, f"{reason} Merge it again to accept that.")
    else:
        _landed(context, task, None)
    return True


def _check_and_advance(
    context: Context, task: Task, tip: str, ours: str, tree: str, others: list[Task]
) -> bool:
    target = str(task.merge_into)
    context.say(task, f"merging into {target}")
    checks = {each.spec.check: each for each in reversed([task, *others]) if each.spec.check}
    with scratch.holding(context, task, tip, tree, [task, *checks.values()]) as (folder, merged):
        for command, owner in reversed(checks.items()):
            context.say(task, f"merging into {target}: running {command}")
            subject, timeout = os.urandom(4).hex(), owner.spec.check_timeout
            if failure := commands.shell(context, task, "merge", subject, command, folder, timeout):
                ladder.climb(context, task, ladder.red(command, failure, others), tip, ours)
                return True
        with context.deciding(task):
            history.intend(context.store, task, merged)
        moved_on = advance.advance(context, target, tip, merged, context.environment(task))
    return moved_on and _landed(context, task, merged)


def _landed(context: Context, task: Task, commit: str | None) -> bool:
    """The target has the work, which is true whatever the task has gone on to meanwhile."""
    store = context.store
    reason = (
        f"merged into {task.merge_into} as {commit[:9]}" if commit else f"nothing new for {task.merge_into}"
    )
    with store.transaction():
        store.change(task, landed=task.commit, landed_as=commit or task.landed_as, merge_round=0)
        store.move(task, State.MERGED, reason, only_from=[State.DONE], merge_into=None)
    return True


def has_new_work(root: Path, store: Store, task: Task) -> bool:
    """New commits void every verdict, and uncommitted work must not be left behind."""
    if task.planning:
        return False
    branch = commit_of(root, f"refs/heads/{task.spec.branch}")
    if not Path(str(task.worktree), ".git").is_file():
        return branch not in (None, task.commit)
    return branch != task.commit or bool(leftovers.uncommitted(store, task))


def stand_in(root: Path, store: Store, task: Task, tip: str) -> str:
    """What to merge the task's work with, for the target at `tip`."""
    return history.stand_in(root, task, prerequisites.stored(store, task), tip)
