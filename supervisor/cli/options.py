"""The options that commands share."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from supervisor.api import repositories
from supervisor.api.project import Project, open_project
from supervisor.cli.output import print_json, say, warn
from supervisor.errors import SupervisorError
from supervisor.model import Task

Command = TypeVar("Command", bound=Callable[..., Any])

directory = click.option(
    "-C", "directory", type=click.Path(path_type=Path), default=".", metavar="PATH",
    help="Act as if run in this folder.",
)  # fmt: skip
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
wait = click.option(
    "--wait", "until_settled", is_flag=True, help="Then wait, as `supervisor wait` does.",
)  # fmt: skip
billing = click.option(
    "--billing", type=click.Choice(["pro", "api"], case_sensitive=False),
    help="Who pays: your Claude subscription, or an API key. The choice is saved.",
)  # fmt: skip


def complete(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    """Complete a task's name in the shell."""
    try:
        tasks = open_project(context.params.get("directory") or ".").store.tasks()
    except (SupervisorError, sqlite3.Error):
        return []
    return [task.name for task in tasks if task.name.startswith(typed)]


def task_name(*, required: bool = True, metavar: str | None = None) -> Callable[[Command], Command]:
    return click.argument("name", required=required, metavar=metavar, shell_complete=complete)


any_names = click.argument("names", nargs=-1, metavar="[NAME]...", shell_complete=complete)


def task_names(command: Command) -> Command:
    """`NAME...|--all`, to be read with `chosen`."""
    return any_names(click.option("--all", "everything", is_flag=True, help="All the tasks.")(command))


def chosen(project: Project, names: Sequence[str], everything: bool) -> list[Task]:
    """Return the tasks that `NAME...` or `--all` stands for."""
    if bool(names) == everything:
        raise click.UsageError("Give either task names or --all.")
    project.catch_up()
    if everything:
        return [task for task in project.store.tasks() if not task.cleaned]
    return list({task.id: task for task in map(project.store.named, names)}.values())


everywhere = click.option("--all", "everywhere", is_flag=True, help="In every repository that has tasks.")


def in_each(
    as_json: bool, report: Callable[[Project], dict[str, Any]], render: Callable[[Project], None]
) -> None:
    """Print the JSON of `report`, or else call `render`, for every repository that has tasks."""
    projects = list(repositories.known(warn))
    if as_json:
        print_json({"repositories": [{"path": str(project.root), **report(project)} for project in projects]})
        return
    for project in projects:
        say(str(project.root), bold=True, underline=True)
        render(project)
        say()
    if not projects:
        say("No repository has tasks yet.")
