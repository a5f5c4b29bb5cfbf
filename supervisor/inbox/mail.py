"""Sends messages to agents and to the user. An agent's text is labelled as its own, never as the user's.

The user's comments on lines of a task's changes are sent as one message, which quotes each line.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from supervisor.board import agent_rights, scheduler
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.gates import task_diff
from supervisor.model import HUMAN, LIVE, PENDING, Cause, Event, State, Task
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.store import events, facts, messages
from supervisor.tasks import inbox_items, lifecycle
from supervisor.text import printable

MAX_MESSAGE = 500 * 1024
PRIORITIES = ("low", "normal", "high")
WAKES_PER_HOUR = 10  # of one task by another

_LONGEST_QUOTE = 400  # characters


@dataclass(frozen=True)
class Sent:
    """A message as it was stored for one recipient."""

    id: int
    task: Task | None  # None for the user
    wakes: bool


@dataclass(frozen=True)
class _Outgoing:
    text: str
    priority: str
    reply_to: int | None
    thread: int | None


def _recipients(project: Project, address: str) -> list[Task | None]:
    """Return the tasks that a name, `@all`, `@ROLE` or `@parent` stands for. `@human` gives None."""
    store, sender = project.store, project.calling_task()
    if not address.startswith("@") or store.find(address):
        return [store.named(address)]
    group = address[1:].lower()
    if group == HUMAN:
        return [None]
    if group == "parent":
        parent = store.named(sender.spec.parent) if sender and sender.spec.parent else None
        if parent is None or not parent.runs_agent:
            raise SupervisorError("There is no parent with an agent to write to.", "Write to @human instead.")
        return [parent]
    others = (task for task in store.tasks() if task.runs_agent and task != sender)
    found: list[Task | None] = [t for t in others if t.state in LIVE | PENDING and group in ("all", t.role)]
    if not found:
        raise SupervisorError(
            f"No unfinished task answers to {address}.", "Use a name, @all, @ROLE, @parent or @human."
        )
    return found


def send(
    project: Project, address: str, text: str, *, priority: str = "normal", reply_to: int | None = None
) -> list[Sent]:
    """Store a message for each recipient, and wake them. A `low` one is a note, which wakes nobody."""
    if priority not in PRIORITIES:
        raise SupervisorError(f"There is no priority {priority}.", f"Use one of {', '.join(PRIORITIES)}.")
    if not printable(text).strip():
        raise SupervisorError("The message is empty.", "Say what the agent should know.")
    if len(text.encode(errors="replace")) > MAX_MESSAGE:
        raise SupervisorError("The message is over 500 KB.", "Put it in a file, and send the file's path.")
    store, sender = project.store, project.calling_task()
    targets = _recipients(project, address)
    if sender and agent_rights.is_overseer(sender):
        for task in targets:
            if task and not agent_rights.may_control(project, task):
                raise SupervisorError(f"{task.name} is not among the tasks that you watch.")
            if priority != "low":
                agent_rights.count_interruption(
                    project, sender, f"tell {task.name if task else 'the user'}: {text}"
                )
    environment = None if priority == "low" else EnvironmentRefresher(project)
    is_feedback = environment and project.actor == HUMAN
    seen = [(task, task_diff.snapshot(project, task)) for task in targets if task and is_feedback]
    with store.transaction():
        thread = _record_reply(project, reply_to, text) if reply_to else None
        outgoing, sent = _Outgoing(text, priority, reply_to, thread), []
        for task in targets:
            wakes = False
            if task and environment and _may_wake(project, store.task(task.id), priority):
                environment.refresh(store.task(task.id))
                wakes = True
            sent.append(_store_message(project, task, outgoing, wakes))
        for task, snapshot in seen:
            facts.last_feedback(task).write(store, snapshot)
    return sent


def _record_reply(project: Project, message_id: int, text: str) -> int:
    """Store the reply on the message that it answers, and return their thread."""
    message = messages.find(project.store, message_id)
    if message is None:
        raise SupervisorError(
            f"There is no message {message_id}.", "`supervisor log --kind message` lists them."
        )
    messages.set_answer(project.store, message, text)
    if message.kind == "message" and message.recipient == HUMAN and not project.is_agent:
        messages.close(project.store, message)
    return message.thread or message.id


def _may_wake(project: Project, task: Task, priority: str) -> bool:
    """Whether the caller may wake a task. An agent wakes only unfinished tasks and those that it controls."""
    lifecycle.require_not_cleaned(task)
    if not task.runs_agent and not task.claimed_by:
        raise SupervisorError(f"{task.name} has no agent of its own.", "Write to one of its children.")
    if not project.is_agent:
        return True
    finished = lifecycle.is_at_gates(project.store, task) or task.state not in LIVE | PENDING
    if finished and (task.interrupted or not agent_rights.may_control(project, task)):
        return False
    allowed = WAKES_PER_HOUR * (2 if priority == "high" else 1)
    return messages.count_last_hour(project.store, task, project.actor) < allowed


def _store_message(project: Project, task: Task | None, outgoing: _Outgoing, wakes: bool) -> Sent:
    store, sender, text = project.store, project.calling_task(), outgoing.text
    if task is None:
        urgent = "URGENT: " if outgoing.priority == "high" else ""
        number = inbox_items.post(
            store, sender, inbox_items.Mail(quiet=outgoing.priority == "low"), urgent + text
        ).id
    else:
        number = lifecycle.tell(
            store, task, project.actor, "message" if wakes else "note", text, logged=False
        )
        if sender:
            messages.change(store, number, text=_labelled(outgoing, number, sender))
        elif wakes and project.actor == HUMAN:
            lifecycle.reset_counters(store, task)
    messages.change(store, number, sender=project.actor, thread=outgoing.thread)
    reply = f" (re #{outgoing.reply_to})" if outgoing.reply_to else ""
    author, addressee = sender.name if sender else project.actor, task.name if task else "@human"
    line = f"#{number} {author} to {addressee}{reply}: {text}"
    about = task or sender
    store.log(
        about.name if about else None, project.actor, "message", line, message=number,
        thread=outgoing.thread or number, priority=outgoing.priority,
    )  # fmt: skip
    return Sent(number, task, wakes)


def _labelled(outgoing: _Outgoing, number: int, sender: Task) -> str:
    """Return an agent's message with the words that say whose it is."""
    remarks = ["urgent"] if outgoing.priority == "high" else []
    if outgoing.reply_to:
        remarks.append(f"in reply to #{outgoing.reply_to}")
    about = f" ({', '.join(remarks)})" if remarks else ""
    form = template("briefs/mail.md")
    return form.format(id=number, sender=sender.name, about=about, text=outgoing.text).strip()


