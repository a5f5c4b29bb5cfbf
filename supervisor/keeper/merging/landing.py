"""Lands one task: merges it, checks the result, and moves the target if that has not moved meanwhile."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from supervisor.errors import SupervisorError, explained
from supervisor.git import objects, refs, transfer
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.guard import inspection
from supervisor.keeper import commands
from supervisor.keeper.jobs import Context
from supervisor.keeper.merging import blame, committing, conflicts, pushing, scratch
from supervisor.keeper.merging.merge import Merge
from supervisor.keeper.merging.target import move_target
from supervisor.model import State, Task
from supervisor.store import facts
from supervisor.tasks import limits, merge_queue
from supervisor.text import some
from supervisor.worktrees import bases, landed, targets, uncommitted
from supervisor.worktrees.combine import combine

MAX_TRIES = 10


class _TargetMoved(Exception):
    """Someone moved the target while the merge was being checked, so the merge must be made again."""


def land(context: Context, task: Task, target: str) -> None:
    """Merge a task into its target, send it back to its agent or its gates, or tell the human why not."""
    try:
        commands.end_live(context, task, "merge", "setup", "commit")
        scratch.remove_leftover(context, task)
        for _ in range(MAX_TRIES):
            try:
                with context.limiting_programs(task):
                    return _land_on_present_tip(context, task, target)
            except _TargetMoved:
                context.require_unmoved(task)
        raise SupervisorError(
            f"{target} moved during each of {MAX_TRIES} tries.", "Merge again when it is quiet."
        )
    except transfer.Refused as refusal:
        with context.deciding(task):
            merge_queue.give_up_on_refused_push(context.store, task, refusal.message)
    except (SupervisorError, OSError) as error:
        with context.deciding(task):
            merge_queue.give_up(context.store, task, explained(error), resumable=True)


def _land_on_present_tip(context: Context, task: Task, target: str) -> None:
    root, store = context.repository.root, context.store
    remote = (
        Remotes(root).for_landing(target, task.spec.base) if targets.pushes(store, task, target) else None
    )
    tip = targets.fetch(root, remote, context.environment(task)) if remote else refs.branch_tip(root, target)
    if tip is None:
        raise SupervisorError(f"the branch {target} no longer exists.", "Name another with --into.")
    # An earlier keeper may have moved the target, and died before it could record that.
    for commit in facts.merge_commits(task).read(store):
        if objects.is_ancestor(root, commit, tip):
            return _record_landed(context, task, commit, remote)
    if task.commit is None or _needs_its_gates(context, task, task.commit):
        with context.deciding(task):
            limits.count_restart(store, task)
            facts.hand_in(task).write(store, facts.HandIn())
            store.move(task, State.CHECKING, "goes through its gates again before its merge")
        return None
    if remote:
        targets.require_only_own_commits(root, context.store.task(task.id), remote, tip)
    ours = landed.with_landed_parents(root, store, task, tip)
    tree, conflicting = combine(root, ours, task.commit)
    others = landed.landed_since(root, store, task, tip)
    merge = Merge(context, task, task.commit, target, tip, ours, tree, others, remote)
    if conflicting:
        conflicts.resolve(merge, conflicts.in_files(merge, conflicting))
    elif tree != objects.tree_of(root, tip):
        _check_and_move_target(merge)
    elif task.merge_round:
        reason = (
            f"nothing of its own work is left after its clash with {target}. Merge it again to accept that."
        )
        with context.deciding(task):
            merge_queue.give_up(store, task, reason)
    else:
        _record_landed(context, task, None, remote)
    return None


def _check_and_move_target(merge: Merge) -> None:
    """Run the checks of the task, and of the tasks that landed before it, on the merged result."""
    context, task = merge.context, merge.task
    context.show_progress(task, f"merging into {merge.label}")
    # Each distinct command runs once in each folder, with the timeout of the first task that has it.
    owners: dict[tuple[str, str | None], Task] = {}
    for each in (task, *merge.others):
        if each.spec.check:
            owners.setdefault((each.spec.check, each.spec.folder), each)
    with scratch.worktree(merge, merge.tip) as folder:
        commit = committing.commit(merge, folder, [task, *owners.values()])
        failed = _first_failure(merge, folder, owners.values())
        if not failed:
            with context.deciding(task):
                made = facts.merge_commits(task)
                made.write(context.store, [*made.read(context.store), commit])
                facts.made_on(task, commit).write(context.store, merge.tip)
            # Pushed from here, so that a pre-push hook tests the merged files.
            if merge.remote and not pushing.push(merge, merge.remote, folder, commit):
                raise _TargetMoved
    if failed:
        blame.hand_over(merge, *failed)
        return
    if not (merge.remote or move_target(context, merge.target, merge.tip, commit, context.environment(task))):
        raise _TargetMoved
    _record_landed(context, task, commit, merge.remote)


def _first_failure(merge: Merge, folder: Path, owners: Iterable[Task]) -> tuple[Task, commands.Result] | None:
    for owner in owners:
        merge.context.show_progress(merge.task, f"merging into {merge.label}: running {owner.spec.check}")
        if (result := scratch.run_check(merge, folder, owner)).failure:
            return owner, result
    return None


def _record_landed(context: Context, task: Task, commit: str | None, remote: RemoteBranch | None) -> None:
    """Record that the target has the task's work, even if the task has gone on to something else."""
    store, target = context.store, str(remote or task.merge_into)
    reason = f"merged into {target} as {commit[:9]}" if commit else f"nothing new for {target}"
    if remote and commit and (why := pushing.update_local_branch(context, task, remote.branch, commit)):
        reason += f", and {why}"
    if task.workspace.exists and (left := uncommitted.written_by_anyone(store, task)):
        reason += f", without what is uncommitted in its worktree: {some(left, 3)}"
    merge_queue.record_landed(store, task, task.commit, commit, target, reason)


def _needs_its_gates(context: Context, task: Task, commit: str) -> bool:
    """Whether the task has work, gates or findings of the guard that no verdict has covered."""
    if task.planning:
        return False
    store, repository = context.store, context.repository
    tip = refs.branch_tip(repository.root, task.spec.branch)
    if tip != commit and (tip or task.workspace.exists):
        return True
    if facts.merge_request(task).read(store).take or facts.gates_changed(task).read(store):
        return True
    # With `--into`, it may have taken in work of a target that its gates did not know of.
    if task.merge_into != task.target:
        task = bases.update(store, repository.root, task, commit)
    return bool(inspection.unapproved(store, repository, task, commit))
