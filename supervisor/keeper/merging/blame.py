"""Decides whether a check that fails on a merged result goes to the task's agent or to the human."""

from __future__ import annotations

from supervisor.errors import SupervisorError
from supervisor.keeper import commands
from supervisor.keeper.merging import conflicts, scratch
from supervisor.keeper.merging.merge import Merge
from supervisor.model import Task
from supervisor.tasks import merge_queue


def hand_over(merge: Merge, owner: Task, failed: commands.Result) -> None:
    """Send the failure of the check of `owner` to whoever can fix it. The scratch worktree must be free."""
    context, task, command = merge.context, merge.task, owner.spec.check or ""
    context.show_progress(task, f"merging into {merge.label}: running {command} without its work")
    without_task = _failure_at(merge, owner, merge.tip)
    is_own_check = without_task is not None and owner.id == task.id
    if is_own_check and (on_own_commit := _failure_at(merge, owner, merge.work)):
        raise SupervisorError(
            f"its check passes in its worktree, but in a new checkout of that commit fails {on_own_commit}",
            "\n\nThe check needs a file that git ignores. Have the task commit that, or `setup` make it.",
        )
    if without_task is None or (is_own_check and _needs_own_work(merge, owner)):
        conflicts.resolve(merge, conflicts.in_check(merge, command, failed.failure or ""))
        return
    detail = (
        f"On {merge.label} alone, `{command}` fails {without_task}\n\n"
        f"Fix {merge.label}. Then `supervisor merge --all` tries again, with every task that it held up."
    )
    with context.deciding(task):
        merge_queue.give_up_on_red_target(context.store, task, merge.target, detail)


def _needs_own_work(merge: Merge, owner: Task) -> bool:
    """Whether the check is one that only the task's work can make pass, such as a run of its new test."""
    base = merge.task.workspace.base
    return base != merge.tip and _failure_at(merge, owner, base) is not None


def _failure_at(merge: Merge, owner: Task, commit: str) -> str | None:
    """Run a check on a commit in a new scratch worktree, and return how it failed, if it did."""
    with scratch.worktree(merge, commit) as path:
        try:
            scratch.set_up(merge, path, commit, [merge.task, owner])
        except SupervisorError as error:
            return f"before it starts: {error}"
        return scratch.run_check(merge, path, owner).failure
