"""Delivers messages to agents. A message counts as delivered only when the agent's own hook has reported it.

A message travels on a new run's stdin, or is pasted into a window at a moment when no dialog can be open.
An agent that waits for the approval of its plan gets it as the answer to that.
A note is left in a file for the agent's next hook, so it wakes nobody.
"""

import json
import time
from collections.abc import Callable, Sequence
from functools import partial

from supervisor.files import template
from supervisor.hosts import hook_files, tmux
from supervisor.jobs.context import Context
from supervisor.model import HUMAN, KEEPER, Message, Run, State, Task
from supervisor.runtimes.registry import is_one_turn, runtime
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.tasks import assignment, inbox_items, lifecycle
from supervisor.teams import leads
from supervisor.text import printable
from supervisor.workspace import uncommitted

CONFIRM_TIMEOUT = 10.0  # how long an idle agent may take to report a pasted message
MAX_PASTES = 3


def first_message(store: Store, task: Task, run: Run) -> str:
    """Return the text that a new run starts with, and mark the messages in it as sent.

    That is the task's assignment, unless its conversation has that already, and then its waiting messages.
    """
    leads.report_children(store, task)
    waiting = messages.undelivered(store, task)
    only_notes = all(message.kind == "note" for message in waiting)
    if task.session and not run.headless and not runtime(run.runtime).PROFILE.reopens_with_message:
        # This agent resumes with an empty input box, so `deliver` pastes its messages later.
        if only_notes:
            messages.to_agent(store, task, KEEPER, "message", template("briefs/continue.md"), logged=False)
        return ""
    _mark_sent(store, task, run, waiting, "stdin")
    texts = [message.text for message in waiting]
    if task.session is None:
        texts = [assignment.text(store, task), *(text for text in texts if text != task.spec.prompt)]
    elif only_notes:
        texts.insert(0, template("briefs/continue.md"))
    return "\n\n".join(texts)


def confirm(store: Store, task: Task, run: Run) -> None:
    """Mark what was sent to a run as delivered, as the agent has reported a prompt.

    The texts are not compared, because an agent may rewrite what it was given.
    """
    for message in messages.undelivered(store, task):
        delivery = messages.delivery_of(message, run)
        if delivery and delivery.way != "hook":
            _mark_delivered(store, task, message)


def _mark_sent(store: Store, task: Task, run: Run, sent: Sequence[Message], way: messages.Way) -> None:
    """Record that an agent is being given the messages that start its next turn."""
    for message in sent:
        messages.mark_sent(store, message, run, way)
    # Now, and not only when the agent reports the turn, as a full disk can lose its reports.
    uncommitted.record_agent_resumed(store, task, time.time())


def _mark_delivered(store: Store, task: Task, message: Message) -> None:
    messages.close(store, message)
    store.log(task.name, message.sender, "delivered", f"{message.kind} #{message.id}", message=message.id)


def reopen_unconfirmed(context: Context, task: Task, run: Run) -> None:
    """Keep for the next agent the messages that an ended run was sent and never confirmed."""
    for message in messages.undelivered(context.store, task):
        if not messages.delivery_of(message, run):
            continue
        if hook_files.note_taken(context.folder(run), message.id):
            _mark_delivered(context.store, task, message)
        else:
            messages.change(context.store, message.id, state="open", data={})


def reopen_first_message(store: Store, task: Task, run: Run) -> None:
    """Have a run's first message pasted, if its turn has ended and the report of its prompt never came.

    A full disk can lose that report.
    """
    for message in messages.undelivered(store, task):
        delivery = messages.delivery_of(message, run)
        if delivery and delivery.way == "stdin":
            messages.change(store, message.id, state="open", data={})


