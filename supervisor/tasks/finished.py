"""Remembers how a finished task stood before a message woke it, as a question is not new work.

If the agent's turn then adds no commit, the task gets its result and its state back.
"""

from __future__ import annotations

from supervisor.model import SUCCEEDED, State, Task
from supervisor.store import facts
from supervisor.store.facts import Finished
from supervisor.store.store import Store
from supervisor.tasks import inbox


def remember(store: Store, task: Task) -> None:
    """Record the result and state of a task that is about to be woken, if its work is finished."""
    awaits_human = any(isinstance(i, inbox.Approval | inbox.NotMerged) for i in inbox.items(store, task))
    if (task.state in SUCCEEDED or awaits_human) and (task.commit or task.planning):
        head = task.commit
    elif task.state is State.CHECKING and not (
        task.planning or recall(store, task) or facts.unclear_reply(task).read(store)
    ):
        head = facts.handed_in_commit(task).read(store)
    else:
        return
    facts.finished(task).write(store, Finished(task.state, task.reason, task.result, task.commit, head))


def recall(store: Store, task: Task) -> Finished | None:
    """Return what `remember` has recorded, unless the task has been reopened or given new gates since."""
    found = facts.finished(task).read(store)
    return found if found and found.commit == task.commit else None


def forget(store: Store, task: Task) -> None:
    """Drop the record, as the task has had a new verdict or was given new work."""
    if facts.finished(task).read(store):
        facts.finished(task).write(store, None)


def put_back(store: Store, task: Task, before: Finished) -> None:
    """Give a task the state, the reason and the result that it had."""
    store.move(task, State(before.state), before.reason, is_return=True, result=before.result)
    forget(store, task)


def after_hand_in(store: Store, task: Task, head: str) -> Task:
    """Give a task its result back if it hands in the same commit again, and return it as it is then.

    A merged task is merged again at once. Any other goes through its gates, which know that commit.
    """
    facts.handed_in_commit(task).write(store, head)
    before = recall(store, task)
    if before is None or before.head != head:
        forget(store, task)
        return task
    if before.state == State.MERGED:
        put_back(store, task, before)
    return store.change(task, result=before.result)
