"""Finds the hosts of the package registries that this machine's package managers use.

Each is asked, and none is assumed, because a company's mirror often takes the place of the public registry.
"""

from __future__ import annotations

import json
import re
import shutil
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError

_TIMEOUT = 20.0
# Commands that print a registry's address. pip's defaults also serve for uv, Poetry and PDM.
_QUESTIONS = (
    (sys.executable, "-P", "-c", "from pip._internal.models.index import PyPI as p; "
     "print(p.simple_url, 'https://' + p.file_storage_domain)"),
    (sys.executable, "-P", "-m", "pip", "config", "list"),
    ("npm", "config", "get", "registry"),
    ("npm", "config", "list"),
    ("yarn", "config", "get", "registry"),
    ("go", "env", "GOPROXY"),
    ("gem", "sources"),
)  # fmt: skip
_VARIABLE = re.compile(r"UV_\w*INDEX\w*|CARGO_REGISTRIES_\w+_INDEX")
_HOST = re.compile(r"https?://(?:[^/@\s]*@)?([a-z0-9][a-z0-9.-]*)", re.IGNORECASE)


def hosts(root: Path, env: Mapping[str, str]) -> list[str]:
    """Return the registries' hosts for the project whose main checkout is `root`.

    It may run programs, so call it outside a transaction.
    """
    texts = [*_answers(root, tuple(env.items())), *_cargo_addresses(env)]
    texts += [value for name, value in env.items() if _VARIABLE.fullmatch(name)]
    return sorted({host.lower() for text in texts for host in _HOST.findall(text)})


@lru_cache(maxsize=8)
def _answers(root: Path, variables: tuple[tuple[str, str], ...]) -> list[str]:
    env = dict(variables)

    def ask(argv: tuple[str, ...]) -> str:
        with suppress(SupervisorError):
            return process.run(argv, cwd=root, env=env, timeout=_TIMEOUT).out
        return ""

    with ThreadPoolExecutor() as pool:
        return list(
            pool.map(ask, (argv for argv in _QUESTIONS if shutil.which(argv[0], path=env.get("PATH"))))
        )


def _cargo_addresses(env: Mapping[str, str]) -> list[str]:
    """Return the addresses of the registries that cargo has used. It has no command that prints them."""
    home = Path(env.get("CARGO_HOME") or Path(env.get("HOME", "/"), ".cargo"))
    found = []
    for config in home.glob("registry/index/*/config.json"):
        # The folder's name is the index's host and a hash.
        found.append(f"https://{config.parent.name.rpartition('-')[0]}")
        with suppress(OSError, ValueError, LookupError, TypeError):
            found.append(str(json.loads(config.read_bytes())["dl"]))
    return found
