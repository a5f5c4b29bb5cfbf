"""`supervisor done`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import claims, names
from supervisor.api.project import open_project
from supervisor.cli import options
from supervisor.cli.output import say
from supervisor.model import State


@click.command()
@options.directory
@options.task_name()
@click.option("--result", metavar="TEXT", help="What was done, for the tasks that come after it.")
@click.option("--learning", multiple=True, metavar="TEXT", help="A lesson. May be repeated.")
def done(directory: Path, name: str | None, result: str | None, learning: Sequence[str]) -> None:
    """Send a task to its gates, whatever its agent last said."""
    project = open_project(directory)
    project.catch_up()
    task = claims.done(project, names.resolve(project, name), result=result, learnings=learning)
    say(f"{task.name}: {task.state} ({task.reason})")
    if task.claimed_by and task.state in (State.WORKING, State.FAILED):
        say(f"\n{claims.feedback(project, task)}")
        sys.exit(3)
