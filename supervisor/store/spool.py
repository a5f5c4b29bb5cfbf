"""The spool: a folder in which runs leave reports, named `RUN.ANYTHING.json`, for the keeper to read."""

import json
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from supervisor.files import erase
from supervisor.store import facts
from supervisor.store.layout import Layout
from supervisor.store.store import Store

# Takes a report: the id of its run, its content, and when it was written.
Take = Callable[[int, dict[str, Any], float], None]

MAX_REPORT = 50_000_000  # bytes
_DRAINING = threading.Lock()


def waiting(layout: Layout, run_id: int | str = "*") -> list[Path]:
    """Return the reports that have not been read yet."""
    return list(layout.spool.glob(f"{run_id}.*.json"))


def drop(layout: Layout, run_id: int, payload: dict[str, Any]) -> None:
    """Leave a report for a run, as its hooks would."""
    draft = layout.spool / f"{run_id}.{os.urandom(4).hex()}"
    draft.write_text(json.dumps(payload))
    draft.rename(f"{draft}.json")


def drain(store: Store, take: Take) -> None:
    """Call `take` exactly once for each report, oldest first, and delete it.

    Call this outside a transaction, as the files must outlive the commit.
    """
    with _DRAINING:
        paths = sorted(waiting(store.layout), key=lambda path: (path.stat().st_mtime_ns, path.name))
        if not paths:
            return
        marks = [f"{path.name} {path.stat().st_mtime_ns}" for path in paths]
        with store.transaction():
            # After a crash between the commit and the deletion, the last batch is still here.
            taken = set(facts.LAST_SPOOL_BATCH.read(store))
            for path, mark in zip(paths, marks, strict=True):
                run_id = path.name.partition(".")[0]
                if mark not in taken and run_id.isdecimal() and (payload := _read(path)):
                    take(int(run_id), payload, path.stat().st_mtime)
            facts.LAST_SPOOL_BATCH.write(store, marks)
        for path in paths:
            erase(path)


def _read(path: Path) -> dict[str, Any] | None:
    try:
        with path.open("rb") as file:
            payload = json.loads(file.read(MAX_REPORT))
    except (ValueError, RecursionError, OSError):  # its writer was killed, or it is no report at all
        return None
    return payload if isinstance(payload, dict) else None
