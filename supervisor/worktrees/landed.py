"""Works out which tasks' work a target already has. After a squash or a rebase, ancestry does not tell."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import merged, objects, refs
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store


def redone_refs(task: Task) -> str:
    """Return the prefix of the refs that keep a task's earlier work after it had to start over."""
    return f"refs/supervisor/redone/{task.id}"


def with_landed_parents(root: Path, task: Task, prerequisites: Sequence[Task], tip: str) -> str:
    """Return the commit to merge a task's work with, for a target that is at `tip`.

    It has the files of `tip`, and any of the task's work that the owner has reverted there.
    Its further parents are the commits of the task and its prerequisites that
    have landed there. Without those, git would merge again what landed by a squash or a rebase, and find
    conflicts wherever the task built on it. It would also bring back work that a prerequisite gave up.
    """
    landed = [
        t for t in [task, *prerequisites] if t.landed_as and objects.is_ancestor(root, t.landed_as, tip)
    ]
    commits = [each.landed for each in landed if each.landed]
    commits += refs.commits_under(root, [redone_refs(each) for each in landed if each is not task])
    parents = [commit for commit in dict.fromkeys(commits) if not objects.is_ancestor(root, commit, tip)]
    ours = objects.commit_tree(root, f"{tip}^{{tree}}", [tip, *parents], "Landed work") if parents else tip
    return _with_reverted_work(root, task.landed_as, ours) if task.landed_as and task in landed else ours


def _with_reverted_work(root: Path, landed_as: str, tip: str) -> str:
    """Return a commit on top of `tip` that takes back the owner's revert of a merge, if there is one."""
    if not (revert := merged.revert_of(root, landed_as, tip)):
        return tip
    taken_back = objects.commit_tree(root, f"{revert}^^{{tree}}", [revert], "Reverted work")
    tree, conflicts = objects.merge_tree(root, tip, taken_back)
    if conflicts:
        raise SupervisorError(
            f"its merge was reverted, and {', '.join(conflicts[:10])} changed since.",
            f"Run `git revert {revert[:12]}`, and resolve that.",
        )
    return objects.commit_tree(root, tree, [tip], "Reverted work")


def landed_since(root: Path, store: Store, task: Task, tip: str) -> list[Task]:
    """Return the other tasks that have reached the target since this one, or work under it, branched off."""
    others = [other for other in store.tasks() if other.id != task.id]

    def since(fork: str) -> list[Task]:
        commits = set(refs.commits_between(root, fork, tip))
        return [other for other in others if not commits.isdisjoint(_signs_of_landing(store, other))]

    own_fork = task.origin or task.workspace.base
    found = since(own_fork)
    # If a prerequisite is among them, the task's files date from when that prerequisite branched off.
    names = {other.name for other in found}
    forks = [each.origin or each.workspace.base for each in store.prerequisites(task) if each.name in names]
    if forks and (oldest := refs.merge_base(root, own_fork, *forks)):
        return since(oldest)
    return found


def _signs_of_landing(store: Store, task: Task) -> list[str | None]:
    """Return the commits of which any one, in a target, shows that the task's work is there."""
    own = [task.commit] if task.commit != task.base_commit else []
    return [task.landed_as, *own, *facts.merge_commits(task).read(store)]
