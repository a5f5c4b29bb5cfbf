"""The descriptions of one merge, which the other modules of this package share."""

from __future__ import annotations

from dataclasses import dataclass

from supervisor.git.remotes import RemoteBranch
from supervisor.keeper.jobs import Context
from supervisor.model import Task


@dataclass(frozen=True)
class Merge:
    """The merge of a task's work into its target, as that will be once the merges before it have landed."""

    context: Context
    task: Task
    work: str  # the task's commit that passed its gates
    target: str  # a branch
    start: str  # the target's commit when the batch was built
    tip: str  # that, or the merge before this one in its batch
    ours: str  # the commit to merge `work` with; see `worktrees.landed.with_landed_parents`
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
