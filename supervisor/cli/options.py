"""The options and arguments that commands share, each with the function that interprets it."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from supervisor.cli.terminal import TerminalUser, print_json, say, warn
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.project import lookup
from supervisor.project.project import Project, open_project

Command = TypeVar("Command", bound=Callable[..., Any])

directory = click.option(
    "-C", "directory", type=click.Path(path_type=Path), default=".", metavar="PATH",
    help="Act as if run in this folder.",
)  # fmt: skip
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
everywhere = click.option("--all", "everywhere", is_flag=True, help="In every repository that has tasks.")
wait = click.option("--wait", "until_settled", is_flag=True, help="Then wait, as `supervisor wait` does.")
billing = click.option(
    "--billing", type=click.Choice(["pro", "api"], case_sensitive=False),
    help="Who pays: your Claude subscription, or an API key. The choice is saved.",
)  # fmt: skip


def project_at(path: Path, **answers: Any) -> Project:
    """Open a repository for an action, with the `answers` that the command's flags give in advance."""
    project = open_project(path, user=TerminalUser(**answers))
    project.catch_up()
    return project


def with_project(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `-C`, and call it with the `project` there."""

    @directory
    @wraps(command)
    def opening(directory: Path, **arguments: Any) -> None:
        command(project=project_at(directory), **arguments)

    return opening


def with_task(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `-C` and `[NAME]`, and call it with the `project` and that `task`."""

    @with_project
    @task_name()
    @wraps(command)
    def resolving(project: Project, name: str | None, **arguments: Any) -> None:
        command(project=project, task=lookup.task(project, name), **arguments)

    return resolving


def complete(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    """Complete a task's name in the shell."""
    try:
        tasks = open_project(context.params.get("directory") or ".").store.tasks()
    except (SupervisorError, sqlite3.Error):
        return []
    return [task.name for task in tasks if task.name.startswith(typed)]


def task_name(*, metavar: str | None = None) -> Callable[[Command], Command]:
    """`[NAME]`, to be read with `lookup.task`."""
    return click.argument("name", required=False, metavar=metavar, shell_complete=complete)


def name_and_text(
    project: Project, name: str | None, words: Sequence[str], *, needs_text: bool = False
) -> tuple[str | None, Sequence[str]]:
    """Return a command's `[NAME] [TEXT]...`. In a task's worktree, a lone argument may be the text.

    It is taken for the text if it names no task, group or inbox item, and if it has a space in it or the
    command `needs_text`.
    """
    if name and not words and not project.is_agent and not re.match(r"@|#?\d+$", name):
        may_be_text = needs_text or len(name.split()) > 1
        if may_be_text and lookup.task_here(project) and not lookup.tasks_starting_with(project, name):
            return None, [name]
    if needs_text and not words:
        raise click.UsageError("Give a task's name, and then the text.")
    return name, words


any_names = click.argument("names", nargs=-1, metavar="[NAME]...", shell_complete=complete)


def task_names(command: Command) -> Command:
    """`NAME...|--all`, to be read with `chosen`."""
    return any_names(click.option("--all", "everything", is_flag=True, help="All the tasks.")(command))


def chosen(project: Project, typed: Sequence[str], everything: bool) -> list[Task]:
    """Return the tasks that `NAME...` or `--all` stands for."""
    if not everything and (typed or lookup.task_here(project)):
        return named(project, typed)
    if typed or not everything:
        raise click.UsageError("Give either task names or --all.")
    return [task for task in project.store.tasks() if not task.cleaned]


def named(project: Project, typed: Sequence[str]) -> list[Task]:
    """Return the tasks that `NAME...` stands for. With no name, that is the one whose worktree this is."""
    tasks = [lookup.task(project, name) for name in typed or [lookup.HERE]]
    return list({task.id: task for task in tasks}.values())


Report = Callable[[Project], dict[str, Any]]  # returns what `--json` prints about one repository
Render = Callable[[Project], None]  # prints the same for the user


def in_one_or_each(directory: Path, everywhere: bool, as_json: bool, report: Report, render: Render) -> None:
    """Print a command's output for the repository at `directory` or, with `--all`, for each one."""
    if everywhere:
        in_each(as_json, report, render)
    elif as_json:
        print_json(report(open_project(directory)))
    else:
        render(open_project(directory))


def in_each(as_json: bool, report: Report, render: Render) -> None:
    """Print the JSON of `report`, or else call `render`, for every repository that has tasks."""
    projects = list(lookup.projects(warn))
    if as_json:
        print_json({"repositories": [{"path": str(project.root), **report(project)} for project in projects]})
        return
    for project in projects:
        say(str(project.root), bold=True, underline=True)
        render(project)
        say()
    if not projects:
        say("No repository has tasks yet.")
