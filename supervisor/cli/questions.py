"""Questions on a terminal. Ctrl-C or Ctrl-D at any of them ends the command."""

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
    """No by default, and no where nobody can be asked."""
    if not on_terminal():
        return False
    import questionary

    # It waits for Enter, which would otherwise answer the next question.
    return bool(_answer(questionary.confirm(printable(text), default=False, auto_enter=False)))


def select(text: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
    """The value of the label that is picked. The caller has checked that there is a terminal."""
    import questionary

    menu = [questionary.Choice(printable(label), index) for index, (label, _) in enumerate(choices)]
    return choices[int(_answer(questionary.select(printable(text), menu, default=menu[default])))][1]


def secret(text: str) -> str:
    import questionary

    return str(_answer(questionary.password(text)))


def _answer(question: Question) -> Any:
    try:
        # Plain `ask` would swallow Ctrl-C and let the command go on.
        return question.unsafe_ask()
    except EOFError:
        raise click.Abort from None
