"""The dashboard: what needs the human, the tasks as a tree, and the selected task in depth."""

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
    status,
    talking,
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
POLL, LIVE, CLOCK = 0.25, 1.0, 10.0
FAILURES = (SupervisorError, OSError, sqlite3.Error)
EMPTY = "No tasks yet. Press n to add one, or write tasks.conf and run `supervisor`."
# Textual draws the named colours itself, and in its own palette blue is purple.
_HUES = "939cad ff8585 5ed08a eebf52 79adff dc93f0 55cbe0 e5e8ef".split()
PALETTE = TerminalTheme((18, 18, 18), (229, 232, 239), [parse_rgb_hex(hue) for hue in _HUES])


class Dashboard(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "approve", "approve", tooltip="Approve or answer what is asked"),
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
        self.api, self.watcher = Supervisor(project.root), board.Watcher(project)
        self.tasks: dict[str, Task] = {}
        self.items: dict[str, talking.Item] = {}
        self.inbox, self.table = LiveTable("inbox", header=False), LiveTable("tasks", header=True)
        self.leading = self.table  # the table whose cursor says what is selected
        self.summary, self.detail = Static(id="summary"), Static(id="detail")
        self.tabs = Tabs(*(Tab(f"{n} {PANES[pane]}", id=pane) for n, pane in enumerate(PANES, 1)), id="tabs")
        self.scroller = VerticalScroll(self.detail, id="pane")
        self.tabs.can_focus = False
        self._listed = self._detailed = 0.0
        self._subject: object = None

    def compose(self) -> ComposeResult:
        yield from (self.summary, self.inbox, self.table, self.tabs, self.scroller, Footer(compact=True))

    def on_mount(self) -> None:
        self.poll()
        (self.inbox if self.items else self.table).focus()
        self.set_interval(POLL, self.poll)

    def on_resize(self) -> None:
        self._listed = 0.0

    def poll(self) -> None:
        now, task = time.monotonic(), self.chosen
        try:
            if self.watcher.changed() or now - self._listed > CLOCK:
                self._listed = now
                self.list_all()
            elif (
                task and task.state in ACTIVE and self.tabs.active == "output" and now - self._detailed > LIVE
            ):
                self.describe()
        except FAILURES as error:
            self._listed = 0.0
            self.summary.update(Text(f"Cannot read the tasks: {printable(str(error))}", "red"))

    def list_all(self) -> None:
        project, width = self.watcher.project, self.size.width
        nested, was = status.nested(status.tasks(project)), self.item
        self.tasks = {task.name: task for task, _ in nested}
        self.items = {str(item.id): item for item in talking.inbox(project)}
        spend = costs.spent(project), costs.is_notional(project)
        self.summary.update(views.summary(project.root.name, list(self.tasks.values()), *spend))
        self.table.show(
            views.columns(nested, width), {t.name: views.task_row(t, depth) for t, depth in nested}
        )
        self.inbox.show({"": width - 3}, {key: views.item_row(item) for key, item in self.items.items()})
        self.inbox.border_title = f"Needs you ({len(self.items)})"
        if was and str(was.id) not in self.items:
            # Or a key that was meant for that item would answer the next.
            self.leading = self.table.focus()
            self.table.select(was.task)
        self.inbox.set_class(not self.items, "empty")
        self.describe()

    @property
    def item(self) -> talking.Item | None:
        return self.items.get(self.inbox.selected or "") if self.leading is self.inbox else None

    @property
    def chosen(self) -> Task | None:
        return self.tasks.get((self.item.task if self.item else self.table.selected) or "")

    @property
    def asked(self) -> list[talking.Item]:
        name = self.table.selected
        return (
            [self.item] if self.item else [item for item in self.items.values() if name and item.task == name]
        )

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, LiveTable):
            self.leading = self.focused
            self.describe()

    def on_data_table_row_highlighted(self) -> None:
        self.describe()

    def on_tabs_tab_activated(self) -> None:
        self.describe()

    @work(exclusive=True, group="detail")
    async def describe(self) -> None:
        self._detailed, task, pane = time.monotonic(), self.chosen, self.tabs.active
        try:
            text = await asyncio.to_thread(self._pane, task, pane, self.asked)
        except FAILURES as error:
            text = Text(printable(str(error)), "red")
        subject = (task and task.id, pane)
        at_end = subject != self._subject or self.scroller.is_vertical_scroll_end
        if text != self.detail.content:
            self.detail.update(text)
        if pane == "output" and at_end:
            self.scroller.scroll_end(animate=False)
        elif subject != self._subject:
            self.scroller.scroll_home(animate=False)
        self._subject = subject

    def _pane(self, task: Task | None, pane: str, items: list[talking.Item]) -> Text:
        if task is None:
            return views.asked(items) or Text(EMPTY)
        if pane == "diff":
            return views.diff(diffs.readable_diff(self.watcher.project, task.name))
        found = self.api.show(task.name)
        if pane == "output":
            return views.output(found)
        return views.rounds(found) if pane == "rounds" else views.overview(found, items)

    async def attempt(self, done: str, action: Callable[[], object]) -> None:
        try:
            await asyncio.to_thread(action)
            self.notify(printable(done), markup=False, timeout=3)
        except FAILURES as error:
            self.refuse(explained(error))

    async def confirm(self, question: str) -> bool:
        return await self.push_screen_wait(Confirm(Text(printable(question))))

    def refuse(self, why: str) -> None:
        self.notify(printable(why), severity="error", markup=False, timeout=8)

    def _one_item(self) -> talking.Item | None:
        if len(items := self.asked) != 1:
            self.refuse(
                "It asks several things. Choose one at the top." if items else "It waits for no answer."
            )
        return items[0] if len(items) == 1 else None

    @work
    async def action_approve(self) -> None:
        if item := self._one_item():
            answer = await self.push_screen_wait(Ask({"Your answer": ""})) if "answer" in item.actions else []
            if answer is not None:
                await self.attempt(f"Answered #{item.id}.", partial(self.api.approve, item.id, *answer))

    @work
    async def action_reject(self) -> None:
        if item := self._one_item():
            why = (
                ["seen"] if "dismiss" in item.actions else await self.push_screen_wait(Ask({"Why not?": ""}))
            )
            if why:
                await self.attempt(f"Answered #{item.id}.", partial(self.api.reject, item.id, *why))

    @work
    async def action_send(self) -> None:
        reply_to = self.item.id if self.item and "reply" in self.item.actions else None
        if (task := self.chosen) and (
            text := await self.push_screen_wait(Ask({f"Message to {task.name}": ""}))
        ):
            await self.attempt(
                f"Sent to {task.name}.", partial(self.api.send, task.name, *text, reply_to=reply_to)
            )

    @work
    async def action_stop(self) -> None:
        if (task := self.chosen) and await self.confirm(f"Stop {task.name}? Its work is kept."):
            await self.attempt(f"Stopped {task.name}.", partial(self.api.stop, task.name))

    @work
    async def action_resume(self) -> None:
        def resume(name: str) -> None:
            if not self.api.resume(name):
                raise SupervisorError(f"{name} has not halted, so there is nothing to resume.")

        if task := self.chosen:
            await self.attempt(f"Resumed {task.name}.", partial(resume, task.name))

    @work
    async def action_merge(self) -> None:
        if task := self.chosen:
            question = f"Merge {task.name}, and what it comes after, into {task.target}?"
            if await self.confirm(question):
                await self.attempt(f"{task.name} is in the merge queue.", partial(self.api.merge, task.name))

    @work
    async def action_add(self) -> None:
        fields = {"What should the agent do?": "", "Model": board.default_model(self.watcher.project)}
        if given := await self.push_screen_wait(Ask(fields)):
            await self.attempt("Added.", lambda: self.api.add(given[0], model=given[1] or None))

    @work
    async def action_window(self) -> None:
        if not (task := self.chosen):
            return
        try:
            command = await asyncio.to_thread(windows.attach_command, self.watcher.project, task)
        except FAILURES as error:
            return self.refuse(explained(error))
        if "switch-client" in command:
            subprocess.run(command, capture_output=True)
        else:
            with self.suspend():
                subprocess.run(command)

    def action_pane(self, pane: str) -> None:
        self.tabs.active = pane

    def action_zoom(self) -> None:
        self.screen.toggle_class("zoomed")
        (self.scroller if self.screen.has_class("zoomed") else self.leading).focus()

    def action_keys(self) -> None:
        keys = {b.key_display or b.key: b.tooltip for b in self.BINDINGS if isinstance(b, Binding)}
        keys |= {"Tab": "Between the inbox, the tasks and the pane", "↑ ↓": "Move, or scroll"}
        lines = (Text.assemble((f"{key:5}", "bold"), what) for key, what in keys.items())
        self.push_screen(Confirm(Text("\n").join(lines), "Esc closes"))
