"""The changes of state that both the keeper and the API make. `store/moves.py` lists the legal ones."""

from __future__ import annotations

import time
from enum import Enum, auto
from typing import Any

from supervisor.hosts import hook_files
from supervisor.model import KEEPER, PENDING, READY, AgentMessageKind, Run, State, Task
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import finished, inbox


class Interruption(Enum):
    """A cause that halts a task through no fault of its own, and without the user asking for it.

    The store keeps the state and `Task.interrupted`. Whatever the cause, an interrupted task needs a new
    agent, `supervisor` resumes it, and another agent may not.
    """

    MACHINE = auto()  # a reboot, or the end of the tmux server
    BUDGET = auto()  # a budget is spent
    ACCOUNT = auto()  # the login was refused, or the usage limit is reached
    UNMEASURED = auto()  # it has a spending limit, and its spend cannot be measured

    @property
    def state(self) -> State:
        return State.STOPPED if self in (Interruption.MACHINE, Interruption.BUDGET) else State.WAITING


def interrupt(store: Store, task: Task, cause: Interruption, reason: str) -> None:
    """Halt a task for an outside cause."""
    store.move(task, cause.state, reason, interrupted=True)


def agent_of(store: Store, task: Task) -> Run | None:
    """Return the task's live agent, unless we are ending it."""
    for run in store.live_runs():
        if run.task_id == task.id and run.kind == "agent" and not run.ending:
            return run
    return None


def has_lost_worktree(task: Task) -> bool:
    """Whether someone has deleted the task's worktree. Its next launch rebuilds that from the branch."""
    return task.prepared and not task.workspace.exists


def is_at_gates(store: Store, task: Task) -> bool:
    """Whether the task's work is being judged or waits to be merged, so that it needs no live agent."""
    waits = any(isinstance(item, inbox.Approval | inbox.NotMerged) for item in inbox.items(store, task))
    return waits or task.state is State.CHECKING


def requeue(store: Store, task: Task, actor: str = KEEPER, **fields: Any) -> None:
    """End the task's runs and queue it, so that a new agent continues in its worktree and conversation."""
    with store.transaction():
        store.end_runs(task)
        store.move(task, State.QUEUED, READY, actor=actor, **fields)


def replace_agent(store: Store, task: Task, actor: str) -> None:
    """End the task's live agent, if it has one. If that was at work, a new one continues its conversation."""
    if not (agent := agent_of(store, task)):
        return
    if agent.busy or task.state in (State.STARTING, State.WORKING):
        requeue(store, task, actor)
    else:
        store.change_run(agent, ending=True)


def reset_counters(store: Store, task: Task) -> None:
    """Give a task all its rounds, retries, runs and time again, as the human has asked for more work."""
    store.change(
        task, interrupted=False, crashes=0, throttled=0, not_before=0, worked=0, nudged=False, round=0
    )
    facts.runs_counted_since(task).write(store, time.time())


def tell(
    store: Store, task: Task, sender: str, kind: AgentMessageKind, text: str, *, logged: bool = True
) -> int:
    """Store a message for a task's agent, wake the task unless it is a note, and return the message's id."""
    with store.transaction():
        message_id = messages.to_agent(store, task, sender, kind, text, logged=logged)
        if kind == "message":
            task = store.task(task.id)
            # A lead reads its child's result, which for a child with no commits is all of its work.
            if not (sender.startswith("task:") and task.commit == task.base_commit):
                finished.remember(store, task)
            cancel_merge(store, task, sender)
        if kind != "note":
            _wake(store, store.task(task.id), sender)
        return message_id


def cancel_merge(store: Store, task: Task, actor: str) -> None:
    """Take a task out of the merge queue, as the work that was to be merged may now change.

    With `merge = auto`, it enters the queue again when it is next done.
    """
    task = store.task(task.id)
    if task.merge_into is None:
        return
    reason = f"its merge into {task.merge_into} was cancelled"
    store.change(task, merge_into=None)
    facts.merge_request(task).write(store, facts.MergeRequest())
    store.log(task.name, actor, "cancelled", reason)
    store.move(task, State.DONE, reason, only_from=[State.DONE])


def _wake(store: Store, task: Task, sender: str) -> None:
    if task.state in {*PENDING, State.DRAFT, State.STARTING}:
        return  # its agent gets the message when it starts
    agent = agent_of(store, task)
    if task.claimed_by:
        store.move(task, State.WORKING, f"claimed by {task.claimed_by}, who has a message", actor=sender)
    elif agent is None or task.state is State.FAILED or task.interrupted or has_lost_worktree(task):
        # A new agent also gets whatever the user has fixed meanwhile, such as the model or the key.
        requeue(store, task, sender)
    elif not agent.busy and agent.last_active and facts.setup_is_due(task).read(store):
        requeue(store, task, sender)  # a launch runs the setup first
    elif agent.plan_dialog or (not agent.busy and agent.last_active):
        store.move(task, State.WORKING, "has a new message", actor=sender)


def answer_plan_dialog(
    store: Store, task: Task, *, approved: bool, answer: str = "", sender: str = KEEPER
) -> bool:
    """Answer the agent's open request to approve its plan. Return False if it has none open."""
    agent = agent_of(store, task)
    if not (agent and agent.plan_dialog):
        return False
    messages.answer_plan_dialog(store, task, agent.plan_dialog, sender, approved=approved, answer=answer)
    store.change_run(agent, plan_dialog=None)
    hook_files.release(store.layout.run(agent.id))
    store.move(task, State.WORKING, "builds its plan" if approved else "revises its plan")
    return True


def submit(
    store: Store, task: Task, actor: str = KEEPER, *, unclear: facts.UnclearReply | None = None, **fields: Any
) -> None:
    """Send a task's work, or its plan, to the gates. With an `unclear` reply, they first decide on that."""
    facts.restarts(task).write(store, 0)
    facts.unclear_reply(task).write(store, unclear)
    store.move(task, State.CHECKING, "has replied" if unclear else "at its gates", actor=actor, **fields)
