"""Changes of state that both the keeper and the API make."""

from __future__ import annotations

from typing import Any

from supervisor.model import KEEPER, PENDING, READY, Run, State, Task
from supervisor.store import messages
from supervisor.store.store import Store


def agent_of(store: Store, task: Task) -> Run | None:
    """The task's agent, if it runs and is meant to go on."""
    live = (run for run in store.live_runs() if run.task_id == task.id and run.kind == "agent")
    return next((run for run in live if not run.ending), None)


def requeue(store: Store, task: Task, actor: str = KEEPER, **columns: Any) -> None:
    """Have a new agent go on, in the same worktree and conversation."""
    with store.transaction():
        store.end_runs(task)
        store.move(task, State.QUEUED, READY, actor=actor, **columns)


def renew(store: Store, task: Task) -> None:
    """The human wants more of this task, so it has its retries and its time again."""
    store.change(task, cut_off=False, crashes=0, throttled=0, not_before=0, worked=0, nudged=False)


def tell(store: Store, task: Task, sender: str, kind: str, text: str) -> int:
    """Leave a message, and see to it that an agent will read it. Returns the message's id."""
    with store.transaction():
        message = messages.to_agent(store, task, sender, kind, text)
        task, agent = store.task(task.id), agent_of(store, task)
        if kind == "note" or task.state in {*PENDING, State.DRAFT, State.STARTING}:
            pass
        elif agent is None:
            requeue(store, task, sender)
        elif not agent.busy and agent.active:
            store.move(task, State.WORKING, "has a new message", actor=sender)
        return message
