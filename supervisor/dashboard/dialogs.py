"""The dashboard's pop-up dialogs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.events import Key
from textual.screen import ModalScreen
from textual.widgets import Label, TextArea

from supervisor.text import printable, visible


class Field(TextArea):
    """A text box of several lines, in which Enter confirms the form."""

    async def on_key(self, event: Key) -> None:
        # Not as bindings, which would overtake the letters before them when keys arrive in a burst.
        if event.key in ("enter", "ctrl+j", "shift+enter", "alt+enter"):
            event.prevent_default()
            event.stop()
            if event.key == "enter":
                await self.run_action("screen.confirm")
            else:
                self.insert("\n")


class Ask(ModalScreen[list[str] | None]):
    """A form of text fields. `fields` gives the label and initial value of each.

    `about` is shown above them, such as the question to answer. Enter returns the values, unless the first is
    blank. Escape returns None.
    """

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)")]
    AUTO_FOCUS = "Field"

    def __init__(self, fields: Mapping[str, str], about: str = "") -> None:
        super().__init__()
        self.fields, self.about = fields, about

    def again(self, values: Sequence[str]) -> Ask:
        """Return the same form with these values in it."""
        return Ask(dict(zip(self.fields, values, strict=True)), self.about)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False):
            if self.about:
                yield VerticalScroll(Label(Text(visible(self.about))), id="about")
            for label, value in self.fields.items():
                yield Label(Text(visible(label), "bold"))
                yield Field(printable(value), highlight_cursor_line=False)
            yield Label("Enter confirms · Ctrl-J starts a new line · Esc cancels", classes="hint")

    def action_confirm(self) -> None:
        values = [field.text for field in self.query(Field)]
        if values[0].strip():
            self.dismiss(values)


class Confirm(ModalScreen[bool]):
    """Shows a text, and returns True if the user presses y or False if they close the dialog."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("y", "dismiss(True)"),
        ("n,escape,q,question_mark", "dismiss(False)"),
    ]
    AUTO_FOCUS = ".dialog"  # so that the arrow keys scroll a long text

    def __init__(self, text: Text, hint: str = "y yes · n no") -> None:
        super().__init__()
        self.text = text
        self.hint = hint

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_subtitle = self.hint
            yield Label(self.text)
