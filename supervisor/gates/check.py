"""The check gate: runs the task's `check`, here or on the cluster, and tells its outputs from the agent's."""

import time
from collections.abc import Collection
from typing import NoReturn

from supervisor.gates import cluster_check
from supervisor.gates.submission import Submission
from supervisor.gates.verdicts import NotItsFault, Rejected
from supervisor.git import index, objects, trees
from supervisor.hosts import processes
from supervisor.jobs import run_command
from supervisor.jobs.context import Context, Superseded
from supervisor.model import Run, Task, checksum
from supervisor.store import events, facts, spool
from supervisor.tasks import flaky_checks, lifecycle
from supervisor.text import bullets
from supervisor.workspace import uncommitted

# How often one submission is committed again because a process of the agent's has changed files since.
MAX_COMMITS = 3
SETUP_HINT = "A new worktree has no ignored files, so `setup` must install what the check needs."


def check(work: Submission) -> None:
    """Reject the commit if the task's `check` fails on it."""
    context, task, command = work.context, work.task, work.task.spec.check
    if not command:
        return
    agent_may_write = has_background_process(context, task)
    result, is_local = _judge(work, command)
    if is_local:
        if agent_may_write and not result.failure and uncommitted.own_files(context.store, task):
            # Either of them may have written those files. The check's own are the ones that it writes again.
            result = _run(work, command, " again")
        written = uncommitted.written_by(context.store, task, result.run)
        rewritten = _rewritten_work(work, written) if not result.failure else []
        _record_outputs(work, {name: at for name, at in written.items() if name not in rewritten})
        if rewritten:
            raise Rejected("was changed by its check", "rewritten", command=command, files=bullets(rewritten))
    if result.failure:
        _fail(work, command, result.run, result.failure, is_local=is_local)
    if agent_may_write:
        _start_again_if_changed(work)


def _judge(work: Submission, command: str) -> tuple[run_command.Result, bool]:
    """Run the check, and once more if it fails and is known to be flaky. Also tell whether it ran here."""
    context, task, store = work.context, work.task, work.context.store
    tree = objects.tree_of(context.repository.root, work.subject.id)
    for suffix in ("", " retried"):
        on_cluster = _run_on_cluster(work, command, suffix)
        result = on_cluster or _run(work, command, suffix)
        if result.run.exit in run_command.CANNOT_START:
            break
        is_flaky = flaky_checks.observe(store, task, task.spec, tree, str(task.id), passed=not result.failure)
        if is_flaky and not suffix:
            # The failure has cost the task a round, which it gets back.
            store.change(task, round=max(0, store.task(task.id).round - 1))
        if not (result.failure and flaky_checks.is_known(store, task.spec)):
            break
        if not (on_cluster or suffix):
            _record_outputs(work, uncommitted.written_by(store, task, result.run))
    return result, on_cluster is None


def _fail(work: Submission, command: str, failed: Run, failure: str, *, is_local: bool) -> NoReturn:
    """Send a failed check to the agent, unless it cannot start and the agent cannot help that."""
    task = work.task
    checks = [run for run in work.context.store.runs(task) if run.kind == "check" and run.id != failed.id]
    agent_has_tried = bool(checks) and checks[-1].exit in run_command.CANNOT_START
    # An agent can install nothing on a worker.
    if failed.exit in run_command.CANNOT_START and (agent_has_tried or not is_local or task.spec.rounds == 1):
        raise NotItsFault("its check cannot start", f"`{command}` failed {failure}\n\n{SETUP_HINT}")
    raise Rejected("failed its check", "check", command=command, failure=failure)


def _start_again_if_changed(work: Submission) -> None:
    """Start the gates again if a process of the agent's has changed files since they were committed."""
    store, task = work.context.store, work.task
    commits = [run for run in store.runs(task) if run.kind == "commit" and run.started >= task.since]
    if len(commits) < MAX_COMMITS and uncommitted.own_files(store, task):
        facts.hand_in(task).write(store, None)
        raise Superseded  # the task is still `checking`, so its gates start again, with those files


def _subject(work: Submission, command: str, suffix: str) -> str:
    return f"{work.subject} {checksum(command)}{suffix}"


def _run(work: Submission, command: str, suffix: str) -> run_command.Result:
    context, task, subject = work.context, work.task, _subject(work, command, suffix)
    context.show_progress(task, f"running its check: {command}")
    return run_command.in_task_folder(context, task, "check", subject, command, task.spec.check_timeout)


def _run_on_cluster(work: Submission, command: str, suffix: str) -> run_command.Result | None:
    spec, subject = work.task.spec, _subject(work, command, f"{suffix} on the cluster")
    setups = [(spec.setup, spec.folder)] if spec.setup else []
    progress = f"running its check: {command}"
    request = cluster_check.CheckRequest(work.task, "check", subject, work.subject.id, setups, spec, progress)
    work.context.show_progress(work.task, progress)
    try:
        return cluster_check.run(work.context, request)
    except cluster_check.WorkerSetupFailed as error:
        raise NotItsFault("its setup failed on the cluster", error.message) from None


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
