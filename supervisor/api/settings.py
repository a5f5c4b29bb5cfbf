"""Reads the settings files afresh, and keeps the store's copy of them, which the keeper uses, up to date."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from supervisor.config import layers
from supervisor.config.layers import Shared
from supervisor.errors import SupervisorError
from supervisor.model import Settings
from supervisor.store import facts
from supervisor.store.store import Store


def files(root: Path) -> dict[str, Path]:
    """Return the settings files that exist, by their names in messages. An earlier one wins."""
    return {label: path for label, path in layers.paths(root).items() if path.is_file()}


def read(root: Path, *, without: Path | None = None) -> Shared:
    """Return what the settings files set, apart from the file `without`. Raises if one has a mistake."""
    from supervisor.config.taskfile import read_shared  # slow to import, and `status` seldom needs it

    shared = Shared()
    for label, path in files(root).items():
        if path.resolve() != without:
            shared = shared.over(read_shared(path, label))
    return shared


def for_new_task(root: Path, store: Store) -> Shared:
    """Return the settings and defaults for a task that is in no file. Raises if a file has a mistake."""
    if not files(root):
        return Shared(defaults=facts.DEFAULTS.read(store))  # of the task file that was last started
    shared = read(root)
    refresh(root, store)
    return shared


def refresh(root: Path, store: Store) -> None:
    """Store the files' settings if a file has changed. One with a mistake changes nothing until it is fixed.

    Until a file changes, the settings of a task file that was started with `-f` stay in force.
    """
    stats = {label: path.stat() for label, path in files(root).items()}
    versions = {label: f"{stat.st_mtime_ns} {stat.st_size}" for label, stat in stats.items()}
    if not versions or versions == facts.SETTINGS_FILES.read(store):
        return
    with suppress(SupervisorError, OSError):
        from supervisor.api import runtime_blocks

        shared = read(root)
        with store.transaction():
            store.set_settings(Settings(**shared.settings))
            facts.DEFAULTS.write(store, dict(shared.defaults))
            runtime_blocks.remember(store, shared.runtimes)
            facts.SETTINGS_FILES.write(store, versions)
