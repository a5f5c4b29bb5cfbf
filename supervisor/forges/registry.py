"""Works out which forge, and which repository on it, a git remote is."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from supervisor.forges.base import Forge


def forge_at(root: Path, url: str, env: Mapping[str, str]) -> Forge:
    """Return the forge of the remote with this URL, for the repository at `root`. It uses no network.

    Raises if the URL is on no forge, or if the forge's command line is not installed.
    """
    raise NotImplementedError


def repository_of(url: str) -> str | None:
    """Return the path, such as OWNER/NAME, of the repository with this URL, or None for a local folder."""
    raise NotImplementedError


def url_beside(url: str, repository: str) -> str:
    """Return the URL of another repository on the same forge, reached in the same way as `url`."""
    raise NotImplementedError
