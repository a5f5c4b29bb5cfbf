"""The dashboard's main screen: the inbox, the tree of tasks, and a pane about the selected task."""

from __future__ import annotations

import asyncio
import sqlite3
import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.color import parse_rgb_hex
from rich.terminal_theme import TerminalTheme
from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Footer, Static, Tab, Tabs

from supervisor.api import (
    Supervisor,
    SupervisorError,
    board,
    costs,
    diffs,
    inbox,
    merging,
    status,
    windows,
)
from supervisor.api.project import Project
from supervisor.dashboard import views
from supervisor.dashboard.dialogs import Ask, Confirm
from supervisor.dashboard.table import LiveTable
from supervisor.errors import explained
from supervisor.model import ACTIVE, Task
from supervisor.text import printable

PANES = {"overview": "Plan and result", "output": "Output", "diff": "Diff", "rounds": "Checks and reviews"}
# Seconds between: looks for a change, redraws of live output, and redraws of the tables for their ages.
POLL_INTERVAL = 0.25
OUTPUT_INTERVAL = 1.0
TABLE_INTERVAL = 10.0
EXPECTED_ERRORS = (SupervisorError, OSError, sqlite3.Error)
NO_TASKS = "No tasks yet. Press n to add one, or write tasks.conf and run `supervisor`."
# We set the named colours, such as `blue`, because Textual's own palette draws blue as purple.
_HEX_COLOURS = "939cad ff8585 5ed08a eebf52 79adff dc93f0 55cbe0 e5e8ef".split()
PALETTE = TerminalTheme((18, 18, 18), (229, 232, 239), [parse_rgb_hex(colour) for colour in _HEX_COLOURS])


