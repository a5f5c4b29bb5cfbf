"""`supervisor sync` and `supervisor pr`."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import details, merging, publishing, status, syncing
from supervisor.api.project import Project, open_project
from supervisor.cli import options, wait
from supervisor.cli.output import print_json, say, warn
from supervisor.model import HALTED, State, Task

_SAID = {
    "later": "is not finished, so it is synced when it next hands in its work.",
    "up to date": "is up to date.",
    "skipped": "has no unmerged work to sync.",
}


@click.command()
@options.directory
@options.task_names
@options.as_json
def sync(directory: Path, names: Sequence[str], everything: bool, as_json: bool) -> None:
    """Bring tasks up to date with their target, and run their gates again. Exits 3 if one needs you."""
    project = open_project(directory)
    tasks = options.chosen(project, names, everything)
    first_event = project.store.last_event()
    results = syncing.request(project, tasks)
    for notice in syncing.notices(project, tasks):
        warn(notice)
    shown = [each for each in results if each["action"] != "skipped" or not everything]
    for each in shown:
        if each["action"] in _SAID:
            say(f"{each['name']} {_SAID[each['action']]}")
        if each["action"] == "later":
            _say_how_to_continue(project.store.named(each["name"]))
    if not shown:
        say("No task has unmerged work to sync.")
    _follow(project, [each["name"] for each in results if each["action"] == "syncing"], first_event, as_json)


def _say_how_to_continue(task: Task) -> None:
    name = shlex.quote(task.name)
    if task.state in HALTED:
        say(f"`supervisor resume {name}` continues it.")
    elif task.state is State.WAITING:
        say(f"See `supervisor inbox`. If its work is complete, `supervisor done {name}` hands it in.")


@click.command()
@options.directory
@click.argument("names", nargs=-1, required=True, metavar="NAME...", shell_complete=options.complete)
@click.option("--draft", is_flag=True, help="Open it as a draft.")
@click.option("--title", metavar="TEXT", help="Its title, in place of one from the commits.")
@options.as_json
def pr(directory: Path, names: Sequence[str], draft: bool, title: str | None, as_json: bool) -> None:
    """Push finished tasks, and open a pull request for each that has none. Exits 3 if one was not pushed."""
    project = open_project(directory)
    tasks = options.chosen(project, names, False)
    warnings = []
    for task in tasks:
        left_out = merging.uncommitted_in(project, task).describe("none")
        found = [*details.warnings(project.store, task), left_out]
        if (draft or title) and publishing.has_open_pull_request(project, task):
            found.append("Its pull request is open already, so --draft and --title change nothing.")
        warnings += [f"{task.name}: {warning}" for warning in found if warning]
    first_event = project.store.last_event()
    publishing.request(project, tasks, draft=draft, title=title)
    for warning in warnings:
        warn(warning)
    _follow(project, [task.name for task in tasks], first_event, as_json)


def _follow(project: Project, names: Sequence[str], first_event: int, as_json: bool) -> None:
    succeeded = not names or wait.follow(project, names, first_event)
    for name in names:
        for failure in publishing.failures(project, project.store.named(name)):
            warn(f"{name} was {failure}")
            succeeded = False
    if as_json:
        print_json(status.report(project))
    if not succeeded:
        sys.exit(3)
