"""`supervisor attach`."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

import click

from supervisor.api import steering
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
    task = project.store.named(name) if name else steering.longest_waiting(project)
    command = steering.attach_command(project, task)
    if "switch-client" not in command and not on_terminal():
        raise SupervisorError("Attaching needs a terminal.", f"In one, run: {shlex.join(command)}")
    os.execvp(command[0], command)
