"""`supervisor report`."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

import click

from supervisor.api import history, report_text
from supervisor.api import report as api
from supervisor.api.project import Project
from supervisor.cli import options
from supervisor.cli.output import say


@click.command()
@options.directory
@click.option("--since", metavar="T", help="From this long ago (8h), or from this ISO date or time.")
@options.everywhere
@options.as_json
def report(directory: Path, since: str | None, everywhere: bool, as_json: bool) -> None:
    """Show what needs you and is ready, and what has happened since you last ran this."""
    start = history.moment("--since", since)
    shown: list[tuple[Project, api.Report]] = []

    def build(project: Project) -> api.Report:
        shown.append((project, api.build(project, start, anywhere=everywhere)))
        return shown[-1][1]

    def render(project: Project) -> None:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1000
        for line in report_text.lines(build(project), max(width, 40)):
            say(line.text, bold=line.is_bold or None, fg=line.colour)

    options.in_one_or_each(directory, everywhere, as_json, lambda each: api.as_data(build(each)), render)
    if since is None:
        for project, found in shown:
            api.mark_seen(project, found.until, found.lessons)
