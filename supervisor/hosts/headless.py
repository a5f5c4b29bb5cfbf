"""Starts a run without a window, as a detached process whose launcher sends the output to a file."""

from __future__ import annotations

import subprocess
import threading
from pathlib import Path


def start(script: Path) -> None:
    """Start a launcher script in a session of its own, so that it outlives the keeper, and return at once."""
    nothing = subprocess.DEVNULL
    child = subprocess.Popen(
        ["/bin/sh", script], env={"TERM": "dumb"}, stdin=nothing, stdout=nothing, stderr=nothing,
        start_new_session=True,
    )  # fmt: skip
    # Waiting for the child keeps it from staying behind as a zombie.
    threading.Thread(target=child.wait, daemon=True).start()
