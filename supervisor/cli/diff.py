"""`supervisor diff`: print a task's changes as a coloured patch."""

from __future__ import annotations

from pathlib import Path

import click

from supervisor.api import diffs, names
from supervisor.api.project import open_project
from supervisor.cli import options
from supervisor.cli.output import page, paint, print_json, remark, show
from supervisor.text import visible
from supervisor.theme import diff_colour


@click.command()
@options.task_name()
@options.directory
@click.option("--stat", is_flag=True, help="Only the files, and how much each changed.")
@click.option("--since-feedback", is_flag=True, help="Only what it has changed since you last wrote to it.")
@click.option("--no-pager", is_flag=True, help="On a terminal too, print it all at once.")
@options.as_json
def diff(
    name: str | None, directory: Path, stat: bool, since_feedback: bool, no_pager: bool, as_json: bool
) -> None:
    """Show all that a task has changed: committed, uncommitted and untracked."""
    project = open_project(directory)
    task = names.resolve(project, name)
    changes = diffs.changes_of(project, task.name, stat=stat, since_feedback=since_feedback)
    if as_json:
        print_json(vars(changes))
    elif changes.diff:
        lines = visible(changes.diff).removesuffix("\n").split("\n")
        (show if no_pager else page)("\n".join(map(_painted, lines)))
    else:
        remark(f"{task.name} has changed nothing{' since your feedback' if since_feedback else ''}.")


def _painted(line: str) -> str:
    if line.startswith("diff "):
        return paint(line, bold=True)
    colour = diff_colour(line)
    return line if colour == "default" else paint(line, fg=colour)
