"""All that was said to a task's agent and by it, in order: messages, replies, requests and their answers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from supervisor.api.project import Project
from supervisor.model import HUMAN, KEEPER, Message, Task
from supervisor.redaction import redact
from supervisor.store import events, messages
from supervisor.tasks import inbox
from supervisor.text import visible

YOU, AGENT, SUPERVISOR = "you", "agent", "supervisor"


@dataclass(frozen=True)
class Entry:
    """One thing that was said. Its text is whole, printable and redacted."""

    at: float
    author: str  # `you`, `agent`, `supervisor`, `assistant`, or `task:NAME` for another task's agent
    kind: str  # of the message or the inbox item; or `reply`, `answer`, `approved` or `rejected`
    text: str


def author_of(sender: str, kind: str) -> str:
    """Return who wrote a message to an agent. Only a message, a note or a question is its sender's own."""
    if sender == KEEPER or kind not in ("message", "note", "question"):
        return SUPERVISOR
    return YOU if sender == HUMAN else sender


def entries(project: Project, task: Task) -> list[Entry]:
    """Return a task's conversation after its prompt, oldest first, without what was typed in its window."""
    store = project.store
    runs = {run.id for run in store.runs(task)}
    replies = events.select(store, events.Filter(task.name, ("reply",), task.created))
    # A task that has replaced this one logs under the same name.
    found = [Entry(e.at, AGENT, "reply", e.text) for e in replies if e.data.get("run") in (None, *runs)]
    answers = events.select(store, events.Filter(task.name, ("answer",), task.created))
    answered_at = {event.data.get("item"): event.at for event in answers}
    rejections: set[str] = set()
    for message in messages.exchanged(store, task):
        if message.recipient == HUMAN:
            found += _about_request(message, answered_at.get(message.id, message.at))
            if message.approved is False and message.text and isinstance(inbox.read(message), inbox.Approval):
                rejections.add(message.answer)
        elif not _only_passes_on(message, rejections):
            found.append(
                Entry(message.at, author_of(message.sender, message.kind), message.kind, message.text)
            )
    found.sort(key=lambda entry: entry.at)
    return [Entry(each.at, each.author, each.kind, visible(redact(each.text)).strip()) for each in found]


def _only_passes_on(message: Message, rejections: set[str]) -> bool:
    """Whether a message is our wording of a rejection, which is listed as the human wrote it."""
    is_from_human = message.kind == "feedback" and message.sender == HUMAN
    return is_from_human and any(redact(why) in redact(message.text) for why in rejections)


def _about_request(message: Message, answered_at: float) -> Iterator[Entry]:
    """Yield what an inbox item asked of the human, and their answer."""
    if message.kind == "plan" and not message.text:
        # It is a verdict on a plan. The human's own is there already, as a rejection or a message.
        if message.sender == KEEPER and message.answer:
            yield Entry(message.at, SUPERVISOR, "feedback", message.answer)
        return
    item = inbox.read(message)
    if isinstance(item, inbox.Mail):
        # We post a copy of a reply that asks something.
        if message.sender != KEEPER:
            yield Entry(message.at, AGENT, "message", message.text)
    elif isinstance(item, inbox.Dialog | inbox.Approval | inbox.Choice):
        is_agents = isinstance(item, inbox.Dialog) or message.kind == "plan"
        yield Entry(message.at, AGENT if is_agents else SUPERVISOR, message.kind, message.text)
        if message.approved is not None:
            yield Entry(answered_at, YOU, _kind_of_answer(message), message.answer)


def _kind_of_answer(message: Message) -> str:
    if not message.approved:
        return "rejected"
    return "answer" if message.kind in ("question", "choice") else "approved"
