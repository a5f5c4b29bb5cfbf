"""Changes of state that both the keeper and the API make."""

from __future__ import annotations

import os
import time
from typing import Any

from supervisor.hosts import hook_files
from supervisor.model import KEEPER, PENDING, READY, Run, State, Task
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import redact


def agent_of(store: Store, task: Task) -> Run | None:
    """The task's agent, if it runs and is meant to go on."""
    live = (run for run in store.live_runs() if run.task_id == task.id and run.kind == "agent")
    return next((run for run in live if not run.ending), None)


def is_homeless(task: Task) -> bool:
    """Its worktree has been deleted. A new launch rebuilds it from the branch."""
    return task.prepared and not os.path.isfile(f"{task.worktree}/.git")


def requeue(store: Store, task: Task, actor: str = KEEPER, **columns: Any) -> None:
    """Have a new agent go on, in the same worktree and conversation."""
    with store.transaction():
        store.end_runs(task)
        store.move(task, State.QUEUED, READY, actor=actor, **columns)


def renew(store: Store, task: Task) -> None:
    """The human wants more of this task, so it has its retries and its time again."""
    store.change(task, cut_off=False, crashes=0, throttled=0, not_before=0, worked=0, nudged=False, round=0)


def tell(store: Store, task: Task, sender: str, kind: str, text: str, *, logged: bool = True) -> int:
    """Leave a message, and see to it that an agent will read it. Returns the message's id."""
    with store.transaction():
        message = messages.to_agent(store, task, sender, kind, text, logged=logged)
        task, agent = store.task(task.id), agent_of(store, task)
        if kind == "note" or task.state in {*PENDING, State.DRAFT, State.STARTING}:
            pass
        elif task.claimed_by:
            store.move(task, State.WORKING, f"claimed by {task.claimed_by}, who has a message", actor=sender)
        elif agent is None or task.state is State.FAILED or task.cut_off or is_homeless(task):
            # A new agent also has whatever the user has mended meanwhile: a model, a key.
            requeue(store, task, sender)
        elif not agent.busy and agent.active:
            store.move(task, State.WORKING, "has a new message", actor=sender)
        return message


def answer_offer(store: Store, task: Task, approved: bool, text: str) -> bool:
    """Answer the plan dialog through the hook that waits at it. False if no such dialog is open."""
    agent = agent_of(store, task)
    if not (agent and agent.offer):
        return False
    store.insert(
        "messages", at=time.time(), task_id=task.id, sender=KEEPER, recipient="human", kind="plan", text="",
        state="closed", approved=approved, answer=redact(text), data={"digest": agent.offer},
    )  # fmt: skip
    store.change_run(agent, offer=None)
    hook_files.release(store.layout.run(agent.id))
    store.move(task, State.WORKING, "builds its plan" if approved else "revises its plan")
    return True


def submit(store: Store, task: Task, actor: str = KEEPER, **columns: Any) -> None:
    """Send a task's work, or its plan, to the gates."""
    store.move(task, State.CHECKING, "at its gates", actor=actor, **columns)


def hold_merge(store: Store, task: Task, reason: str, detail: str = "", *, again: bool = False) -> None:
    """Take a task out of the merge queue, until the human asks. With `again`, `resume` is enough."""
    into = store.task(task.id).merge_into
    store.change(task, merge_into=None, merge_round=0)
    messages.escalate(store, task, "merge", f"not merged: {reason}", detail, into=into, again=again)


def at_gate(store: Store, task: Task) -> bool:
    """Its work is handed in, so it does not matter to the task whether its agent lives."""
    waits = any(item.kind == "merge" or "subject" in item.data for item in messages.inbox(store, task))
    return waits or task.state is State.CHECKING
