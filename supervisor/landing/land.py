"""Lands a batch: checks its last merge, and moves the target there. If that fails, it finds the culprit.

The culprit's failure goes to its agent or, if the target fails the check by itself, to the user.
The target only ever moves to a commit that has passed, and only if nobody has moved it meanwhile.
"""

from collections.abc import Sequence
from contextlib import closing, suppress

from supervisor.errors import SupervisorError
from supervisor.git import hooks
from supervisor.jobs import run_command
from supervisor.jobs.context import Context, Superseded
from supervisor.landing import building, conflicts
from supervisor.landing.merge_batch import Batch, Candidate, Merge
from supervisor.landing.merge_check import Checker, CheckFailure
from supervisor.landing.move_target import move_target, push, repair_checkout
from supervisor.model import Task
from supervisor.store import facts
from supervisor.tasks import merge_queue

MAX_TRIES = 10


class _TargetMoved(Exception):
    """Someone moved the target while the merges were being checked, so they must be made again."""


def land(context: Context, target: str, tasks: Sequence[Task]) -> None:
    """Merge tasks into their target. Each lands, is handed to whoever can fix it, or stays in the queue."""
    for task in tasks:
        run_command.end_live(context, task, "merge", "setup", "commit")
    repair_checkout(context, target)
    batch = Batch(context, target, tasks)
    try:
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
        with suppress(_TargetMoved):
            _check_and_land(batch, building.build(batch))
            return
    why = f"{batch.target} moved during each of {MAX_TRIES} tries."
    for task in batch.tasks:
        batch.give_up(task, SupervisorError(why, "Merge again when it is quiet."))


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
            _hand_over(batch, checker, culprit.merge, confirmed)
            return
        _advance(batch, [culprit])


def _land_up_to_culprit(
    batch: Batch, checker: Checker, chain: Sequence[Candidate], failure: CheckFailure
) -> tuple[int, CheckFailure]:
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
            if not push(context, task, remote, batch.scratch.path, old, last.commit):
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


def _hand_over(batch: Batch, checker: Checker, merge: Merge, failure: CheckFailure) -> None:
    """Send the failure of a merge onto the target's present commit to whoever can fix it."""
    try:
        on_target = _failure_of_target(checker, merge, failure.owner)
        batch.scratch.close()
        if on_target:
            _hold_up(batch, merge, failure.owner, on_target)
            return
        with merge.context.limiting_programs(merge.task):
            conflicts.in_check(merge, failure.owner.spec.check or "", failure.output)
    except (SupervisorError, OSError) as error:
        batch.give_up(merge.task, error)


def _failure_of_target(checker: Checker, merge: Merge, owner: Task) -> str | None:
    """Return how the target fails the check of `owner`, if the task is not the cause of that."""

    def failure_at(commit: str, where: str) -> str | None:
        try:
            return checker.failure_at(merge, owner, commit, f"merging into {merge.label}, {where}")
        except SupervisorError as error:
            return f"before it starts: {error}"

    without_task = failure_at(merge.tip, "without its work")
    if without_task is None or owner.id != merge.task.id:
        return without_task
    if on_own_commit := failure_at(merge.work, "on its work alone"):
        raise SupervisorError(
            f"its check passes in its worktree, but in a new checkout of that commit fails {on_own_commit}",
            "\n\nThe check needs a file that git ignores. Have the task commit that, or `setup` make it.",
        )
    # A check that only the task's work can make pass, such as a run of its new test, fails on its base too.
    base = merge.task.workspace.base
    return None if base != merge.tip and failure_at(base, "on its base") else without_task


def _hold_up(batch: Batch, merge: Merge, owner: Task, failure: str) -> None:
    """Take the task out of the queue, with all in the batch that have the check which the target fails."""
    context, check = batch.context, (owner.spec.check, owner.spec.folder)
    flag = merge_queue.PUSH_FLAGS[facts.merge_request(merge.task).read(context.store).push]
    detail = (
        f"On {merge.label} alone, `{owner.spec.check}` fails {failure}\n\n"
        f"Fix {merge.label}. Then `supervisor merge --all{flag}` tries again, "
        "with every task that it held up."
    )
    with context.store.transaction():
        for task in batch.tasks:
            if task.id == merge.task.id or (task.spec.check, task.spec.folder) == check:
                with suppress(Superseded), context.deciding(task):
                    merge_queue.give_up_on_red_target(context.store, task, merge.target, detail)
