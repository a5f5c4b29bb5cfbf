"""`supervisor doctor`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from supervisor.cli import options
from supervisor.cli.output import paint, print_json, say, show
from supervisor.text import count

if TYPE_CHECKING:
    from supervisor.api.doctor import Report
    from supervisor.api.doctor.findings import Finding

_LOOKS = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "problem": ("✗", "red")}


@click.command()
@options.directory
@click.option("--fix", is_flag=True, help="Make the repairs that can lose nothing.")
@options.as_json
def doctor(directory: Path, fix: bool, as_json: bool) -> None:
    """Check the tools, the login, the settings, the store, and what tasks have left behind.

    It exits 1 if a problem remains, and 0 if there are only warnings.
    """
    # `--help` and completion load every command, and need none of the checks.
    from supervisor.api.doctor import examine

    report = examine(directory, fix=fix)
    if as_json:
        _print_json(report)
    else:
        for repair in report.fixed:
            show(paint("Fixed: ", fg="green", bold=True) + paint(repair))
        _table(report.findings)
        say(f"\n{_summary(report.findings, fix)}", bold=True)
    sys.exit(0 if report.healthy else 1)


def _print_json(report: Report) -> None:
    findings = [
        {
            "check": f.check,
            "level": f.level,
            "text": f.text,
            "next": f.next or None,
            "fixable": bool(f.repair),
        }
        for f in report.findings
    ]
    print_json({"ok": report.healthy, "findings": findings, "fixed": report.fixed})


def _table(findings: Sequence[Finding]) -> None:
    width = max(len(finding.check) for finding in findings)
    for finding in findings:
        symbol, colour = _LOOKS[finding.level]
        lines = finding.text.split("\n")
        if finding.next:
            lines.append(f"Next{' (or --fix)' if finding.repair else ''}: {finding.next}")
        label = paint(f"{symbol} {finding.check:{width}}  ", fg=colour)
        show(label + paint(("\n" + " " * (width + 4)).join(lines)))


def _summary(findings: Sequence[Finding], fix: bool) -> str:
    levels = [finding.level for finding in findings]
    counts = [count(levels.count(level), level) for level in ("problem", "warning") if level in levels]
    summary = f"{' and '.join(counts)}." if counts else "All is well."
    if not fix and (fixable := sum(finding.repair is not None for finding in findings)):
        summary += f" `supervisor doctor --fix` repairs {fixable}."
    return summary
