"""`supervisor log`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import click

from supervisor.api import history, names
from supervisor.api.project import Project, open_project
from supervisor.cli import options
from supervisor.cli.output import paint, print_json, remark, show
from supervisor.errors import SupervisorError
from supervisor.model import Event
from supervisor.store.event_kinds import EVENT_KINDS
from supervisor.text import clock, one_line
from supervisor.theme import COLOURS

BACKLOG = 20
_KIND_COLOURS = {"inbox": "yellow", "warning": "yellow", "permission": "magenta", "message": "cyan"}


@click.command()
@options.task_name()
@options.directory
@click.option("-f", "--follow", is_flag=True, help=f"Print the last {BACKLOG}, then new ones until Ctrl-C.")
@click.option("--kind", "kinds", multiple=True, metavar="K", help="Only these kinds, such as state,tool.")
@click.option("--since", metavar="T", help="From this long ago (30m), or from this ISO date or time.")
@click.option("--until", metavar="T", help="Up to then, in the same forms.")
@click.option("-n", "last", type=click.IntRange(min=0), metavar="N", help="Only the last N.")
@options.everywhere
@options.as_json
def log(
    name: str | None,
    directory: Path,
    follow: bool,
    kinds: tuple[str, ...],
    since: str | None,
    until: str | None,
    last: int | None,
    everywhere: bool,
    as_json: bool,
) -> None:
    """List what has happened, to all tasks or to one, oldest first."""
    if everywhere and (name or follow):
        raise click.UsageError("A name and --follow cover one repository, so they do not go with --all.")
    wanted = history.Filter(
        None,
        _kinds_in(",".join(kinds)),
        history.moment("--since", since),
        history.moment("--until", until),
    )
    if wanted.since is not None and wanted.until is not None and wanted.since > wanted.until:
        raise SupervisorError(f"--since {since} is later than --until {until}.", "Swap them.")

    def data(project: Project) -> dict[str, Any]:
        return {"events": [vars(event) for event in history.events(project, wanted, last=last)]}

    def render(project: Project) -> None:
        if not _print(history.events(project, wanted, last=last)):
            known = ", ".join(history.kinds(project)) if kinds else ""
            remark(f"No events. The kinds in this log: {known}." if known else "No events.")

    if everywhere:
        options.in_each(as_json, data, render)
        return
    project = open_project(directory)
    if name is not None:
        wanted = replace(
            wanted, task=name if history.has_events(project, name) else names.resolve(project, name).name
        )
    if follow:
        for event in history.follow(project, wanted, last=BACKLOG if last is None and not since else last):
            if as_json:
                print_json(vars(event), indent=None)
            else:
                show(line(event))
    elif as_json:
        print_json(data(project), indent=None)  # indenting takes Python's slow encoder
    else:
        render(project)


def _kinds_in(text: str) -> tuple[str, ...]:
    """Split a list of kinds at commas and spaces, except at the space in a kind such as `left out`."""
    spaced = [re.escape(kind) for kind in EVENT_KINDS if " " in kind]
    return tuple(re.findall("|".join([*spaced, r"[^\s,]+"]), text.lower()))


def _print(events: Iterable[Event]) -> bool:
    """Print the events, many to a write as that is faster, and return whether there were any."""
    lines, printed = map(line, events), False
    while batch := list(islice(lines, 1000)):
        show("\n".join(batch))
        printed = True
    return printed


def line(event: Event) -> str:
    """Return an event as one coloured line."""
    colour = COLOURS.get(event.data.get("state", "")) or _KIND_COLOURS.get(event.kind)
    return f"{_clock(int(event.at))}  {_label(event.task, event.kind, colour)}  {one_line(event.text, 300)}"


@lru_cache(maxsize=1)
def _clock(at: int) -> str:
    return paint(clock(at), dim=True)


@lru_cache(maxsize=1024)
def _label(task: str | None, kind: str, colour: str | None) -> str:
    style = {"fg": colour} if colour else {}
    return paint(f"{task or '-':16}", bold=True) + "  " + paint(f"{kind:10}", **style)
