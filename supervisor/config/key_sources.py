"""Where a task's keys come from, and how the user is told which values it has.

The `[supervisor]`, `[defaults]` and `[runtime NAME]` blocks of the settings files apply to every task.
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from supervisor.config.keys import TASK_KEYS, non_default_values, with_defaults
from supervisor.model import Spec
from supervisor.text import duration, one_line

TASK_FILE = "tasks.conf"  # personal, and ignored by git
TEAM_FILE = ".supervisor.conf"  # committed

SET = "--set"  # the source of a key that this flag gave
_NOT_LISTED = ("name", "branch", "prompt", "after", "parent", "mode")  # these are shown apart


def settings_paths(root: Path) -> dict[str, Path]:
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

    def over(self, weaker: Self) -> Self:
        """Return these values, with those of another file wherever these set none."""
        names = {**weaker.runtimes, **self.runtimes}
        return type(self)(
            {**weaker.settings, **self.settings},
            with_defaults(self.defaults, weaker.defaults),
            {name: {**weaker.runtimes.get(name, {}), **self.runtimes.get(name, {})} for name in names},
            {**weaker.sources, **self.sources},
            (*self.warnings, *weaker.warnings),
        )


def of(spec: Spec, shared: Shared, own: str) -> dict[str, str]:
    """Return the source of each key that anything has set: a file of defaults, or else `own`."""
    non_default, found = non_default_values(spec), {}
    for key, value in vars(spec).items():
        if key in shared.defaults and shared.defaults[key] == value:
            found[key] = shared.sources.get(key, own)
        elif key in shared.defaults or key in non_default:
            found[key] = own
    return {key: source for key, source in found.items() if key not in _NOT_LISTED}


def described(spec: Spec, sources: Mapping[str, str], target: str | None) -> list[str]:
    """Return a line such as `check = pytest  (.supervisor.conf)` for the base and each key that is set."""
    keys = dict.fromkeys(key for key in [*non_default_values(spec), *sources] if key not in _NOT_LISTED)
    lines = [] if spec.base else [f"base = {target or 'a detached HEAD'}  (the main checkout)"]
    for key in keys:
        source = f"  ({sources[key]})" if key in sources else ""
        lines.append(f"{key} = {_text(key, getattr(spec, key))}{source}")
    return lines


def _text(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    if TASK_KEYS[key].duration and isinstance(value, int | float):
        return duration(value)
    return "none" if value is None else one_line(str(value), 200)
