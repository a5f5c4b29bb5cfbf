"""What happens when a merge conflicts or fails its check.

The first merge rounds go to the task's agent, with the target merged into its worktree. In the last round,
the agent does the task again on the new target. After that, the human is told.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from supervisor.config import roles
from supervisor.errors import SupervisorError
from supervisor.files import template, write_atomically
from supervisor.git import changes, checkout, index, refs, trees
from supervisor.keeper.merging.merge import Merge
from supervisor.learnings.harvest import harvest
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.tasks import lifecycle, merge_queue
from supervisor.text import count
from supervisor.worktrees import memory_files, prerequisites, seed, uncommitted
from supervisor.worktrees.combine import merged_memory_files
from supervisor.worktrees.landed import redone_refs


@dataclass(frozen=True)
class Clash:
    """Why a merge cannot land."""

    reason: str  # follows "it"
    detail: str
    others: Sequence[Task]  # the tasks on the other side, as far as we know


def in_files(merge: Merge, paths: Sequence[str]) -> Clash:
    """Describe a conflict in these paths, with the landed tasks that changed any of them."""
    root = merge.context.repository.root

    def changed_any(other: Task) -> bool:
        changed = changes.changed_paths(root, other.workspace.base, tip=other.landed or other.commit)
        return not set(paths).isdisjoint(changed)

    listed = ", ".join(paths[:20])
    return Clash(
        f"conflicts in {listed}", f"These files conflict: {listed}", list(filter(changed_any, merge.others))
    )


def in_check(merge: Merge, command: str, failure: str) -> Clash:
    """Describe a check that fails on the merged result."""
    detail = f"On the merged result, `{command}` fails {failure}"
    return Clash(f"fails `{command}` once merged", detail, merge.others)


def resolve(merge: Merge, clash: Clash) -> None:
    """Count a failed merge round, and hand the clash to the agent or, after the last round, to the human."""
    context, task, store = merge.context, merge.task, merge.context.store
    failed, rounds, workspace = task.merge_round + 1, task.spec.rounds, task.workspace
    context.require_unmoved(task)
    store.log(task.name, KEEPER, "rejected", f"merge round {failed} of {rounds}: {clash.reason}")
    if failed >= rounds or not workspace.exists:
        reason = f"it {clash.reason}, after {count(failed, 'round')} of merging into {merge.target}"
        with context.deciding(task):
            merge_queue.give_up(
                store, task, reason, f"{clash.detail}\n\nResolve it in {workspace.path}, and commit."
            )
        return
    # Stored first: if we die while changing the worktree, the gates must know to look for conflict markers.
    store.change(task, merge_round=failed)
    harvest(store, context.repository, task)
    memory_files.revert(workspace.path)
    _keep_others_files_out(merge)
    intents = "\n\n".join(
        f"<task name={o.name!r}>\n{o.spec.prompt[:4000]}\n</task>" for o in clash.others[-5:]
    )
    details = {"target": merge.target, "detail": clash.detail, "intents": intents or "See `git log`."}
    next_is_last = failed > 1 and failed == rounds - 1
    if next_is_last and task.owns_branch and not task.claimed_by:
        feedback = template("feedback/redo.md").format(kept=_start_over(merge), **details)
        with context.deciding(task):
            store.end_runs(task)
            prerequisites.move_base(store, task, merge.tip, session=None, commit=None)
            lifecycle.tell(store, task, KEEPER, "feedback", feedback)
    else:
        _merge_target_into_worktree(merge)
        role = roles.load(context.repository.root, "merger").brief
        with context.deciding(task):
            lifecycle.tell(
                store, task, KEEPER, "feedback", template("feedback/clash.md").format(role=role, **details)
            )


def _keep_others_files_out(merge: Merge) -> None:
    """Keep the uncommitted files in the task's worktree out of the merge there, and out of its commit."""
    context, task, path = merge.context, merge.task, merge.task.workspace.path
    facts.hand_in(task).write(context.store, facts.HandIn())
    owners = uncommitted.record_owners_files(context.store, task)
    facts.hand_in(task).write(context.store, None)
    untracked = set(index.untracked(path, []))
    incoming = trees.changes(path, merge.work, merge.tree)
    # Git would refuse to overwrite these, and running their command again brings them back.
    for name in uncommitted.generated_files(context.store, task, incoming.keys() & index.uncommitted(path)):
        (path / name).unlink(missing_ok=True)
        if name not in untracked:
            index.write_files(path, [name])
    # Agents conclude a merge with `git add -A`. A merge would overwrite an ignored file without a word.
    seed.hide(context.repository, path, [n for n in owners if n in untracked and n not in incoming])


def _merge_target_into_worktree(merge: Merge) -> None:
    """Start the merge in the task's worktree, and leave its conflicts for the agent to resolve."""
    path = merge.task.workspace.path
    done = checkout.start_merge(
        path, merge.ours, f"Merge {merge.target}", merge.context.git_environment(merge.task, path)
    )
    if not done.ok and not checkout.has_unfinished_merge(path):
        raise SupervisorError(f"{merge.target} cannot be merged into its worktree: {done.err.strip()}")
    for name, text in merged_memory_files(path, merge.work, merge.ours).items():
        write_atomically(path / name, text)
        index.stage(path, name)


def _start_over(merge: Merge) -> str:
    """Reset the task's branch to the target, and return the ref that keeps its earlier work."""
    context, task = merge.context, merge.task
    path, kept = task.workspace.path, f"{redone_refs(task)}/{merge.work[:9]}"
    refs.set_ref(path, kept, merge.work)
    context.store.log(
        task.name, KEEPER, "redone", f"starts over on {merge.target}; its earlier work is {kept}"
    )
    checkout.reset(path, merge.tip, context.git_environment(task, path))
    seed.remember(path, context.layout.seeds(task.id))
    return kept
