"""Puts tasks in the merge queue, or predicts how that would go."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from supervisor.api import steering
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.git import objects
from supervisor.git.repository import branches
from supervisor.keeper.merging import landing, queue
from supervisor.keeper.merging.combine import combine
from supervisor.model import SUCCEEDED, State, Task
from supervisor.store import messages


@dataclass(frozen=True)
class Prediction:
    name: str
    into: str
    changes: bool
    conflicts: list[str]


def mergeable(project: Project) -> list[Task]:
    """What `--all` means: every finished task that has no pull request."""
    tasks = (
        task for task in project.store.tasks() if not (task.cleaned or task.pull_request or task.attempt_of)
    )
    return [
        task for task in tasks if task.spec.prompt and (task.state is State.DONE or _is_held(project, task))
    ]


def _is_held(project: Project, task: Task) -> bool:
    return task.state is State.WAITING and any(
        item.kind == "merge" for item in messages.inbox(project.store, task)
    )


def lineup(project: Project, tasks: Sequence[Task], into: str | None = None) -> list[tuple[Task, str]]:
    """These tasks and their unmerged prerequisites, in the order of landing, each with its target."""
    by_name = {task.name: task for task in project.store.tasks()}
    wanted = {
        each.name: each for task in tasks for each in [by_name[task.name], *queue.unlanded(task, by_name)]
    }
    wanted = {name: task for name, task in wanted.items() if task.spec.prompt}  # a milestone is its children
    known = branches(project.root)
    for task in wanted.values():
        steering.require_present(task)
        if task.state not in SUCCEEDED and not _is_held(project, task):
            raise SupervisorError(
                f"{task.name} is {task.state}, and only a task that is done can be merged.",
                f"`supervisor wait` waits for it, and `supervisor done {task.name}` sends it to its gates.",
            )
        target = into or task.target
        if target is None:
            raise SupervisorError(f"{task.name} did not start from a branch.", "Name one with --into BRANCH.")
        if target not in known or target == task.spec.branch:
            raise SupervisorError(
                f"{task.name} cannot be merged into {target}.", "Name another branch with --into."
            )
    ordered = sorted(wanted.values(), key=lambda task: (task.spec.priority, task.id))
    graph = {task.name: [before.name for before in queue.unlanded(task, by_name)] for task in ordered}
    return [
        (wanted[name], str(into or wanted[name].target)) for name in TopologicalSorter(graph).static_order()
    ]


def request(project: Project, tasks: Sequence[Task], into: str | None = None) -> list[Task]:
    """Queue them, and return all that were queued. The keeper does the rest."""
    project.require_human("merge")
    store, environment = project.store, steering.renewal(project, needs_key=False)
    with store.transaction():
        line = lineup(project, tasks, into)
        for task, target in line:
            if not queue.is_queued(task):
                environment(task)
                store.move(task, State.DONE, f"waits to be merged into {target}", actor=project.actor)
            store.change(task, merge_into=target)
    project.wake()
    return [task for task, _ in line]


def predict(project: Project, tasks: Sequence[Task], into: str | None = None) -> list[Prediction]:
    """Each merge on top of those before it. It runs no check, and changes no branch, file or task."""
    root, tips, predictions = project.root, branches(project.root), []
    for task, target in lineup(project, tasks, into):
        work = tips.get(task.spec.branch, str(task.commit))
        tree, conflicts = combine(root, landing.stand_in(root, project.store, task, tips[target]), work)
        predictions.append(
            Prediction(task.name, target, tree != objects.tree_of(root, tips[target]), conflicts)
        )
        if not conflicts:
            tips[target] = objects.commit_tree(root, tree, [tips[target], work], "Prediction")
    return predictions
