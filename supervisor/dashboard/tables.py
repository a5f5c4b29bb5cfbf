"""The dashboard's tables of the inbox and the tasks: their widget, and rows that fit the terminal."""

import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from os.path import commonprefix

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from supervisor.dashboard.panes import state_label
from supervisor.inbox.answers import InboxEntry
from supervisor.model import Task
from supervisor.spend import totals
from supervisor.text import duration, exact_line, gist, visible
from supervisor.theme import overlap_looks

Rows = dict[str, list[Text]]  # the cells of each row, by its key


class LiveTable(DataTable[Text]):
    """A table whose rows can be replaced while its cursor stays on the same row, identified by key."""

    def __init__(self, name: str, *, header: bool) -> None:
        super().__init__(id=name, cursor_type="row", show_header=header)
        self._widths: Mapping[str, int] = {}
        self._shown: Rows = {}

    @property
    def selected(self) -> str | None:
        """The key of the row under the cursor, or None if there is no such row."""
        return list(self._shown)[self.cursor_row] if self.cursor_row < len(self._shown) else None

    def select(self, key: str | None) -> None:
        """Move the cursor to the row with this key, if there is one."""
        if key in self._shown:
            self.move_cursor(row=list(self._shown).index(key))

    def show(self, widths: Mapping[str, int], rows: Rows) -> None:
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


def shortened(names: Collection[str], width: int) -> dict[str, str]:
    """Return a label of at most `width` columns for each name, no two of them alike.

    A long name keeps its start, and the part in which it differs from the most similar name.
    """
    ordered = sorted(set(names))
    labels = {}
    for index, name in enumerate(ordered):
        neighbours = (*ordered[max(0, index - 1) : index], *ordered[index + 1 : index + 2])
        shared = max((len(commonprefix([name, other])) for other in neighbours), default=0)  # noqa: RUF071
        labels[name] = _fit(name, width)
        if labels[name] != name and shared >= len(labels[name]) - 3:
            head = _fit(name, width // 3)
            room = width - cell_len(head)
            labels[name] = head + _fit(name[max(len(head), min(shared - 3, len(name) - room)) :], room)
    uses = Counter(labels.values())
    for number, name in enumerate((name for name in ordered if uses[labels[name]] > 1), 1):
        labels[name] = f"{_fit(labels[name], width - len(str(number)) - 1)}#{number}"
    return labels


def _fit(text: str, width: int) -> str:
    cell = Text(text)
    cell.truncate(max(width, 2), overflow="ellipsis")
    return cell.plain


def task_rows(
    nested: Sequence[tuple[Task, int]],
    items: Sequence[InboxEntry],
    partly_unknown: Collection[str],
    width: int,
) -> tuple[dict[str, int], Rows]:
    """Return each column's label and width, and the rows of these tasks, each given with its depth."""
    indent = 2 * max((depth for _, depth in nested), default=0)
    widths = _column_widths(nested, indent, width)
    labels = shortened([task.name for task, _ in nested], widths["TASK"] - indent)
    asked = {item.task: item.kind for item in items}
    rows = {}
    for task, depth in nested:
        tree_prefix = "  " * (depth - 1) + "└ " if depth else ""
        cells = {
            "TASK": Text.assemble((tree_prefix, "bright_black"), visible(labels[task.name])),
            "STATE": state_label(task.state),
            "FOR": Text(duration(time.time() - task.since)),
            "MODEL": Text(visible(_model(task))),
            "COST": Text(totals.of_task(task, partly_unknown)),
            "REASON": _reason(task, asked.get(task.name)),
        }
        rows[task.name] = [_on_one_line(cells[column]) for column in widths]
    return widths, rows


def _column_widths(nested: Sequence[tuple[Task, int]], indent: int, width: int) -> dict[str, int]:
    longest = max((cell_len(task.name) + 2 * depth for task, depth in nested), default=0)
    names = max(4, min(longest + indent, width * 2 // 5))
    models = min(max((len(_model(task)) for task, _ in nested), default=5), width // 9)
    fixed = {"TASK": names, "STATE": 10, "FOR": 4, "MODEL": max(models, 5), "COST": 7}
    if width - sum(fixed.values()) < 40:
        del fixed["MODEL"]  # the names and the reasons matter more
    return fixed | {"REASON": max(10, width - sum(fixed.values()) - 2 * len(fixed) - 3)}


def _model(task: Task) -> str:
    """Return the task's model, or else its runtime. A task without a prompt has neither."""
    return task.spec.model or (task.spec.runtime if task.spec.prompt else "")


def _reason(task: Task, asked: str | None) -> Text:
    first_overlap = [
        Text(visible(f"{verb} {each['task']} · "), colour)
        for each, verb, colour in overlap_looks(task.overlaps)[:1]
    ]
    confined = ("confined · " if task.spec.sandbox else "", "bright_black")
    # The inbox above has the request itself.
    is_request = asked in ("question", "permission", "plan") and task.state == "waiting"
    return Text.assemble(*first_overlap, confined, f"{asked} for you" if is_request else task.reason)


def inbox_rows(entries: Sequence[InboxEntry], width: int) -> Rows:
    """Return a row of one cell for each inbox item: its kind, its task and the start of its text."""
    labels = shortened([item.task or "all tasks" for item in entries], width * 2 // 5)
    rows = {}
    for item in entries:
        about = Text.assemble(
            (f"? {item.kind}", "yellow"), (f"  {visible(labels[item.task or 'all tasks'])}  ", "bold")
        )
        # A question's first paragraph may only say why we take it for one.
        text = item.text.partition(":\n\n")[2] if item.kind == "question" else ""
        about.append(gist(item.text, 200) if item.kind == "plan" else exact_line(text or item.text))
        rows[str(item.id)] = [_on_one_line(about)]
    return rows


def _on_one_line(cell: Text) -> Text:
    cell.overflow, cell.no_wrap = "ellipsis", True
    return cell
