"""Tells the user which values a task has, and where each of them came from."""

from collections.abc import Mapping

from supervisor.config.keys import TASK_KEYS, non_default_values
from supervisor.config.settings_files import Shared
from supervisor.model import Spec
from supervisor.text import duration, one_line

SET = "--set"  # the source of a key that this flag gave
_NOT_LISTED = ("name", "branch", "prompt", "after", "parent", "mode")  # these are shown apart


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
