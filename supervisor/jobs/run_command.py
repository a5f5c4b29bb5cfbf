"""Runs that a job waits for: checks, setups, commits and reviews.

Such a run outlives the keeper. The next keeper finds it by its kind and subject, and does not repeat it.

A run's `output` is redacted when the run ends, but the agent's feedback needs the exact text. So a copy lies
with the secrets of the run's environment, and is deleted with them.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from supervisor import process, text
from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.hosts import launcher
from supervisor.jobs import machine_sleep, run_files, sandboxing
from supervisor.jobs.context import Context, Holder, Superseded
from supervisor.model import Run, RunKind, Task
from supervisor.redaction import redact, without_model_keys
from supervisor.runtimes.runtime import Launch
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.tasks import limits
from supervisor.text import duration, one_line, printable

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
    start: Callable[[Run], None],
    timeout: float | None,
) -> Run:
    """Return the ended run of this kind and subject. If there is none, `start` one and wait."""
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
                start(run)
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
    store, detector, began = context.store, machine_sleep.SleepDetector(), run.started
    while (run := store.run(run.id)).ended is None:
        if not run.ending:
            if context.has_moved_on(task):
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
    launch, worktree = Launch(process.in_shell(command)), run_files.checkout_around(context, directory)
    if problem := run_files.folder_problem(context, directory):
        # It fails as the command would, as the work that is being checked may have removed the folder.
        launch, directory = run_files.failing_with(problem), worktree

    def start(run: Run) -> None:
        confined = sandboxing.applied(context, task, kind, launch, worktree)
        run_files.start(context, [run_files.write(context, task, run, confined, directory)])

    run = run_once(context, task, kind, subject, start, timeout)
    explain = partial(sandboxing.explanation, context, task, worktree)
    return result_of(context, run, label or command, timeout, explain)


def result_of(
    context: Context, run: Run, label: str, timeout: float | None, explain: Callable[[str], str]
) -> Result:
    """Store and return the verdict of an ended command. `explain` gives what to add to a failure's output."""
    how = describe_end(run.exit, run.timed_out, timeout)
    passed = run.exit == 0 and not run.timed_out
    failure, verdict = None, "passed"
    if not passed:
        output = read_exact_output(context.layout, run)
        cause = explain(output)
        # The agent gets the exact output, and the record a redacted one.
        failure = f"({how})\n\n{text.failure_excerpt(output)}\n\n{cause}".strip()
        verdict = f"failed ({how})\n\n{text.failure_excerpt(redact(printable(output)))}\n\n{cause}".strip()
    context.store.change_run(run, passed=passed, summary=f"{one_line(label, 100)}: {verdict}")
    return Result(run, failure)


def describe_end(code: int | None, timed_out: bool, timeout: float | None) -> str:
    """Say how a command ended, such as `exit 1` or `timed out after 30m`."""
    return f"timed out after {duration(timeout or 0)}" if timed_out else f"exit {code}"


def end_live(context: Context, task: Task, *kinds: RunKind) -> None:
    """End the task's live runs of these kinds, which a dead keeper has left, and wait until they are gone."""
    end(context, [run for run in context.store.live_runs() if run.task_id == task.id and run.kind in kinds])


def end(context: Context, live: Sequence[Run]) -> None:
    """End these runs, and wait until they are gone."""
    for run in [context.store.change_run(run, ending=True) for run in live]:
        while context.store.run(run.id).ended is None:
            with context.run_ended:
                context.run_ended.wait(0.25)


@contextmanager
def slot(context: Context, task: Task, holder: Holder, what: str) -> Iterator[None]:
    """Wait for one of the `max_checks` slots, and keep it for the block. Meanwhile, the task says so."""
    earlier_reason = None

    def while_waiting() -> None:
        nonlocal earlier_reason
        context.require_unmoved(task)
        if earlier_reason is None:
            earlier_reason = context.store.task(task.id).reason
            limit = context.slots.limit()
            context.show_progress(task, f"waits to run {what}, behind other checks (max_checks = {limit})")

    with context.slots.holding(holder, while_waiting):
        if earlier_reason is not None:
            context.show_progress(task, earlier_reason)
        yield


def in_task_folder(
    context: Context, task: Task, kind: RunKind, subject: str, command: str, timeout: float | None
) -> Result:
    """Run a task's own setup or check, in a `slot`. A run that has started or ended needs none."""
    same = (run for run in context.store.runs(task) if (run.kind, run.subject) == (kind, subject))
    with nullcontext() if any(map(_gives_a_verdict, same)) else slot(context, task, task.id, f"its {kind}"):
        return shell(context, task, kind, subject, command, task.start_folder, timeout)


def save_exact_output(store: Store, run: Run) -> None:
    """Copy the end of a run's output, if redaction would change it. Call it before that is redacted."""
    exact = without_model_keys(_output(store.layout, run))
    if redact(exact) != exact:
        with store.transaction():  # or the keeper could delete the half-written file as unneeded
            write_atomically(store.layout.exact_output(run.environment, run.id), exact, 0o600)


def read_exact_output(layout: Layout, run: Run) -> str:
    """Return the end of an ended run's output: the exact copy if there is one, or else the stored output."""
    try:
        return layout.exact_output(run.environment, run.id).read_bytes().decode(errors="replace")
    except FileNotFoundError:
        return _output(layout, run)


def _output(layout: Layout, run: Run) -> str:
    return launcher.output(layout.run(run.id), 4_000_000 if run.kind == "review" else 64_000)
