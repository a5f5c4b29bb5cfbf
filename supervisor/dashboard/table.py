"""The table widget that the dashboard uses for both the inbox and the tasks."""

from __future__ import annotations

from collections.abc import Mapping

from rich.text import Text
from textual.widgets import DataTable


class LiveTable(DataTable[Text]):
    """A table whose rows can be replaced while its cursor stays on the same row, identified by key."""

    def __init__(self, name: str, *, header: bool) -> None:
        super().__init__(id=name, cursor_type="row", show_header=header)
        self._widths: Mapping[str, int] = {}
        self._shown: dict[str, list[Text]] = {}

    @property
    def selected(self) -> str | None:
        """The key of the row under the cursor, or None if there is no such row."""
        return list(self._shown)[self.cursor_row] if self.cursor_row < len(self._shown) else None

    def select(self, key: str | None) -> None:
        """Move the cursor to the row with this key, if there is one."""
        if key in self._shown:
            self.move_cursor(row=list(self._shown).index(key))

    def show(self, widths: Mapping[str, int], rows: dict[str, list[Text]]) -> None:
        """Display these rows, given by key. `widths` gives each column's label and width.

        Only changed rows are redrawn, unless the columns have changed or rows were removed or reordered.
        """
        selected = self.selected
        before = self._shown
        self._shown = rows
        keeps_row_order = list(rows)[: len(before)] == list(before)
        if widths != self._widths or not keeps_row_order:
            self._widths = widths
            before = {}
            self.clear(columns=True)
            for label, width in widths.items():
                self.add_column(label, width=width, key=label)
        for key, cells in rows.items():
            if key not in before:
                self.add_row(*cells, key=key)
            elif cells != before[key]:
                for label, cell in zip(widths, cells, strict=True):
                    self.update_cell(key, label, cell)
        if not before:
            self.select(selected)
