"""Messages: the human's inbox, and what waits to be said to each agent."""

from __future__ import annotations

import time
from typing import Any

from supervisor.model import KEEPER, Message, State, Task
from supervisor.store.store import Store
from supervisor.text import one_line, redact


def select(store: Store, where: str, *values: Any) -> list[Message]:
    return [
        Message(**row) for row in store.rows(f"SELECT * FROM messages WHERE {where} ORDER BY id", *values)
    ]


def inbox(store: Store, task: Task | None = None) -> list[Message]:
    """What needs the human, oldest first."""
    items = select(store, "state != 'closed' AND recipient = 'human'")
    return [item for item in items if task is None or item.task_id == task.id]


def to_human(store: Store, task: Task | None, kind: str, text: str, **data: Any) -> Message:
    """Put an item in the inbox. A repeat folds into the item that is already there."""
    task_id, text = task.id if task else None, redact(text)
    with store.transaction():
        for item in inbox(store):
            if kind != "message" and (item.task_id, item.kind, item.text, item.data) == (
                task_id,
                kind,
                text,
                data,
            ):
                store.update("messages", item.id, repeats=item.repeats + 1)
                return item
        item_id = store.insert(
            "messages", at=time.time(), task_id=task_id, sender=KEEPER, recipient="human", kind=kind,
            text=text, data=data,
        )  # fmt: skip
        store.log(
            task.name if task else None, KEEPER, "inbox", f"#{item_id} {kind}: {one_line(text)}", topic=kind
        )
        return select(store, "id = ?", item_id)[0]


def to_agent(store: Store, task: Task, sender: str, kind: str, text: str, *, logged: bool = True) -> int:
    """Leave text for a task's agent. It is redacted once it has been delivered."""
    with store.transaction():
        if logged:
            store.log(task.name, sender, "message", text, note=kind == "note")
        return store.insert(
            "messages", at=time.time(), task_id=task.id, sender=sender, recipient="agent", kind=kind,
            text=text, data={},
        )  # fmt: skip


def undelivered(store: Store, task: Task | None = None) -> list[Message]:
    found = select(store, "state != 'closed' AND recipient = 'agent'")
    return [message for message in found if task is None or message.task_id == task.id]


def escalate(store: Store, task: Task, kind: str, reason: str, detail: str = "", **data: Any) -> None:
    """The task cannot go on without the human: say so in its state and in the inbox."""
    with store.transaction():
        store.move(task, State.FAILED if kind == "failure" else State.WAITING, reason)
        to_human(store, task, kind, f"{reason}\n\n{detail}".strip(), **data)


def close(store: Store, message: Message, **columns: Any) -> None:
    store.update("messages", message.id, state="closed", text=redact(message.text), **columns)
