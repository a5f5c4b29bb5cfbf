"""Finds a tracker by its address."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from supervisor.forges.registry import forge_at
from supervisor.trackers.base import Tracker
from supervisor.trackers.in_repository import Beads, Seeds
from supervisor.trackers.on_forge import ForgeTracker

IN_REPOSITORY: Mapping[str, type[Seeds | Beads]] = {"seeds": Seeds, "beads": Beads}


def at(root: Path, address: str, env: Mapping[str, str]) -> Tracker:
    """Return the tracker that is named `seeds` or `beads`, or else that of the repository at this URL."""
    if address in IN_REPOSITORY:
        return IN_REPOSITORY[address](root, env)
    return ForgeTracker(forge_at(root, address, env), address)


def in_repository(root: Path) -> str | None:
    """Return the name of the tracker that has a folder in the repository, if one has."""
    return next((name for name in IN_REPOSITORY if (root / f".{name}").is_dir()), None)
