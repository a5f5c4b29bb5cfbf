"""The runtimes, by the name that tasks use. Each is imported when a task needs it."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from supervisor.model import Run
    from supervisor.runtimes.base import Runtime

NAMES = ("claude", "codex", "opencode", "gemini", "pi", "copilot")


def runtime(name: str) -> Runtime:
    module = name if name in NAMES else "acp" if name.startswith("acp:") else "command"
    return cast("Runtime", import_module(f"supervisor.runtimes.{module}"))


def is_one_turn(run: Run) -> bool:
    """Its process ends with its turn, which is then judged by its output."""
    return run.headless or not runtime(run.runtime).PROFILE.interactive
