"""Works out which tasks' work a target already has. After a squash or a rebase, ancestry does not tell."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import merged, objects, refs, trees
from supervisor.model import Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.workspace import task_refs


def with_landed_parents(
    root: Path, store: Store, task: Task, tip: str, work: str, ahead: Sequence[Task] = ()
) -> str:
    """Return the commit to merge a task's `work` with, for a target that is at `tip`.

    It has the files of `tip`, and any of the task's work that the user has reverted there.
    Its further parents are the commits of the task and its prerequisites that
    have landed there. Without those, git would merge again what landed by a squash or a rebase, and find
    conflicts wherever the task built on it. It would also bring back work that a prerequisite gave up.

    `ahead` are the tasks before it in its batch, as they will be stored once they have landed.
    """
    as_landed = {each.id: each for each in ahead}
    landed = [
        t
        for t in [task, *(as_landed.get(each.id, each) for each in store.prerequisites(task))]
        if t.landed_as and objects.is_ancestor(root, t.landed_as, tip)
    ]
    # Once the work has taken in a landing, git finds the right merge base by itself. A further parent would
    # give it a second one, and with that bring back every conflict that the agent has resolved.
    not_taken_in = [t for t in landed if t.landed_as and not objects.is_ancestor(root, t.landed_as, work)]
    commits = [each.landed for each in not_taken_in if each.landed]
    commits += refs.commits_under(root, [task_refs.redone(each) for each in not_taken_in if each is not task])
    parents = [commit for commit in dict.fromkeys(commits) if not objects.is_ancestor(root, commit, tip)]
    ours = objects.commit_tree(root, f"{tip}^{{tree}}", [tip, *parents], "Landed work") if parents else tip
    is_undone = task in landed and (facts.is_undone(task).read(store) or is_reverted(root, store, task, tip))
    return _with_undone_work(root, *_last_landing(store, task), ours) if is_undone else ours


def _last_landing(store: Store, task: Task) -> tuple[str, str]:
    """Return the target's commits before and after the task last landed. A rebase has several between."""
    assert task.landed_as
    return facts.made_on(task, task.landed_as).read(store) or f"{task.landed_as}^", task.landed_as


def is_reverted(root: Path, store: Store, task: Task, tip: str) -> bool:
    """Whether `git revert` has taken back any of the commits by which a task last landed."""
    commits = refs.commits_between(root, *_last_landing(store, task))
    return merged.has_reverts(root, commits[0], tip) and any(merged.revert_of(root, c, tip) for c in commits)


def has_left_no_trace(root: Path, store: Store, task: Task, tip: str) -> bool:
    """Whether every file that a task's last merge changed is again as it was before."""
    before, after = _last_landing(store, task)
    return trees.changes(root, before, after).keys().isdisjoint(trees.changes(root, before, tip))


def _with_undone_work(root: Path, before: str, after: str, tip: str) -> str:
    """Return a commit on top of `tip` that makes the changes from `before` to `after` again."""
    ours, theirs = (objects.commit_tree(root, f"{c}^{{tree}}", [before], "Undone work") for c in (tip, after))
    tree, conflicts = objects.merge_tree(root, ours, theirs)
    if conflicts:
        raise SupervisorError(
            f"its merge was undone, and {', '.join(conflicts[:10])} changed since.",
            "Take back your revert with `git revert`, and resolve that.",
        )
    return objects.commit_tree(root, tree, [tip], "Undone work")


def landed_since(root: Path, store: Store, task: Task, tip: str, ahead: Sequence[Task] = ()) -> list[Task]:
    """Return the other tasks that have reached the target since this one, or work under it, branched off.

    The target is at `tip`. `ahead` are the tasks that are to land on that before this one.
    """
    left_out = {task.id, *(each.id for each in ahead)}
    others = [other for other in store.tasks(set_aside=True) if other.id not in left_out]
    made = facts.all_merge_commits(store)

    def since(fork: str) -> list[Task]:
        commits = refs.only_in(root, (tip,), (fork,))
        return [
            *(other for other in others if not commits.isdisjoint(_signs_of_landing(other, made))),
            *ahead,
        ]

    own_fork = task.origin or task.workspace.base
    found = since(own_fork)
    # If a prerequisite is among them, the task's files date from when that prerequisite branched off.
    names = {other.name for other in found}
    forks = [each.origin or each.workspace.base for each in store.prerequisites(task) if each.name in names]
    if forks and (oldest := refs.merge_base(root, own_fork, *forks)):
        return since(oldest)
    return found


def _signs_of_landing(task: Task, made: Mapping[tuple[int, str | None], list[str]]) -> list[str | None]:
    """Return the commits of which any one, in a target, shows that the task's work is there."""
    own = [task.commit] if task.commit != task.base_commit else []
    return [task.landed_as, *own, *made.get((task.id, task.commit), [])]
