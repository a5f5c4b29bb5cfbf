"""Asks the user questions on a terminal. Ctrl-C or Ctrl-D at any question ends the command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from supervisor.cli.output import on_terminal
from supervisor.text import printable

if TYPE_CHECKING:
    from questionary import Question

T = TypeVar("T")


def confirm(text: str) -> bool:
    """Ask a yes-or-no question. The default is no, and so is the answer if there is no terminal."""
    if not on_terminal():
        return False
    import questionary

    # Wait for Enter after the y or n. Otherwise an Enter typed out of habit would answer the next question.
    return bool(_answer(questionary.confirm(printable(text), default=False, auto_enter=False)))


def select(text: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
    """Show a menu of (label, value) choices, and return the value that the user picks.

    `default` is the index at which the cursor starts. The caller must have checked that there is a terminal.
    """
    import questionary

    menu = [questionary.Choice(printable(label), index) for index, (label, _) in enumerate(choices)]
    picked = int(_answer(questionary.select(printable(text), menu, default=menu[default])))
    _, value = choices[picked]
    return value


def select_many(text: str, choices: Sequence[tuple[str, T]]) -> list[T]:
    """Show a checklist of (label, value) choices, all ticked at first, and return the values left ticked.

    The caller must have checked that there is a terminal.
    """
    import questionary

    menu = [questionary.Choice(printable(label), value, checked=True) for label, value in choices]
    return list(_answer(questionary.checkbox(printable(text), menu)))


def text(label: str) -> str:
    """Ask for a line of text."""
    import questionary

    return str(_answer(questionary.text(label)))


def secret(text: str) -> str:
    """Ask for a line of text without showing what is typed."""
    import questionary

    return str(_answer(questionary.password(text)))


def _answer(question: Question) -> Any:
    try:
        # Plain `ask` would swallow Ctrl-C and let the command go on.
        return question.unsafe_ask()
    except EOFError:
        raise click.Abort from None
