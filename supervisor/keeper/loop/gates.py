"""The gates, in order. Each verdict is tied to a commit or a plan, so this can be run again at any time."""

from __future__ import annotations

import glob
import os
import zlib
from collections.abc import Sequence
from pathlib import Path

from supervisor.errors import SupervisorError, explained
from supervisor.git import changes
from supervisor.git.command import git
from supervisor.keeper import commands, prerequisites, transitions
from supervisor.keeper.context import Context
from supervisor.keeper.loop import attempts, leftovers, review, verdicts
from supervisor.keeper.loop.verdicts import Rejected, Undecided
from supervisor.learnings import MEMORY_FILES
from supervisor.model import Task
from supervisor.store import messages


def run(context: Context, task: Task) -> None:
    try:
        if task.winner:
            attempts.tidy(context, task)
        (attempts.compare if task.competing else _judge_plan if task.planning else _judge_work)(context, task)
    except Rejected as rejection:
        with context.deciding(task):
            verdicts.reject(context.store, task, rejection)
    except Undecided as question:
        with context.deciding(task):
            verdicts.ask(context.store, task, question)
    except (SupervisorError, OSError) as error:
        with context.deciding(task):
            reason = f"could not be finished: {explained(error)}"
            # Where its worktree is gone, resuming must start its agent, which rebuilds that.
            messages.escalate(context.store, task, "failure", reason, gates=not transitions.is_homeless(task))


def _judge_plan(context: Context, task: Task) -> None:
    subject = f"plan-{zlib.crc32(str(task.plan).encode()):08x}"
    if task.approved != subject:
        review.require_approval(context, task, subject)
        if task.spec.approve:
            raise Undecided(subject, "has a plan for you", str(task.plan))
    with context.deciding(task):
        verdicts.accept_plan(context.store, task)


def _judge_work(context: Context, task: Task) -> None:
    worktree = Path(str(task.worktree))
    if not (worktree / ".git").is_file():
        raise SupervisorError(f"its worktree {worktree} is gone.", "Resuming rebuilds it.")
    head = leftovers.commit(context, task)
    task = prerequisites.follow_base(context, task, head)
    if head not in (task.commit, task.approved):
        _require_scope(task, worktree, head)
        if absent := missing(worktree, task.spec.produces):
            raise Rejected("did not produce its files", "produces", files=_listed(absent))
        _check(context, task, worktree, head)
        review.require_approval(context, task, head)
        task = context.store.change(task, commit=head)
    # A plan that builds itself was approved as a plan.
    if task.spec.approve and not task.building and task.approved != head:
        summary = changes.diff(worktree, str(task.base_commit), tip=head, stat=True)
        raise Undecided(
            head, "passed its gates, and waits for your approval", f"{task.result or ''}\n\n{summary}"
        )
    if git(worktree, "rev-parse", "HEAD") != head:
        return  # still `checking`, so the keeper starts on the new commit
    if task.spec.merge == "pr" and head != task.base_commit:
        from supervisor.keeper.merging import pull_request

        context.require_unmoved(task)
        task = context.store.change(task, pull_request=pull_request.publish(context, task, head))
    with context.deciding(task):
        verdicts.accept_work(context.store, task, head)


def missing(worktree: Path, patterns: Sequence[str]) -> list[str]:
    """Those of these names or globs that match no file."""
    return [
        pattern
        for pattern in patterns
        if not os.path.lexists(worktree / pattern.lstrip("/"))
        and not next(
            glob.iglob(pattern.lstrip("/"), root_dir=worktree, recursive=True, include_hidden=True), None
        )
    ]


def _require_scope(task: Task, worktree: Path, head: str) -> None:
    if task.spec.files:
        from pathspec import GitIgnoreSpec

        allowed = GitIgnoreSpec.from_lines(task.spec.files)
        changed = changes.changed_paths(worktree, str(task.base_commit), tip=head)
        if outside := [path for path in changed if path not in MEMORY_FILES and not allowed.match_file(path)]:
            raise Rejected(
                "changed files that it may not", "files", files=_listed(outside),
                allowed=", ".join(task.spec.files), base=str(task.base_commit),
            )  # fmt: skip


def _check(context: Context, task: Task, worktree: Path, head: str) -> None:
    if not (command := task.spec.check):
        return
    context.say(task, f"running its check: {command}")
    subject = f"{head} {zlib.crc32(command.encode()):08x}"
    with leftovers.noting_litter(context, task):
        failure = commands.shell(context, task, "check", subject, command, worktree, task.spec.check_timeout)
    if failure:
        raise Rejected("failed its check", "check", command=command, failure=failure)


def _listed(paths: Sequence[str]) -> str:
    return "\n".join([*(f"- {path}" for path in paths[:50]), *(["- and more"] if paths[50:] else [])])
