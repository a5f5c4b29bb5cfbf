"""`supervisor log` and `wait`, and the `--wait` of other commands. All of them follow the log of events."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import click

from supervisor.board import scheduler
from supervisor.cli import options
from supervisor.cli.status import table
from supervisor.cli.terminal import paint, print_json, remark, say, show
from supervisor.config.values import seconds
from supervisor.errors import SupervisorError
from supervisor.model import SUCCEEDED, Event, State
from supervisor.project import lookup
from supervisor.project.project import Project
from supervisor.store import events
from supervisor.text import clock, one_line
from supervisor.theme import COLOURS
from supervisor.views import event_log, listing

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
    wanted = events.Filter(
        None,
        _kinds_in(",".join(kinds)),
        event_log.moment("--since", since),
        event_log.moment("--until", until),
    )
    if wanted.since is not None and wanted.until is not None and wanted.since > wanted.until:
        raise SupervisorError(f"--since {since} is later than --until {until}.", "Swap them.")

    def data(project: Project) -> dict[str, Any]:
        return {"events": [vars(event) for event in event_log.events(project, wanted, last=last)]}

    def render(project: Project) -> None:
        if not _print(event_log.events(project, wanted, last=last)):
            known = ", ".join(events.kinds(project.store)) if kinds else ""
            remark(f"No events. The kinds in this log: {known}." if known else "No events.")

    if everywhere:
        options.in_each(as_json, data, render)
        return
    project = options.project_at(directory)
    if name is not None:
        is_logged = event_log.has_events(project, name)  # as a deleted task may be
        wanted = replace(wanted, task=name if is_logged else lookup.task(project, name).name)
    if follow:
        for event in event_log.follow(project, wanted, last=BACKLOG if last is None and not since else last):
            if as_json:
                print_json(vars(event), indent=None)
            else:
                show(_event_line(event))
    elif as_json:
        print_json(data(project), indent=None)  # indenting takes Python's slow encoder
    else:
        render(project)


def _kinds_in(text: str) -> tuple[str, ...]:
    """Split a list of kinds at commas and spaces, except at the space in a kind such as `left out`."""
    spaced = [re.escape(kind) for kind in events.EVENT_KINDS if " " in kind]
    return tuple(re.findall("|".join([*spaced, r"[^\s,]+"]), text.lower()))


def _print(found: Iterable[Event]) -> bool:
    """Print the events, many to a write as that is faster, and return whether there were any."""
    lines, printed = map(_event_line, found), False
    while batch := list(islice(lines, 1000)):
        show("\n".join(batch))
        printed = True
    return printed


def _event_line(event: Event) -> str:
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


@click.command()
@options.with_project
@options.any_names
@click.option("--timeout", type=seconds, metavar="T", help="Give up after this long: 90s, 30m, 2h.")
@options.as_json
def wait(project: Project, names: Sequence[str], timeout: float | None, as_json: bool) -> None:
    """Wait until nothing can move without you. Exits 3 unless the tasks are done or merged."""
    full_names = [task.name for task in options.named(project, names)] if names else []
    finish(project, show_until_settled(project, full_names, timeout), as_json)


def finish(project: Project, succeeded: bool, as_json: bool) -> None:
    """End a command that has waited for tasks: print their JSON if asked to, and exit 3 on a failure."""
    if as_json:
        print_json(listing.report(project))
    if not succeeded:
        sys.exit(3)


def show_until_settled(project: Project, names: Sequence[str], timeout: float | None = None) -> bool:
    """Show progress until the tasks have settled, and tell whether all of them are done or merged."""
    progress = _live_table(project, names) if sys.stdout.isatty() else _new_events(project, names)
    with progress as refresh:

        def settled() -> bool:
            is_settled = not scheduler.can_move(project, names)
            refresh()
            return is_settled

        in_time = project.wait_until(settled, timeout)
    tasks = scheduler.waited_for(project, names)
    show(table(project, tasks))
    # A task in the merge queue is `done` too, so the states alone do not tell.
    succeeded = in_time and all(task.state in SUCCEEDED for task in tasks)
    if not succeeded:
        say("\n" + ("`supervisor inbox` shows what needs you." if in_time else "Timed out. The tasks go on."))
    finished = (task for task in tasks if task.state is State.DONE and task.spec.merge == "manual")
    if any(task.commit not in (None, task.base_commit) and not task.pull_request for task in finished):
        if succeeded:
            say()
        say("`supervisor diff NAME` shows finished work, and `supervisor merge --all` lands it.")
    return succeeded


@contextmanager
def _new_events(project: Project, names: Sequence[str]) -> Iterator[Callable[[], None]]:
    """Yield a function that prints the tasks' events since its last call, or since the command began."""
    wanted, after = {task.name for task in scheduler.waited_for(project, names)}, project.first_event

    def refresh() -> None:
        nonlocal after
        for event in project.store.events(after):
            after = event.id
            if not names or event.task in wanted:
                show(_event_line(event))

    yield refresh


@contextmanager
def _live_table(project: Project, names: Sequence[str]) -> Iterator[Callable[[], None]]:
    """Yield a function that redraws the tasks' table in place."""
    from rich.live import Live
    from rich.text import Text

    with Live(transient=True, auto_refresh=False) as live:
        yield lambda: live.update(
            Text.from_ansi(table(project, scheduler.waited_for(project, names))), refresh=True
        )
