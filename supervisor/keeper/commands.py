"""Runs that a thread waits for. They outlive the keeper, and the next keeper finds them by their subject."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path

from supervisor.hosts import launcher
from supervisor.keeper import runs
from supervisor.keeper.context import Context, Superseded
from supervisor.model import Run, Task
from supervisor.runtimes.base import Launch
from supervisor.text import duration, one_line, tail


def once(
    context: Context,
    task: Task,
    kind: str,
    subject: str,
    write: Callable[[Run], runs.Ready],
    timeout: float | None,
) -> Run:
    """The ended run of this kind and subject, which is started only if there is none."""
    store = context.store
    while True:
        with context.deciding(task):
            usable = (r for r in store.runs(task) if (r.kind, r.subject) == (kind, subject) and _counts(r))
            found = next(usable, None)
            run = found or store.add_run(
                task, kind, subject=subject, headless=True, environment=task.environment
            )
        if not found:
            try:
                runs.host(context, [write(run)])
            except BaseException:
                store.change_run(run, ending=True)
                raise
        elif found.ended is None and not launcher.process_of(context.folder(found)):
            # The keeper that wrote it down may have died before it could launch it.
            store.change_run(found, ending=True)
        if _counts(run := _await(context, task, run, timeout)):
            return run


def _counts(run: Run) -> bool:
    """A run that was cut off says nothing, and is done again."""
    return run.timed_out or (not run.ending and (run.ended is None or run.exit is not None))


def _await(context: Context, task: Task, run: Run, timeout: float | None) -> Run:
    store = context.store
    while (run := store.run(run.id)).ended is None:
        if not run.ending:
            try:
                context.require_unmoved(task)
            except Superseded:
                store.change_run(run, ending=True)
                raise
            if (
                timeout
                and time.time() - run.started > timeout
                and not (context.folder(run) / "exit").exists()
            ):
                store.change_run(run, ending=True, timed_out=True)
        with context.run_ended:
            context.run_ended.wait(0.25)
    return run


def shell(
    context: Context,
    task: Task,
    kind: str,
    subject: str,
    command: str,
    directory: Path,
    timeout: float | None = None,
) -> str | None:
    """Run a shell command of the user's. If it fails, returns how, with the end of its output."""
    launch = Launch(["/bin/sh", "-ec" if "\n" in command else "-c", command])
    run = once(
        context, task, kind, subject, lambda run: runs.write(context, task, run, launch, directory), timeout
    )
    how = f"timed out after {duration(timeout or 0)}" if run.timed_out else f"exit {run.exit}"
    passed = run.exit == 0 and not run.timed_out
    failure = None if passed else f"({how})\n\n{tail(launcher.output(context.folder(run)))}".strip()
    verdict = f"failed {failure}" if failure else "passed"
    what = "committing the leftovers" if kind == "commit" else one_line(command, 100)
    context.store.change_run(run, passed=passed, summary=f"{what}: {verdict}")
    return failure


def end_earlier(context: Context, task: Task, *kinds: str) -> None:
    """End what a dead keeper left running, where it cannot be taken up again."""
    for run in context.store.live_runs():
        if run.task_id == task.id and run.kind in kinds:
            _await(context, task, context.store.change_run(run, ending=True), None)
