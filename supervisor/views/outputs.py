"""What a task's runs have printed: the live screen, or one run's whole output and where it has failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.hosts import launcher, tmux
from supervisor.model import Run, Task
from supervisor.project.project import Project
from supervisor.redaction import redact
from supervisor.runtimes.registry import runtime
from supervisor.store.store import Store
from supervisor.text import first_failure, printable, tail

SCREEN_LINES = 40
_MOST_BYTES = 3_000_000  # more than a command's capped output


@dataclass(frozen=True)
class Output:
    """All that a run has printed, printable and redacted."""

    lines: list[str]
    failure: int | None  # the index of the line at which a failed command's trouble starts


def screen(store: Store, runs: Sequence[Run]) -> dict[str, Any] | None:
    """Return the last lines of the newest live run that has printed anything, or else of the newest run."""
    for run in sorted(runs, key=lambda run: (run.ended is None, run.id), reverse=True):
        text = tmux.live_screen(run)
        if text is None:
            text = _read(store.layout.run(run.id), run)
        if text := tail(text, SCREEN_LINES):
            return {"run": run.id, "text": text}
    return None


def find_run(project: Project, number: int, task: Task | None = None) -> Run:
    """Return the run with this id. Raises if there is none, or if it is not this task's."""
    run = project.store.find_run(number)
    if run is None or (task and run.task_id != task.id):
        whose = f"{task.name} has" if task else "There is"
        raise SupervisorError(f"{whose} no run {number}.", "`supervisor show NAME` lists a task's runs.")
    return run


def of(project: Project, run: Run) -> Output:
    """Return a run's whole output, and where it has failed."""
    printed = tmux.live_screen(run) or _read(project.store.layout.run(run.id), run)
    text = redact(printable(printed)).rstrip()
    has_failed = _is_command(run) and run.ended is not None and not run.passed
    return Output(text.split("\n") if text else [], first_failure(text) if has_failed and text else None)


def failed_run(runs: Sequence[Run]) -> Run | None:
    """Return the latest command among a task's runs that has a verdict, if that is a failure."""
    judged = [run for run in runs if _is_command(run) and run.summary]
    return judged[-1] if judged and not judged[-1].passed else None


def _is_command(run: Run) -> bool:
    return run.kind not in ("agent", "review")


def _read(folder: Path, run: Run) -> str:
    text = launcher.output(folder, _MOST_BYTES)
    if _is_command(run) or not run.headless:
        return text
    return runtime(run.runtime).readable_output(text, truncated=len(text.encode()) >= _MOST_BYTES)
