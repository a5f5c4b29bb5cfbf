"""The tasks that one job lands on a target."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from supervisor.errors import SupervisorError, explained
from supervisor.git import transfer
from supervisor.git.remotes import RemoteBranch
from supervisor.keeper.jobs import Context, Superseded
from supervisor.keeper.merging import pushing
from supervisor.keeper.merging.scratch import Scratch
from supervisor.model import Task
from supervisor.tasks import merge_queue
from supervisor.text import some
from supervisor.worktrees import uncommitted


class Batch:
    """The tasks that are still to land, in their order, and the worktree in which they are merged."""

    def __init__(self, context: Context, target: str, tasks: Sequence[Task]) -> None:
        self.context, self.target, self.tasks = context, target, list(tasks)
        self.scratch = Scratch(context, target, keep=any(t.spec.setup or t.spec.check for t in tasks))

    def for_all(self) -> Context:
        """Return a context in which work ends as soon as any of the tasks moves on."""
        return self.context.with_batch(self.tasks)

    def show_progress(self, reason: str) -> None:
        """Set the reason of each task that has not moved on."""
        with self.context.store.transaction():
            for task in self.tasks:
                with suppress(Superseded):
                    self.context.show_progress(task, reason)

    def leave_out(self, task: Task) -> None:
        """Free a task for other jobs. If it is still in the queue, a later batch takes it."""
        if task in self.tasks:  # or its key may be another job's by now
            self.tasks.remove(task)
            self.context.release(("task", task.id))

    def give_up(self, task: Task, error: SupervisorError | OSError) -> None:
        """Take a task out of the queue, and tell the human of the error."""
        store = self.context.store
        with suppress(Superseded), self.context.deciding(task):
            if isinstance(error, transfer.Refused):
                merge_queue.give_up_on_refused_push(store, task, error.message)
            else:
                merge_queue.give_up(store, task, explained(error), resumable=True)

    def record_landed(
        self, landed: Sequence[tuple[Task, str | None]], remote: RemoteBranch | None, tip: str | None = None
    ) -> None:
        """Record that the target has these tasks' work, even if one has gone on to something else.

        Each comes with the commit that landed it, or with None if it needed none. The local branch of a
        `remote` follows to `tip`, or else to the last of those commits.
        """
        store, target = self.context.store, str(remote or self.target)
        last, last_commit = landed[-1]
        tip = tip or last_commit
        behind = remote and tip and pushing.update_local_branch(self.context, last, remote.branch, tip)
        reasons = []
        for task, commit in landed:
            reason = f"merged into {target} as {commit[:9]}" if commit else f"nothing new for {target}"
            if behind:
                reason += f", and {behind}"
            with suppress(SupervisorError):  # a broken worktree must not keep a landing from being recorded
                if task.workspace.exists and (left := uncommitted.written_by_anyone(store, task)):
                    reason += f", without what is uncommitted in its worktree: {some(left, 3)}"
            reasons.append(reason)
        with store.transaction():
            for (task, commit), reason in zip(landed, reasons, strict=True):
                merge_queue.record_landed(store, task, task.commit, commit, target, reason)
        for task, _ in landed:
            self.leave_out(task)
