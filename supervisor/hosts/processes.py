"""Finds and ends a run's processes. Only a process that is proven to be the run's gets a signal."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Collection
from pathlib import Path

import psutil

from supervisor.hosts import launcher

GRACE = 3.0


def launcher_runs(pid: int, folder: Path) -> bool:
    """The launcher's path is unique, so this holds across reused pids, reboots and clock changes."""
    try:
        return str(launcher.script(folder)) in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def of_runs(folders: Collection[Path]) -> list[psutil.Process]:
    """The launchers, whatever inherited their mark however it detached, and all their descendants."""
    marks = {str(folder) for folder in folders}
    launchers = {("/bin/sh", str(launcher.script(folder)), "clean") for folder in folders}
    found, children = [], dict[int, list[psutil.Process]]()
    for pid in psutil.pids():
        with contextlib.suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            # An agent's command may have started this keeper.
            if pid == os.getpid() or process.status() == psutil.STATUS_ZOMBIE:
                continue
            if os.getuid() not in (0, process.uids().real):
                continue
            # The environment of ssh-agent, or on macOS of a system program, cannot be read.
            seen = process.as_dict(["environ", "cmdline"], ad_value=None)
            if (seen["environ"] or {}).get("SUPERVISOR_RUN") in marks or tuple(
                seen["cmdline"] or ()
            ) in launchers:
                found.append(process)
            else:
                children.setdefault(process.ppid(), []).append(process)
    for process in found:
        found.extend(children.pop(process.pid, []))
    return found


def end(folders: Collection[Path]) -> None:
    """TERM, then KILL for whatever is left or was started meanwhile."""
    left = of_runs(folders)
    if not left:
        return
    for process in left:
        with contextlib.suppress(psutil.Error):
            process.terminate()
    _wait(left)
    for _ in range(10):
        if not (left := [*filter(_alive, left), *of_runs(folders)]):
            return
        for process in left:
            with contextlib.suppress(psutil.Error):
                process.kill()
        _wait(left)


def _wait(processes: list[psutil.Process]) -> None:
    deadline = time.monotonic() + GRACE
    while any(map(_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
