"""Runs a job's shell commands on a worker, and ends all their processes, also if the worker is killed.

Run as a module, it ends the processes of the job in the folder that it is given.
"""

import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from supervisor import process
from supervisor.cluster.job import Job, JobResult, Step
from supervisor.hosts import launcher, processes
from supervisor.workspace import own_code

# Whoever shuts a worker down often signals its children too, and that is no verdict on the commit.
_KILLED = {code for number in (signal.SIGKILL, signal.SIGTERM) for code in (-number, 128 + number)}


# The files in a job's folder that take its steps' output. Their paths are also the steps' `SUPERVISOR_RUN`,
# by which their processes are found.
_SETUP, _CHECK = "setup", "check"


def _end_processes(folder: Path) -> None:
    processes.end([folder / _SETUP, folder / _CHECK])


@contextmanager
def ending_processes(folder: Path) -> Iterator[None]:
    """End the processes of a job's steps after the block, or as soon as this process dies."""
    # Its `read` fails if the pipe closes without a line, which is when we have died.
    watcher = ["/bin/sh", "-c", 'read -r _ || exec "$@"', "sh", *process.python_module(__name__), str(folder)]
    with subprocess.Popen(watcher, stdin=subprocess.PIPE, start_new_session=True) as child:
        try:
            yield
        finally:
            _end_processes(folder)
            child.communicate(b"\n")


def has_services(folder: Path) -> bool:
    """Whether the job's setups have left processes running."""
    return processes.has_services([folder / _SETUP])


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("", 0))
        return int(probe.getsockname()[1])


def run(
    job: Job, step: Step, checkout: Path, port: int, is_cancelled: Callable[[], bool], *, is_setup: bool
) -> JobResult:
    """Run a step in the worker's own environment. Only a setup that passes may leave processes running."""
    marker = checkout.parent / (_SETUP if is_setup else _CHECK)
    start = checkout / (step.folder or "")
    if not start.is_dir():
        return JobResult(1, f"{step.folder} is not a folder in its worktree\n".encode(), is_setup=is_setup)
    # A worker has no main checkout, so none of its variables can lead into one.
    own = own_code.MainCheckoutLeads(
        checkout, process.inheritable(), inside={}, tracked=frozenset(), startup_folder=None
    )
    creates_venv = is_setup and own_code.creates_venv(step.command)
    env = {**own.env, **own_code.overrides(own, checkout, start=start, creates_venv=creates_venv)}
    env |= {"SUPERVISOR_TASK": job.task, "SUPERVISOR_PORT": str(port), "SUPERVISOR_RUN": str(marker)}
    argv = [*launcher.CAPPING_OUTPUT, *process.in_shell(step.command)]
    marker.unlink(missing_ok=True)
    with marker.open("wb") as output:
        child = subprocess.Popen(
            argv, cwd=start, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output,
            start_new_session=True,
        )  # fmt: skip
    waited = 0.0
    while child.returncode is None and waited < job.timeout and not is_cancelled():
        began = time.monotonic()
        with suppress(subprocess.TimeoutExpired):
            child.wait(0.1)
        waited += min(time.monotonic() - began, 1.0)  # more than that means that the worker was suspended
    code, timed_out = child.returncode, child.returncode is None and waited >= job.timeout
    if code != 0 or not is_setup:
        processes.end([marker])
        child.kill()  # it may have replaced its environment
        child.wait()
    return JobResult(_as_verdict(code), marker.read_bytes(), timed_out, is_setup)


def _as_verdict(code: int | None) -> int | None:
    """Return a process's return code as a shell would report it, or None if it says nothing of the commit."""
    if code is None or code in _KILLED:
        return None
    return 128 - code if code < 0 else code


if __name__ == "__main__":
    _end_processes(Path(sys.argv[1]))
