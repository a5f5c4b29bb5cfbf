"""A table that follows a changing list, and keeps its cursor on the same row meanwhile."""

from __future__ import annotations

from collections.abc import Mapping

from rich.text import Text
from textual.widgets import DataTable


class LiveTable(DataTable[Text]):
    def __init__(self, name: str, *, header: bool) -> None:
        super().__init__(id=name, cursor_type="row", show_header=header)
        self._widths: Mapping[str, int] = {}
        self._shown: dict[str, list[Text]] = {}

    @property
    def selected(self) -> str | None:
        return list(self._shown)[self.cursor_row] if self.cursor_row < len(self._shown) else None

    def select(self, key: str | None) -> None:
        if key in self._shown:
            self.move_cursor(row=list(self._shown).index(key))

    def show(self, widths: Mapping[str, int], rows: dict[str, list[Text]]) -> None:
        selected, before, self._shown = self.selected, self._shown, rows
        if widths != self._widths or list(rows)[: len(before)] != list(before):
            self._widths, before = widths, {}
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
