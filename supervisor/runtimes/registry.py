"""The runtimes, by the name that tasks use."""

from __future__ import annotations

from supervisor.runtimes import claude
from supervisor.runtimes.base import Runtime

RUNTIMES: dict[str, Runtime] = {"claude": claude}
