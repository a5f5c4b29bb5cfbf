"""The dashboard's pop-up dialogs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label


class Ask(ModalScreen[list[str] | None]):
    """A form of text fields. `fields` gives the label and initial value of each.

    Enter returns the values, unless the first is blank. Escape returns None.
    """

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)")]
    AUTO_FOCUS = "Input"

    def __init__(self, fields: Mapping[str, str]) -> None:
        super().__init__()
        self.fields = fields

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False):
            for label, value in self.fields.items():
                yield Label(Text(label, "bold"))
                yield Input(value)
            yield Label("Enter confirms · Esc cancels", classes="hint")

    def on_input_submitted(self) -> None:
        values = [field.value for field in self.query(Input)]
        if values[0].strip():
            self.dismiss(values)


class Confirm(ModalScreen[bool]):
    """Shows a text, and returns True if the user presses y or False if they close the dialog."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "dismiss(True)"),
        ("n,escape,q,question_mark", "dismiss(False)"),
    ]

    def __init__(self, text: Text, hint: str = "y yes · n no") -> None:
        super().__init__()
        self.text = text
        self.hint = hint

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog"):
            yield Label(self.text)
            yield Label(self.hint, classes="hint")
