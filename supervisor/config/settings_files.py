"""The files whose `[supervisor]`, `[defaults]` and `[runtime NAME]` blocks apply to every task."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from supervisor.config.keys import with_defaults

TASK_FILE = "tasks.conf"  # personal, and ignored by git
TEAM_FILE = ".supervisor.conf"  # committed


def paths(root: Path) -> dict[str, Path]:
    """Return the files by their names in messages, whether or not they exist. An earlier one wins."""
    config_home = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    user_file = Path(config_home, "supervisor/config.conf")
    return {TASK_FILE: root / TASK_FILE, TEAM_FILE: root / TEAM_FILE, str(user_file): user_file}


@dataclass(frozen=True)
class Shared:
    """What one or more such files set."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)
    runtimes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)  # the file of each of the `defaults`
    warnings: tuple[str, ...] = ()

    def over(self, weaker: Shared) -> Shared:
        """Return these values, with those of another file wherever these set none."""
        names = {**weaker.runtimes, **self.runtimes}
        return Shared(
            {**weaker.settings, **self.settings},
            with_defaults(self.defaults, weaker.defaults),
            {name: {**weaker.runtimes.get(name, {}), **self.runtimes.get(name, {})} for name in names},
            {**weaker.sources, **self.sources},
            (*self.warnings, *weaker.warnings),
        )
