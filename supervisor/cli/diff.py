"""`supervisor diff`: print a task's changes as a coloured patch."""

from __future__ import annotations

from pathlib import Path

import click

from supervisor.api import diffs
from supervisor.api.project import open_project
from supervisor.cli import options
from supervisor.cli.output import paint, print_json, show
from supervisor.text import visible
from supervisor.theme import diff_colour


@click.command()
@options.task_name()
@options.directory
@click.option("--stat", is_flag=True, help="Only the files, and how much each changed.")
@options.as_json
def diff(name: str, directory: Path, stat: bool, as_json: bool) -> None:
    """Show all that a task has changed: committed, uncommitted and untracked."""
    changes = diffs.changes_of(open_project(directory), name, stat=stat)
    if as_json:
        print_json(vars(changes))
    elif changes.diff:
        lines = visible(changes.diff).removesuffix("\n").split("\n")
        show("\n".join(map(_painted, lines)))
    else:
        click.echo(paint(f"{name} has changed nothing."), err=True)


def _painted(line: str) -> str:
    if line.startswith("diff "):
        return paint(line, bold=True)
    colour = diff_colour(line)
    return line if colour == "default" else paint(line, fg=colour)
