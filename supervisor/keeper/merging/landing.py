"""Lands a batch: checks its last merge, and moves the target there. If that fails, it finds the culprit.

The target only ever moves to a commit that has passed, and only if nobody has moved it meanwhile.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing

from supervisor.errors import SupervisorError
from supervisor.git import hooks
from supervisor.keeper import commands
from supervisor.keeper.jobs import Context
from supervisor.keeper.merging import blame, building, pushing, scratch
from supervisor.keeper.merging.batch import Batch
from supervisor.keeper.merging.checking import Checker, Failure
from supervisor.keeper.merging.merge import Candidate
from supervisor.keeper.merging.target import move_target, repair_checkout
from supervisor.model import Task
from supervisor.store import facts
from supervisor.tasks import merge_queue

MAX_TRIES = 10


class _TargetMoved(Exception):
    """Someone moved the target while the merges were being checked, so they must be made again."""


def land(context: Context, target: str, tasks: Sequence[Task]) -> None:
    """Merge tasks into their target. Each lands, is handed to whoever can fix it, or stays in the queue."""
    for task in tasks:
        commands.end_live(context, task, "merge", "setup", "commit")
    repair_checkout(context, target)
    batch = Batch(context, target, tasks)
    try:
        scratch.remove_leftovers(context, tasks)
        with closing(batch.scratch):
            _land_on_moving_target(batch)
    except (SupervisorError, OSError) as error:
        if len(batch.tasks) > 1:
            # The cause may be one task, as with a file that is in the way. Smaller batches single that out.
            context.batch_limits[target] = len(batch.tasks) // 2
        elif batch.tasks:
            batch.give_up(batch.tasks[0], error)


def _land_on_moving_target(batch: Batch) -> None:
    for _ in range(MAX_TRIES):
        try:
            return _check_and_land(batch, building.build(batch))
        except _TargetMoved:
            continue
    error = SupervisorError(
        f"{batch.target} moved during each of {MAX_TRIES} tries.", "Merge again when it is quiet."
    )
    for task in batch.tasks:
        batch.give_up(task, error)
    return None


def _check_and_land(batch: Batch, chain: list[Candidate]) -> None:
    checker = Checker(batch)
    while chain:
        if not (failure := checker.check(chain[-1])):
            _advance(batch, chain)
            return
        landed, failure = _land_up_to_culprit(batch, checker, chain, failure)
        culprit, *chain = chain[landed:]
        if confirmed := checker.confirm(culprit, failure):
            # The merges after it contain its work, so the next batch makes them again.
            blame.hand_over(batch, checker, culprit.merge, confirmed)
            return
        _advance(batch, [culprit])


def _land_up_to_culprit(
    batch: Batch, checker: Checker, chain: Sequence[Candidate], failure: Failure
) -> tuple[int, Failure]:
    """Halve a chain whose last merge fails, and land each part that passes.

    Return the index of the merge that fails although the one before it has landed, and how it fails.
    """
    first, last = 0, len(chain) - 1
    while first < last:
        points = merge_queue.split_points(first, last, checker.width(chain[last]))
        failures = dict(zip(points, checker.check_all([chain[point] for point in points]), strict=True))
        if passed := [point for point in points if not failures[point]]:
            _advance(batch, chain[first : passed[-1] + 1])
            first = passed[-1] + 1
        last = min((point for point in points if point >= first), default=last)
        failure = failures.get(last) or failure
    return first, failure


def _advance(batch: Batch, step: Sequence[Candidate]) -> None:
    """Move the target over these merges at once. The last of them has passed its checks."""
    context, last = batch.for_all(), step[-1]
    task, remote, old = last.task, last.merge.remote, step[0].merge.tip
    with context.deciding(task):
        for each in step:
            made = facts.merge_commits(each.task)
            made.write(context.store, [*made.read(context.store), each.commit])
            facts.made_on(each.task, each.commit).write(context.store, each.merge.tip)
    with context.limiting_programs(task):
        if remote:
            _check_out_for_push(batch, last)
            if not pushing.push(context, task, remote, batch.scratch.path, old, last.commit):
                raise _TargetMoved
        if len(step) == len(batch.tasks):
            batch.scratch.close()  # so that it is free once the user sees the last task as merged
        if not (remote or move_target(context, batch.target, old, last.commit, context.environment(task))):
            raise _TargetMoved
        batch.record_landed([(each.task, each.commit) for each in step], remote)
    context.batch_limits.pop(batch.target, None)


def _check_out_for_push(batch: Batch, candidate: Candidate) -> None:
    """Put the merged files in the scratch worktree, so that a pre-push hook tests those."""
    if not batch.scratch.is_set_up_for(candidate.merge.tree):
        batch.scratch.check_out(candidate.task, candidate.commit, candidate.merge.tree)
        if hooks.may_exist(batch.context.repository, ["pre-push"]):
            batch.scratch.set_up(batch.for_all(), candidate.task, candidate.setups)
