"""The check gate: runs the task's `check` in its worktree, and tells its outputs from the agent's edits."""

from __future__ import annotations

import time
from collections.abc import Collection

from supervisor.git import index, trees
from supervisor.hosts import processes
from supervisor.keeper import commands
from supervisor.keeper.gates.submission import Submission
from supervisor.keeper.jobs import Context, Superseded
from supervisor.model import Task, checksum
from supervisor.store import events, facts, spool
from supervisor.tasks import lifecycle
from supervisor.tasks.verdicts import NotItsFault, Rejected
from supervisor.text import bullets
from supervisor.worktrees import uncommitted

# How often one submission is committed again because a process of the agent's has changed files since.
MAX_COMMITS = 3
SETUP_HINT = "A new worktree has no ignored files, so `setup` must install what the check needs."


def check(work: Submission) -> None:
    """Reject the commit if the task's `check` fails on it."""
    context, task, command = work.context, work.task, work.task.spec.check
    if not command:
        return
    context.show_progress(task, f"running its check: {command}")
    agent_may_write = has_background_process(context, task)
    result = _run(work, command, "")
    if agent_may_write and not result.failure and uncommitted.own_files(context.store, task):
        # Either of them may have written those files. The check's own are the ones that it writes again.
        result = _run(work, command, " again")
    written = uncommitted.written_by(context.store, task, result.run)
    rewritten = _rewritten_work(work, written) if not result.failure else []
    _record_outputs(work, {name: at for name, at in written.items() if name not in rewritten})
    if rewritten:
        raise Rejected("was changed by its check", "rewritten", command=command, files=bullets(rewritten))
    if result.failure:
        checks = [run for run in context.store.runs(task) if run.kind == "check" and run.id != result.run.id]
        agent_has_tried = bool(checks) and checks[-1].exit in commands.CANNOT_START
        if result.run.exit in commands.CANNOT_START and (agent_has_tried or task.spec.rounds == 1):
            raise NotItsFault(
                "its check cannot start", f"`{command}` failed {result.failure}\n\n{SETUP_HINT}"
            )
        raise Rejected("failed its check", "check", command=command, failure=result.failure)
    commits = [run for run in context.store.runs(task) if run.kind == "commit" and run.started >= task.since]
    if agent_may_write and len(commits) < MAX_COMMITS and uncommitted.own_files(context.store, task):
        facts.hand_in(task).write(context.store, None)
        raise Superseded  # the task is still `checking`, so its gates start again, with those files


def _run(work: Submission, command: str, suffix: str) -> commands.Result:
    task, subject = work.task, f"{work.subject} {checksum(command)}{suffix}"
    return commands.shell(
        work.context, task, "check", subject, command, task.start_folder, task.spec.check_timeout
    )


def has_background_process(context: Context, task: Task) -> bool:
    """Whether a command that the task's agent started is still running."""
    if not (agent := lifecycle.agent_of(context.store, task)):
        return False
    calls = events.select(context.store, events.Filter(task.name, ("tool",), since=agent.started), limit=1)
    return bool(calls) and processes.has_started_since(context.folder(agent), calls[0].at)


def _rewritten_work(work: Submission, written: Collection[str]) -> list[str]:
    """Return the task's own files that a passing check has changed, as a formatter or a fixer does.

    Such a check has passed other code than the commit's. The agent is told once: if the check changes the
    same files again, they are only shown as a warning, like any other tracked file that it changes.
    """
    store, task, path = work.context.store, work.task, work.task.workspace.path
    edited = sorted(index.edited(path).intersection(written)) if written else []
    seen = facts.changed_by_check(task).read(store)
    facts.changed_by_check(task).write(store, edited)
    own = trees.changes(path, task.workspace.base, work.subject.id) if edited else {}
    return [name for name in edited if name in own and name not in seen]


def _record_outputs(work: Submission, written: dict[str, int]) -> None:
    context, task = work.context, work.task
    # An agent reports each tool call before it makes it. So once its reports are read, the task has moved
    # on if the agent has written any of those files.
    agent, deadline = lifecycle.agent_of(context.store, task), time.monotonic() + 5
    while agent and spool.waiting(context.layout, agent.id) and time.monotonic() < deadline:
        time.sleep(0.02)
    with context.deciding(task):
        uncommitted.record_check_outputs(context.store, task, written)
