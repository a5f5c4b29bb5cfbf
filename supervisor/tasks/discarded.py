"""What the store records when a task is discarded, and when another task takes its name.

A task that starts over is a new task, so that none of the old one's verdicts, messages and commits carry
over. Call these functions inside a transaction.
"""

from supervisor.model import Cause, EarlierState, State, Task
from supervisor.store.store import Store
from supervisor.tasks.graph import Graph, update_prerequisites


def mark(store: Store, task: Task, actor: str) -> None:
    """Make a task `stopped`, so that the tasks after it wait. A merged or failed task keeps its state."""
    if task.state is State.MERGED or task.cause is Cause.DISCARDED:
        return
    state = State.FAILED if task.state is State.FAILED else State.STOPPED
    before = EarlierState(task.state, task.reason, task.cause)
    store.move(task, state, "discarded", cause=Cause.DISCARDED, actor=actor, before_discard=before)


def unmark(store: Store, task: Task, actor: str) -> None:
    """Give a restored task the state that it had. One that was running or waiting stays `stopped`."""
    if task.cause is not Cause.DISCARDED:
        return
    match task.before_discard:
        case EarlierState(State.DONE | State.DRAFT | State.FAILED as state, reason, cause):
            store.move(task, State(state), reason, cause=cause, actor=actor, is_return=True)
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


def swap(store: Store, task: Task, earlier: Task) -> None:
    """Put a task that was set aside in the place of the cleaned one that has its name."""
    set_aside(store, task)
    store.bring_back(earlier)
    take_cost(store, task, earlier)
    store.change(earlier, layers=earlier.layers.in_place_of(task.layers))
    update_prerequisites(store)
