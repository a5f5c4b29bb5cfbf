"""What a target already holds of the tasks' work, which git's ancestry alone does not tell."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from supervisor.git import objects
from supervisor.git.command import git
from supervisor.model import Task
from supervisor.store.store import Store


def redone_refs(task: Task) -> str:
    """The folder of refs that keep the work which the task gave up."""
    return f"refs/supervisor/redone/{task.id}"


def intentions(store: Store, task: Task) -> list[str]:
    """The commits that were about to land its work. A keeper may have died before saying that one did."""
    return list(store.fact(f"landing:{task.id}:{task.commit}", []))


def intend(store: Store, task: Task, commit: str) -> None:
    store.set_fact(f"landing:{task.id}:{task.commit}", [*intentions(store, task), commit])


def stand_in(root: Path, task: Task, earlier: Sequence[Task], tip: str) -> str:
    """The target, with further parents: the task's and its prerequisites' commits that are settled there.

    Git would otherwise merge again what landed by a squash or a rebase, and find conflicts wherever the task
    has built on it. It would also bring back what a prerequisite gave up when it was redone.
    """
    landed = [t for t in [task, *earlier] if t.landed_as and objects.is_ancestor(root, t.landed_as, tip)]
    settled = [each.landed for each in landed if each.landed]
    if folders := [redone_refs(each) for each in landed if each is not task]:
        settled += git(root, "for-each-ref", "--format=%(objectname)", *folders).split()
    parents = [commit for commit in dict.fromkeys(settled) if not objects.is_ancestor(root, commit, tip)]
    return objects.commit_tree(root, f"{tip}^{{tree}}", [tip, *parents], "Landed work") if parents else tip


def landed_since(root: Path, store: Store, task: Task, earlier: Sequence[Task], tip: str) -> list[Task]:
    """The tasks that reached the target after this one, or the unmerged work that it started on, branched."""
    others = [other for other in store.tasks() if other.id != task.id]

    def since(fork: str) -> list[Task]:
        commits = set(git(root, "rev-list", tip, f"^{fork}").split())
        return [other for other in others if not commits.isdisjoint(_traces(store, other))]

    found = since(_fork(task))
    names = {other.name for other in found}
    if forks := [_fork(before) for before in earlier if before.name in names]:
        return since(git(root, "merge-base", "--octopus", _fork(task), *forks))
    return found


def _fork(task: Task) -> str:
    return str(task.origin or task.base_commit)


def _traces(store: Store, task: Task) -> list[str | None]:
    """Commits that show its work to be in a target, whoever merged it."""
    own = [task.commit] if task.commit != task.base_commit else []
    return [task.landed_as, *own, *intentions(store, task)]
