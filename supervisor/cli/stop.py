"""`supervisor stop`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import steering
from supervisor.api.project import open_project
from supervisor.cli import options
from supervisor.cli.output import say


@click.command()
@options.directory
@options.task_names
def stop(directory: Path, names: Sequence[str], everything: bool) -> None:
    """End tasks' agents and all that they started. Worktrees and conversations stay."""
    project = open_project(directory)
    tasks = steering.stop(project, options.chosen(project, names, everything))
    for task in tasks:
        say(f"{task.name}: {task.state}" + ("" if task.state == "stopped" else ", and nothing of it runs"))
    if not tasks:
        say("There are no tasks to stop.")
