"""The tasks that one job lands on a target, and the shared descriptions of one merge."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from supervisor.errors import SupervisorError, explained
from supervisor.git import transfer
from supervisor.git.remotes import RemoteBranch
from supervisor.jobs.context import Context, Superseded
from supervisor.landing import move_target
from supervisor.landing.scratch_worktree import Scratch
from supervisor.model import Task
from supervisor.tasks import merge_queue
from supervisor.text import some
from supervisor.workspace import uncommitted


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
        """Take a task out of the queue, and tell the user of the error."""
        store = self.context.store
        with suppress(Superseded), self.context.deciding(task):
            if isinstance(error, transfer.PushRefused):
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
        behind = remote and tip and move_target.update_local_branch(self.context, last, remote.branch, tip)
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
                merge_queue.record_landed(
                    store, task, task.commit, commit, target, reason, branch=self.target
                )
        for task, _ in landed:
            self.leave_out(task)


@dataclass(frozen=True)
class Merge:
    """The merge of a task's work into its target, as that will be once the merges before it have landed."""

    context: Context
    task: Task
    work: str  # the task's commit that passed its gates
    target: str  # a branch
    start: str  # the target's commit when the batch was built
    tip: str  # that, or the merge before this one in its batch
    ours: str  # the commit to merge `work` with; see `workspace.landed.with_landed_parents`
    tree: str  # the merged files
    others: list[Task]  # the tasks that have landed on the target since this one branched off
    remote: RemoteBranch | None = None  # where the result is pushed; `tip` is then that branch's commit

    @property
    def label(self) -> str:
        """The target's name for people and agents, such as `main` or `origin/main`."""
        return str(self.remote or self.target)


@dataclass(frozen=True)
class Candidate:
    """A committed merge, which the target may move to once it has passed its checks."""

    merge: Merge
    commit: str
    checks: list[Task]  # one task for each check that it must pass, those of the merges before it included
    setups: list[Task]  # the tasks whose `setup` it needs for that

    @property
    def task(self) -> Task:
        return self.merge.task
