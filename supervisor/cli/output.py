"""Printing. Text passes through here as text: no markup, and none of its own control characters."""

from __future__ import annotations

import json
import os
import sys
import unicodedata
from typing import Any

import click

from supervisor.text import printable


def on_terminal() -> bool:
    """Whether someone can be asked a question."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def paint(text: str, **style: Any) -> str:
    text = printable(text)
    return text if os.environ.get("NO_COLOR") or not style else click.style(text, **style)


def say(text: str = "", **style: Any) -> None:
    show(paint(text, **style))


def show(painted: str) -> None:
    """Print what `paint` has made safe."""
    context = click.get_current_context(silent=True)
    # With `--json`, stdout holds nothing else.
    click.echo(painted, err=bool(context and context.params.get("as_json")))


def warn(text: str) -> None:
    click.echo(paint("Warning: ", fg="yellow") + printable(text), err=True)


def complain(message: str, hint: str = "") -> None:
    click.echo(paint("Error: ", fg="red", bold=True) + printable(message), err=True)
    if hint:
        click.echo(printable(hint), err=True)


def print_json(data: Any, *, indent: int | None = 2) -> None:
    click.echo(json.dumps(data, indent=indent))


def aligned(rows: list[list[str]]) -> list[list[str]]:
    """Each cell padded to its column's width on a terminal."""
    widths = [max(map(_width, column)) + 2 for column in zip(*rows, strict=True)]
    return [
        [cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows
    ]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
