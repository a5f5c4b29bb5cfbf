"""What the dashboard shows: the inbox, the tree of tasks, and a pane about the selected task."""

import asyncio
import time

import libtmux  # noqa: F401 - it asks stdout for its encoding on import, and Textual's stand-in has none
from rich.color import parse_rgb_hex
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Footer, Static, Tab, Tabs

from supervisor.api import Supervisor
from supervisor.dashboard import panes, tables
from supervisor.inbox import answers
from supervisor.model import ACTIVE, Task
from supervisor.project.project import EXPECTED_ERRORS, Project
from supervisor.spend import totals
from supervisor.text import printable
from supervisor.views import listing, outputs, overview

PANES = {
    "overview": "Summary",
    "output": "Screen",
    "diff": "Diff",
    "rounds": "Checks and reviews",
    "conversation": "Conversation",
}
# Seconds between: looks for a change, redraws of live output, and redraws of the tables for their ages.
POLL_INTERVAL = 0.25
OUTPUT_INTERVAL = 1.0
TABLE_INTERVAL = 10.0
NO_TASKS = "No tasks yet. Press n to add one, or write tasks.conf and run `supervisor`."
# We set the named colours, such as `blue`, because Textual's own palette draws blue as purple.
_HEX_COLOURS = "939cad ff8585 5ed08a eebf52 79adff dc93f0 55cbe0 e5e8ef".split()
PALETTE = TerminalTheme((18, 18, 18), (229, 232, 239), [parse_rgb_hex(colour) for colour in _HEX_COLOURS])


class Display(App[None]):
    """Draws the screen, and keeps it up to date. Textual calls the `on_*` methods."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.title = f"supervisor: {printable(project.root.name)}"
        self.ansi_theme_dark = PALETTE
        self.api = Supervisor(project.root)
        self.watcher = overview.Watcher(project)
        self.tasks: dict[str, Task] = {}
        self.items: dict[str, answers.InboxEntry] = {}
        self.inbox = tables.LiveTable("inbox", header=False)
        self.task_table = tables.LiveTable("tasks", header=True)
        self.active_table = self.task_table  # the table whose cursor says what is selected
        self.summary = Static(id="summary")
        self.detail = Static(id="detail")
        self.tabs = Tabs(*(Tab(f"{n} {PANES[pane]}", id=pane) for n, pane in enumerate(PANES, 1)), id="tabs")
        self.scroller = VerticalScroll(self.detail, id="pane")
        self.tabs.can_focus = False
        self.since_feedback = False  # the diff shows only what has changed since then
        self._tables_drawn_at = 0.0  # setting this to 0 makes the next poll redraw them
        self._pane_drawn_at = 0.0
        self._pane_subject: tuple[int | None, str] | None = None  # the task's id and the tab last drawn

    def compose(self) -> ComposeResult:
        yield from (self.summary, self.inbox, self.task_table, self.tabs, self.scroller, Footer(compact=True))

    def on_mount(self) -> None:
        self.poll()
        (self.inbox if self.items else self.task_table).focus()
        self.set_interval(POLL_INTERVAL, self.poll)

    def on_resize(self) -> None:
        self._tables_drawn_at = 0.0

    def poll(self) -> None:
        """Redraw whatever is out of date: the tables after a change, or a working task's live output."""
        now = time.monotonic()
        task = self.selected_task
        shows_live_output = task is not None and task.state in ACTIVE and self.tabs.active == "output"
        try:
            if self.watcher.changed() or now - self._tables_drawn_at > TABLE_INTERVAL:
                self._tables_drawn_at = now
                self.refresh_tables()
            elif shows_live_output and now - self._pane_drawn_at > OUTPUT_INTERVAL:
                self.refresh_pane()
        except EXPECTED_ERRORS as error:
            self._tables_drawn_at = 0.0
            self.summary.update(Text(f"Cannot read the tasks: {printable(str(error))}", "red"))

    def refresh_tables(self) -> None:
        """Read the tasks, the inbox and the spend again, and redraw everything."""
        project = self.watcher.project
        width = self.size.width
        previous_item = self.selected_item
        nested = listing.nested(listing.tasks(project))
        self.tasks = {task.name: task for task, _ in nested}
        self.items = {str(item.id): item for item in answers.entries(project)}
        self.summary.update(panes.summary(project, list(self.tasks.values())))
        items = list(self.items.values())
        self.task_table.show(*tables.task_rows(nested, items, totals.partly_unknown(project), width))
        self.inbox.show({"": width - 3}, tables.inbox_rows(items, width))
        self.inbox.border_title = f"Needs you ({len(self.items)}) · pane 1 shows an item in full"
        if previous_item and str(previous_item.id) not in self.items:
            # The selected item is gone. Leave the inbox, or a key meant for that item would answer the next.
            self.active_table = self.task_table.focus()
            self.task_table.select(previous_item.task)
        self.inbox.set_class(not self.items, "empty")
        self.refresh_pane()

    @property
    def selected_item(self) -> answers.InboxEntry | None:
        """The inbox item under the cursor, if the inbox is the active table."""
        if self.active_table is not self.inbox:
            return None
        return self.items.get(self.inbox.selected or "")

    @property
    def selected_task(self) -> Task | None:
        """The task that keys act on: that of the selected inbox item, or else the one under the cursor."""
        item = self.selected_item
        name = item.task if item else self.task_table.selected
        return self.tasks.get(name or "")

    @property
    def relevant_items(self) -> list[answers.InboxEntry]:
        """The selected inbox item, or else all inbox items of the task under the cursor."""
        if self.selected_item:
            return [self.selected_item]
        name = self.task_table.selected
        return [item for item in self.items.values() if name and item.task == name]

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, tables.LiveTable):
            self.active_table = self.focused
            self.refresh_pane()

    def on_data_table_row_highlighted(self) -> None:
        self.refresh_pane()

    def on_tabs_tab_activated(self) -> None:
        self.refresh_pane()

    @work(exclusive=True, group="detail")
    async def refresh_pane(self) -> None:
        """Redraw the pane for the selected task and tab. Output scrolls along unless the user scrolled up."""
        self._pane_drawn_at = time.monotonic()
        task = self.selected_task
        pane = self.tabs.active
        try:
            text = await asyncio.to_thread(self._pane_text, task, pane, self.relevant_items)
        except EXPECTED_ERRORS as error:
            text = Text(printable(str(error)), "red")
        subject = (task.id if task else None, pane)
        follow_output = subject != self._pane_subject or self.scroller.is_vertical_scroll_end
        if text != self.detail.content:
            self.detail.update(text)
        if pane in ("output", "conversation") and follow_output:
            self.scroller.scroll_end(animate=False)
        elif subject != self._pane_subject:
            self.scroller.scroll_home(animate=False)
        self._pane_subject = subject

    def _pane_text(self, task: Task | None, pane: str, items: list[answers.InboxEntry]) -> Text:
        """Return the contents of one tab for a task. This may run git or tmux, so call it on a thread."""
        project = self.watcher.project
        if task is None:
            return panes.inbox_items(items) or Text(NO_TASKS)
        if pane == "diff":
            return panes.changes_pane(project, task, since_feedback=self.since_feedback)
        found = self.api.show(task.name)
        if pane == "rounds":
            failed = outputs.failed_run(project.store.runs(task))
            return panes.gate_results(found, outputs.of(project, failed) if failed else None)
        if pane == "overview":
            return panes.overview(found, items)
        return panes.output(found) if pane == "output" else panes.conversation(found)
