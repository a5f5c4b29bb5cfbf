"""Closes the issue of each task that has been merged."""

from functools import partial

from supervisor import trackers
from supervisor.errors import SupervisorError, explained
from supervisor.jobs.context import Context, JobKey
from supervisor.model import KEEPER, Task
from supervisor.tasks import inbox_items

_JOB: JobKey = ("issues", 0)


def tick(context: Context) -> None:
    """Start a job that closes the issues that are due, one after another."""
    if _JOB not in context.jobs and context.store.tasks_with_due_issues():
        context.spawn([_JOB], partial(_close_all, context))


def _close_all(context: Context) -> None:
    for task in context.store.tasks_with_due_issues():
        with context.faults.catching("closing its issue", task.id):
            _close(context, task)
        context.store.change(task, issue_is_due=False)


def _close(context: Context, task: Task) -> None:
    store, link = context.store, task.issue
    assert link  # only such tasks are listed
    try:
        tracker = trackers.at(context.repository.root, link.address, context.environment(task))
        tracker.close(link.id, f"The task {task.name} is {task.reason}")
        store.log(task.name, KEEPER, "closed", f"its issue {link.id} in {link.tracker}")
    except (SupervisorError, OSError) as error:
        text = f"{task.name} is merged, but its issue {link.id} is still open. Close it yourself."
        inbox_items.post(store, None, inbox_items.IssueNotClosed(), f"{text}\n\n{explained(error)}")
