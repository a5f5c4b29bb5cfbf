"""What happens when a merge conflicts or fails its check.

The first merge rounds go to the task's agent, with the target merged into its worktree. In the last round,
the agent does the task again on the new target. After that, the user is told.
"""

from collections.abc import Sequence

from supervisor.config import library
from supervisor.files import template
from supervisor.gates import worktree_merge
from supervisor.git import changes, checkout, locks, refs
from supervisor.landing.merge_batch import Merge
from supervisor.model import KEEPER, Task
from supervisor.tasks import lifecycle, merge_queue
from supervisor.text import count
from supervisor.workspace import bases, seed, task_refs


def in_files(merge: Merge, paths: Sequence[str]) -> None:
    """Hand over a conflict in these paths, with the landed tasks that changed any of them."""
    root = merge.context.repository.root

    def changed_any(other: Task) -> bool:
        changed = changes.changed_paths(root, other.workspace.base, tip=other.landed or other.commit)
        return not set(paths).isdisjoint(changed)

    listed, others = ", ".join(paths[:20]), list(filter(changed_any, merge.others))
    _hand_over(merge, f"conflicts in {listed}", f"These files conflict: {listed}", others)


def in_check(merge: Merge, command: str, failure: str) -> None:
    """Hand over a check that fails on the merged result."""
    detail = f"On the merged result, `{command}` fails {failure}"
    _hand_over(merge, f"fails `{command}` once merged", detail, merge.others)


def _hand_over(merge: Merge, why: str, detail: str, others: Sequence[Task]) -> None:
    """Count a failed merge round, and hand the clash to the agent or, after the last round, to the user.

    `why` follows "it". `others` are the tasks on the other side, as far as we know.
    """
    context, task, store = merge.context, merge.task, merge.context.store
    failed, rounds, workspace = task.merge_round + 1, task.spec.rounds, task.workspace
    context.require_unmoved(task)
    store.log(task.name, KEEPER, "rejected", f"merge round {failed} of {rounds}: {why}")
    if failed >= rounds or not workspace.exists:
        reason = f"it {why}, after {count(failed, 'round')} of merging into {merge.label}"
        with context.deciding(task):
            merge_queue.give_up(
                store, task, reason, f"{detail}\n\nResolve it in {workspace.path}, and commit."
            )
        return
    # Stored first: if we die while changing the worktree, the gates must know to look for conflict markers.
    store.change(task, merge_round=failed)
    locks.await_free(context.repository, workspace.path, task.spec.branch, clear=True)
    worktree_merge.undo_unfinished(context, task)
    worktree_merge.make_room(context, task, merge.work, merge.tree)
    intents = "\n\n".join(f"<task name={o.name!r}>\n{o.spec.prompt[:4000]}\n</task>" for o in others[-5:])
    details = {"target": merge.label, "detail": detail, "intents": intents or "See `git log`."}
    next_is_last = failed > 1 and failed == rounds - 1
    if next_is_last and task.owns_branch and not task.claimed_by:
        feedback = template("feedback/redo.md").format(kept=_start_over(merge), **details)
        with context.deciding(task):
            store.end_runs(task)
            bases.move(store, task, merge.tip, session=None, commit=None)
            lifecycle.tell(store, task, KEEPER, "feedback", feedback)
    else:
        worktree_merge.start_merge(context, task, merge.ours, merge.label)
        role = library.load_role(context.repository.root, "merger").brief
        feedback = template("feedback/clash.md").format(role=role, **details)
        with context.deciding(task):
            lifecycle.tell(store, task, KEEPER, "feedback", feedback)


def _start_over(merge: Merge) -> str:
    """Reset the task's branch to the target, and return the ref that keeps its earlier work."""
    context, task = merge.context, merge.task
    path, kept = task.workspace.path, f"{task_refs.redone(task)}/{merge.work[:9]}"
    refs.set_ref(path, kept, merge.work)
    context.store.log(
        task.name, KEEPER, "redone", f"starts over on {merge.label}; its earlier work is {kept}"
    )
    checkout.reset(path, merge.tip, context.git_environment(task, path))
    seed.remember(path, context.layout.seeds(task.id))
    return kept
