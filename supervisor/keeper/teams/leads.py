"""A task whose children are still at work has no agent and no slot. It is woken once, with their results."""

from __future__ import annotations

from supervisor.files import template
from supervisor.keeper.teams.family import Family
from supervisor.model import HALTED, KEEPER, SUCCEEDED, State, Task
from supervisor.store import messages
from supervisor.store.store import Store


def unsettled(family: Family, task: Task) -> list[Task]:
    """Its late children that can still move, or whose work is still on its way to it."""
    return [
        child
        for child in family.late_children(task)
        if child.state not in SUCCEEDED | HALTED or (child.state is State.DONE and child.merge_into)
    ]


def rest(store: Store, task: Task) -> bool:
    """At the end of its turn: if it has yet to hear of a child, it waits. Tells whether it does."""
    if not _is_parent(store, task):
        return False
    family = Family(store.tasks())
    if all(_is_reported(child) for child in family.late_children(task)) and not unsettled(family, task):
        return False
    store.end_runs(task)
    store.move(task, State.BLOCKED, "waits for its children")
    return True


def _is_reported(child: Task) -> bool:
    return child.reported == child.since


def report(store: Store, task: Task) -> None:
    """As its agent starts: leave it the news of the children that have ended."""
    if not task.session or not _is_parent(store, task):
        return
    family = Family(store.tasks())
    moving = unsettled(family, task)
    ended = [child for child in family.late_children(task) if child not in moving and not _is_reported(child)]
    if ended:
        entries = (
            f'<child name="{child.name}" state="{child.state}">\n'
            f"{child.reason}\n\n{child.result or ''}\n</child>"
            for child in ended
        )
        messages.to_agent(
            store,
            task,
            KEEPER,
            "report",
            template("briefs/children.md").format(children="\n\n".join(entries)),
        )
    for child in ended:
        store.change(child, reported=child.since)


def _is_parent(store: Store, task: Task) -> bool:
    return bool(store.rows("SELECT 1 FROM tasks WHERE json_extract(spec, '$.parent') = ?", task.name))
