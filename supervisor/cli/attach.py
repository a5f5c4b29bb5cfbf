"""`supervisor attach`."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

import click

from supervisor.api import names, windows
from supervisor.api.project import Project, open_project
from supervisor.cli import options
from supervisor.cli.output import on_terminal
from supervisor.errors import SupervisorError
from supervisor.hosts import panes


@click.command()
@options.directory
@options.task_name()
@click.option("--dashboard/--no-dashboard", default=None, help="Go to the dashboard's window, or open none.")
def attach(directory: Path, name: str | None, dashboard: bool | None) -> None:
    """Go to a task's window; with no name, to whoever has waited longest.

    The dashboard is opened as the session's last window.
    """
    if name and dashboard:
        raise click.UsageError("Give either a task's name or --dashboard.")
    project = open_project(directory)
    project.catch_up()
    go_to(project, name, dashboard)


def go_to(project: Project, name: str | None, dashboard: bool | None = None) -> None:
    """Show a task's window or the dashboard's. Unless `dashboard` says which, the latter is opened too."""
    task = None
    if not dashboard:
        task = names.resolve(project, name) if name else windows.longest_waiting(project)
    if not on_terminal() and not os.environ.get("TMUX"):
        instead = f"show {shlex.quote(task.name)}" if task else "status"
        raise SupervisorError("Attaching needs a terminal.", f"Without one: supervisor {instead}")
    pane = windows.pane_of(project, task) if task else windows.dashboard_pane(project)
    if dashboard is None and on_terminal():
        windows.dashboard_pane(project)
    panes.show(pane)
