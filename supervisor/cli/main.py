"""The executables. They import nothing slow before they know what is asked of them."""

from __future__ import annotations

import gc
import os
import sys

# Each command's module, imported only when it runs.
COMMANDS = {
    "start": "start",
    "init": "init",
    "demo": "demo",
    "status": "status",
    "show": "show",
    "diff": "diff",
    "log": "log",
    "costs": "costs",
    "add": "add",
    "wait": "wait",
    "inbox": "inbox",
    "approve": "inbox",
    "reject": "inbox",
    "send": "send",
    "attach": "attach",
    "done": "steering",
    "stop": "steering",
    "resume": "steering",
    "merge": "merge",
    "clean": "clean",
    "restore": "clean",
    "task": "task",
    "dashboard": "screens",
    "ui": "screens",
    "mcp": "mcp",
    "doctor": "doctor",
    "completion": "completion",
}
_STARTS_NOTHING = {*COMMANDS, "-h", "--help", "-V", "--version", "--dry-run"} - {"start"}


def _run(program: str, *, starts_agents: bool = False) -> None:
    if sys.getfilesystemencoding() != "utf-8":
        # Paths and prompts are UTF-8 everywhere, whatever the locale says.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.set_threshold(50_000)  # importing makes no garbage worth the search
    if starts_agents:
        from supervisor.keeper import control

        control.warm_up()
    from supervisor.cli import boundary

    boundary.run(program)


def supervisor() -> None:
    completing = "_SUPERVISOR_COMPLETE" in os.environ
    _run("supervisor", starts_agents=not completing and _STARTS_NOTHING.isdisjoint(sys.argv[1:]))


def spawn_agent() -> None:
    _run("spawn-agent")


def collect_learnings() -> None:
    _run("collect-learnings")