def describe_delivery(project: Project, sent: Sent) -> str:
    """Return a sentence on when the recipient of a message gets it."""
    if sent.task is None:
        return f"Message #{sent.id} is in the user's inbox."
    task = project.store.task(sent.task.id)
    if not sent.wakes:
        return f"{task.name} will read the note with its next turn."
    if _receipt(project, sent):
        return f"{task.name} has the message."
    return f"{task.name} will get it when it can: it is {task.state} ({task.reason})."


def _receipt(project: Project, sent: Sent) -> Event | None:
    """Return the event that says that the agent has this message, if it has."""
    delivered = _events(project, sent, "delivered")
    return next((event for event in delivered if event.data["message"] == sent.id), None)


def await_receipt(project: Project, sent: Sent) -> bool:
    """Tell whether the agent has the message. If it is free to take it now, wait a little for that."""
    if (task := sent.task) and sent.wakes:
        project.wait_until(lambda: _receipt(project, sent) or not _can_take_message(project, task), 15)
    return _receipt(project, sent) is not None


def _can_take_message(project: Project, task: Task) -> bool:
    now, agent = project.store.task(task.id), lifecycle.agent_of(project.store, task)
    is_running = now.state in (State.STARTING, State.WORKING) or now.cause is Cause.READY
    return is_running and not now.claimed_by and not (agent and agent.busy and not agent.plan_dialog)


