"""What the store records when a task is discarded, and when another task takes its name.

A task that starts over is a new task, so that none of the old one's verdicts, messages and commits carry
over. Call these functions inside a transaction.
"""

from __future__ import annotations

from supervisor.model import HALTED, State, Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.tasks.graph import Graph, update_prerequisites

_REASON = "discarded"


def mark(store: Store, task: Task, actor: str) -> None:
    """Make a task `stopped`, so that the tasks after it wait. A merged or failed task keeps its state."""
    if task.state is State.MERGED or is_discarded(task):
        return
    facts.before_discard(task).write(store, [task.state, task.reason])
    store.move(task, State.FAILED if task.state is State.FAILED else State.STOPPED, _REASON, actor=actor)


def is_discarded(task: Task) -> bool:
    return task.state in HALTED and task.reason == _REASON


def unmark(store: Store, task: Task, actor: str) -> None:
    """Give a restored task the state that it had. One that was running or waiting stays `stopped`."""
    if not is_discarded(task):
        return
    match facts.before_discard(task).read(store):
        case [State.DONE | State.DRAFT | State.FAILED as state, reason]:
            store.move(task, State(state), reason, actor=actor, is_return=True)
        case _:
            is_finished = task.plan if task.planning else task.commit
            again = ", and `done` hands in what it has" if is_finished else ""
            store.move(task, State.STOPPED, f"restored: `resume` continues it{again}", actor=actor)


def set_aside(store: Store, task: Task) -> None:
    """Hide a cleaned task, with the cleaned tasks that are part of it, so that their names are free."""
    for each in (task, *Graph(store.tasks()).parts(task)):
        if each.cleaned:
            store.set_aside(each, task)


def take_cost(store: Store, old: Task, new: Task) -> None:
    """Move what a task has spent to the one in its place, as costs and budgets go by a task's name."""
    store.change(new, cost_usd=old.cost_usd)
    store.change(old, cost_usd=None)


def keep_block(store: Store, old: Task, new: Task) -> None:
    """Record that the unchanged block of the old task is no edit of the task that is now in its place."""
    in_block = {"prompt": old.spec.prompt, "branch": old.spec.branch}
    facts.overridden_keys(new).write(store, in_block | facts.overridden_keys(old).read(store))


def swap(store: Store, task: Task, earlier: Task) -> None:
    """Put a task that was set aside in the place of the cleaned one that has its name."""
    set_aside(store, task)
    store.bring_back(earlier)
    take_cost(store, task, earlier)
    keep_block(store, task, earlier)
    update_prerequisites(store)
