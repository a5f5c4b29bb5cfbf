"""Decides whether a check that fails on a merged result goes to the task's agent or to the human."""

from __future__ import annotations

from contextlib import suppress

from supervisor.errors import SupervisorError
from supervisor.keeper.jobs import Superseded
from supervisor.keeper.merging import conflicts
from supervisor.keeper.merging.batch import Batch
from supervisor.keeper.merging.checking import Checker, Failure
from supervisor.keeper.merging.merge import Merge
from supervisor.model import Task
from supervisor.store import facts
from supervisor.tasks import merge_queue


def hand_over(batch: Batch, checker: Checker, merge: Merge, failure: Failure) -> None:
    """Send the failure of a merge onto the target's present commit to whoever can fix it."""
    try:
        on_target = _failure_of_target(checker, merge, failure.owner)
        batch.scratch.close()
        if on_target:
            _hold_up(batch, merge, failure.owner, on_target)
            return
        with merge.context.limiting_programs(merge.task):
            conflicts.resolve(
                merge, conflicts.in_check(merge, failure.owner.spec.check or "", failure.output)
            )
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
