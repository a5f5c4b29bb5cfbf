"""Puts tasks in the merge queue, or predicts how their merges would go."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from supervisor.api import validation
from supervisor.api.environment import EnvironmentRefresher
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.git import objects
from supervisor.git.repository import branches
from supervisor.model import HALTED, SUCCEEDED, State, Task
from supervisor.tasks import merge_queue, readiness
from supervisor.worktrees.combine import combine
from supervisor.worktrees.landed import with_landed_parents

_NEXT_STEPS = {
    State.DRAFT: "`supervisor start --only {name}` starts it.",
    State.WAITING: "`supervisor inbox` shows what it needs from you.",
    **dict.fromkeys(
        HALTED, "`supervisor resume {name}` continues it, and `done {name}` has it checked as it is."
    ),
}


@dataclass(frozen=True)
class Prediction:
    """How one merge would go, as `merge --dry-run --json` prints it."""

    name: str
    into: str
    changes: bool
    conflicts: list[str]


def mergeable(project: Project) -> list[Task]:
    """Return the tasks of `merge --all`: every finished one that has no pull request."""
    return [
        task
        for task in project.store.tasks()
        if task.spec.prompt
        and not (task.cleaned or task.pull_request or task.attempt_of)
        and (task.state is State.DONE or merge_queue.was_given_up(project.store, task))
    ]


def landing_order(project: Project, tasks: Sequence[Task], into: str | None = None) -> list[tuple[Task, str]]:
    """Return these tasks and their unmerged prerequisites, in the order of landing, each with its target."""
    by_name = {task.name: task for task in project.store.tasks()}

    def earlier(name: str) -> Sequence[str]:
        obstacle = readiness.before_merge(by_name[name], by_name)
        return obstacle.tasks if obstacle else ()

    names = dict.fromkeys(name for task in tasks for name in (task.name, *earlier(task.name)))
    # A milestone has no work of its own. Its children are among its prerequisites.
    wanted = [by_name[name] for name in names if by_name[name].spec.prompt]
    known = branches(project.root)
    targets = {task.name: _target(project, task, into, known) for task in wanted}
    graph = {task.name: earlier(task.name) for task in sorted(wanted, key=readiness.by_urgency)}
    return [(by_name[name], targets[name]) for name in TopologicalSorter(graph).static_order()]


def _target(project: Project, task: Task, into: str | None, known: Mapping[str, str]) -> str:
    """Return the branch that a task would be merged into. Raises if it cannot be merged."""
    validation.require_not_cleaned(task)
    if task.state not in SUCCEEDED and not merge_queue.was_given_up(project.store, task):
        raise SupervisorError(
            f"{task.name} is {task.state}, and only a task that is done can be merged.",
            _NEXT_STEPS.get(task.state, "`supervisor wait {name}` waits for it.").format(name=task.name),
        )
    target = into or task.target
    if target is None:
        raise SupervisorError(f"{task.name} did not start from a branch.", "Name one with --into BRANCH.")
    if target not in known or target == task.spec.branch:
        raise SupervisorError(
            f"{task.name} cannot be merged into {target}.", "Name another branch with --into."
        )
    return target


def request(project: Project, tasks: Sequence[Task], into: str | None = None) -> list[Task]:
    """Queue these tasks and their unmerged prerequisites, and return them all. The keeper lands them."""
    project.require_human("merge")
    store, environment = project.store, EnvironmentRefresher(project, needs_key=False)
    with store.transaction():
        order = landing_order(project, tasks, into)
        for task, target in order:
            if task.in_merge_queue:
                store.change(task, merge_into=target)
            else:
                environment.refresh(task)
                merge_queue.enter(store, task, target, project.actor)
    project.wake()
    return [task for task, _ in order]


def predict(project: Project, tasks: Sequence[Task], into: str | None = None) -> list[Prediction]:
    """Merge each task on top of those before it, in memory. It runs no check, and changes nothing."""
    root, tips, predictions = project.root, branches(project.root), []
    for task, target in landing_order(project, tasks, into):
        tip, work = tips[target], tips.get(task.spec.branch) or task.commit or task.workspace.base
        tree, conflicts = combine(
            root, with_landed_parents(root, task, project.store.prerequisites(task), tip), work
        )
        predictions.append(Prediction(task.name, target, tree != objects.tree_of(root, tip), conflicts))
        if not conflicts:
            tips[target] = objects.commit_tree(root, tree, [tip, work], "Prediction")
    return predictions
