"""Starts and wakes the keeper. Run as a module, this is how a hook or a launcher revives it."""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from supervisor import __version__, process
from supervisor.store.layout import Layout

_warm: list[tuple[int, socket.socket]] = []


def ring(layout: Layout) -> bool:
    """Wake the keeper, and tell whether there is one."""
    try:
        bell = os.open(layout.bell, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return False
    with contextlib.suppress(OSError):
        os.write(bell, b"\n")
    os.close(bell)
    return True


def keeper_pid(layout: Layout) -> int | None:
    return _holder(layout)[0] if ring(layout) else None


def wake(layout: Layout, *, catch_up: bool = False) -> None:
    """Have a keeper look at the store. With `catch_up`, wait until a new one has seen what it missed."""
    with open(os.open(layout.keeper_lock, os.O_RDWR | os.O_CREAT, 0o600), "r+") as lock:
        if not try_lock(lock.fileno()) and not _displace_older(layout, lock.fileno()):
            ring(layout)
            return
        with contextlib.suppress(FileExistsError):
            os.mkfifo(layout.bell, 0o600)
        pid, line = _warm.pop() if _warm else _spawn()
        # The keeper is handed the lock, so there is no moment at which a second one could start.
        socket.send_fds(line, [bytes(layout.folder)], [lock.fileno()])
        sign(lock.fileno(), pid)
    with line:
        if catch_up:
            select.select([line], [], [], 10)


def warm_up() -> None:
    """Have a keeper load while this command does. If `wake` never needs it, it leaves when we do."""
    _warm.append(_spawn())


def _spawn() -> tuple[int, socket.socket]:
    ours, theirs = socket.socketpair()
    with theirs:
        keeper = subprocess.Popen(
            process.python_module("supervisor.keeper"), cwd="/", env=process.inheritable(),
            stdin=theirs.fileno(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            start_new_session=True,
        )  # fmt: skip
    return keeper.pid, ours


def try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def sign(descriptor: int, pid: int) -> None:
    os.pwrite(descriptor, f"{pid} {__version__}\n".ljust(64).encode(), 0)


def _holder(layout: Layout) -> tuple[int | None, str]:
    pid, _, version = layout.keeper_lock.read_text().partition("\n")[0].partition(" ")
    return (int(pid) if pid else None), version


def _displace_older(layout: Layout, descriptor: int) -> bool:
    """A keeper of an older version steps down. It may be ended at any moment, and agents go on."""
    pid, version = _holder(layout)
    if not pid or _numbers(version) >= _numbers(__version__):
        return False
    import psutil

    with contextlib.suppress(psutil.Error):
        if "supervisor.keeper" in psutil.Process(pid).cmdline():
            os.kill(pid, signal.SIGTERM)
    deadline = time.monotonic() + 2
    while not (locked := try_lock(descriptor)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return locked


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]


if __name__ == "__main__":
    wake(Layout(Path(sys.argv[1])))
