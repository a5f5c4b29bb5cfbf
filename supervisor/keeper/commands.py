"""Runs that a job waits for: checks, setups, commits and reviews.

Such a run outlives the keeper. The next keeper finds it by its kind and subject, and does not repeat it.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from supervisor.errors import SupervisorError
from supervisor.hosts import launcher
from supervisor.keeper import confinement, exact_output, runs, sleep
from supervisor.keeper.jobs import Context, Superseded
from supervisor.model import Run, RunKind, Task
from supervisor.runtimes.base import Launch
from supervisor.tasks import limits
from supervisor.text import duration, exact_tail, one_line, tail

MAX_KILLS = 3
CANNOT_START = (126, 127)  # a shell's exit codes for a program that is not executable, or not found


class Result(NamedTuple):
    """An ended shell command."""

    run: Run
    failure: str | None  # how it failed, and its last output; None if it passed


def run_once(
    context: Context,
    task: Task,
    kind: RunKind,
    subject: str,
    write: Callable[[Run], runs.Prepared],
    timeout: float | None,
) -> Run:
    """Return the ended run of this kind and subject. If there is none, start one with `write` and wait."""
    store = context.store
    while True:
        with context.deciding(task):
            same = [run for run in store.runs(task) if (run.kind, run.subject) == (kind, subject)]
            found = next(filter(_gives_a_verdict, same), None)
            if not found:
                _require_another_run(context, task, kind, same)
            run = found or store.add_run(
                task, kind, subject=subject, headless=True, environment=task.environment
            )
        if not found:
            try:
                runs.start(context, [write(run)])
            except BaseException:
                store.change_run(run, ending=True)
                raise
        elif found.ended is None and not launcher.process_of(context.folder(found)):
            # The keeper that stored this run may have died before it could launch it.
            store.change_run(found, ending=True)
        run = _wait_for(context, task, run, timeout)
        if _gives_a_verdict(run):
            return run


def _require_another_run(context: Context, task: Task, kind: RunKind, earlier: Sequence[Run]) -> None:
    """Raise if a run has been killed too often, or would be one paid run too many."""
    if sum(run.started >= task.since and not run.ending for run in earlier) >= MAX_KILLS:
        raise SupervisorError(
            f"its {'check' if kind == 'merge' else kind} was killed {MAX_KILLS} times.",
            "It may run out of memory, or end its own process group, as `kill 0` does.",
        )
    if kind == "review" and (reason := limits.too_many_runs(context.store, task)):
        raise SupervisorError(f"it {reason}.", limits.RUNS_HINT)


def _gives_a_verdict(run: Run) -> bool:
    """Whether a run has exited, has timed out or is still going. One that was killed is run again."""
    return run.timed_out or (not run.ending and (run.ended is None or run.exit is not None))


def _wait_for(context: Context, task: Task, run: Run, timeout: float | None) -> Run:
    store, detector, began = context.store, sleep.SleepDetector(), run.started
    while (run := store.run(run.id)).ended is None:
        if not run.ending:
            if store.has_moved_on(task):
                store.change_run(run, ending=True)
                raise Superseded
            began += detector.slept()
            overdue = timeout and time.time() - began > timeout
            if overdue and not (context.folder(run) / "exit").exists():
                store.change_run(run, ending=True, timed_out=True)
        with context.run_ended:
            context.run_ended.wait(0.25)
    return run


def shell(
    context: Context,
    task: Task,
    kind: RunKind,
    subject: str,
    command: str,
    directory: Path,
    timeout: float | None = None,
    *,
    label: str | None = None,
) -> Result:
    """Run a shell command for a task. `label` stands for the command in the run's summary."""
    launch = Launch(["/bin/sh", "-ec" if "\n" in command else "-c", command])
    if problem := runs.folder_problem(context, directory):
        # It fails as the command would, as the work that is being checked may have removed the folder.
        launch = Launch(["/bin/sh", "-c", 'echo "$0"; exit 1', problem])
        directory = runs.checkout_around(context, directory)
    worktree = runs.checkout_around(context, directory)

    def write(run: Run) -> runs.Prepared:
        return runs.write(
            context, task, run, confinement.applied(context, task, kind, launch, worktree), directory
        )

    run = run_once(context, task, kind, subject, write, timeout)
    how = f"timed out after {duration(timeout or 0)}" if run.timed_out else f"exit {run.exit}"
    passed = run.exit == 0 and not run.timed_out
    failure, verdict = None, "passed"
    if not passed:
        output = exact_output.read(context.layout, run)
        cause = confinement.explanation(context, task, worktree, output)
        # The agent gets the exact output, and the record a redacted one.
        failure = f"({how})\n\n{exact_tail(output)}\n\n{cause}".strip()
        verdict = f"failed ({how})\n\n{tail(output)}\n\n{cause}".strip()
    context.store.change_run(run, passed=passed, summary=f"{label or one_line(command, 100)}: {verdict}")
    return Result(run, failure)


def end_live(context: Context, task: Task, *kinds: RunKind) -> None:
    """End the task's live runs of these kinds, which a dead keeper has left, and wait until they are gone."""
    for run in context.store.live_runs():
        if run.task_id == task.id and run.kind in kinds:
            _wait_for(context, task, context.store.change_run(run, ending=True), None)
