"""`supervisor report`, and `supervisor costs`, which prints a table of the tokens and dollars spent."""

import shutil
import sys
from pathlib import Path
from typing import Any

import click

from supervisor.cli import options
from supervisor.cli.terminal import aligned, say
from supervisor.project.project import Project
from supervisor.spend import totals
from supervisor.store.spend import TOKENS
from supervisor.text import dollars
from supervisor.views import digest, digest_text, event_log


@click.command()
@options.directory
@click.option("--since", metavar="T", help="From this long ago (8h), or from this ISO date or time.")
@options.everywhere
@options.as_json
def report(directory: Path, since: str | None, everywhere: bool, as_json: bool) -> None:
    """Show what needs you and is ready, and what has happened since you last ran this."""
    start = event_log.moment("--since", since)
    shown: list[tuple[Project, digest.Report]] = []

    def build(project: Project) -> digest.Report:
        shown.append((project, digest.build(project, start, anywhere=everywhere)))
        return shown[-1][1]

    def render(project: Project) -> None:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1000
        for line in digest_text.lines(build(project), max(width, 40)):
            say(line.text, bold=line.is_bold or None, fg=line.colour)

    options.in_one_or_each(directory, everywhere, as_json, lambda each: digest.as_data(build(each)), render)
    if since is None:
        for project, found in shown:
            digest.mark_seen(project, found.until, found.lessons)


@click.command()
@options.directory
@click.option("--by", type=click.Choice(list(totals.GROUPS)), default="task", help="What each row is.")
@options.everywhere
@options.as_json
def costs(directory: Path, by: str, everywhere: bool, as_json: bool) -> None:
    """Show the tokens and dollars spent, gatekeeper and reviews included."""
    sums = []

    def render(project: Project) -> None:
        report = totals.report(project, by)
        sums.append(report["total"])
        _show(report)

    options.in_one_or_each(directory, everywhere, as_json, lambda project: totals.report(project, by), render)
    if len(sums) > 1:
        known = [total["cost_usd"] for total in sums if total["cost_usd"] is not None]
        is_partial = any(total["unpriced"] for total in sums)
        in_all = {"cost_usd": sum(known) if known or not is_partial else None, "unpriced": is_partial}
        say(f"In all repositories: {totals.amount(in_all)}", bold=True)


def _show(report: dict[str, Any]) -> None:
    by = report["by"]
    if not report["rows"]:
        say("Nothing has been spent yet.")
        return
    total = report["total"]
    rows = [[by.upper(), "COST", *(name.replace("_", " ").upper() for name in TOKENS)]]
    rows += [_cells(row[by] or "unknown", row) for row in report["rows"]]
    rows.append(_cells("Total", total))
    for number, cells in enumerate(aligned(rows)):
        is_header_or_total = number in (0, len(rows) - 1)
        # None leaves the weight alone, whereas False would print the code that switches bold off.
        say("".join(cells).rstrip(), bold=True if is_header_or_total else None)
    if total["unpriced"]:
        say("\n+ or ?: the cost of some runs is unknown.")
    if total["subscription_usd"]:
        amount = dollars(total["subscription_usd"])
        say(f"\n{amount} of this is what the API would have cost. Your subscription covers it.")


def _cells(name: str, row: dict[str, Any]) -> list[str]:
    return [name, totals.amount(row), *(f"{row[f'{kind}_tokens']:,}" for kind in TOKENS)]
