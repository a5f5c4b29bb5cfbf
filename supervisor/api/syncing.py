"""Brings tasks up to date with their targets."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from functools import cache, partial
from typing import Literal, TypedDict

from supervisor import process
from supervisor.api import remote_notices, validation
from supervisor.api.environment import EnvironmentRefresher
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git import objects, refs
from supervisor.git.remotes import Remotes
from supervisor.model import HALTED, KEEPER, State, Task
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import lifecycle
from supervisor.worktrees import targets


class Sync(TypedDict):
    """What `sync` does about one task."""

    name: str
    # `later` is when its agent next hands in its work. `skipped` has no unmerged work in a worktree.
    action: Literal["syncing", "later", "up to date", "skipped"]


def request(project: Project, tasks: Sequence[Task]) -> list[Sync]:
    """Have the keeper merge each task's target into it. Raises, with no change, if one cannot be fetched."""
    project.require_human("sync a task")
    store, environment = project.store, EnvironmentRefresher(project)
    for task in tasks:
        validation.require_not_cleaned(task)
    with_work = [task for task in tasks if _can_be_synced(task)]
    outdated = _outdated(project, with_work)
    with store.transaction():
        results: list[Sync] = []
        for task in (store.task(each.id) for each in tasks):
            if not (_can_be_synced(task) and task.id in outdated):
                results.append(
                    {"name": task.name, "action": "up to date" if _can_be_synced(task) else "skipped"}
                )
                continue
            is_finished = task.state is State.DONE or lifecycle.is_at_gates(store, task)
            if not is_finished and task.state in {*HALTED, State.WAITING}:
                _tell_agent(store, task, outdated[task.id])
            facts.sync_steps(task).write(store, ["branch", "target"])
            if is_finished and task.state is not State.CHECKING:
                environment.refresh(task)
                lifecycle.submit(store, task, project.actor)
            results.append({"name": task.name, "action": "syncing" if is_finished else "later"})
    project.wake()
    return results


def _tell_agent(store: Store, task: Task, target: str) -> None:
    """Leave a note about the coming sync, as an agent that is stuck on its old base would never hand in."""
    note = template("feedback/sync_is_due.md").strip().format(target=shlex.quote(target))
    if all(message.text != note for message in messages.undelivered(store, task)):
        lifecycle.tell(store, task, KEEPER, "note", note)


def notices(project: Project, tasks: Sequence[Task]) -> list[str]:
    """Warn of each local target that these tasks are synced with, and that is itself behind."""
    remotes = Remotes(project.root)
    local = (
        t.target
        for t in filter(_can_be_synced, tasks)
        if not targets.remote_source(project.store, remotes, t)
    )
    advice = "Run `git pull --no-rebase`, and sync again."
    return remote_notices.behind(project, set(filter(None, local)), advice)


def _can_be_synced(task: Task) -> bool:
    is_over = task.cleaned or task.state is State.MERGED
    return task.prepared and task.target is not None and not (is_over or task.planning or task.attempt_of)


def _outdated(project: Project, tasks: Sequence[Task]) -> dict[int, str]:
    """Return, by task id, the target of each task that lacks commits of it, or may lack some of its own."""
    root, remotes, found = project.root, Remotes(project.root), {}
    fetch = cache(partial(targets.fetch, root, env=process.inheritable()))
    for task in tasks:
        source = targets.remote_source(project.store, remotes, task)
        tip = fetch(source) if source else refs.branch_tip(root, task.target or "")
        if tip is None:
            raise SupervisorError(f"The target of {task.name}, {task.target}, no longer exists.")
        is_shared = task.pull_request or remotes.upstream(task.spec.branch)
        if is_shared or not objects.is_ancestor(root, tip, f"refs/heads/{task.spec.branch}"):
            found[task.id] = str(source or task.target)
    return found
