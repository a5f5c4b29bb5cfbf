"""The runtimes, by the name that tasks use. Each is imported when a task needs it."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from supervisor.runtimes.base import Runtime

NAMES = ("claude",)


def runtime(name: str) -> Runtime:
    return cast("Runtime", import_module(f"supervisor.runtimes.{name}"))