def await_reply(project: Project, sent: Sent) -> str | None:
    """Wait for a reply in the thread, or else for the agent's final message. None if neither can come."""
    store = project.store

    def reply() -> str | None:
        got = _receipt(project, sent)
        ends = _events(project, sent, "reply", got.id) if got else []
        return messages.get(store, sent.id).answer or next((event.text for event in ends), None)

    def none_can_come() -> bool:
        if sent.task is None:
            return messages.get(store, sent.id).state == "closed"
        return not scheduler.can_move(project, [sent.task.name])

    project.wait_until(lambda: reply() is not None or none_can_come())
    # An agent that asked reads the reply here, so it must not be delivered to it a second time.
    if asker := project.calling_task():
        for message in messages.open_replies(store, messages.get(store, sent.id)):
            if message.recipient == "agent" and message.task_id == asker.id:
                messages.close(store, message)
    return reply()


def _events(project: Project, sent: Sent, kind: str, after: int = 0) -> list[Event]:
    return events.select(project.store, events.Filter(sent.task.name, (kind,)), after) if sent.task else []


@dataclass(frozen=True)
class LineComment:
    """A remark on one line of a task's changes."""

    path: str  # from the top of the worktree
    line: int
    text: str
    quote: str | None = None  # the line as the user saw it; None to read it from the worktree
    removed: bool = False  # the task has deleted this line, so `line` is its old number


def parse_comment(given: Any) -> LineComment:
    """Make a comment from its fields. Raises if one is missing, unknown or of the wrong type."""
    types = {"path": str, "line": int, "text": str, "quote": str, "removed": bool}
    is_complete = isinstance(given, Mapping) and given.keys() >= {"path", "line", "text"}
    if not is_complete or any(type(value) is not types.get(key) for key, value in given.items()):
        raise SupervisorError(
            "A comment needs a `path`, a `line` and a `text`.", "It may also have a `quote`, and `removed`."
        )
    return LineComment(**given)


def comment_at(place: str, text: str) -> LineComment:
    """Make a comment on a place that is written as `FILE:LINE`."""
    if not (found := re.fullmatch(r"(.+):([0-9]{1,9})", place)):
        raise SupervisorError(
            f"{place} is no place in a file.", "Write it as FILE:LINE, such as src/cart.py:12."
        )
    return LineComment(found[1], int(found[2]), text)


def comments_from_lines(written: str) -> list[dict[str, Any]]:
    """Return the fields of a comment for each line that is written as `FILE:LINE TEXT`."""
    comments = []
    for line in filter(str.strip, written.splitlines()):
        found = re.fullmatch(r"(.+?:[0-9]+):?\s(.*)", line.strip())
        comments.append(comment_at(*found.groups()) if found else comment_at(line.strip(), ""))
    return [{"path": each.path, "line": each.line, "text": each.text} for each in comments]


def comments_message(project: Project, task: Task, comments: Sequence[LineComment], text: str = "") -> str:
    """Return `text`, followed by each comment under the line that it is about."""
    project.require_owner("comment on lines")
    lifecycle.require_not_cleaned(task)
    parts = [text.strip()]
    for comment in sorted(comments, key=lambda each: (each.path, each.line)):
        place = f"{comment.path}:{comment.line}"
        if not printable(comment.text).strip():
            raise SupervisorError(
                f"The comment on {place} is empty.", "Say what should change, or leave it out."
            )
        quote = _read_line(task, comment) if comment.quote is None else comment.quote
        shown = quote[:_LONGEST_QUOTE] + "…" * (len(quote) > _LONGEST_QUOTE)
        which = " (a line that you removed)" if comment.removed else ""
        parts.append(f"On {place}{which}:\n> {shown}\n{comment.text.strip()}")
    return "\n\n".join(filter(None, parts))


def _read_line(task: Task, comment: LineComment) -> str:
    if comment.removed:
        raise SupervisorError(f"The comment on {comment.path} needs a `quote`, as its line was removed.")
    top = task.workspace.path.resolve()
    path = (top / printable(comment.path)).resolve()
    if not (path.is_relative_to(top) and path.is_file()):
        raise SupervisorError(
            f"{task.name} has no file {comment.path}.", "Give its path from the top of the worktree."
        )
    with path.open(errors="replace", newline="\n") as file:
        line = next(islice(file, comment.line - 1, None), None) if comment.line > 0 else None
    if line is None:
        raise SupervisorError(
            f"{comment.path} has no line {comment.line}.", "Give its number in the new file."
        )
    return line.rstrip("\r\n")