def deliver(context: Context, task: Task, run: Run, waiting: Sequence[Message]) -> None:
    """Take the next step in getting these messages to a live agent. The keeper calls it on each pass."""
    store, folder = context.store, context.folder(run)
    notes = [message for message in waiting if message.kind == "note"]
    to_paste = [message for message in waiting if message.kind != "note"]
    takes_notes = runtime(run.runtime).PROFILE.takes_notes
    if takes_notes:
        _deliver_notes(context, task, run, notes)
    if is_one_turn(run) or run.pane is None or run.last_active is None or not to_paste:
        return
    if not takes_notes:
        to_paste = list(waiting)
    if sent := [message for message in to_paste if message.state == "sent"]:
        _repeat_if_unconfirmed(store, task, run, sent)
    elif run.plan_dialog:
        # The agent waits for the approval of its plan, so it gets them as the answer to that request.
        text = template("feedback/plan_message.md").format(text="\n\n".join(each.text for each in to_paste))
        if lifecycle.answer_plan_dialog(store, task, approved=False, answer=text, sender=HUMAN):
            for message in to_paste:
                _mark_delivered(store, task, message)
    elif not run.busy or hook_files.is_held(folder) or any(message.kind == "nudge" for message in to_paste):
        context.spawn([("paste", run.id)], partial(_paste, context, task, run, to_paste), task)
    else:
        # Pasted at any other moment of a turn, it could meet a dialog or start a turn that we never hear of.
        hook_files.ask_to_hold(folder)


def _deliver_notes(context: Context, task: Task, run: Run, notes: Sequence[Message]) -> None:
    for note in notes:
        if note.state == "open":
            hook_files.leave_note(context.folder(run), note.id, json.dumps(note.text + "\n")[1:-1])
            messages.mark_sent(context.store, note, run, "hook")
        elif hook_files.note_taken(context.folder(run), note.id):
            _mark_delivered(context.store, task, note)


def _repeat_if_unconfirmed(store: Store, task: Task, run: Run, sent: Sequence[Message]) -> None:
    delivery = messages.delivery_of(sent[0], run)
    if not delivery or delivery.way != "paste" or run.busy or time.time() - delivery.at <= CONFIRM_TIMEOUT:
        return
    if delivery.tries < MAX_PASTES:
        for message in sent:
            messages.change(store, message.id, state="open")
    elif task.state is State.WORKING:
        inbox_items.ask_for_attention(store, task, "does not take its message: look at its window")


def _paste(context: Context, task: Task, run: Run, to_paste: Sequence[Message]) -> None:
    store, agent = context.store, runtime(run.runtime)

    def state() -> str:
        return messages.get(store, to_paste[0].id).state

    with hook_files.holding(context.folder(run)):
        draft = agent.draft(tmux.raw_screen(run))
        if draft and agent.PROFILE.stash_key:
            # What the user has half typed must not become part of our message.
            tmux.press(run, agent.PROFILE.stash_key)
            _wait(lambda: agent.draft(tmux.raw_screen(run)) == "", 1)
            draft = agent.draft(tmux.raw_screen(run))
        if draft == "" and state() == "open":
            _mark_sent(store, task, run, to_paste, "paste")
            text = _as_plain_message(printable("\n\n".join(message.text for message in to_paste)))
            tmux.paste(run, text, partial(_await_paste, run) if agent.PROFILE.enter_delay else None)
            _wait(lambda: state() == "closed", 2)
            return
    _escalate_if_stuck(store, task, to_paste[0])
    time.sleep(1)


def _await_paste(run: Run) -> None:
    """Wait until an agent would no longer take an Enter as part of the text that was just pasted."""
    agent = runtime(run.runtime)
    # The delay counts from when the agent has read the text, which is late on a busy machine.
    _wait(lambda: agent.draft(tmux.raw_screen(run)) != "", 2.5)
    time.sleep(agent.PROFILE.enter_delay)


def _as_plain_message(text: str) -> str:
    """Return the text in a form that an agent's input box never takes for a command, such as `/clear`."""
    like_a_command = not text.lstrip()[:1].isalnum() or text.strip().lower() in ("exit", "quit")
    # The space keeps a final backslash or `@name` from swallowing the Enter.
    return f"{'Message: ' if like_a_command else ''}{text} "


def _escalate_if_stuck(store: Store, task: Task, message: Message) -> None:
    with store.transaction():
        task = store.task(task.id)
        idle = task.state is State.WORKING and not any(run.busy for run in store.runs(task))
        if idle and time.time() - max(message.at, task.since) > 6 * CONFIRM_TIMEOUT:
            inbox_items.ask_for_attention(store, task, "has a message, but a dialog is open in its window")


def _wait(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.03)
