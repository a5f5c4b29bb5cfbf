"""What the end of an agent's turn means for its task."""

from __future__ import annotations

from supervisor.model import State, Task
from supervisor.runtimes import outcome
from supervisor.runtimes.base import Signal
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import one_line, redact


def replied(store: Store, task: Task, signal: Signal) -> None:
    said = outcome.read(signal.text)
    store.log(task.name, f"task:{task.name}", "reply", signal.text)
    for lesson in said.learnings:
        store.add_learning(task.name, lesson)
    if said.word == "done":
        store.move(task, State.DONE, one_line(said.result, 120) or "finished", result=redact(said.result))
    elif said.word == "blocked":
        store.change(task, result=redact(said.result))
        messages.escalate(store, task, "question", f"is blocked: {one_line(said.result, 120)}", said.result)
    elif signal.more:
        store.move(task, State.WORKING, "waits for its background work")
    else:
        last = one_line(said.result.rpartition("\n")[2], 120)
        messages.escalate(store, task, "question", f"ended its turn with no outcome: {last}", said.result)
