"""Reads and writes messages. `inbox_items` gives those to the user their types.

A message is exact for as long as someone is to act on it, and is redacted after that.
"""

import time
from dataclasses import dataclass
from typing import Any, Literal

from supervisor.model import HUMAN, KEEPER, AgentMessageKind, Message, Run, Task
from supervisor.redaction import redact, without_model_keys
from supervisor.store.store import Store
from supervisor.text import one_line

# On a new run's stdin, pasted into its window, or left in a file for its next hook.
Way = Literal["stdin", "paste", "hook"]
# The kinds of inbox item that ask the user something. Any other reports an event, and is redacted like one.
_REQUESTS = ("permission", "plan", "question", "approval", "choice", "message")


@dataclass(frozen=True)
class Delivery:
    """How a message was last handed to an agent."""

    run: int
    way: Way
    at: float
    tries: int  # how often this run has been handed it


def find(store: Store, message_id: int) -> Message | None:
    found = _select(store, "id = ?", message_id)
    return found[0] if found else None


def get(store: Store, message_id: int) -> Message:
    return _select(store, "id = ?", message_id)[0]


def change(store: Store, message_id: int, **fields: Any) -> None:
    store.update("messages", message_id, **fields)


def close(store: Store, message: Message, **fields: Any) -> None:
    """Mark a message as delivered or answered, and redact the secrets in its text."""
    # What the user has told an agent is part of its task, and each reviewer reads it again.
    clean = without_model_keys if message.sender == HUMAN else redact
    change(store, message.id, state="closed", text=clean(message.text), **fields)


def set_answer(store: Store, message: Message, text: str) -> None:
    """Store the answer to a message, where whoever waits for it will look."""
    live_agent = "SELECT 1 FROM runs WHERE task_id = ? AND kind = 'agent' AND ended IS NULL"
    if message.recipient != HUMAN:
        text = without_model_keys(text)
    elif not store.rows(live_agent, message.task_id):
        text = redact(text)  # nobody waits for this copy
    change(store, message.id, answer=text)


def answer_delivered(store: Store, task: Task, reply: str) -> None:
    """Make an agent's final message the answer to what it was sent and has not answered otherwise."""
    unanswered = "task_id = ? AND recipient = 'agent' AND state = 'closed' AND answer = ''"
    for message in _select(store, f"{unanswered} AND kind IN ('message', 'note', 'question')", task.id):
        set_answer(store, message, reply)


def redact_answers(store: Store, task: Task) -> None:
    """Redact the user's answers to a task. Call it when the agent that waited for them has ended."""
    _redact(store, _select(store, "task_id = ? AND recipient = 'human' AND answer != ''", task.id))


def redact_all(store: Store, task: Task) -> None:
    """Redact all of a task's messages and their answers."""
    _redact(store, _select(store, "task_id = ?", task.id))


def _redact(store: Store, found: list[Message]) -> None:
    for message in found:
        text, answer = redact(message.text), redact(message.answer)
        if (text, answer) != (message.text, message.answer):
            change(store, message.id, text=text, answer=answer)


def open_replies(store: Store, message: Message) -> list[Message]:
    """Return the later messages in this one's thread that nobody has been handed yet."""
    return _select(
        store, "thread = ? AND id > ? AND state = 'open'", message.thread or message.id, message.id
    )


def _select(store: Store, where: str, *values: Any) -> list[Message]:
    query = f"SELECT * FROM messages WHERE {where} ORDER BY id"
    return [Message(**row) for row in store.rows(query, *values)]


# Messages to the user.


def inbox(store: Store, task: Task | None = None) -> list[Message]:
    """Return the open messages to the user, about one task or all, oldest first."""
    items = _select(store, "state != 'closed' AND recipient = 'human'")
    return [item for item in items if task is None or item.task_id == task.id]


def unannounced(store: Store) -> list[Message]:
    """Return the inbox items for which no notification has been sent."""
    return _select(store, "state != 'closed' AND recipient = 'human' AND NOT notified")


def outline(kind: str, text: str) -> str:
    """Return an inbox item's text for a log or a notification, which must not carry the contents of files.

    Of a permission request, that is its first paragraph, which says what is asked, and its last, why.
    """
    paragraphs = text.split("\n\n")
    if kind != "permission" or len(paragraphs) <= 2:
        return text
    return f"{paragraphs[0]} …\n\n{paragraphs[-1]}"


