"""Predicts how merges would go, for `merge --dry-run`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from supervisor import process
from supervisor.api import settings
from supervisor.api.merging import landing_order, remote_for, uncommitted_in
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.git import objects
from supervisor.git.repository import branches
from supervisor.model import Task
from supervisor.worktrees import targets
from supervisor.worktrees.combine import combine
from supervisor.worktrees.landed import with_landed_parents


@dataclass(frozen=True)
class Prediction:
    """How one merge would go, as `merge --dry-run --json` prints it."""

    name: str
    into: str
    changes: bool
    conflicts: list[str]
    edited: list[str]  # tracked files with uncommitted changes in its worktree
    untracked: list[str]
    refusal: str | None = None  # why it would not be pushed


def predict(
    project: Project, tasks: Sequence[Task], into: str | None = None, push: bool | None = None
) -> list[Prediction]:
    """Merge each task on top of those before it, in memory. It runs no check, and moves no local branch."""
    root, tips, predictions = project.root, branches(project.root), []
    order = landing_order(project, tasks, into)
    settings.require_projects_check(root, project.store, [task for task, _ in order])
    for task, target in order:
        refusal = None
        if remote := remote_for(project, task, target, push):
            target = str(remote)
            tips[target] = tips.get(target) or targets.fetch(root, remote, process.inheritable())
            try:
                targets.require_only_own_commits(root, task, remote, tips[target])
            except SupervisorError as error:
                refusal = error.message
        tip, work = tips[target], tips.get(task.spec.branch) or task.commit or task.workspace.base
        tree, conflicts = combine(root, with_landed_parents(root, project.store, task, tip, work), work)
        changes = tree != objects.tree_of(root, tip)
        edited, untracked = uncommitted_in(project, task)
        predictions.append(Prediction(task.name, target, changes, conflicts, edited, untracked, refusal))
        if not (conflicts or refusal):
            tips[target] = objects.commit_tree(root, tree, [tip, work], "Prediction")
    return predictions
