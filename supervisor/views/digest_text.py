"""Words the report for a terminal. The command line and the dashboard both show these lines."""

import shlex
import sys
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from supervisor.inbox.answers import InboxEntry
from supervisor.model import State
from supervisor.text import clock, count, dollars, exact_line, gist, one_line
from supervisor.theme import COLOURS, SYMBOLS
from supervisor.views.digest import Report, Row

_LONGEST_ACCOUNT = 300  # characters
_COMMAND = "cyan"


class ReportLine(NamedTuple):
    text: str = ""
    colour: str | None = None
    is_bold: bool = False


def headline(report: Report) -> str:
    """Return the time that a report covers, what still runs, and what was spent."""
    parts = [
        report.running and f"{report.running} running",
        report.pending and f"{report.pending} yet to start",
        report.cost_usd and f"{dollars(report.cost_usd)} spent",
    ]
    start = f"Since {clock(report.since)}" if report.since else "Since the first task"
    return " · ".join([start, *(part for part in parts if part)])


def lines(report: Report, width: int) -> Iterator[ReportLine]:
    """Yield the report's lines, wrapped to a width. A command is never wrapped, so that it can be copied."""
    for line in _unwrapped(report):
        indent = " " * (len(line.text) - len(line.text.lstrip()) + 2)
        parts = textwrap.wrap(
            line.text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        is_whole = line.colour == _COMMAND or not parts
        yield from [line] if is_whole else (line._replace(text=part) for part in parts)


def _unwrapped(report: Report) -> Iterator[ReportLine]:
    yield ReportLine(headline(report))
    if report.is_empty:
        yield ReportLine(
            "Nothing new, and nothing needs you. `supervisor report --since 1d` looks further back."
        )
    if report.inbox:
        yield from _paragraph("Needs you, for all tasks", is_bold=True)
        yield from (line for item in report.inbox for line in _item(item))
    for title, rows in report.sections():
        yield from _paragraph(f"{title} ({len(rows)})", is_bold=True)
        yield from (line for row in rows for line in _row(row))
    if report.lessons:
        yield from _paragraph(f"New lessons ({len(report.lessons)})", is_bold=True)
        yield from (ReportLine(f"  {each.source}: {one_line(each.text, 300)}") for each in report.lessons)
    if waiting := report.lessons_waiting:
        yield from _paragraph(f"{count(waiting, 'lesson')} waiting: `collect-learnings` offers them.")
    if ready := [row.name for row in report.ready if row.diff and row.diff.files and not row.pull_request]:
        name = shlex.quote(ready[0]) if len(ready) == 1 else "NAME"
        yield from _paragraph(
            f"`supervisor diff {name}` shows the work, and `supervisor merge {name}` lands it."
        )


def _paragraph(text: str, *, is_bold: bool = False) -> list[ReportLine]:
    return [ReportLine(), ReportLine(text, is_bold=is_bold)]


def _row(row: Row) -> Iterator[ReportLine]:
    state = State(row.state)
    facts = [str(row.diff or ""), "cost unknown" if row.cost == "?" else row.cost]
    yield ReportLine(
        f"  {SYMBOLS[state]} {row.name}  {' · '.join(filter(None, facts))}".rstrip(), COLOURS[state]
    )
    if row.account:
        yield ReportLine(f"    {gist(row.account, _LONGEST_ACCOUNT)}")
    if row.remark:
        yield ReportLine(f"    {row.remark}")
    verdicts = [*([("check", row.check)] if row.check else []), *(("review", each) for each in row.reviews)]
    for kind, verdict in verdicts:
        mark, colour = ("✓", None) if verdict.passed else ("✗", "red")
        yield ReportLine(f"    {mark} {kind}: {verdict.summary}", colour)
    yield from (ReportLine(f"    ! {warning}", "yellow") for warning in row.warnings)
    if row.pull_request and row.pull_request not in row.remark:
        yield ReportLine(f"    {row.pull_request}")
    yield from (line for item in row.inbox for line in _item(item))


def _item(item: InboxEntry) -> Iterator[ReportLine]:
    text = exact_line(item.text, _LONGEST_ACCOUNT)
    yield ReportLine(f"    #{item.id} {item.kind}: {text}", "yellow")
    if text != exact_line(item.text, sys.maxsize):
        # Nobody should approve what they have not seen whole.
        yield ReportLine(
            f"      `supervisor inbox` shows all {count(len(item.text), 'character')}, and how to answer."
        )
    else:
        yield from (
            ReportLine(f"      {each}", _COMMAND) for each in (item.command, item.alternative) if each
        )