def to_human(store: Store, task: Task | None, kind: str, text: str, **data: Any) -> Message:
    """Store an inbox item. If the same one is open already, count a repeat of that instead."""
    task_id, text = task.id if task else None, text if kind in _REQUESTS else redact(text)
    with store.transaction():
        for item in inbox(store):
            same = (item.task_id, item.kind, item.text, item.data) == (task_id, kind, text, data)
            if same and kind != "message":
                change(store, item.id, repeats=item.repeats + 1)
                return item
        item_id = store.insert(
            "messages", at=time.time(), task_id=task_id, sender=KEEPER, recipient="human", kind=kind,
            text=text, data=data,
        )  # fmt: skip
        line = f"#{item_id} {kind}: {one_line(outline(kind, text))}"
        store.log(task.name if task else None, KEEPER, "inbox", line, topic=kind)
        return get(store, item_id)


def names_in_inbox(store: Store) -> dict[int, str]:
    """Return, by id, the names of the tasks that have open messages or whose name is all digits."""
    with_messages = "SELECT task_id FROM messages WHERE state != 'closed'"
    all_digits = "name NOT GLOB '*[^0-9]*' AND set_aside_with IS NULL"
    query = f"SELECT id, name FROM tasks WHERE id IN ({with_messages}) OR ({all_digits})"
    return dict(map(tuple, store.rows(query)))


def dialog_answers(store: Store, run: Run, digest: str) -> list[Message]:
    """Return the closed items about one request of an agent. The permission hook waits for a new one."""
    closed = _select(store, "task_id = ? AND state = 'closed'", run.task_id)
    return [item for item in closed if item.data.get("digest") == digest]


def answer_plan_dialog(
    store: Store, task: Task, digest: str, sender: str, *, approved: bool, answer: str
) -> None:
    """Store the verdict on a plan where `dialog_answers` finds it."""
    store.insert(
        "messages", at=time.time(), task_id=task.id, sender=sender, recipient="human", kind="plan", text="",
        state="closed", approved=approved, answer=answer, data={"digest": digest},
    )  # fmt: skip


# Messages to agents.


def to_agent(
    store: Store, task: Task, sender: str, kind: AgentMessageKind, text: str, *, logged: bool = True
) -> int:
    """Store text for a task's agent, and return the message's id. It is redacted once it is delivered."""
    with store.transaction():
        if logged:
            store.log(task.name, sender, "message", text, note=kind == "note", topic=kind)
        return store.insert(
            "messages", at=time.time(), task_id=task.id, sender=sender, recipient="agent", kind=kind,
            text=text, data={},
        )  # fmt: skip


def undelivered(store: Store, task: Task | None = None) -> list[Message]:
    """Return the messages that an agent has yet to confirm, for one task or all, oldest first."""
    found = _select(store, "state != 'closed' AND recipient = 'agent'")
    return [message for message in found if task is None or message.task_id == task.id]


def history(store: Store, task: Task) -> list[Message]:
    """Return all messages to a task's agent, delivered or not, oldest first."""
    return _select(store, "task_id = ? AND recipient = 'agent'", task.id)


def exchanged(store: Store, task: Task) -> list[Message]:
    """Return all messages about a task, to its agent and to the user, oldest first."""
    return _select(store, "task_id = ?", task.id)


def has_text(store: Store, task: Task, text: str) -> bool:
    """Whether the task has a message with exactly this text, before or after redaction."""
    forms = (text, without_model_keys(text), redact(text))
    return bool(_select(store, "task_id = ? AND text IN (?, ?, ?)", task.id, *forms))


def count_last_hour(store: Store, task: Task, sender: str) -> int:
    """Count the messages, notes aside, that `sender` has sent about this task in the last hour."""
    recent = "task_id = ? AND sender = ? AND kind = 'message' AND abs(at - ?) < 3600"
    return len(_select(store, recent, task.id, sender, time.time()))


def delivery_of(message: Message, run: Run) -> Delivery | None:
    """Return how the message was handed to this run, if it was."""
    return Delivery(**message.data) if message.data.get("run") == run.id else None


def mark_sent(store: Store, message: Message, run: Run, way: Way) -> None:
    """Record that a message is being handed to a run. It is not delivered until the agent confirms it."""
    earlier = delivery_of(message, run)
    delivery = Delivery(run.id, way, time.time(), earlier.tries + 1 if earlier else 1)
    change(store, message.id, state="sent", data=vars(delivery))
