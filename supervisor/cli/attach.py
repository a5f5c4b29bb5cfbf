"""`supervisor attach`."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

import click

from supervisor.api import windows
from supervisor.api.project import Project, open_project
from supervisor.cli import options
from supervisor.cli.output import on_terminal
from supervisor.errors import SupervisorError


@click.command()
@options.directory
@options.task_name(required=False)
def attach(directory: Path, name: str | None) -> None:
    """Go to a task's window; with no name, to whoever has waited longest."""
    project = open_project(directory)
    project.catch_up()
    go_to(project, name)


def go_to(project: Project, name: str | None) -> None:
    task = project.store.named(name) if name else windows.longest_waiting(project)
    if not on_terminal() and not os.environ.get("TMUX"):
        raise SupervisorError(
            "Attaching needs a terminal.", f"Without one: supervisor show {shlex.quote(task.name)}"
        )
    command = windows.attach_command(project, task)
    os.execvp(command[0], command)
