"""A run without a window: a detached process, with its output in a file."""

from __future__ import annotations

import subprocess
import threading
from pathlib import Path


def start(script: Path) -> None:
    nothing = subprocess.DEVNULL
    child = subprocess.Popen(
        ["/bin/sh", script], env={"TERM": "dumb"}, stdin=nothing, stdout=nothing, stderr=nothing,
        start_new_session=True,
    )  # fmt: skip
    threading.Thread(target=child.wait, daemon=True).start()
