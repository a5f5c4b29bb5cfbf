"""The dashboard's keys, what each of them does, and the pop-up dialogs that they open."""

from __future__ import annotations

import asyncio
import os
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.events import Key
from textual.screen import ModalScreen
from textual.widgets import Label, TextArea

from supervisor import process
from supervisor.agents import windows
from supervisor.board import run_in_worktree
from supervisor.dashboard import panes
from supervisor.dashboard.display import PANES, Display
from supervisor.errors import explained
from supervisor.gates import task_diff
from supervisor.hosts import tmux
from supervisor.inbox import answers, mail
from supervisor.model import Task
from supervisor.project.project import EXPECTED_ERRORS, Project
from supervisor.text import printable, visible
from supervisor.views import available_actions, digest, overview

# The web UI's keys, except that `k` stops a task here. In the web UI it moves the cursor.
_OFFER_KEYS = {name: offer.key for name, offer in available_actions.OFFERS.items()} | {"stop": "k"}
_IN_FOOTER = ("stop", "resume", "merge")


class Dashboard(Display):
    """The Textual application. Textual calls the `action_*` methods for `BINDINGS`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "approve", "approve", tooltip="Approve or answer what is asked"),
        Binding("A", "always", show=False, tooltip="Approve a permission request for the rest of its task"),
        Binding("x", "reject", "reject", tooltip="Reject it, or dismiss it"),
        Binding("s", "send", "send", tooltip="Send the task a message"),
        Binding("c", "comment", show=False, tooltip="Send it comments on lines"),
        *(
            Binding(
                _OFFER_KEYS[name],
                f"offer('{name}')",
                name,
                show=name in _IN_FOOTER,
                tooltip=f"{offer.label}: {offer.explanation[0].lower()}{offer.explanation[1:]}",
            )
            for name, offer in available_actions.OFFERS.items()
        ),
        Binding("M", "offer('merge', True)", show=False),
        Binding("n", "add", "new", tooltip="Add a task"),
        Binding("N", "add(True)", show=False, tooltip="Add a draft"),
        Binding("o", "report", "report", tooltip="What has happened since you last looked"),
        Binding(
            "right_square_bracket",
            "next_ready(0)",
            show=False,
            key_display="]",
            tooltip="The next task that is ready for review",
        ),
        Binding(
            "left_square_bracket", "next_ready(-1)", show=False, key_display="[", tooltip="The previous one"
        ),
        Binding("w", "window", show=False, tooltip="Go to the task's window"),
        Binding(
            "exclamation_mark", "shell", show=False, key_display="!", tooltip="Open a shell in its worktree"
        ),
        *(Binding(str(n), f"pane('{pane}')", show=False) for n, pane in enumerate(PANES, 1)),
        Binding(
            "f", "since_feedback", show=False, tooltip="All its changes, or those since your last feedback"
        ),
        Binding("p", "pager", show=False, tooltip="Its whole diff, in your pager"),
        Binding("z", "zoom", show=False, tooltip="Give the pane the whole screen, or give it back"),
        Binding("question_mark", "keys", "keys", key_display="?", tooltip="This list"),
        Binding("q", "quit", show=False, tooltip="Quit; the agents go on"),
    ]

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        # The tasks that were discarded or cleaned here. They have left the table; `restore` pops one.
        self._removed: list[Task] = []

    async def perform(self, call: Callable[[], dict[str, Any]]) -> bool:
        """Run a `Supervisor.perform` on a thread, show what it says, and tell whether it has worked."""
        with self._showing_errors():
            done = await asyncio.to_thread(call)
            self.notify(printable(done["summary"]), markup=False)
            for notice in done["notices"]:
                self.notify(printable(notice), severity="warning", markup=False, timeout=15)
            return True
        return False

    async def ask(self, form: Ask, call: Callable[..., dict[str, Any]]) -> None:
        """Show a form, and `perform` the call with its values. After an error, show it again, filled in."""
        while (values := await self.push_screen_wait(form)) is not None:
            if await self.perform(partial(call, *values)):
                return
            form = form.again(values)

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """End the block at a refusal or another expected error, and show that to the user."""
        try:
            yield
        except EXPECTED_ERRORS as error:
            self.show_error(available_actions.without_flags(explained(error)))

    def show_error(self, why: str) -> None:
        self.notify(printable(why), severity="error", markup=False, timeout=8)

    def _item_to_answer(self) -> answers.InboxEntry | None:
        """Return the one inbox item that the selection points to, or show an error and return None."""
        items = self.relevant_items
        if len(items) == 1:
            return items[0]
        problem = "asks several things" if items else "waits for no answer"
        self.show_error(f"The selected task {problem}. Choose an item under Needs you, at the top.")
        return None

    @work
    async def action_approve(self) -> None:
        if item := self._item_to_answer():
            approve = partial(self.api.perform, "approve", item.id)
            if "answer" in item.actions:
                await self.ask(Ask({f"Your answer to {item.task}": ""}, item.text), approve)
            else:
                await self.perform(approve)

    @work
    async def action_always(self) -> None:
        if item := self._item_to_answer():
            await self.perform(partial(self.api.perform, "approve", item.id, always=True))

    @work
    async def action_reject(self) -> None:
        if item := self._item_to_answer():
            reject = partial(self.api.perform, "reject", item.id)
            if "dismiss" in item.actions:
                await self.perform(partial(reject, "seen"))
            else:
                await self.ask(Ask({"Why not?": ""}, item.text), reject)

    @work
    async def action_send(self) -> None:
        if task := self.selected_task:
            item = self.selected_item
            reply_to = item.id if item and "reply" in item.actions else None
            form = Ask({f"Message to {task.name}": ""}, item.text if item else "")
            await self.ask(form, partial(self.api.perform, "send", task.name, reply_to=reply_to))

    @work
    async def action_comment(self) -> None:
        def send(task: Task, written: str) -> dict[str, Any]:
            return self.api.perform("comment", task.name, mail.comments_from_lines(written))

        if task := self.selected_task:
            form = Ask({f"Comments for {task.name}, one to a line, as FILE:LINE TEXT": ""})
            await self.ask(form, partial(send, task))

    @work
    async def action_offer(self, name: str, push: bool = False) -> None:
        """Do one of `available_actions.OFFERS` with the selected task. `push` is for a merge."""
        project = self.watcher.project
        task = self._removed.pop() if name == "restore" and self._removed else self.selected_task
        if task is None:
            return
        task = project.store.find(task.name) or task
        offered = available_actions.for_task(project, task)
        options: dict[str, Any] = {"push": True} if push else {}

        def take(*values: str) -> dict[str, Any]:
            done = self.api.perform(name, task.name, *values, **options)
            return available_actions.with_undo_hint(name, done)

        if name not in {*offered, *(action for item in self.relevant_items for action in item.actions)}:
            keys = ", ".join(f"{_OFFER_KEYS[each]} {each}" for each in offered)
            self.show_error(f"{task.name} is {task.state}, so `{name}` does not apply. These do: {keys}.")
            return
        if name == "redo":
            form = Ask({f"The prompt with which {task.name} starts over": task.spec.prompt})
            await self.ask(form, take)
            return
        if name == "merge" and available_actions.merge_form(project, task.name)["needs_target"]:
            if not (typed := await self.push_screen_wait(Ask({f"Merge {task.name} into which branch?": ""}))):
                return
            options["into"] = typed[0]
        if await self._agrees(partial(self.api.preview, name, task.name, **options)):
            if name in ("discard", "clean"):
                self._removed.append(task)
            if not await self.perform(take):
                self._removed = [each for each in self._removed if each.id != task.id]

    async def _agrees(self, call: Callable[[], dict[str, Any]]) -> bool:
        """Show a `Supervisor.preview`, if it has notices or a question, and tell whether to go ahead."""
        with self._showing_errors():
            preview = await asyncio.to_thread(call)
            text = "\n\n".join(filter(None, [*preview["notices"], preview["question"]]))
            return not text or await self.push_screen_wait(Confirm(Text(printable(text))))
        return False

    @work
    async def action_add(self, draft: bool = False) -> None:
        def add(prompt: str, model: str, pipeline: str = "") -> dict[str, Any]:
            if pipeline.strip():
                return self.api.perform(
                    "start_pipeline", pipeline.strip(), prompt, model=model.strip() or None
                )
            return self.api.perform("add", prompt, draft=draft, model=model.strip() or None)

        project = self.watcher.project
        fields = {"What should the agent do?": "", "Model": overview.default_model(project)}
        if not draft:
            fields[f"Pipeline, if any: {', '.join(each.name for each in overview.pipelines(project))}"] = ""
        await self.ask(Ask(fields), add)

    @work
    async def action_report(self) -> None:
        project = self.watcher.project
        with self._showing_errors():
            found = await asyncio.to_thread(digest.build, project)
            width = max(40, min(self.size.width, 100) - 7)  # inside the dialog's border and scroll bar
            self.push_screen(Confirm(panes.report(found, width), "↑ ↓ scroll · Esc closes"))
            digest.mark_seen(project, found.until, found.lessons)

    def action_next_ready(self, index: int) -> None:
        if ready := digest.ready_around(self.watcher.project, self.selected_task):
            self.active_table = self.task_table
            self.task_table.select(ready[index])
            if not self.screen.has_class("zoomed"):
                self.task_table.focus()
        else:
            self.notify("No other task is ready for review.")

    @work
    async def action_window(self) -> None:
        """Go to the task's tmux window. Outside tmux, the dashboard is suspended until the user detaches."""
        if task := self.selected_task:
            with self._showing_errors():
                pane = await asyncio.to_thread(windows.pane_of, self.watcher.project, task)
                with nullcontext() if tmux.is_inside_tmux(pane) else self.suspend():
                    tmux.show_pane(pane)

    def action_shell(self) -> None:
        if task := self.selected_task:
            self._give_terminal_to(lambda: run_in_worktree.command(self.watcher.project, task))

    def action_pager(self) -> None:
        if task := self.selected_task:
            project = self.watcher.project
            argv = [*process.python_module("supervisor"), "diff", task.name]
            if self.since_feedback and task_diff.has_feedback(project, task):
                argv.append("--since-feedback")
            # Without the option F, less waits for a key even if the diff is short.
            self._give_terminal_to(
                lambda: run_in_worktree.UserCommand(argv, project.root, {**os.environ, "LESS": "R"})
            )

    def _give_terminal_to(self, prepare: Callable[[], run_in_worktree.UserCommand]) -> None:
        with self._showing_errors():
            command = prepare()
            with self.suspend():
                subprocess.run(command.argv, cwd=command.folder, env=command.env)

    def action_pane(self, pane: str) -> None:
        self.tabs.active = pane

    def action_since_feedback(self) -> None:
        self.since_feedback = not self.since_feedback
        self.tabs.active = "diff"
        self.refresh_pane()

    def action_zoom(self) -> None:
        self.screen.toggle_class("zoomed")
        (self.scroller if self.screen.has_class("zoomed") else self.active_table).focus()

    def action_keys(self) -> None:
        """Show the list of keys."""
        keys = {
            b.key_display or b.key: b.tooltip for b in self.BINDINGS if isinstance(b, Binding) and b.tooltip
        }
        keys |= {
            "1–5": ", ".join(PANES.values()),
            "Tab": "Between the inbox, the tasks and the pane",
            "↑ ↓": "Move, or scroll",
        }
        lines = (Text.assemble((f"{key:5}", "bold"), what) for key, what in keys.items())
        self.push_screen(Confirm(Text("\n").join(lines), "Esc closes"))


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
