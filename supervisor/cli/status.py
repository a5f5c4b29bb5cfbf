"""`supervisor status`. It draws its own table, as importing rich would double its time."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from supervisor.cli import options
from supervisor.cli.terminal import aligned, paint, print_json, say, show
from supervisor.model import Task
from supervisor.project import lookup
from supervisor.project.project import Project, open_project
from supervisor.spend import totals
from supervisor.tasks import flaky_checks
from supervisor.text import duration, one_line, some
from supervisor.theme import COLOURS, SYMBOLS, overlap_looks
from supervisor.views import listing

SHOWN = 3  # overlaps under a task, and files in each


@click.command()
@options.directory
@click.option("--watch", is_flag=True, help="Keep it up to date until Ctrl-C.")
@click.option("--cleaned", is_flag=True, help="List cleaned tasks too.")
@click.option("--tree", is_flag=True, help="Show children under their parents.")
@click.option(
    "--parent", metavar="NAME", shell_complete=options.complete, help="Only the tasks below this one."
)
@click.option(
    "--state", "states", multiple=True, metavar="S", help="Only these states, such as waiting,failed."
)
@options.everywhere
@options.as_json
def status(
    directory: Path, watch: bool, cleaned: bool, tree: bool, parent: str | None, states: Sequence[str],
    everywhere: bool, as_json: bool,
) -> None:  # fmt: skip
    """Show every task's state, and why."""
    wanted = listing.parse_states(",".join(states))

    def listed(project: Project) -> list[Task]:
        top = None if parent is None else lookup.task(project, parent)
        return listing.filtered(project, listing.tasks(project, cleaned=cleaned), top, wanted)

    def text(project: Project) -> str:
        tasks = listed(project)
        return table(project, tasks, tree) if tasks or not (parent or wanted) else "No task matches."

    if everywhere:
        if watch or parent:
            raise click.UsageError("--watch and --parent cover one repository, so they do not go with --all.")
        options.in_each(
            as_json, lambda each: listing.report(each, listed(each)), lambda each: show(text(each))
        )
        return
    project = open_project(directory)
    if watch:
        _watch(project, listed, text, as_json)
    elif as_json:
        print_json(listing.report(project, listed(project)))
    else:
        show(text(project))
        notices = [*flaky_checks.sentences(project.store), listing.lessons_notice(project)]
        for sentence in filter(None, notices):
            say(sentence, fg="yellow")
        if totals.is_notional(project):
            say(totals.NOTIONAL, dim=True)
    # Last, so that the keeper which this may start is not in the report.
    listing.ask_for_scan(project)
    listing.ask_for_pull_requests(project)


def _watch(
    project: Project, listed: Callable[[Project], list[Task]], text: Callable[[Project], str], as_json: bool
) -> None:
    """Show the tasks until Ctrl-C. A terminal is redrawn; a pipe gets them again after each change."""
    last = None
    while True:
        project = project.reopened()
        report = listing.report(project, listed(project))
        if sys.stdout.isatty() and not as_json:
            show("\033[H\033[J" + text(project))
        elif report["tasks"] != last and as_json:
            print_json(report, indent=None)
        elif report["tasks"] != last:
            show(text(project) + "\n")
        last = report["tasks"]
        listing.ask_for_scan(project)
        time.sleep(0.5)


def table(project: Project, tasks: Sequence[Task], tree: bool = False) -> str:
    """Return the coloured table of these tasks. With `tree`, children are indented below their parents."""
    if not tasks:
        return "No tasks. Write them in tasks.conf, and run `supervisor`."
    now, partly_unknown = time.time(), totals.partly_unknown(project)
    nested = listing.nested(tasks) if tree else [(task, 0) for task in tasks]
    tasks = [task for task, _ in nested]
    cells = {
        "TASK": ["  " * depth + task.name for task, depth in nested],
        "STATE": [f"{SYMBOLS[task.state]} {task.state}" for task in tasks],
        "FOR": [duration(now - task.since) for task in tasks],
        "MODEL": [task.spec.model or task.spec.runtime for task in tasks],
        "COST": [totals.of_task(task, partly_unknown) for task in tasks],
    }
    if any(ports := ["" if task.cleaned else str(task.port or "") for task in tasks]):
        cells["PORT"] = ports
    if any(task.spec.sandbox for task in tasks):
        cells["SANDBOX"] = ["yes" if task.spec.sandbox else "no" for task in tasks]
    padded = aligned([list(cells), *map(list, zip(*cells.values(), strict=True))])
    columns = os.get_terminal_size().columns if sys.stdout.isatty() else 1000
    lines = [paint("".join(padded[0]) + "REASON", bold=True)]
    for task, (name, state, *rest) in zip(tasks, padded[1:], strict=True):
        reason = one_line(task.reason, max(40, columns - len("".join(padded[0]))))
        lines.append(paint(name) + paint(state, fg=COLOURS[task.state]) + paint("".join(rest) + reason))
        lines += _overlap_lines(task, columns)
    return "\n".join(lines)


def _overlap_lines(task: Task, columns: int) -> list[str]:
    """Return a line for each of a task's first few overlaps, and one that counts the rest."""
    overlaps = overlap_looks(task.overlaps)
    lines = []
    for overlap, verb, colour in overlaps[:SHOWN]:
        text = one_line(f"{verb} {overlap['task']}: {some(overlap['files'], SHOWN)}", max(40, columns - 2))
        lines.append(paint(f"  {text}", fg=colour))
    if rest := overlaps[SHOWN:]:
        conflicts = sum(overlap["conflict"] for overlap, _, _ in rest)
        lines.append(paint(f"  and {len(rest)} more" + (f", {conflicts} in conflict" if conflicts else "")))
    return lines
