"""`supervisor report`."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

import click

from supervisor.api import history, report_text
from supervisor.api import report as api
from supervisor.api.project import open_project
from supervisor.cli import options
from supervisor.cli.output import print_json, say


@click.command()
@options.directory
@click.option("--since", metavar="T", help="From this long ago (8h), or from this ISO date or time.")
@options.as_json
def report(directory: Path, since: str | None, as_json: bool) -> None:
    """Show what needs you and is ready, and what has happened since you last ran this."""
    project = open_project(directory)
    found = api.build(project, history.moment("--since", since))
    if as_json:
        print_json(api.as_data(found))
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1000
        for line in report_text.lines(found, max(width, 40)):
            say(line.text, bold=line.is_bold or None, fg=line.colour)
    if since is None:
        api.mark_seen(project, found.until, found.lessons)
