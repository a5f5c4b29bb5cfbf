"""Builds the merges of a batch, each on top of the one before.

Only a task that is merged straight onto the target can be told why it cannot land. A later one may have
failed because of work that will never land, so it waits for the next batch.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.git import objects, refs
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.guard import inspection
from supervisor.keeper import faults
from supervisor.keeper.jobs import Context, Superseded
from supervisor.keeper.merging import committing, conflicts
from supervisor.keeper.merging.batch import Batch
from supervisor.keeper.merging.merge import Candidate, Merge
from supervisor.model import State, Task
from supervisor.store import facts
from supervisor.tasks import limits, merge_queue, readiness
from supervisor.worktrees import bases, landed, targets
from supervisor.worktrees.combine import combine


def build(batch: Batch) -> list[Candidate]:
    """Return the batch's merges. The tasks that have none are left out of the batch."""
    context, first = batch.context, batch.tasks[0]
    chain: list[Candidate] = []
    for task in list(batch.tasks):
        candidate = None
        try:
            with context.limiting_programs(task):
                candidate = merge_next(batch, task, chain)
        except Superseded:
            pass
        except (SupervisorError, OSError) as error:
            if not chain:
                batch.give_up(task, error)
        except Exception as error:
            # The job's errors count against its first task, which this one will be in a later batch.
            if task is first or faults.concerns_all_tasks(error):
                raise
        if candidate:
            chain.append(candidate)
        else:
            with suppress(Superseded):
                context.show_progress(task, f"waits to be merged into {batch.target}")
            batch.leave_out(task)
    return chain


def merge_next(batch: Batch, task: Task, chain: Sequence[Candidate]) -> Candidate | None:
    """Merge a task on top of the chain. Return None if it is not to land with this batch."""
    context, store, root = batch.context, batch.context.store, batch.context.repository.root
    context.require_unmoved(task)
    ahead = [replace(each.task, landed=each.task.commit, landed_as=each.commit) for each in chain]
    remote = _remote(context, task, batch.target)
    if _lacks_prerequisite(context, task, ahead) or (chain and not _fits(task, remote, chain[0].merge)):
        return None
    start = chain[0].merge.tip if chain else _present_tip(context, task, batch.target, remote)
    tip = chain[-1].commit if chain else start
    # An earlier keeper may have moved the target, and died before it could record that.
    for commit in facts.merge_commits(task).read(store):
        if objects.is_ancestor(root, commit, start):
            # The commit may be from the middle of a batch, and so never have been checked.
            batch.record_landed([(task, commit)], remote, tip=start)
            return None
    if task.commit is None or _needs_its_gates(context, task, task.commit):
        with context.deciding(task):
            limits.count_restart(store, task)
            facts.hand_in(task).write(store, facts.HandIn())
            store.move(task, State.CHECKING, "goes through its gates again before its merge")
        return None
    if remote:
        targets.require_only_own_commits(root, store.task(task.id), remote, tip)
    ours = landed.with_landed_parents(root, store, task, tip, task.commit, ahead)
    tree, conflicting = combine(root, ours, task.commit)
    others = landed.landed_since(root, store, task, start, ahead)
    merge = Merge(context, task, task.commit, batch.target, start, tip, ours, tree, others, remote)
    if not conflicting and tree != (chain[-1].merge.tree if chain else objects.tree_of(root, tip)):
        return _commit(batch, merge, chain)
    if not chain:
        _settle_without_commit(batch, merge, conflicting)
    return None


def _remote(context: Context, task: Task, target: str) -> RemoteBranch | None:
    if not targets.pushes(context.store, task, target):
        return None
    return Remotes(context.repository.root).for_landing(target, task.spec.base)


def _present_tip(context: Context, task: Task, target: str, remote: RemoteBranch | None) -> str:
    root = context.repository.root
    tip = targets.fetch(root, remote, context.environment(task)) if remote else refs.branch_tip(root, target)
    if tip is None:
        raise SupervisorError(f"the branch {target} no longer exists.", "Name another with --into.")
    return tip


def _lacks_prerequisite(context: Context, task: Task, ahead: Sequence[Task]) -> bool:
    """Whether a task that it comes after has been left out of the batch without landing."""
    obstacle = readiness.before_merge(task, {each.name: each for each in context.store.prerequisites(task)})
    return bool(obstacle and set(obstacle.tasks) - {each.name for each in ahead})


def _fits(task: Task, remote: RemoteBranch | None, first: Merge) -> bool:
    """Whether a task lands in the same place as the first, and has its code run within the same limits."""
    own, other = task.spec, first.task.spec
    return (remote, own.sandbox, own.sandbox_write) == (first.remote, other.sandbox, other.sandbox_write)


def _commit(batch: Batch, merge: Merge, chain: Sequence[Candidate]) -> Candidate:
    task = merge.task
    if not chain:
        batch.show_progress(f"merging into {merge.label}")
    # Each distinct command runs once in each folder, with the timeout of the first task that has it.
    checks: dict[tuple[str, str | None], Task] = {}
    for each in (task, *merge.others, *(chain[-1].checks if chain else ())):
        if each.spec.check:
            checks.setdefault((each.spec.check, each.spec.folder), each)
    setups = {each.id: each for each in (*(chain[-1].setups if chain else ()), task, *checks.values())}
    commit = committing.commit(merge, batch.scratch, list(setups.values()), is_first=not chain)
    return Candidate(merge, commit, list(checks.values()), list(setups.values()))


def _settle_without_commit(batch: Batch, merge: Merge, conflicting: Sequence[str]) -> None:
    """Deal with a task that conflicts with its target, or has nothing new for it."""
    context, task = merge.context, merge.task
    if conflicting:
        conflicts.resolve(merge, conflicts.in_files(merge, conflicting))
    elif task.merge_round:
        reason = f"nothing of its own work is left after its clash with {merge.target}."
        with context.deciding(task):
            merge_queue.give_up(context.store, task, f"{reason} Merge it again to accept that.")
    else:
        batch.record_landed([(task, None)], merge.remote)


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
