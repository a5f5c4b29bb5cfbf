"""Runs a check, with its setups, on the cluster. It is stored as a run, and its result is as for a local one.

Where the cluster cannot be used, the user is told once, and the caller runs the check on this machine.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from supervisor import __version__
from supervisor.cluster import connection
from supervisor.cluster.connection import Cluster, Connections, Unavailable
from supervisor.cluster.job import Job, JobResult, Step
from supervisor.errors import SupervisorError, explained
from supervisor.files import write_atomically
from supervisor.git import packs
from supervisor.jobs import run_command
from supervisor.jobs.context import Context
from supervisor.keeper import control
from supervisor.model import KEEPER, Run, RunKind, Spec, Task
from supervisor.store import facts, messages
from supervisor.tasks import inbox_items
from supervisor.text import tail

_WHERE = "It ran on a worker of the cluster, which has only the committed files and `cluster_files`."
_UNAVAILABLE = "trouble"  # the stored name of the notice that closes once the cluster works again
_CONNECTIONS = Connections()


class WorkerSetupFailed(SupervisorError):
    """A `setup` has failed on a worker."""


class _Ended(Exception):
    """The keeper has been asked to end the run."""


@dataclass(frozen=True)
class CheckRequest:
    """A check that is to run on a commit."""

    task: Task  # the run is this task's
    kind: RunKind
    subject: str
    commit: str
    setups: Sequence[tuple[str, str | None]]  # each command with its folder
    spec: Spec  # has the check, its folder and its timeout
    progress: str  # the task's reason meanwhile
    is_cold: bool = False


def capacity(context: Context, task: Task) -> int:
    """Return how many checks of this task's the cluster can run at once. It is 0 without a cluster."""
    address = context.store.settings().cluster
    if address and not task.spec.sandbox:
        with suppress(Unavailable), _CONNECTIONS.using(address, context.environment(task)) as cluster:
            return cluster.capacity()
    return 0


def run(context: Context, request: CheckRequest) -> run_command.Result | None:
    """Run a check on the cluster, or return None if it must run here. Raises `WorkerSetupFailed`."""
    task, spec, address = request.task, request.spec, context.store.settings().cluster
    if not address:
        return None
    if task.spec.sandbox:
        _tell_once(
            context, "sandbox", "Checks with `sandbox = yes` run on this machine, as no worker confines them."
        )
        return None
    if source := packs.needs_other_sources(context.repository.root, request.commit):
        _tell_once(context, source, f"Checks run on this machine, as {source} cannot be sent to the cluster.")
        return None
    try:
        with _CONNECTIONS.using(address, context.environment(task)) as cluster:
            ended = run_command.run_once(
                context, task, request.kind, request.subject,
                lambda new: _carry_out(context, request, cluster, new), None,
            )  # fmt: skip
    except Unavailable as error:
        _tell_once(context, _UNAVAILABLE, f"Checks run on this machine for now. {explained(error)}")
        return None
    _close_unavailable_notice(context)
    return run_command.result_of(context, ended, spec.check or "", spec.check_timeout, lambda _: _WHERE)


def _carry_out(context: Context, request: CheckRequest, cluster: Cluster, new: Run) -> None:
    """Run the job to its end, and leave the run's files as a launcher would."""
    try:
        outcome = _outcome(context, request, cluster, new)
    except _Ended:
        return
    output = outcome.output.decode(errors="replace")
    if outcome.is_setup:
        how = run_command.describe_end(outcome.exit, outcome.timed_out, request.spec.check_timeout)
        raise WorkerSetupFailed(f"`setup` failed on the cluster ({how})\n\n{tail(output)}\n\n{_WHERE}")
    folder = context.folder(new)
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "output", output)
    if outcome.timed_out:
        context.store.change_run(new, ending=True, timed_out=True)
    else:
        write_atomically(folder / "exit", f"{outcome.exit}\n")
    control.ring(context.layout)


def _outcome(context: Context, request: CheckRequest, cluster: Cluster, new: Run) -> JobResult:
    task, job, shown, looked = request.task, _job(context, request), "", 0.0
    workers: list[str] = []

    def watch(worker: str | None) -> None:
        nonlocal shown, looked
        if worker and worker not in workers[-1:]:
            if workers:
                text = f"the worker {workers[-1]} was lost, so the check runs again on {worker}"
                context.store.log(task.name, KEEPER, "cluster", text)
            workers.append(worker)
        if time.monotonic() - looked < 0.25:
            return
        looked = time.monotonic()
        context.require_unmoved(task)
        if context.store.run(new.id).ending:
            raise _Ended
        reason = f"{request.progress} (on {worker})" if worker else "waits for a free worker of the cluster"
        if reason != shown:
            context.show_progress(task, shown := reason)

    for _ in range(run_command.MAX_KILLS):
        outcome = cluster.run(job, context.repository.root, is_urgent=request.kind == "merge", watch=watch)
        if outcome.is_verdict:
            return outcome
    raise Unavailable(
        f"A check of {task.name} was killed {run_command.MAX_KILLS} times on the cluster.",
        "Its workers may run out of memory.",
    )


def _job(context: Context, request: CheckRequest) -> Job:
    store, root, spec = context.store, context.repository.root, request.spec
    secrets = [name for block in facts.RUNTIMES.read(store).values() for name in block.get("env", ())]
    return Job(
        repository=facts.IDENTITY.read(store) or "repository",
        task=request.task.name,
        commit=request.commit,
        tags=packs.tags_in(root, request.commit),
        shallow=packs.shallow_commits(context.repository),
        setups=[Step(*setup) for setup in request.setups],
        check=Step(spec.check or "true", spec.folder),
        timeout=spec.check_timeout,
        files=connection.read_ignored_files(root, store.settings().cluster_files, secrets),
        is_cold=request.is_cold,
        version=__version__,
    )


def _tell_once(context: Context, cause: str, text: str) -> None:
    store = context.store
    with store.transaction():
        if cause not in (told := facts.CLUSTER_NOTICES.read(store)):
            item = inbox_items.post(store, None, inbox_items.ClusterNotice(), text)
            facts.CLUSTER_NOTICES.write(store, told | {cause: item.id})


def _close_unavailable_notice(context: Context) -> None:
    store = context.store
    with store.transaction():
        told = facts.CLUSTER_NOTICES.read(store)
        if _UNAVAILABLE in told:
            if item := messages.find(store, told.pop(_UNAVAILABLE)):
                messages.close(store, item)
            facts.CLUSTER_NOTICES.write(store, told)
