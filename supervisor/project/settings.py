"""Reads the settings files afresh, and keeps the store's copy of them, which the keeper uses, up to date.

That copy includes the `[runtime NAME]` blocks, whose `env` keys name the secret variables of an agent.
"""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from supervisor.config import envfile
from supervisor.config.key_sources import TASK_FILE, Shared, settings_paths
from supervisor.config.taskfile import read_shared
from supervisor.errors import SupervisorError
from supervisor.model import Kind, Settings, Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.text import some


def files(root: Path) -> dict[str, Path]:
    """Return the settings files that exist, by their names in messages. An earlier one wins."""
    return {label: path for label, path in settings_paths(root).items() if path.is_file()}


def read(root: Path, *, without: Path | None = None) -> Shared:
    """Return what the settings files set, apart from the file `without`. Raises if one has a mistake."""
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
        shared = read(root)
        with store.transaction():
            _pass_on_setup(store, facts.DEFAULTS.read(store).get("setup"), shared)
            store.set_settings(Settings(**shared.settings))
            facts.DEFAULTS.write(store, dict(shared.defaults))
            remember_runtimes(store, shared.runtimes)
            facts.SETTINGS_FILES.write(store, versions)


def require_projects_check(root: Path, store: Store, tasks: Sequence[Task]) -> None:
    """Raise if one of these tasks would land unchecked, only because it is older than the project's check.

    A default in tasks.conf does not count, as that file is personal and often holds one day's settings.
    """
    unchecked = [t for t in tasks if not t.spec.check and "check" not in t.layers.sources]
    if not unchecked:
        return
    try:
        shared = read(root)
    except SupervisorError:
        return  # a file with a mistake changes nothing until it is fixed
    check, label = shared.defaults.get("check"), shared.sources.get("check", "")
    if not check or label == TASK_FILE:
        return
    if older := [task for task in unchecked if task.created < files(root)[label].stat().st_mtime]:
        raise SupervisorError(
            f"Nothing was merged. {label} has `check = {check}`, but these tasks are older, and would land "
            f"without it: {some([task.name for task in older], 10)}.",
            "Run `supervisor` to give the tasks of tasks.conf today's settings. For any other task, run "
            "`supervisor task edit NAME --check COMMAND`. Then merge again.",
        )


def _pass_on_setup(store: Store, old: str | None, shared: Shared) -> None:
    """Give a new default `setup` to the tasks that had the old one, and have no task file to bring it."""
    if (new := shared.defaults.get("setup")) in (None, old):
        return
    for task in store.current_tasks():
        is_its_own = task.spec.setup != old or task.layers.sources.get("setup") in ("add", "task edit")
        if not (task.source or task.cleaned or task.kind is Kind.RULE or is_its_own):
            store.set_keys(task, {"setup": new}, shared.sources)
            store.change(task, setup_is_due=bool(task.worktree))


# The keys of each block, by the runtime's name.
Blocks = Mapping[str, Mapping[str, Any]]


def runtime_blocks(store: Store, new: Blocks) -> Blocks:
    """Return the stored blocks, with each of the `new` ones in place of any of the same name."""
    return {**facts.RUNTIMES.read(store), **new}


def runtime_values(blocks: Blocks, key: str) -> dict[str, Any]:
    """Return the value of one key in each block that sets it."""
    return {name: block[key] for name, block in blocks.items() if block.get(key)}


def remember_runtimes(store: Store, new: Blocks) -> None:
    """Store the blocks of a task file, for the runs that start later."""
    facts.RUNTIMES.write(store, dict(runtime_blocks(store, new)))


def runtime_secrets(root: Path, blocks: Blocks) -> dict[str, dict[str, str]]:
    """Return each runtime's `env` variables, from our environment or else .env. Unset ones are left out."""
    wanted = runtime_values(blocks, "env")
    dotenv = envfile.read(root) if wanted else {}
    return {
        runtime: {name: value for name in names if (value := os.environ.get(name) or dotenv.get(name))}
        for runtime, names in wanted.items()
    }
