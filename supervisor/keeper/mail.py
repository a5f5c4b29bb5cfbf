"""What agents are told. A message is delivered when the agent's own hook has reported it, and only then."""

from __future__ import annotations

import time
from collections.abc import Sequence

from supervisor.files import template
from supervisor.model import Message, Run, Task
from supervisor.store import messages
from supervisor.store.store import Store


def opening(store: Store, task: Task, run: Run) -> str:
    """A new run's message: the task, unless its conversation holds that, and then whatever waits for it."""
    waiting = messages.undelivered(store, task)
    mark_sent(store, waiting, run, "stdin")
    texts = [message.text for message in waiting]
    if task.session is None:
        texts = [task.spec.prompt, *(text for text in texts if text != task.spec.prompt)]
    elif all(message.kind == "note" for message in waiting):
        texts.insert(0, template("briefs/continue.md"))
    return "\n\n".join(texts)


def mark_sent(store: Store, sent: Sequence[Message], run: Run, way: str) -> None:
    for message in sent:
        data = {"run": run.id, "way": way, "at": time.time(), "tries": message.data.get("tries", 0) + 1}
        store.update("messages", message.id, state="sent", data=data)


def receive(store: Store, task: Task, run: Run, prompt: str) -> None:
    """The agent reported this prompt."""
    for message in messages.undelivered(store, task):
        if message.data.get("run") == run.id and message.data["way"] == "stdin":
            messages.close(store, message)
