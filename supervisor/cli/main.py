"""The entry points of the executables. They import nothing slow before they know what is asked of them."""

from __future__ import annotations

import atexit
import gc
import os
import sys

from supervisor.cli.commands import ALIASES, COMMANDS

# With any of these among its arguments, `supervisor` is not about to start a task file.
_STARTS_NOTHING = {*COMMANDS, *ALIASES, "-h", "--help", "-V", "--version", "--dry-run"} - {"start"}


def _run(program: str, *, starts_agents: bool = False) -> None:
    """Run the executable called `program`. With `starts_agents`, a keeper begins to load in parallel."""
    if sys.getfilesystemencoding() != "utf-8":
        # Restart in UTF-8 mode, as paths and prompts are UTF-8 whatever the locale says.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.set_threshold(50_000)  # collect less often: imports make many objects, but little garbage
    atexit.register(gc.freeze)  # and do not go through them all on the way out
    if starts_agents:
        from supervisor.keeper import control

        control.preload()
    from supervisor.cli import boundary

    boundary.run(program)


def supervisor() -> None:
    """Run `supervisor`."""
    completing = "_SUPERVISOR_COMPLETE" in os.environ
    _run("supervisor", starts_agents=not completing and _STARTS_NOTHING.isdisjoint(sys.argv[1:]))


def spawn_agent() -> None:
    """Run `spawn-agent`."""
    _run("spawn-agent")


def collect_learnings() -> None:
    """Run `collect-learnings`."""
    _run("collect-learnings")
