"""Names the refs that we keep for a task. They protect commits from `git gc` until `clean --history`."""

from supervisor.model import Task


def base(task: Task) -> str:
    """Return the ref of the task's base, for when that is a commit of ours that its branch lacks."""
    return f"refs/supervisor/bases/{task.id}"


def pull_request(task: Task) -> str:
    """Return the ref into which we fetch the latest commit of the task's pull request."""
    return f"refs/supervisor/pulls/{task.id}"


def redone(task: Task) -> str:
    """Return the prefix of the refs that keep the task's earlier work after it had to start over."""
    return f"refs/supervisor/redone/{task.id}"


def archived(task: Task) -> str:
    """Return the prefix of the refs of the task's snapshots, each of which is named by its number."""
    return f"refs/supervisor/cleaned/{task.id}"


def all_of(task: Task) -> list[str]:
    """Return all of the above."""
    return [base(task), pull_request(task), redone(task), archived(task)]
