"""A merge that fails climbs: to the task's own agent, to the task redone on the new base, to the human."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor.config import roles
from supervisor.errors import SupervisorError
from supervisor.files import template, write_atomically
from supervisor.git import changes
from supervisor.git.command import git, run_git
from supervisor.git.worktrees import git_dir
from supervisor.keeper import transitions
from supervisor.keeper.context import Context
from supervisor.keeper.loop import memory
from supervisor.keeper.merging.combine import united_memory
from supervisor.keeper.merging.history import redone_refs
from supervisor.keeper.workspaces import seeding
from supervisor.model import KEEPER, Task
from supervisor.text import count


@dataclass(frozen=True)
class Clash:
    reason: str
    detail: str
    others: Sequence[Task]  # the tasks on the other side, as far as we know


def conflict(root: Path, paths: Sequence[str], landed: Sequence[Task]) -> Clash:
    def touches(other: Task) -> bool:
        return not set(paths).isdisjoint(
            changes.changed_paths(root, str(other.base_commit), tip=other.landed or other.commit)
        )

    listed = ", ".join(paths[:20])
    return Clash(f"conflicts in {listed}", f"These files conflict: {listed}", list(filter(touches, landed)))


def red(command: str, failure: str, landed: Sequence[Task]) -> Clash:
    return Clash(
        f"fails `{command}` once merged", f"On the merged result, `{command}` fails {failure}", landed
    )


def climb(context: Context, task: Task, clash: Clash, tip: str, ours: str) -> None:
    """`ours` is what to merge into the task's branch, for the target at `tip`."""
    from supervisor.learnings.harvest import harvest

    store, worktree = context.store, Path(str(task.worktree))
    tries, rounds = task.merge_round + 1, task.spec.rounds
    context.require_unmoved(task)
    store.log(task.name, KEEPER, "rejected", f"merge {tries} of {rounds}: {clash.reason}")
    if tries >= rounds or not (worktree / ".git").is_file():
        with context.deciding(task):
            reason = f"it {clash.reason}, after {count(tries, 'attempt')} at merging into {task.merge_into}"
            transitions.hold_merge(
                store, task, reason, f"{clash.detail}\n\nResolve it in {worktree}, and commit."
            )
        return
    # Written first: if we die in the worktree, the gates must know to look for conflict markers.
    store.change(task, merge_round=tries)
    harvest(store, context.repository, task)
    memory.give_back(worktree)
    intents = "\n\n".join(
        f"<task name={o.name!r}>\n{o.spec.prompt[:4000]}\n</task>" for o in clash.others[-5:]
    )
    details = {"target": task.merge_into, "detail": clash.detail, "intents": intents or "See `git log`."}
    if tries > 1 and tries == rounds - 1 and task.owns_branch and not task.claimed_by:
        text = template("feedback/redo.md").format(kept=_start_over(context, task, tip), **details)
        with context.deciding(task):
            store.end_runs(task)
            store.change(task, session=None, base_commit=tip, commit=None)
            transitions.tell(store, task, KEEPER, "feedback", text)
    else:
        _merge_in(context, task, ours)
        text = template("feedback/clash.md").format(
            role=roles.load(context.repository.root, "merger").brief, **details
        )
        with context.deciding(task):
            transitions.tell(store, task, KEEPER, "feedback", text)


def _merge_in(context: Context, task: Task, ours: str) -> None:
    """Leave the merge in the worktree, conflicts and all, for the agent to finish."""
    worktree = Path(str(task.worktree))
    options = ["--no-ff", "--no-commit", "--no-autostash", "--no-squash", "-m", f"Merge {task.merge_into}"]
    # Without rerere, which would put in an earlier resolution that has just failed.
    done = run_git(
        worktree, "-c", "rerere.enabled=false", "merge", *options, ours, env=context.environment(task)
    )
    if not done.ok and not (git_dir(worktree) / "MERGE_HEAD").exists():
        raise SupervisorError(f"{task.merge_into} cannot be merged into its worktree: {done.err.strip()}")
    for name, text in united_memory(worktree, str(task.commit), ours).items():
        write_atomically(worktree / name, text)
        git(worktree, "add", "--", name)


def _start_over(context: Context, task: Task, tip: str) -> str:
    """Put the branch on the target, and return the ref that keeps what it had."""
    worktree, kept = Path(str(task.worktree)), f"{redone_refs(task)}/{str(task.commit)[:9]}"
    git(worktree, "update-ref", kept, str(task.commit))
    context.store.log(
        task.name, KEEPER, "redone", f"starts over on {task.merge_into}; its earlier work is {kept}"
    )
    git(worktree, "reset", "--keep", tip, env=context.environment(task))
    seeding.remember(worktree, context.layout.seeds(task.id))
    return kept
