"""Finds a runtime's adapter by the name that tasks use. An adapter is imported only when a task needs it."""

from importlib import import_module
from typing import cast

from supervisor.model import Run
from supervisor.runtimes import claude_settings
from supervisor.runtimes.runtime import LocalState, NoLocalState, Runtime

# The built-in runtimes. Each has a module of the same name in this package.
NAMES = ("claude", "codex", "opencode", "gemini", "pi", "copilot")


def is_acp(name: str) -> bool:
    """Return whether the runtime is an Agent Client Protocol agent, which is named `acp:COMMAND`."""
    return name.startswith("acp:")


def is_command(name: str) -> bool:
    """Return whether the runtime is a plain command: neither built in nor ACP.

    Such a name should be a preset or have a `[runtime NAME]` block, which this does not check.
    """
    return name not in NAMES and not is_acp(name)


def block_name(name: str) -> str:
    """Return the NAME of a runtime's `[runtime NAME]` block. For an ACP agent, that is its program's name."""
    return name.removeprefix("acp:").split()[0].rpartition("/")[2].lower() if is_acp(name) else name


def runtime(name: str) -> Runtime:
    """Return the adapter for a runtime. Any unknown name gets the adapter for plain commands."""
    if is_acp(name):
        module = "acp"
    elif is_command(name):
        module = "command"
    else:
        module = name
    return cast("Runtime", import_module(f"supervisor.runtimes.{module}").RUNTIME)


def local_state(name: str) -> LocalState:
    """Return the reader of what a runtime keeps on disk. For all but Claude, that reader finds nothing."""
    if name == "claude":
        return claude_settings
    return NoLocalState()


def is_one_turn(run: Run) -> bool:
    """Return whether the run's process exits at the end of its turn, and does not wait for more messages.

    The keeper judges such a turn by the run's output, and not by what its hooks report.
    """
    return run.headless or not runtime(run.runtime).PROFILE.interactive
