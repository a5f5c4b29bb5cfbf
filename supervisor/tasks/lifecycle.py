"""The changes of state that both the keeper and the user make. `store/state_changes.py` lists the legal ones.

A question is not new work, so we remember how a finished task stood before a message woke it. If the agent's
turn then adds no commit, the task gets its result and its state back.
"""

import time
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.hosts import hook_files
from supervisor.model import KEEPER, PENDING, SUCCEEDED, AgentMessageKind, Cause, Run, State, Task
from supervisor.store import facts, messages
from supervisor.store.facts import FinishedState
from supervisor.store.store import Store
from supervisor.tasks import inbox_items


def interrupt(store: Store, task: Task, cause: Cause, reason: str) -> None:
    """Halt a task for an outside cause. It needs a new agent: `supervisor` resumes it, and no agent may."""
    state = State.STOPPED if cause in (Cause.MACHINE, Cause.BUDGET) else State.WAITING
    store.move(task, state, reason, cause=cause, interrupted=True)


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
    return task.state is State.CHECKING or _awaits_approval_or_merge(store, task)


def _awaits_approval_or_merge(store: Store, task: Task) -> bool:
    kinds = inbox_items.Approval | inbox_items.NotMerged
    return any(isinstance(item, kinds) for item in inbox_items.items(store, task))


def requeue(store: Store, task: Task, actor: str = KEEPER, **fields: Any) -> None:
    """End the task's runs and queue it, so that a new agent continues in its worktree and conversation."""
    with store.transaction():
        store.end_runs(task)
        store.enqueue(task, actor=actor, **fields)


def replace_agent(store: Store, task: Task, actor: str) -> None:
    """End the task's live agent, if it has one. If that was at work, a new one continues its conversation."""
    if not (agent := agent_of(store, task)):
        return
    if agent.busy or task.state in (State.STARTING, State.WORKING):
        requeue(store, task, actor)
    else:
        store.change_run(agent, ending=True)


def reset_counters(store: Store, task: Task) -> None:
    """Give a task all its rounds, retries, runs and time again, as the user has asked for more work."""
    store.change(task, interrupted=False, nudged=False, not_before=0, runs_counted_since=time.time())
    store.change(task, crashes=0, throttled=0, worked=0, round=0)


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
                remember_finished(store, task)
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
    elif not agent.busy and agent.last_active and task.setup_is_due:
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


def remember_finished(store: Store, task: Task) -> None:
    """Record the result and state of a task that is about to be woken, if its work is finished."""
    if (task.state in SUCCEEDED or _awaits_approval_or_merge(store, task)) and (task.commit or task.planning):
        head = task.commit
    elif task.state is State.CHECKING and not (
        task.planning or recall_finished(store, task) or facts.unclear_reply(task).read(store)
    ):
        head = facts.handed_in_commit(task).read(store)
    else:
        return
    facts.finished(task).write(store, FinishedState(task.state, task.reason, task.result, task.commit, head))


def recall_finished(store: Store, task: Task) -> FinishedState | None:
    """Return what `remember_finished` recorded, unless the task was reopened or given new gates since."""
    found = facts.finished(task).read(store)
    return found if found and found.commit == task.commit else None


def forget_finished(store: Store, task: Task) -> None:
    """Drop the record, as the task has had a new verdict or was given new work."""
    if facts.finished(task).read(store):
        facts.finished(task).write(store, None)


def put_back_finished(store: Store, task: Task, before: FinishedState) -> None:
    """Give a task the state, the reason and the result that it had."""
    store.move(task, State(before.state), before.reason, is_return=True, result=before.result)
    forget_finished(store, task)


def after_hand_in(store: Store, task: Task, head: str) -> Task:
    """Give a task its result back if it hands in the same commit again, and return it as it is then.

    A merged task is merged again at once. Any other goes through its gates, which know that commit.
    """
    facts.handed_in_commit(task).write(store, head)
    before = recall_finished(store, task)
    if before is None or before.head != head:
        forget_finished(store, task)
        return task
    if before.state == State.MERGED:
        put_back_finished(store, task, before)
    return store.change(task, result=before.result)


def require_not_cleaned(task: Task) -> None:
    if task.cleaned:
        raise SupervisorError(
            f"{task.name} was {'discarded' if task.cause is Cause.DISCARDED else 'cleaned'}.",
            f"`supervisor restore {task.name}` brings it back.",
        )
