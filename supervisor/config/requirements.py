"""Says why an agent program, as it is installed and set up, cannot work under the keeper."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from supervisor.config import versions
from supervisor.runtimes.registry import local_state, runtime


def unmet(name: str, root: Path, env: Mapping[str, str]) -> str | None:
    """Return what keeps the runtime `name` from being used, with the next step, or None if nothing does.

    It may run the program, so call it outside a transaction.
    """
    if setting := local_state(name).hooks_are_off(root, env):
        return f"{setting} switches off the hooks by which {name} reports to us. Have it removed."
    return versions.too_old(runtime(name).PROFILE.program, env)
