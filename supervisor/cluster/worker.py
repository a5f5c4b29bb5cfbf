"""The functions that run on a Dask worker. It keeps a warm checkout for each repository and thread."""

import fcntl
import hashlib
import itertools
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from supervisor import __version__
from supervisor.cluster import steps
from supervisor.cluster.job import Job, JobResult
from supervisor.errors import SupervisorError
from supervisor.files import erase
from supervisor.git import checkout as git_checkout
from supervisor.git import objects, packs
from supervisor.workspace.warm_checkout import WarmCheckout

_NO_VERDICT = JobResult(None, b"")
PACK_TIMEOUT = 3600.0  # seconds; a first pack has the whole history


class _SetupFailed(Exception):
    """Leaves `WarmCheckout.setting_up`, so that a setup which has not passed is not recorded."""

    def __init__(self, outcome: JobResult) -> None:
        self.outcome = outcome


def describe() -> dict[str, Any]:
    """Return what `doctor` checks about this worker."""
    return {"version": __version__, "has_git": bool(shutil.which("git"))}


def receive(name: str, piece: bytes, dask_worker: Any) -> None:
    """Add to the pack that a job waits for. An empty piece completes it."""
    pack = _pack_path(dask_worker, name)
    with pack.with_suffix(".part").open("ab") as file:
        file.write(piece)
    if not piece:
        pack.with_suffix(".part").rename(pack)


def run(job: Job, topic: str, key: str) -> JobResult:
    """Run a job, whose Dask task has this key. Its start, and the commits that we have, go to `topic`."""
    from distributed import get_worker

    worker: Any = get_worker()
    if job.version != __version__:
        raise SupervisorError(f"it has supervisor {__version__}, and this machine has {job.version}")

    def is_cancelled() -> bool:
        # The scheduler also cancels the tasks of a keeper that has died.
        task = worker.state.tasks.get(key)
        return task is None or task.state == "cancelled" or worker.status.name not in ("running", "paused")

    with _own_checkout(Path(worker.local_directory, "supervisor", job.repository), job) as checkout:
        present, name = packs.received(checkout), os.urandom(8).hex()
        wanted = None if job.commit in present else name
        worker.log_event(topic, {"key": key, "address": worker.address, "pack": wanted, "present": present})
        if wanted:
            if not _has_arrived(pack := _pack_path(worker, name), is_cancelled):
                return _NO_VERDICT
            packs.receive(checkout, pack, job.commit, job.tags, job.shallow)
        with steps.ending_processes(checkout.parent):
            return _set_up_and_check(job, checkout, is_cancelled)


def _pack_path(worker: Any, name: str) -> Path:
    return Path(worker.local_directory, "supervisor", f"{name}.pack")


@contextmanager
def _own_checkout(parent: Path, job: Job) -> Iterator[Path]:
    """Yield a repository that no other thread uses. After an error it is deleted, as it may be the cause."""
    parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count():
        with (parent / f"{number}.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            checkout = parent / str(number) / "checkout"
            try:
                if not (checkout / ".git").is_dir():
                    erase(checkout.parent)
                    checkout.parent.mkdir()
                    packs.create_receiver(checkout, job.commit)
                yield checkout
            except Exception:
                with suppress(OSError):
                    erase(checkout.parent)
                raise
            return


def _has_arrived(pack: Path, is_cancelled: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PACK_TIMEOUT
    while not pack.exists():
        if is_cancelled() or time.monotonic() > deadline:
            pack.with_suffix(".part").unlink(missing_ok=True)
            return False
        time.sleep(0.01)
    return True


def _set_up_and_check(job: Job, checkout: Path, is_cancelled: Callable[[], bool]) -> JobResult:
    warm, port = WarmCheckout(checkout, checkout.parent / "setup.json"), steps.free_port()
    git_checkout.detach_afresh(checkout, job.commit)
    git_checkout.read_tree(checkout, job.commit, None)
    tree, commands = objects.tree_of(checkout, job.commit), [step.command for step in job.setups]
    uses_port = any("SUPERVISOR_PORT" in command for command in commands)
    key = hashlib.sha256(ascii((job.setups, job.files, uses_port and port)).encode()).hexdigest()
    if job.is_cold:
        warm.forget()
    if not warm.reuse(key, tree):
        try:
            with warm.setting_up(key, tree, commands):
                _write_files(job, checkout)
                for step in job.setups:
                    outcome = steps.run(job, step, checkout, port, is_cancelled, is_setup=True)
                    if outcome.exit != 0:
                        raise _SetupFailed(outcome)
        except _SetupFailed as failed:
            return failed.outcome
        if job.setups and steps.has_services(checkout.parent):
            warm.require_new_setup()
    return steps.run(job, job.check, checkout, port, is_cancelled, is_setup=False)


def _write_files(job: Job, checkout: Path) -> None:
    for name, (content, mode) in job.files.items():
        if not os.path.lexists(path := checkout / name):  # the commit's own file wins
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(mode)
