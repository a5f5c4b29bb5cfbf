"""Closes the issue of each task that has been merged."""

from __future__ import annotations

from functools import partial

from supervisor import trackers
from supervisor.errors import SupervisorError, explained
from supervisor.jobs.context import Context, JobKey
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.tasks import inbox_items

_JOB: JobKey = ("issues", 0)


def tick(context: Context) -> None:
    """Start a job that closes the issues that are due, one after another."""
    if _JOB not in context.jobs and facts.ISSUES_TO_CLOSE.read(context.store):
        context.spawn([_JOB], partial(_close_all, context))


def due(context: Context) -> list[Task]:
    """Return the merged tasks whose issues are still to be closed."""
    ids = facts.ISSUES_TO_CLOSE.read(context.store)
    return [task for task in context.store.tasks(set_aside=True) if task.id in ids] if ids else []


def _close_all(context: Context) -> None:
    store, ids = context.store, facts.ISSUES_TO_CLOSE.read(context.store)
    for task in due(context):
        with context.faults.catching("closing its issue", task.id):
            _close(context, task)
    with store.transaction():
        facts.ISSUES_TO_CLOSE.write(
            store, [each for each in facts.ISSUES_TO_CLOSE.read(store) if each not in ids]
        )


def _close(context: Context, task: Task) -> None:
    store, link = context.store, facts.issue(task).read(context.store)
    assert link  # only such tasks are listed
    try:
        tracker = trackers.at(context.repository.root, link.address, context.environment(task))
        tracker.close(link.id, f"The task {task.name} is {task.reason}")
        store.log(task.name, KEEPER, "closed", f"its issue {link.id} in {link.tracker}")
    except (SupervisorError, OSError) as error:
        text = f"{task.name} is merged, but its issue {link.id} is still open. Close it yourself."
        inbox_items.post(store, None, inbox_items.IssueNotClosed(), f"{text}\n\n{explained(error)}")
