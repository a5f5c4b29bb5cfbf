"""Notices that the user has undone a merge, by a reset or a revert, and makes its task `done` again."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from supervisor.git import merged, objects
from supervisor.git.repository import branches, commit_of, remote_branches
from supervisor.model import State, Task
from supervisor.project.project import Project
from supervisor.store import facts
from supervisor.workspace import landed


def notice(project: Project) -> None:
    """Look at each merged task whose target has moved since the last look."""
    store = project.store
    tasks = [task for task in store.tasks_in([State.MERGED]) if task.landed_as]
    if not tasks:
        return
    tips, seen = _tips(project, tasks), facts.TIPS_SEEN.read(store)
    has_only_grown = cache(partial(_has_only_grown, project.root))
    now_seen = {}
    for task in tasks:
        target, key = facts.landed_on(task).read(project.store), f"{task.id} {task.landed_as}"
        if target and (tip := tips.get(target)):
            if has_only_grown(seen.get(key), tip) or _is_there(project, task, tip):
                now_seen[key] = tip
            else:
                _reopen(project, task, target)
    if now_seen != seen:
        facts.TIPS_SEEN.write(store, now_seen)


def notice_removed_by_hand(project: Project, tasks: Sequence[Task]) -> None:
    """Count work that was taken out by hand as undone too, for tasks that the user has asked to merge.

    `notice` does not, as later work may remove a feature on purpose, and `merge --all` would bring it back.
    """
    root, tips = project.root, _tips(project, tasks)
    for task in (project.store.task(each.id) for each in tasks):
        target = facts.landed_on(task).read(project.store)
        if not (task.state is State.MERGED and task.landed_as and target in tips):
            continue
        is_there = objects.is_ancestor(root, task.landed_as, tips[target])
        if is_there and landed.has_left_no_trace(root, project.store, task, tips[target]):
            _reopen(project, task, target)


def _tips(project: Project, tasks: Sequence[Task]) -> dict[str, str]:
    """Return the commits of the local branches and, if any task may have landed on one, the remote ones."""
    local = branches(project.root)
    has_remote = any("/" in (facts.landed_on(task).read(project.store) or "") for task in tasks)
    return remote_branches(project.root) | local if has_remote else local


def _has_only_grown(root: Path, last: str | None, tip: str) -> bool:
    if last is None or last == tip:
        return last == tip
    return objects.is_ancestor(root, last, tip) and not merged.has_reverts(root, last, tip)


def _is_there(project: Project, task: Task, tip: str) -> bool:
    root = project.root
    assert task.landed_as
    if objects.is_ancestor(root, task.landed_as, tip):
        return not landed.is_reverted(root, project.store, task, tip)
    # A rebase of the target keeps the work, in other commits.
    known = [commit for commit in (task.landed_as, task.landed) if commit and commit_of(root, commit)]
    # Once git has pruned both commits, nothing shows that the work is gone.
    return not known or any(merged.contains(root, tip, commit) for commit in known)


def _reopen(project: Project, task: Task, target: str) -> None:
    with project.store.transaction():
        if not project.store.has_moved_on(task):
            facts.merge_commits(task).write(project.store, [])
            facts.is_undone(task).write(project.store, True)
            project.store.move(task, State.DONE, f"its merge into {target} was undone")
