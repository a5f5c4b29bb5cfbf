"""Tells a run that is slow from one that is waiting, by whether its processes still use the processor."""

from __future__ import annotations

import time
from contextlib import suppress
from pathlib import Path

# Processor time below this many seconds is no progress, as an idle program uses a little too.
_PROGRESS = 0.05


def idle_for(folder: Path, launcher_pid: int) -> float:
    """Return the seconds since a call of this function last saw the run's processes make progress.

    The file `cpu` in the run's folder keeps their processor time as of that call. The first call returns 0.
    """
    record, used = folder / "cpu", _processor_time(launcher_pid)
    with suppress(OSError, ValueError):
        if abs(used - float(record.read_text())) < _PROGRESS:
            return abs(time.time() - record.stat().st_mtime)
    with suppress(OSError):
        record.write_text(str(used))
    return 0.0


def _processor_time(pid: int) -> float:
    """Return the seconds that a process and its descendants have used, the ended ones included."""
    import psutil

    used = 0.0
    with suppress(psutil.Error):
        launcher = psutil.Process(pid)
        for process in (launcher, *launcher.children(recursive=True)):
            with suppress(psutil.Error):
                times = process.cpu_times()
                used += times.user + times.system + times.children_user + times.children_system
    return used
