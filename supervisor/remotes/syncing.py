"""Brings tasks up to date with their targets, and says where a target and its remote have drifted apart."""

import shlex
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Literal, TypedDict

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git import objects, refs, transfer
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.git.repository import commit_of
from supervisor.model import HALTED, KEEPER, State, Task
from supervisor.project.project import Project
from supervisor.project.task_environment import EnvironmentRefresher
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import lifecycle
from supervisor.text import count
from supervisor.workspace import targets

_STARTS_LOCALLY = (
    "Tasks start without the new commits until you run `git pull --no-rebase`, or set `push = yes`."
)
_SAID = {
    "syncing": "is being brought up to date.",
    "later": "is not finished, so it is synced when it next hands in its work.",
    "up to date": "is up to date.",
    "skipped": "has no unmerged work to sync.",
}


class Sync(TypedDict):
    """What `sync` does about one task."""

    name: str
    # `later` is when its agent next hands in its work. `skipped` has no unmerged work in a worktree.
    action: Literal["syncing", "later", "up to date", "skipped"]


def request(project: Project, tasks: Sequence[Task]) -> list[Sync]:
    """Have the keeper merge each task's target into it. Raises, with no change, if one cannot be fetched."""
    store, environment = project.store, EnvironmentRefresher(project)
    for task in tasks:
        lifecycle.require_not_cleaned(task)
    with_work = [task for task in tasks if _can_be_synced(task)]
    outdated = _outdated(project, with_work)
    with store.transaction():
        results: list[Sync] = []
        for task in (store.task(each.id) for each in tasks):
            can_be_synced = _can_be_synced(task)
            if not (can_be_synced and task.id in outdated):
                results.append({"name": task.name, "action": "up to date" if can_be_synced else "skipped"})
                continue
            is_finished = task.state is State.DONE or lifecycle.is_at_gates(store, task)
            if not is_finished and task.state in {*HALTED, State.WAITING}:
                _tell_agent(store, task, outdated[task.id])
            facts.sync_steps(task).write(store, ["branch", "target"])
            if is_finished and task.state is not State.CHECKING:
                environment.refresh(task)
                lifecycle.submit(store, task, project.actor)
            results.append({"name": task.name, "action": "syncing" if is_finished else "later"})
    remotes = Remotes(project.root)
    local = {t.target for t in with_work if t.target and not targets.remote_source(store, remotes, t)}
    project.user.warn(*notices_if_behind(project, local, "Run `git pull --no-rebase`, and sync again."))
    return results


def summarise(results: Sequence[Sync]) -> str:
    """Return a line for each task, on what `request` does about it."""
    return "\n".join(f"{each['name']} {_SAID[each['action']]}" for each in results)


def _tell_agent(store: Store, task: Task, target: str) -> None:
    """Leave a note about the coming sync, as an agent that is stuck on its old base would never hand in."""
    note = template("feedback/sync_is_due.md").strip().format(target=shlex.quote(target))
    if all(message.text != note for message in messages.undelivered(store, task)):
        lifecycle.tell(store, task, KEEPER, "note", note)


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


def notices_at_start(project: Project, tasks: Sequence[Task]) -> list[str]:
    """Return what the user should know about the commits that these tasks start from."""
    remotes, store = Remotes(project.root), project.store
    if not remotes.names or project.is_agent:
        return []
    local, fetched = set[str](), set[RemoteBranch]()
    for task in tasks:
        with suppress(SupervisorError):  # the launch reports that
            if source := targets.remote_source(store, remotes, task):
                fetched.add(source)
            elif task.target:
                local.add(task.target)
    return [
        *notices_if_behind(project, local, _STARTS_LOCALLY),
        *filter(None, (_unpushed(project, source) for source in sorted(fetched, key=str))),
    ]


def notices_if_behind(project: Project, branches: Collection[str], advice: str) -> list[str]:
    """Return a sentence for each local branch that is behind its upstream. It asks, but fetches nothing."""
    root, remotes, notices = project.root, Remotes(project.root), []
    for branch in sorted(branches):
        upstream, ours = remotes.upstream(branch), refs.branch_tip(root, branch)
        if upstream and ours:
            theirs = transfer.look_up(root, upstream, process.inheritable()) or commit_of(root, upstream.ref)
            if theirs and not objects.is_ancestor(root, theirs, ours):
                notices.append(f"{branch} is behind {upstream}. {advice}")
    return notices


def _unpushed(project: Project, source: RemoteBranch) -> str | None:
    ours, theirs = refs.branch_tip(project.root, source.branch), commit_of(project.root, source.ref)
    if ours and theirs and (commits := refs.commits_between(project.root, theirs, ours)):
        return f"Tasks start from {source}, without {count(len(commits), 'commit')} of your {source.branch}."
    return None
