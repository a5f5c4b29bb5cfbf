"""Runs the checks of merged results: on the cluster if there is one, and else in the scratch worktree."""

import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from supervisor.gates import cluster_check
from supervisor.git import objects
from supervisor.jobs import run_command
from supervisor.jobs.context import Context
from supervisor.landing.merge_batch import Batch, Candidate, Merge
from supervisor.landing.scratch_worktree import setups_of
from supervisor.model import Task
from supervisor.tasks import flaky_checks
from supervisor.text import count

# How often a check must fail on one tree before anyone is blamed, and how often if there is cause for doubt.
FAILURES, FAILURES_IN_DOUBT = 2, 4
MAX_WIDTH = 8  # merged results that are checked at once


@dataclass(frozen=True)
class CheckFailure:
    """A check that has failed."""

    owner: Task  # the task whose check it is
    output: str  # how it failed, and its last output


@dataclass(frozen=True)
class _Request:
    """Checks that are to run on one commit."""

    context: Context
    task: Task  # its runs are this task's
    commit: str
    setups: Sequence[Task]
    checks: Sequence[Task]
    progress: str
    is_cold: bool = False  # nothing of an earlier run may be there, not even a cache


class Checker:
    """Checks the commits of one batch."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._using_scratch = threading.Lock()
        self._passed: set[tuple[str, str | None, str | None]] = set()  # commit, check and folder

    def width(self, candidate: Candidate) -> int:
        """Return how many merged results can be checked at the same time."""
        return min(MAX_WIDTH, cluster_check.capacity(self._batch.context, candidate.task) or 1)

    def check(self, candidate: Candidate, *, is_cold: bool = False) -> CheckFailure | None:
        """Run the checks of a merged result, up to the first that fails."""
        size, label = len(self._batch.tasks), candidate.merge.label
        progress = f"merging into {label}" + (f" with {count(size - 1, 'other')}" if size > 1 else "")
        context, task, commit = self._batch.for_all(), candidate.task, candidate.commit
        return self._run(
            _Request(context, task, commit, candidate.setups, candidate.checks, progress, is_cold)
        )

    def check_all(self, candidates: Sequence[Candidate]) -> list[CheckFailure | None]:
        with ThreadPoolExecutor(len(candidates)) as pool:
            return list(pool.map(self.check, candidates))

    def confirm(self, candidate: Candidate, failure: CheckFailure) -> CheckFailure | None:
        """Check a result that has failed again, from nothing. Return None if it passes after all."""
        failures = Counter([failure.owner.id])
        while failures[failure.owner.id] < self._failures_needed(candidate.merge, failure.owner):
            if not (again := self.check(candidate, is_cold=failures.total() == 1)):
                return None
            failure = again
            failures[failure.owner.id] += 1
        return failure

    def failure_at(self, merge: Merge, owner: Task, commit: str, progress: str) -> str | None:
        """Return how the check of `owner` fails on a commit, or None if it passes in one of two runs."""
        if (commit, owner.spec.check, owner.spec.folder) in self._passed:
            return None
        request = _Request(merge.context, merge.task, commit, [merge.task, owner], [owner], progress)
        failure = self._run(request) and self._run(request)
        return failure.output if failure else None

    def _failures_needed(self, merge: Merge, owner: Task) -> int:
        task, root = merge.task, merge.context.repository.root
        has_passed_its_gate = owner.id == task.id and merge.tree == objects.tree_of(root, merge.work)
        is_flaky = flaky_checks.is_known(merge.context.store, owner.spec)
        # After one failed merge round, the next may end in a redo.
        in_doubt = task.merge_round or has_passed_its_gate or is_flaky
        return FAILURES_IN_DOUBT if in_doubt else FAILURES

    def _run(self, request: _Request) -> CheckFailure | None:
        context, task = request.context, request.task
        with context.limiting_programs(task):
            tree, left = objects.tree_of(context.repository.root, request.commit), list(request.checks)
            while left and (result := self._on_cluster(request, left[0])):
                if failure := self._record(request, tree, left.pop(0), result):
                    return failure
            return self._in_scratch(request, tree, left) if left or not request.checks else None

    def _on_cluster(self, request: _Request, owner: Task) -> run_command.Result | None:
        subject = self._batch.scratch.new_subject()
        remote = cluster_check.CheckRequest(
            request.task, "merge", subject, request.commit, setups_of(request.setups), owner.spec,
            f"{request.progress}: running {owner.spec.check}", request.is_cold,
        )  # fmt: skip
        return cluster_check.run(request.context, remote)

    def _in_scratch(self, request: _Request, tree: str, checks: Sequence[Task]) -> CheckFailure | None:
        context, task, scratch = request.context, request.task, self._batch.scratch
        with self._using_scratch:
            context.show_progress(task, request.progress)
            if request.is_cold:
                scratch.make_cold()
            scratch.check_out(task, request.commit, tree)
            scratch.set_up(context, task, request.setups)
            for owner in checks:
                context.show_progress(task, f"{request.progress}: running {owner.spec.check}")
                if failure := self._record(request, tree, owner, scratch.run_check(context, task, owner)):
                    return failure
        return None

    def _record(
        self, request: _Request, tree: str, owner: Task, result: run_command.Result
    ) -> CheckFailure | None:
        flaky_checks.observe(
            request.context.store, request.task, owner.spec, tree, "merge", passed=not result.failure
        )
        if result.failure:
            return CheckFailure(owner, result.failure)
        self._passed.add((request.commit, owner.spec.check, owner.spec.folder))
        return None
