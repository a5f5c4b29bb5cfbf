"""Starts and wakes the keeper. Hooks and launchers run this module to start one that has died."""

import contextlib
import fcntl
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from supervisor import __version__, process
from supervisor.errors import SupervisorError
from supervisor.hosts import processes
from supervisor.store.layout import Layout


def ring(layout: Layout) -> bool:
    """Wake the keeper by writing to its pipe, and tell whether a keeper is listening."""
    try:
        bell = os.open(layout.bell, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return False
    with contextlib.suppress(OSError):
        os.write(bell, b"\n")
    os.close(bell)
    return True


def keeper_pid(layout: Layout) -> int | None:
    return _read_owner(layout)[0] if ring(layout) else None


def wake(layout: Layout, *, catch_up: bool = False) -> None:
    """Wake the keeper, or start one. With `catch_up`, wait until a new one has read the waiting reports."""
    with open(os.open(layout.keeper_lock, os.O_RDWR | os.O_CREAT, 0o600), "r+") as lock:
        if not try_lock(lock.fileno()) and not _replace_older_keeper(layout, lock.fileno()):
            ring(layout)
            return
        make_bell(layout)
        # The keeper is handed the lock, so there is no moment at which a second one could start.
        keeper = subprocess.Popen(
            [*process.python_module("supervisor.keeper"), layout.folder], cwd="/", env=process.inheritable(),
            stdin=lock, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True,
        )  # fmt: skip
        write_owner(lock.fileno(), keeper.pid)
    assert keeper.stdout
    with keeper.stdout as closed_when_current:
        if catch_up:
            select.select([closed_when_current], [], [], 10)


def make_bell(layout: Layout) -> None:
    """Create the keeper's named pipe, unless it is there.

    Some file systems have no named pipes, such as a Windows drive under WSL. There, the bell is a link to
    a pipe in a temporary folder.
    """
    if layout.bell.is_fifo():
        return
    # It may be a link whose pipe went with a reboot, or a plain file that a hook has made by writing to it.
    layout.bell.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        os.mkfifo(layout.bell, 0o600)
    if layout.bell.is_fifo():
        return
    try:
        pipe = Path(tempfile.mkdtemp(prefix="supervisor-bell-"), "bell")
        os.mkfifo(pipe, 0o600)
        layout.bell.unlink(missing_ok=True)
        layout.bell.symlink_to(pipe)
    except OSError as error:
        raise SupervisorError(
            f"The keeper needs a named pipe, and cannot put one in {layout.folder}: {error.strerror}.",
            "Move the repository to a file system that has them. Under WSL, your Linux home folder does.",
        ) from None


def try_lock(descriptor: int) -> bool:
    """Take the keeper's lock if it is free, and tell whether it was."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def write_owner(descriptor: int, pid: int) -> None:
    """Write the keeper's pid and our version into the lock file."""
    os.pwrite(descriptor, f"{pid} {__version__}\n".ljust(64).encode(), 0)


def _read_owner(layout: Layout) -> tuple[int | None, str]:
    pid, _, version = layout.keeper_lock.read_text().partition("\n")[0].partition(" ")
    return (int(pid) if pid else None), version


def _replace_older_keeper(layout: Layout, descriptor: int) -> bool:
    """End the keeper if it is of an older version, and tell whether we now have its lock. Agents go on."""
    pid, version = _read_owner(layout)
    if not pid or _numbers(version) >= _numbers(__version__):
        return False
    if processes.has_argument(pid, "supervisor.keeper"):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
    deadline = time.monotonic() + 2
    while not (locked := try_lock(descriptor)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return locked


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]


if __name__ == "__main__":
    wake(Layout(Path(sys.argv[1])))
