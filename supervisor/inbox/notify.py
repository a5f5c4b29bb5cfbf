"""Notifies the user of each new inbox item: with the `notify` command, or in tmux and on the desktop."""

import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html import escape

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.hosts import tmux
from supervisor.jobs.context import Context
from supervisor.model import KEEPER, Message, Task
from supervisor.redaction import redact
from supervisor.store import messages
from supervisor.tasks import inbox_items
from supervisor.tasks.graph import Graph
from supervisor.teams import overseer
from supervisor.text import one_line, printable

TIMEOUT = 30.0
_QUIET = (inbox_items.Mail(quiet=True), inbox_items.RuleFinding(quiet=True))


def announce(context: Context, items: Sequence[Message]) -> None:
    """Start a job that notifies the user of these new inbox items, unless an overseer goes first."""
    store = context.store
    if any(item.kind in overseer.ROUTINE for item in items):
        graph, now = Graph(store.current_tasks()), time.time()
        tasks: dict[int | None, Task] = {task.id: task for task in graph.by_name.values()}
        items = [i for i in items if not overseer.delays_notification(graph, i, tasks.get(i.task_id), now)]
    for item in items:
        messages.change(store, item.id, notified=True)
    if items := [item for item in items if inbox_items.read(item) not in _QUIET]:
        context.spawn([("notify", items[-1].id)], partial(_send_all, context, items))


def _send_all(context: Context, items: Sequence[Message]) -> None:
    store = context.store
    command = store.settings().notify
    for item in items:
        task = store.task(item.task_id) if item.task_id else None
        about = redact(printable(messages.outline(item.kind, item.text)))
        text = printable(f"{task.name if task else 'supervisor'}, {item.kind} #{item.id}: {about}")
        try:
            if command:
                _run(context, command, text)
            else:
                _show(context, one_line(text))
        except SupervisorError as error:
            store.log(task.name if task else None, KEEPER, "warning", f"notify failed: {error}")


def _run(context: Context, command: str, text: str) -> None:
    done = process.run(
        ["/bin/sh", "-c", command], cwd=context.repository.root, stdin=text + "\n", timeout=TIMEOUT
    )
    if not done.ok:
        raise SupervisorError(f"exit {done.code}: {one_line(done.err)}")


def _show(context: Context, line: str) -> None:
    for socket in {run.socket for run in context.store.live_runs() if run.socket}:
        with suppress(SupervisorError):
            tmux.announce(socket, line)
    if shutil.which("notify-send"):
        process.run(["notify-send", "--", "supervisor", escape(line, quote=False)], timeout=TIMEOUT)
    elif shutil.which("osascript"):
        script = [
            "on run argv",
            "display notification (item 2 of argv) with title (item 1 of argv)",
            "end run",
        ]
        process.run(["osascript", *(f"-e{part}" for part in script), "supervisor", line], timeout=TIMEOUT)
