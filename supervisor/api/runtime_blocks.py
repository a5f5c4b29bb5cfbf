"""Stores the `[runtime NAME]` blocks, and finds the secret variables that their `env` keys name."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from supervisor.config import envfile
from supervisor.model import Billing
from supervisor.store import environments, facts
from supervisor.store.store import Store

# The keys of each block, by the runtime's name.
Blocks = Mapping[str, Mapping[str, Any]]


def known(store: Store, new: Blocks) -> Blocks:
    """Return the stored blocks, with each of the `new` ones in place of any of the same name."""
    blocks: dict[str, dict[str, Any]] = {}
    for name, command in facts.RUNTIME_COMMANDS.read(store).items():
        blocks[name] = {"command": command}
    for name, variables in facts.RUNTIME_VARIABLES.read(store).items():
        blocks.setdefault(name, {})["env"] = variables
    return {**blocks, **new}


def values(blocks: Blocks, key: str) -> dict[str, Any]:
    """Return the value of one key in each block that sets it."""
    return {name: block[key] for name, block in blocks.items() if block.get(key)}


def remember(store: Store, new: Blocks) -> None:
    """Store the blocks of a task file, for the runs that start later."""
    blocks = known(store, new)
    facts.RUNTIME_COMMANDS.write(store, values(blocks, "command"))
    facts.RUNTIME_VARIABLES.write(store, values(blocks, "env"))


def secrets(root: Path, blocks: Blocks) -> dict[str, dict[str, str]]:
    """Return each runtime's `env` variables, from our environment or else .env. Unset ones are left out."""
    wanted = values(blocks, "env")
    dotenv = envfile.read(root) if wanted else {}
    return {
        runtime: {name: value for name in names if (value := os.environ.get(name) or dotenv.get(name))}
        for runtime, names in wanted.items()
    }


def save_environment(root: Path, store: Store, billing: Billing) -> str:
    """Save this command's environment with each runtime's secrets, and return the name to load it by."""
    return environments.save(store.layout, billing, secrets(root, known(store, {})))
