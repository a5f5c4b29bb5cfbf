"""Prints the CLI's output, and asks the user questions.

Text is never read as markup, and its own control characters are removed. Ctrl-C or Ctrl-D at any question
ends the command.
"""

from __future__ import annotations

import json
import os
import sys
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from supervisor.project.project import User
from supervisor.text import printable

if TYPE_CHECKING:
    from questionary import Question


T = TypeVar("T")


def on_terminal() -> bool:
    """Return whether stdin and stdout are both terminals, so that the user can be asked a question."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def paint(text: str, **style: Any) -> str:
    """Return the text without control characters, styled as by `click.style` unless NO_COLOR is set."""
    text = printable(text)
    return text if os.environ.get("NO_COLOR") or not style else click.style(text, **style)


def say(text: str = "", **style: Any) -> None:
    """Print a line of text without its control characters, styled as by `click.style`."""
    show(paint(text, **style))


def show(painted: str) -> None:
    """Print text that `paint` has already made safe.

    If the command was given `--json`, the text goes to stderr, so that stdout is only the JSON.
    """
    context = click.get_current_context(silent=True)
    click.echo(painted, err=bool(context and context.params.get("as_json")))


def page(painted: str) -> None:
    """Like `show`, but on a terminal through the user's pager."""
    if not on_terminal():
        show(painted)
        return
    os.environ.setdefault("LESS", "FRX")  # as git does: keep the colours, and do not page a short text
    click.echo_via_pager(painted)


def remark(text: str) -> None:
    """Print a line to stderr, so that a pipe gets only the command's real output."""
    click.echo(printable(text), err=True)


def warn(text: str) -> None:
    """Print a warning to stderr."""
    click.echo(paint("Warning: ", fg="yellow") + printable(text), err=True)


def complain(message: str, hint: str = "") -> None:
    """Print an error to stderr, followed by its hint if there is one."""
    click.echo(paint("Error: ", fg="red", bold=True) + printable(message), err=True)
    if hint:
        remark(hint)


def print_json(data: Any, *, indent: int | None = 2) -> None:
    """Print data to stdout as JSON. With `indent=None`, it takes one line."""
    click.echo(json.dumps(data, indent=indent))


def aligned(rows: list[list[str]]) -> list[list[str]]:
    """Return a table's rows with each cell padded to its column's width, plus two spaces."""
    widths = [max(map(_display_width, column)) + 2 for column in zip(*rows, strict=True)]
    return [[_padded(cell, width) for cell, width in zip(row, widths, strict=True)] for row in rows]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _display_width(cell))


def _display_width(text: str) -> int:
    """Return how many terminal columns the text takes. A wide East Asian character takes two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def select_many(text: str, choices: Sequence[tuple[str, T]]) -> list[T]:
    """Show a checklist of (label, value) choices, all ticked at first, and return the values left ticked.

    The caller must have checked that there is a terminal.
    """
    import questionary

    menu = [questionary.Choice(printable(label), value, checked=True) for label, value in choices]
    return list(_answer(questionary.checkbox(printable(text), menu)))


def ask_text(label: str) -> str:
    """Ask for a line of text."""
    import questionary

    return str(_answer(questionary.text(label)))


class TerminalUser(User):
    """The user at the command line, who sees each notice at once, and is asked if there is a terminal."""

    def __init__(self, **answers: Any) -> None:
        super().__init__(on_terminal(), **answers)

    def warn(self, *notices: str) -> None:
        known = len(self.notices)
        super().warn(*notices)
        for notice in self.notices[known:]:
            warn(notice)

    def say(self, text: str, *, bold: bool | None = None) -> None:
        say(text, bold=bold)

    def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question. The default is no, and so is the answer if there is no terminal."""
        if not self.is_present:
            return False
        import questionary

        # Wait for Enter after the y or n, or an Enter typed out of habit would answer the next question.
        return bool(_answer(questionary.confirm(printable(question), default=False, auto_enter=False)))

    def select(self, question: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
        import questionary

        menu = [questionary.Choice(printable(label), index) for index, (label, _) in enumerate(choices)]
        _, value = choices[int(_answer(questionary.select(printable(question), menu, default=menu[default])))]
        return value

    def ask_secret(self, question: str) -> str:
        import questionary

        return str(_answer(questionary.password(question)))


def _answer(question: Question) -> Any:
    try:
        # Plain `ask` would swallow Ctrl-C and let the command go on.
        return question.unsafe_ask()
    except EOFError:
        raise click.Abort from None
