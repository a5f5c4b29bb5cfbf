"""The dashboard's questions."""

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
    """`fields` are labels with their first values. Enter gives the values, and Escape nothing."""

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
    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "dismiss(True)"),
        ("n,escape,q,question_mark", "dismiss(False)"),
    ]

    def __init__(self, text: Text, hint: str = "y yes · n no") -> None:
        super().__init__()
        self.text, self.hint = text, hint

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog"):
            yield Label(self.text)
            yield Label(self.hint, classes="hint")
