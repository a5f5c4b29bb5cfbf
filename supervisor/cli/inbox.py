"""`supervisor inbox`, `approve` and `reject`."""

from __future__ import annotations

import textwrap
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from supervisor.api import names
from supervisor.api.inbox import AlwaysEntry, Entry, entries
from supervisor.api.inbox import answer as answer_item
from supervisor.api.project import Project, open_project
from supervisor.cli import options
from supervisor.cli.output import say
from supervisor.text import duration, exact_line, visible


@click.command()
@options.directory
@options.everywhere
@options.as_json
def inbox(directory: Path, everywhere: bool, as_json: bool) -> None:
    """List all that needs you, oldest first, each with the command that answers it."""

    def items(project: Project) -> list[Entry]:
        return entries(project, anywhere=everywhere)

    def report(project: Project) -> dict[str, Any]:
        return {"items": [vars(item) for item in items(project)]}

    options.in_one_or_each(directory, everywhere, as_json, report, lambda project: _render(items(project)))


def _render(items: Sequence[Entry]) -> None:
    for item in items:
        repeats = f", {item.repeats} times" if item.repeats > 1 else ""
        age = duration(time.time() - item.at)
        say(f"{_title(item)} ({age} ago{repeats})", bold=True)
        # Whole, as nobody should approve what they have not seen.
        say(textwrap.indent(visible(item.text), "  │ ", lambda line: True))
        always = f"{item.command} --always" if "always" in item.actions else None
        commands = (item.command, always, item.alternative)
        say("".join(f"  {command}\n" for command in commands if command), fg="cyan")
    if not items:
        say("Nothing needs you.")


@click.command()
@options.directory
@options.task_name(metavar="[NAME|ID]")
@click.argument("answer", nargs=-1)
@click.option(
    "--always", is_flag=True, help="Let the task repeat this request, and add a plain command to its `allow`."
)
def approve(directory: Path, name: str | None, answer: Sequence[str], always: bool) -> None:
    """Say yes to an inbox item, or give the ANSWER to a question."""
    project = open_project(directory)
    name, answer = options.name_and_text(project, name, answer)
    item = answer_item(project, _item_or_task(project, name), True, " ".join(answer), always=always)
    _report("Approved", item)
    if isinstance(item, AlwaysEntry):
        say(item.outcome)


@click.command()
@options.directory
@options.task_name(metavar="[NAME|ID]")
@click.argument("why", nargs=-1, metavar="WHY...")
def reject(directory: Path, name: str | None, why: Sequence[str]) -> None:
    """Say no to an inbox item. The agent is told WHY. A failure is just dismissed."""
    project = open_project(directory)
    name, why = options.name_and_text(project, name, why, needs_text=True)
    _report("Rejected", answer_item(project, _item_or_task(project, name), False, " ".join(why)))


def _item_or_task(project: Project, typed: str | None) -> str:
    """Return an item's id as it was typed, or else a task's full name."""
    return typed if typed and typed.removeprefix("#").isdigit() else names.resolve(project, typed).name


def _report(verb: str, item: Entry) -> None:
    say(f"{verb} {_title(item)}: {exact_line(item.text)}")


def _title(item: Entry) -> str:
    return f"#{item.id} {item.kind}" + (f" from the task {item.task}" if item.task else "")
