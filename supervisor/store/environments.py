"""The environment and API key of the user's command, kept for the runs that start later.

These 0600 files are the only secrets that we keep. Save and delete them inside a transaction, so
that a new file is never deleted before the task that needs it has been stored.
"""

import os
import shlex
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from supervisor import process
from supervisor.files import write_atomically
from supervisor.model import Billing, checksum
from supervisor.store.layout import Layout

BILLING = "SUPERVISOR_BILLING"
# A shell sets these itself, and some shells refuse to have them set.
_SHELLS_OWN = {"_", "PWD", "OLDPWD", "SHLVL", "SHELLOPTS", "BASHOPTS", "UID", "EUID", "PPID", "IFS", "OPTIND"}
_TERMINALS_OWN = {"COLUMNS", "LINES"}


def save(layout: Layout, billing: Billing, secrets: Mapping[str, Mapping[str, str]] = {}) -> str:
    """Save this process's environment as a script for the launcher, and return the name to load it by.

    `secrets` has, by the name of a runtime, the variables that only that runtime gets.
    """
    name = os.urandom(6).hex()
    common = process.inheritable() | {BILLING: billing.mode}
    write_atomically(layout.environment(name), exports(common), 0o600)
    for runtime, variables in secrets.items():
        write_atomically(_runtimes_own(layout, name, runtime), exports({**common, **variables}), 0o600)
    if billing.key:
        write_atomically(layout.key(name), billing.key, 0o600)
    return name


def script(layout: Layout, name: str, runtime: str | None) -> Path:
    """Return the file that sets a saved environment, with the secret variables of `runtime` if it has any."""
    if runtime and (own := _runtimes_own(layout, name, runtime)).exists():
        return own
    return layout.environment(name)


def _runtimes_own(layout: Layout, name: str, runtime: str) -> Path:
    # The stem stays `name`, so that the file is deleted with the others.
    return layout.secrets / f"{name}.env-{checksum(runtime)}"


def exports(env: dict[str, str]) -> str:
    """Return the lines of `sh` that set these variables."""
    return "".join(
        f"export {variable}={shlex.quote(value)}\n"
        for variable, value in env.items()
        if variable.isascii() and variable.isidentifier() and variable not in _SHELLS_OWN | _TERMINALS_OWN
    )


def load(layout: Layout, name: str) -> dict[str, str]:
    """Return the variables of a saved environment."""
    return dict(_read(layout.environment(name)))


@lru_cache(maxsize=8)
def _read(path: Path) -> list[tuple[str, str]]:
    words = shlex.split(os.fsdecode(path.read_bytes()))[1::2]
    return [(name, value) for name, _, value in (word.partition("=") for word in words)]


def delete_unneeded(layout: Layout, needed: set[str]) -> None:
    """Delete the saved environments and keys whose names are not in `needed`."""
    for path in layout.secrets.iterdir():
        if path.stem not in needed:
            path.unlink()
