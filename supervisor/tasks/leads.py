"""A lead gives up its agent and its slot while its children work, and is woken once with their results."""

from __future__ import annotations

from supervisor.files import template
from supervisor.model import KEEPER, State, Task
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.tasks.graph import Graph


def wait_for_children(store: Store, task: Task) -> bool:
    """Block a task whose turn has ended if it has yet to get a child's result, and tell whether it has."""
    if not store.has_children(task):
        return False
    graph = Graph(store.current_tasks())
    if all(map(_is_reported, graph.late_children(task))) and not graph.unfinished_children(task):
        return False
    store.end_runs(task)
    store.move(task, State.BLOCKED, "waits for its children")
    return True


def report_children(store: Store, task: Task) -> None:
    """Leave a lead one message with the results of the children that have ended since its last turn."""
    if not store.has_children(task):
        return
    # It may have no conversation to go on with: some runtimes keep none, and a transcript can be lost.
    if not any(run.kind == "agent" and run.ended for run in store.runs(task)) and not task.session:
        return
    graph = Graph(store.current_tasks())
    unfinished = graph.unfinished_children(task)
    ended = [c for c in graph.late_children(task) if c not in unfinished and not _is_reported(c)]
    if ended:
        text = template("briefs/children.md").format(children="\n\n".join(map(_described, ended)))
        messages.to_agent(store, task, KEEPER, "report", text)
    for child in ended:
        store.change(child, handled=child.since)


def _described(child: Task) -> str:
    opening = f'<child name="{child.name}" state="{child.state}">'
    return f"{opening}\n{child.reason}\n\n{child.result or ''}\n</child>"


def _is_reported(child: Task) -> bool:
    return child.handled == child.since
