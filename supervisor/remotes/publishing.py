"""Has finished tasks pushed, and their pull requests opened."""

from collections.abc import Sequence

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git import refs
from supervisor.git.remotes import Remotes
from supervisor.model import PullRequestOrder, Spec, State, Task
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.remotes import pull_requests
from supervisor.remotes.forge_access import ForgeRemote
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, lifecycle, merge_queue, readiness
from supervisor.text import exact_line, some
from supervisor.workspace import targets

_LONGEST_TITLE = 255  # as on GitLab; GitHub takes one more


def request(
    project: Project, tasks: Sequence[Task], *, draft: bool = False, title: str | None = None
) -> Sequence[Task]:
    """Send tasks through their gates, after which the keeper pushes each and opens its pull request."""
    if title is not None and (len(tasks) != 1 or not 0 < len(title.strip()) <= _LONGEST_TITLE):
        raise SupervisorError(
            f"A title needs 1 to {_LONGEST_TITLE} characters, and exactly one task.",
            "Open the pull requests one by one.",
        )
    store = project.store
    environment = EnvironmentRefresher(project, needs_key=any(task.spec.follow for task in tasks))
    for task in tasks:
        require_forge(project, task.spec, task.target)
    with store.transaction():
        by_name, named = {task.name: task for task in store.tasks()}, {task.name for task in tasks}
        for task in (by_name[each.name] for each in tasks):
            require_finished_work(project, task)
            if (obstacle := readiness.before_merge(task, by_name)) and task.spec.merge != "pr":
                pull_requests.require_published(task, [by_name[n] for n in obstacle.tasks if n not in named])
            order = PullRequestOrder(title and exact_line(title, _LONGEST_TITLE), draft)
            store.change(task, pull_request_order=order)
            facts.merge_request(task).write(store, facts.MergeRequest())
            lifecycle.cancel_merge(store, task, project.actor)
            environment.refresh(task)
            lifecycle.submit(store, task, project.actor)
    return tasks


def require_finished_work(project: Project, task: Task) -> None:
    """Raise unless the task has finished work to push."""
    lifecycle.require_not_cleaned(task)
    store = project.store
    failed_at_gates = inbox_items.TaskFailed(at_gates=True) in inbox_items.items(store, task)
    has_failed_to_push = task.spec.merge == "pr" and failed_at_gates
    if not (task.state is State.DONE or merge_queue.was_given_up(store, task) or has_failed_to_push):
        raise SupervisorError(
            f"{task.name} is {task.state}, and only a task that is done can get a pull request.",
            f"See `supervisor show {task.name}`.",
        )
    if task.attempt_of:
        raise SupervisorError(f"{task.name} is an attempt.", f"Name {store.task(task.attempt_of).name}.")
    if not task.prepared or refs.branch_tip(project.root, task.spec.branch) in (None, task.base_commit):
        raise SupervisorError(f"{task.name} has no commits to put in a pull request.")


def has_open_pull_request(project: Project, task: Task) -> bool:
    record = project.store.task(task.id).pull_request_record
    return record is not None and record.state == "open"


def failures(project: Project, task: Task) -> list[str]:
    """Return why a finished task was not pushed or synced, if it was not."""
    return [message.text for message, _ in inbox_items.find(project.store, inbox_items.StepFailed, task)]


def require_forge(project: Project, spec: Spec, target: str | None) -> None:
    """Raise unless a task has a remote for its pull request, and that forge's command line is installed."""
    remotes = Remotes(project.root)
    try:
        against = targets.for_pull_request(remotes, target, spec.base)
        ForgeRemote.of(project.root, remotes, against.remote, process.inheritable())
    except SupervisorError as error:
        raise SupervisorError(f"{spec.name} can have no pull request. {error.message}", error.hint) from None


def warnings(store: Store, task: Task) -> list[str]:
    """Return what the user should know about a task's work, although no gate has stopped it."""
    found = facts.weakened_tests(task).read(store)
    if changed := facts.changed_by_check(task).read(store):
        notice = f"Its check changes tracked files, and those changes do not land: {some(changed, 10)}."
        return [*found, notice]
    return found