class Dashboard(App[None]):
    """The Textual application. Textual calls the `on_*` methods, and the `action_*` ones for `BINDINGS`."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "approve", "approve", tooltip="Approve or answer what is asked"),
        Binding("A", "always", show=False, tooltip="Approve a permission request for the rest of its task"),
        Binding("x", "reject", "reject", tooltip="Reject it, or dismiss it"),
        Binding("s", "send", "send", tooltip="Send the task a message"),
        Binding("k", "stop", "stop", tooltip="Stop the task; its work is kept"),
        Binding("r", "resume", "resume", tooltip="Resume the task"),
        Binding("m", "merge", "merge", tooltip="Merge the task"),
        Binding("n", "add", "new", tooltip="Add a task"),
        Binding("w", "window", "window", tooltip="Go to the task's window"),
        *(
            Binding(str(n), f"pane('{pane}')", show=False, tooltip=PANES[pane])
            for n, pane in enumerate(PANES, 1)
        ),
        Binding("z", "zoom", show=False, tooltip="Give the pane the whole screen, or give it back"),
        Binding("question_mark", "keys", "keys", key_display="?", tooltip="This list"),
        Binding("q", "quit", show=False, tooltip="Quit; the agents go on"),
    ]

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.title = f"supervisor: {printable(project.root.name)}"
        self.ansi_theme_dark = PALETTE
        self.api = Supervisor(project.root)
        self.watcher = board.Watcher(project)
        self.tasks: dict[str, Task] = {}
        self.items: dict[str, inbox.Entry] = {}
        self.inbox = LiveTable("inbox", header=False)
        self.task_table = LiveTable("tasks", header=True)
        self.active_table = self.task_table  # the table whose cursor says what is selected
        self.summary = Static(id="summary")
        self.detail = Static(id="detail")
        self.tabs = Tabs(*(Tab(f"{n} {PANES[pane]}", id=pane) for n, pane in enumerate(PANES, 1)), id="tabs")
        self.scroller = VerticalScroll(self.detail, id="pane")
        self.tabs.can_focus = False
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
        nested = status.nested(status.tasks(project))
        self.tasks = {task.name: task for task, _ in nested}
        self.items = {str(item.id): item for item in inbox.entries(project)}
        spent = costs.spent(project)
        notional = costs.is_notional(project)
        self.summary.update(views.summary(project.root.name, list(self.tasks.values()), spent, notional))
        self.task_table.show(
            views.column_widths(nested, width), {t.name: views.task_row(t, depth) for t, depth in nested}
        )
        self.inbox.show({"": width - 3}, {key: views.item_row(item) for key, item in self.items.items()})
        self.inbox.border_title = f"Needs you ({len(self.items)}) · pane 1 shows an item in full"
        if previous_item and str(previous_item.id) not in self.items:
            # The selected item is gone. Leave the inbox, or a key meant for that item would answer the next.
            self.active_table = self.task_table.focus()
            self.task_table.select(previous_item.task)
        self.inbox.set_class(not self.items, "empty")
        self.refresh_pane()

    @property
    def selected_item(self) -> inbox.Entry | None:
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
    def relevant_items(self) -> list[inbox.Entry]:
        """The selected inbox item, or else all inbox items of the task under the cursor."""
        if self.selected_item:
            return [self.selected_item]
        name = self.task_table.selected
        return [item for item in self.items.values() if name and item.task == name]

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, LiveTable):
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
        if pane == "output" and follow_output:
            self.scroller.scroll_end(animate=False)
        elif subject != self._pane_subject:
            self.scroller.scroll_home(animate=False)
        self._pane_subject = subject

    def _pane_text(self, task: Task | None, pane: str, items: list[inbox.Entry]) -> Text:
        """Return the contents of one tab for a task. This may run git or tmux, so call it on a thread."""
        if task is None:
            return views.inbox_items(items) or Text(NO_TASKS)
        if pane == "diff":
            return views.diff(diffs.readable_diff(self.watcher.project, task.name))
        found = self.api.show(task.name)
        if pane == "output":
            return views.output(found)
        return views.gate_results(found) if pane == "rounds" else views.overview(found, items)

    async def call_api(self, success_message: str, action: Callable[[], object]) -> None:
        """Run an action on a thread, and then show `success_message` or the error."""
        try:
            await asyncio.to_thread(action)
            self.notify(printable(success_message), markup=False, timeout=3)
        except EXPECTED_ERRORS as error:
            self.show_error(explained(error))

    async def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question in a dialog, and return the answer."""
        return await self.push_screen_wait(Confirm(Text(printable(question))))

    def show_error(self, why: str) -> None:
        self.notify(printable(why), severity="error", markup=False, timeout=8)

    def _item_to_answer(self) -> inbox.Entry | None:
        """Return the one inbox item that the selection points to, or show an error and return None."""
        items = self.relevant_items
        if len(items) == 1:
            return items[0]
        self.show_error(
            "It asks several things. Choose one at the top." if items else "It waits for no answer."
        )
        return None

    @work
    async def action_approve(self) -> None:
        item = self._item_to_answer()
        if item is None:
            return
        answer: list[str] | None = []
        if "answer" in item.actions:
            answer = await self.push_screen_wait(Ask({"Your answer": ""}))
        if answer is not None:
            await self.call_api(f"Answered #{item.id}.", partial(self.api.approve, item.id, *answer))

    @work
    async def action_always(self) -> None:
        item = self._item_to_answer()
        if item is None:
            return
        try:
            approved = await asyncio.to_thread(self.api.approve, item.id, always=True)
            self.notify(printable(approved["outcome"]), markup=False, timeout=8)
        except EXPECTED_ERRORS as error:
            self.show_error(explained(error))

    @work
    async def action_reject(self) -> None:
        item = self._item_to_answer()
        if item is None:
            return
        why: list[str] | None = ["seen"]
        if "dismiss" not in item.actions:
            why = await self.push_screen_wait(Ask({"Why not?": ""}))
        if why:
            await self.call_api(f"Answered #{item.id}.", partial(self.api.reject, item.id, *why))

    @work
    async def action_send(self) -> None:
        task = self.selected_task
        if task is None:
            return
        item = self.selected_item
        reply_to = item.id if item and "reply" in item.actions else None
        if text := await self.push_screen_wait(Ask({f"Message to {task.name}": ""})):
            send = partial(self.api.send, task.name, *text, reply_to=reply_to)
            await self.call_api(f"Sent to {task.name}.", send)

    @work
    async def action_stop(self) -> None:
        if (task := self.selected_task) and await self.confirm(f"Stop {task.name}? Its work is kept."):
            await self.call_api(f"Stopped {task.name}.", partial(self.api.stop, task.name))

    @work
    async def action_resume(self) -> None:
        def resume(name: str) -> None:
            if not self.api.resume(name):
                raise SupervisorError(f"{name} has not halted, so there is nothing to resume.")

        if task := self.selected_task:
            await self.call_api(f"Resumed {task.name}.", partial(resume, task.name))

    @work
    async def action_merge(self) -> None:
        task = self.selected_task
        if task and await self.confirm(merging.confirmation(self.watcher.project, task)):
            await self.call_api(f"{task.name} is in the merge queue.", partial(self.api.merge, task.name))

    @work
    async def action_add(self) -> None:
        fields = {"What should the agent do?": "", "Model": board.default_model(self.watcher.project)}
        if given := await self.push_screen_wait(Ask(fields)):
            prompt, model = given
            await self.call_api("Added.", lambda: self.api.add(prompt, model=model or None))

    @work
    async def action_window(self) -> None:
        """Go to the task's tmux window. Outside tmux, the dashboard is suspended until the user detaches."""
        task = self.selected_task
        if task is None:
            return
        try:
            command = await asyncio.to_thread(windows.attach_command, self.watcher.project, task)
        except EXPECTED_ERRORS as error:
            self.show_error(explained(error))
            return
        if "switch-client" in command:
            subprocess.run(command, capture_output=True)
        else:
            with self.suspend():
                subprocess.run(command)

    def action_pane(self, pane: str) -> None:
        self.tabs.active = pane

    def action_zoom(self) -> None:
        self.screen.toggle_class("zoomed")
        (self.scroller if self.screen.has_class("zoomed") else self.active_table).focus()

    def action_keys(self) -> None:
        """Show the list of keys."""
        keys = {b.key_display or b.key: b.tooltip for b in self.BINDINGS if isinstance(b, Binding)}
        keys |= {"Tab": "Between the inbox, the tasks and the pane", "↑ ↓": "Move, or scroll"}
        lines = (Text.assemble((f"{key:5}", "bold"), what) for key, what in keys.items())
        self.push_screen(Confirm(Text("\n").join(lines), "Esc closes"))
