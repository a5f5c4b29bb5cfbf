"""What agents are told. A message is delivered when the agent's own hook has reported it, and only then.

It travels on a new run's stdin, or is pasted into a window while no dialog can be open. A note is
picked up by a hook, so it wakes nobody.
"""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Sequence
from functools import partial

from supervisor.files import template
from supervisor.hosts import hook_files, tmux
from supervisor.keeper import prerequisites
from supervisor.keeper.context import Context
from supervisor.keeper.teams import leads
from supervisor.model import KEEPER, Message, Run, State, Task
from supervisor.runtimes.registry import is_one_turn, runtime
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import printable

RECEIPT = 10.0  # how long an idle agent may take to report a pasted message
TRIES = 3


def opening(store: Store, task: Task, run: Run) -> str:
    """A new run's message: the task, unless its conversation holds that, and then whatever waits for it."""
    leads.report(store, task)
    waiting = messages.undelivered(store, task)
    if task.session and not run.headless and not runtime(run.runtime).PROFILE.reopens_with_message:
        if all(message.kind == "note" for message in waiting):
            messages.to_agent(store, task, KEEPER, "message", template("briefs/continue.md"), logged=False)
        return ""
    _mark_sent(store, waiting, run, "stdin")
    texts = [message.text for message in waiting]
    if task.session is None:
        texts = [prerequisites.assignment(store, task), *(text for text in texts if text != task.spec.prompt)]
    elif all(message.kind == "note" for message in waiting):
        texts.insert(0, template("briefs/continue.md"))
    return "\n\n".join(texts)


def _mark_sent(store: Store, sent: Sequence[Message], run: Run, way: str) -> None:
    for message in sent:
        tries = message.data.get("tries", 0) if message.data.get("run") == run.id else 0
        data = {"run": run.id, "way": way, "at": time.time(), "tries": tries + 1}
        store.update("messages", message.id, state="sent", data=data)


def receive(store: Store, task: Task, run: Run) -> None:
    """The agent has reported a prompt. The first after ours is ours, however the agent has respelled it."""
    for message in messages.undelivered(store, task):
        if message.data.get("run") == run.id and message.data["way"] != "hook":
            _delivered(store, task, message)


def _delivered(store: Store, task: Task, message: Message) -> None:
    messages.close(store, message)
    store.log(task.name, message.sender, "delivered", f"{message.kind} #{message.id}", message=message.id)


def take_back(context: Context, task: Task, run: Run) -> None:
    """A run has ended. What it never reported goes to the next one."""
    for message in messages.undelivered(context.store, task):
        if message.data.get("run") == run.id:
            if hook_files.note_taken(context.folder(run), message.id):
                _delivered(context.store, task, message)
            else:
                context.store.update("messages", message.id, state="open", data={})


def deliver(context: Context, task: Task, run: Run, waiting: Sequence[Message]) -> None:
    """Move a live agent's messages one step on."""
    store, folder = context.store, context.folder(run)
    by_hook = runtime(run.runtime).PROFILE.takes_notes
    for note in (message for message in waiting if message.kind == "note" and by_hook):
        if note.state == "open":
            hook_files.leave_note(folder, note.id, json.dumps(note.text + "\n")[1:-1])
            _mark_sent(store, [note], run, "hook")
        elif hook_files.note_taken(folder, note.id):
            _delivered(store, task, note)
    spoken = [message for message in waiting if message.kind != "note"]
    if is_one_turn(run) or run.pane is None or run.active is None or not spoken:
        return
    if not by_hook:
        spoken = list(waiting)
    if sent := [message for message in spoken if message.state == "sent"]:
        if sent[0].data["way"] == "paste" and not run.busy and time.time() - sent[0].data["at"] > RECEIPT:
            _unanswered(store, task, sent)
    elif not run.busy or hook_files.is_held(folder) or any(message.kind == "nudge" for message in spoken):
        context.spawn([("paste", run.id)], partial(_paste, context, task, run, spoken))
    else:
        # Pasted at any other moment of a turn, it could meet a dialog or start a turn that we never hear of.
        hook_files.ask_to_hold(folder)


def _unanswered(store: Store, task: Task, sent: Sequence[Message]) -> None:
    if sent[0].data["tries"] < TRIES:
        for message in sent:
            store.update("messages", message.id, state="open")
    elif task.state is State.WORKING:
        messages.escalate(store, task, "attention", "does not take its message: look at its window")


def _paste(context: Context, task: Task, run: Run, spoken: Sequence[Message]) -> None:
    store, agent = context.store, runtime(run.runtime)

    def pending() -> list[Message]:
        return [message for message in messages.undelivered(store, task) if message.id == spoken[0].id]

    with hook_files.holding(context.folder(run)):
        draft = agent.draft(tmux.look(run))
        if draft and agent.PROFILE.stash_key:
            # What the user has half typed must not become part of our message.
            tmux.press(run, agent.PROFILE.stash_key)
            _wait(lambda: agent.draft(tmux.look(run)) == "", 1)
            draft = agent.draft(tmux.look(run))
        if draft == "" and [message.state for message in pending()] == ["open"]:
            _mark_sent(store, spoken, run, "paste")
            text = _as_typed(printable("\n\n".join(message.text for message in spoken)))
            tmux.paste(run, text, agent.PROFILE.enter_delay)
            _wait(lambda: not pending(), 2)
            return
    _blocked(store, task, spoken[0])
    time.sleep(1)


def _as_typed(text: str) -> str:
    """In a form that is a message, and never a command."""
    command = not text.lstrip()[:1].isalnum() or text.strip().lower() in ("exit", "quit")
    # The space keeps a final backslash or `@name` from swallowing the Enter.
    return f"{'Message: ' if command else ''}{text} "


def _blocked(store: Store, task: Task, message: Message) -> None:
    with store.transaction():
        task = store.task(task.id)
        idle = task.state is State.WORKING and not any(run.busy for run in store.runs(task))
        if idle and time.time() - max(message.at, task.since) > 6 * RECEIPT:
            messages.escalate(store, task, "attention", "has a message, but a dialog is open in its window")


def _wait(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.03)
