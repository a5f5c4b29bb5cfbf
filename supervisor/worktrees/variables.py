"""Changes a task's environment variables so that they lead into its worktree, not into the main checkout."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from supervisor.files import template, write_atomically
from supervisor.git import index
from supervisor.store import environments
from supervisor.store.layout import Layout

VENV_NAMES = (".venv", "venv")
_PYTHON_PROJECT = (":(glob)**/pyproject.toml", ":(glob)**/setup.py", ":(glob)**/setup.cfg")
# These locate the user's own files, which are inside the repository only if that is their home folder.
_USERS_OWN = ("HOME", "TMPDIR", "TMUX", "XDG_", "GIT_", "CLAUDE_", "SSH_")


class Survey(NamedTuple):
    """What in one environment leads into the main checkout."""

    root: Path
    env: Mapping[str, str]
    inside: Mapping[str, Path]  # each path in a variable that is in the main checkout, made relative to it
    tracked: frozenset[Path]  # those of them that are the project's code
    startup_folder: Path | None  # has our `sitecustomize.py`; None unless the project is a Python package


@lru_cache(maxsize=8)
def survey(root: Path, layout: Layout, environment: str) -> Survey:
    """Examine a saved environment. The result serves for all worktrees."""
    return survey_variables(root, layout, environments.load(layout, environment))


def survey_variables(root: Path, layout: Layout, env: Mapping[str, str]) -> Survey:
    """Find the paths in these variables that lead into the main checkout, and write our `sitecustomize`."""
    values = (value for name, value in env.items() if not name.startswith(_USERS_OWN))
    real = {part: Path(part).resolve() for value in values for part in _absolute_parts(value)}
    inside = {part: path.relative_to(root) for part, path in real.items() if path.is_relative_to(root)}
    tracked = frozenset(path for path in inside.values() if index.tracks(root, [f":(literal){path}"]))
    startup = layout.folder / "python" if index.tracks(root, _PYTHON_PROJECT) else None
    if startup:
        startup.mkdir(exist_ok=True)
        write_atomically(startup / "sitecustomize.py", template("python/sitecustomize.py"))
    return Survey(root, env, inside, tracked, startup)


def _absolute_parts(value: str) -> list[str]:
    return [part for part in value.split(os.pathsep) if part.startswith("/") and len(part) < 1000]


def overrides(
    known: Survey, worktree: Path, *, start: Path | None = None, creates_venv: bool = False
) -> dict[str, str]:
    """Return the variables to set, on top of the saved ones, for a command that runs in a worktree.

    `start` is the folder in which it starts, whose tools come before those of the folders above it.
    `creates_venv` says that the command makes the worktree's own virtual environment.
    """
    env = {name: _redirected(known, name, worktree) for name in known.env if not name.startswith(_USERS_OWN)}
    start = start or worktree
    folders = [folder for folder in (start, *start.parents) if folder.is_relative_to(worktree)]
    venvs = [folder / name for folder in folders for name in VENV_NAMES]
    own = [venv for venv in venvs if (venv / "pyvenv.cfg").is_file()]
    first = [venv / "bin" for venv in (venvs if creates_venv else own[:1])]
    for folder in folders:
        if (folder / "package.json").is_file() and (folder / "node_modules/.bin").is_dir():
            first.append(folder / "node_modules/.bin")
    if first:
        env["PATH"] = os.pathsep.join([*map(str, first), env.get("PATH", os.defpath)])
    if own:
        env["VIRTUAL_ENV"] = str(own[0])
    elif creates_venv and "VIRTUAL_ENV" in env:
        env["VIRTUAL_ENV"] = ""  # or `uv pip` would install into the owner's
    if known.startup_folder:
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(known.startup_folder), env.get("PYTHONPATH")]))
        env |= {"SUPERVISOR_MAIN": str(known.root), "SUPERVISOR_WORKTREE": str(worktree.resolve())}
    return {name: value for name, value in env.items() if value != known.env.get(name)}


def _redirected(known: Survey, name: str, worktree: Path) -> str:
    """Return a variable's value, with the worktree's paths in place of the main checkout's."""
    parts = []
    for part in known.env[name].split(os.pathsep):
        if (relative := known.inside.get(part)) is None:
            parts.append(part)
            continue
        twin = worktree / relative
        if relative in known.tracked:
            parts.append(str(twin))
        elif name in ("PATH", "PYTHONPATH", "NODE_PATH"):
            # These are installed tools, which the worktree may get later or never.
            parts += [str(twin), part]
        else:
            parts.append(str(twin) if twin.exists() else part)
    return os.pathsep.join(parts)
