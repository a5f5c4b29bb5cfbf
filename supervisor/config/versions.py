"""Finds out which versions of git and Claude Code are installed, and says which are too old."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Mapping
from functools import lru_cache

from supervisor import process
from supervisor.errors import SupervisorError

# The oldest versions that work. An older Claude Code never runs our permission hook when it is headless.
OLDEST = {"git": "2.38", "tmux": "3.2", "claude": "2.1.241"}
# Only the real programs' wording counts, so that a wrapper or a stand-in is not refused for its own version.
_WORDING = {"git": r"git version (\d+(?:\.\d+)+)", "claude": r"(\d+(?:\.\d+)+)\S* \(Claude Code\)"}
_TIMEOUT = 5.0


def numbers(version: str) -> tuple[int, ...]:
    """Return a version in a form that compares rightly: `3.10a` becomes (3, 10)."""
    return tuple(int(number) for number in re.findall(r"\d+", version))


def installed(name: str, env: Mapping[str, str] = os.environ) -> str | None:
    """Return the version of `git` or `claude` on the PATH of `env`, or None if it does not say.

    It may run the program, so call it outside a transaction.
    """
    path = shutil.which(name, path=env.get("PATH")) if name in _WORDING else None
    if path is None:
        return None
    return _ask(name, path, os.stat(path).st_ctime_ns, tuple(process.inheritable(env).items()))


@lru_cache(maxsize=8)
def _ask(name: str, path: str, changed: int, env: tuple[tuple[str, str], ...]) -> str | None:
    """Run the program. `changed` is only part of the cache's key, so that an upgrade is noticed."""
    try:
        printed = process.run([path, "--version"], env=dict(env), timeout=_TIMEOUT).out
    except SupervisorError:
        return None
    found = re.search(_WORDING[name], printed)
    return found[1] if found else None


def too_old(name: str, env: Mapping[str, str] = os.environ) -> str | None:
    """Return what to tell the user if the installed program is too old, and otherwise None."""
    version = installed(name, env)
    if version and numbers(version) < numbers(OLDEST[name]):
        return f"{name} {version} is too old. Upgrade it to {OLDEST[name]} or newer."
    return None
