"""`supervisor doctor`: run the health checks and print their findings."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.cli import options
from supervisor.cli.terminal import paint, print_json, say, show
from supervisor.doctor import HealthReport, examine
from supervisor.doctor.findings import Diagnosis
from supervisor.text import count

_SYMBOL_AND_COLOUR = {"ok": ("✓", "green"), "warning": ("!", "yellow"), "problem": ("✗", "red")}


@click.command()
@options.directory
@click.option("--fix", is_flag=True, help="Make the repairs that can lose nothing.")
@click.option(
    "--deep", is_flag=True, help="Also run `setup` and `check` in a scratch worktree, with no model."
)
@options.as_json
def doctor(directory: Path, fix: bool, deep: bool, as_json: bool) -> None:
    """Check the tools, the login, the settings, the store, and what tasks have left behind.

    It exits 1 if a problem remains, and 0 if there are only warnings.
    """
    report = examine(directory, fix=fix, deep=deep)
    if as_json:
        _print_json(report)
    else:
        for repair in report.fixed:
            show(paint("Fixed: ", fg="green", bold=True) + paint(repair))
        _print_findings(report.findings)
        say(f"\n{_summary(report.findings, fix)}", bold=True)
    sys.exit(0 if report.healthy else 1)


def _print_json(report: HealthReport) -> None:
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


def _print_findings(findings: Sequence[Diagnosis]) -> None:
    width = max(len(finding.check) for finding in findings)
    indent = " " * (width + 4)  # as wide as a label
    for finding in findings:
        symbol, colour = _SYMBOL_AND_COLOUR[finding.level]
        lines = finding.text.split("\n")
        if finding.next:
            lead_in = "Next (or --fix)" if finding.repair else "Next"
            lines.append(f"{lead_in}: {finding.next}")
        label = paint(f"{symbol} {finding.check:{width}}  ", fg=colour)
        show(label + paint(f"\n{indent}".join(lines)))


def _summary(findings: Sequence[Diagnosis], fix: bool) -> str:
    """Return the report's last line: how many problems and warnings there are, and what `--fix` can do."""
    levels = [finding.level for finding in findings]
    counts = [count(levels.count(level), level) for level in ("problem", "warning") if level in levels]
    summary = f"{' and '.join(counts)}." if counts else "All is well."
    fixable = sum(finding.repair is not None for finding in findings)
    if fixable and not fix:
        summary += f" `supervisor doctor --fix` repairs {fixable}."
    return summary
