"""What `after` delivers: a starting commit with the prerequisites' work, and their results and plans."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git import objects
from supervisor.git.command import git, git_or_none, run_git
from supervisor.keeper.context import Context
from supervisor.keeper.merging.advance import fast_forward
from supervisor.keeper.merging.combine import combine
from supervisor.keeper.merging.history import stand_in
from supervisor.keeper.teams.family import inheritance
from supervisor.model import State, Task
from supervisor.store.store import Store
from supervisor.text import tail


class Conflict(SupervisorError):
    """The prerequisites' work does not go together."""


def direct(store: Store, task: Task) -> list[Task]:
    return [store.named(name) for name in task.after]


def all_of(task: Task, by_name: Mapping[str, Task]) -> list[Task]:
    """Its prerequisites and theirs, the nearest first."""
    found, seen = [task], {task.name}
    for each in found:
        found += [by_name[name] for name in each.after if name in by_name and name not in seen]
        seen.update(each.after)
    return found[1:]


def stored(store: Store, task: Task) -> list[Task]:
    """`all_of`, as the store has them now."""
    return all_of(task, {each.name: each for each in store.tasks()}) if task.after else []


def starting_commit(context: Context, task: Task, base: str) -> str:
    works = [(before.name, work) for before in direct(context.store, task) if (work := _work_of(before))]
    try:
        return _all_joined(context, task, base, works)
    except Conflict:
        if task.spec.base:
            raise
        # The base may have moved against unmerged work. The merge queue has the means to settle that.
        return _all_joined(context, task, works[0][1], works[1:])


def _work_of(task: Task) -> str | None:
    return task.landed_as if task.state is State.MERGED and task.landed_as else task.commit


def _all_joined(context: Context, task: Task, start: str, works: Sequence[tuple[str, str]]) -> str:
    for name, work in works:
        start = _joined(context, task, start, work, name)
    return start


def _joined(context: Context, task: Task, ours: str, theirs: str, name: str) -> str:
    root = context.repository.root
    if objects.is_ancestor(root, theirs, ours):
        return ours
    if objects.is_ancestor(root, ours, theirs):
        return theirs
    earlier = stored(context.store, task)
    tree, conflicts = combine(root, *(stand_in(root, task, earlier, side) for side in (ours, theirs)))
    if conflicts:
        raise _conflict(task, ", ".join(conflicts[:10]))
    return objects.commit_tree(
        root, tree, [ours, theirs], f"Merge {name} for {task.name}", context.environment(task)
    )


def _conflict(task: Task, where: str) -> Conflict:
    names = " ".join(task.after)
    return Conflict(
        f"the work of its prerequisites ({names}) conflicts in {where}",
        f"`supervisor merge {names}` has their agents resolve it. Then resume this task.",
    )


def bring_in(context: Context, task: Task, start: str) -> Task:
    """A branch that existed before the task gets the prerequisites' work by a merge."""
    worktree = Path(str(task.worktree))
    head = git(worktree, "rev-parse", "HEAD")
    joined = _joined(context, task, head, start, ", ".join(task.after))
    if joined == head:
        return task
    if not (done := fast_forward(worktree, joined, context.environment(task))).ok:
        raise SupervisorError(
            f"{worktree} cannot take the work of its prerequisites, and is as it was: {tail(done.err, 15)}",
            "Commit or move what is in the way, and resume this task.",
        )
    return context.store.change(task, base_commit=start)


def follow_base(context: Context, task: Task, head: str) -> Task:
    """What the task has merged from its target is not its own work, so its base moves along."""
    root, base, target = context.repository.root, str(task.base_commit), task.merge_into or task.target
    fork = target and git_or_none(root, "merge-base", head, f"refs/heads/{target}")
    if not fork or objects.is_ancestor(root, fork, base):
        return task
    if not objects.is_ancestor(root, base, fork):
        tree, conflicts = combine(root, base, fork)
        fork = fork if conflicts else objects.commit_tree(root, tree, [base, fork], "Base")
        # Nothing else would keep that commit from `git gc`.
        run_git(root, "update-ref", f"refs/supervisor/bases/{task.id}", fork)
    return context.store.change(task, base_commit=fork)


def assignment(store: Store, task: Task) -> str:
    """The prompt as it was written, and then what the prerequisites have to say, labelled."""
    form, parts = template("briefs/prerequisite.md").strip(), [task.spec.prompt, *inheritance(store, task)]
    for before in direct(store, task):
        for what, text in (("plan", before.plan), ("result", before.result)):
            if text and not (what == "result" and text == before.plan):
                parts.append(form.format(what=what, name=before.name, text=text))
    return "\n\n".join(parts)
