"""Notices that the keeper's code or store has been replaced, and hands over to a new keeper."""

from __future__ import annotations

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import supervisor
from supervisor.hosts import launcher
from supervisor.keeper.jobs import Context

REINSTALL_TIMEOUT = 30  # seconds; an installer first removes the old files, and then writes the new ones


def fingerprint(context: Context) -> tuple[int, ...] | None:
    """Return a value that changes with the installation or the store's file, or None if either is gone."""
    try:
        code, python = os.stat(supervisor.__file__), os.stat(sys.executable)
        return code.st_ino, code.st_mtime_ns, python.st_ino, context.layout.database.stat().st_ino
    except FileNotFoundError:
        return None


def adopt_live_runs(context: Context) -> None:
    """Have the hooks of live agents use this installation, as the one that started them may be gone."""
    for run in context.store.live_runs():
        if run.kind == "agent" and Path(context.folder(run), "report").exists():
            with suppress(OSError):
                launcher.write_hook_scripts(context.folder(run), context.address)


def hand_over(context: Context) -> None:
    """Replace this process with one that starts a new keeper, once any installer has finished.

    That ends our jobs and frees our lock at once, as a crash would.
    """
    if context.layout.database.exists():
        can_import = shlex.join([sys.executable, "-P", "-c", "import supervisor.keeper.service"])
        start = shlex.join(context.address.revive)
        script = f"for try in $(seq {REINSTALL_TIMEOUT}); do {can_import} && exec {start}; sleep 1; done"
        os.execv("/bin/sh", ["/bin/sh", "-c", f"exec 2> /dev/null; {script}"])
