"""`supervisor wait`, and the `--wait` of other commands."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from supervisor.api import status, waiting
from supervisor.api.project import Project, open_project
from supervisor.cli import options
from supervisor.cli.log import line
from supervisor.cli.output import print_json, say, show
from supervisor.cli.status import table
from supervisor.config.values import seconds
from supervisor.model import SUCCEEDED, State


@click.command()
@options.directory
@options.any_names
@click.option("--timeout", type=seconds, metavar="T", help="Give up after this long: 90s, 30m, 2h.")
@options.as_json
def wait(directory: Path, names: Sequence[str], timeout: float | None, as_json: bool) -> None:
    """Wait until nothing can move without you. Exits 3 unless the tasks are done or merged."""
    project = open_project(directory)
    project.catch_up()
    full_names = [task.name for task in options.named(project, names)] if names else []
    succeeded = follow(project, full_names, project.store.last_event(), timeout)
    if as_json:
        print_json(status.report(project))
    sys.exit(0 if succeeded else 3)


def follow(project: Project, names: Sequence[str], after: int, timeout: float | None = None) -> bool:
    """Show progress until the tasks have settled, and tell whether all of them are done or merged."""
    progress = _live_table(project, names) if sys.stdout.isatty() else _event_lines(project, names, after)
    with progress as refresh:

        def settled() -> bool:
            is_settled = not waiting.moving(project, names)
            refresh()
            return is_settled

        in_time = project.wait_until(settled, timeout)
    tasks = waiting.covered(project, names)
    show(table(project, tasks))
    # A task in the merge queue is `done` too, so the states alone do not tell.
    succeeded = in_time and all(task.state in SUCCEEDED for task in tasks)
    if not succeeded:
        say("\n" + ("`supervisor inbox` shows what needs you." if in_time else "Timed out. The tasks go on."))
    finished = (task for task in tasks if task.state is State.DONE and task.spec.merge == "manual")
    if any(task.commit not in (None, task.base_commit) and not task.pull_request for task in finished):
        if succeeded:
            say()
        say("`supervisor diff NAME` shows finished work, and `supervisor merge --all` lands it.")
    return succeeded


@contextmanager
def _event_lines(project: Project, names: Sequence[str], after: int) -> Iterator[Callable[[], None]]:
    """Yield a function that prints the tasks' events since its last call, or at first since `after`."""
    wanted = {task.name for task in waiting.covered(project, names)}

    def refresh() -> None:
        nonlocal after
        for event in project.store.events(after):
            after = event.id
            if not names or event.task in wanted:
                show(line(event))

    yield refresh


@contextmanager
def _live_table(project: Project, names: Sequence[str]) -> Iterator[Callable[[], None]]:
    """Yield a function that redraws the tasks' table in place."""
    from rich.live import Live
    from rich.text import Text

    with Live(transient=True, auto_refresh=False) as live:
        yield lambda: live.update(
            Text.from_ansi(table(project, waiting.covered(project, names))), refresh=True
        )
