"""Runs a task's `setup`: in a new worktree, and again once it has been edited or the worktree restored."""

from supervisor.errors import SupervisorError
from supervisor.git import index, worktrees
from supervisor.hosts import processes
from supervisor.jobs import run_command
from supervisor.jobs.context import Context
from supervisor.model import Task, checksum
from supervisor.tasks import flaky_checks
from supervisor.workspace import prepare, uncommitted


class SetupFailed(SupervisorError):
    """A task's `setup` has failed."""

    def __init__(self, failure: str) -> None:
        super().__init__(failure)
        how, _, self.output = failure.partition("\n\n")
        self.reason = f"its setup failed {how}"


def run_if_due(context: Context, task: Task) -> None:
    """Run the task's `setup` unless its worktree has had that already. Raises `SetupFailed`."""
    store, spec = context.store, task.spec
    if task.prepared:
        _copy_newly_included(context, task)
        if not store.task(task.id).setup_is_due:
            return
    if spec.setup:
        _run(context, task, spec.setup)
    with store.transaction():
        if store.task(task.id).spec.setup == spec.setup:
            store.change(task, setup_is_due=False)


def _copy_newly_included(context: Context, task: Task) -> None:
    """Copy the ignored files that `.worktreeinclude` has come to name since the worktree was made."""
    if prepare.copy_absent_included(context.repository, task.workspace.path):
        if task.spec.sandbox:
            prepare.remove_api_key(task.workspace.path)
        flaky_checks.forget_failures(context.store, str(task.id))


def _run(context: Context, task: Task, command: str) -> None:
    store, subject = context.store, f"{task.since} {checksum(command)}"
    store.move(task, task.state, "running its setup", only_from=[task.state])
    agents_files = set(uncommitted.written_by_anyone(store, task)) if task.prepared else set()
    # What an earlier setup has left running, such as a database, would be in the way of this one.
    earlier = (run for run in store.runs(task) if run.kind == "setup" and run.subject != subject)
    if folders := [context.folder(run) for run in earlier]:
        processes.end(folders)
    timeout = task.spec.timeout or task.spec.check_timeout
    run, failure = run_command.in_task_folder(context, task, "setup", subject, command, timeout)
    written = uncommitted.written_by(store, task, run)
    uncommitted.record_setup_files(store, task, written.keys() - agents_files)
    record_generated_files(context, task)
    if failure:
        raise SetupFailed(failure)


def record_generated_files(context: Context, task: Task) -> None:
    """Record all changes in a new worktree as its setup's, as no agent has been there yet."""
    if task.owns_worktree and not task.prepared and worktrees.is_filled(task.workspace.path):
        uncommitted.record_setup_files(context.store, task, index.uncommitted(task.workspace.path))
