"""Makes a task's commands use the code in its own worktree, and not that of the main checkout.

It redirects environment variables and Node's workspace packages, and finds the set-ups that it cannot mend.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlparse

from supervisor.files import template, write_atomically
from supervisor.git import index
from supervisor.git.repository import Repository
from supervisor.model import Spec
from supervisor.store import environments
from supervisor.store.layout import Layout
from supervisor.workspace import seed

_VENV_NAMES = (".venv", "venv")
_PYTHON_PROJECT = (":(glob)**/pyproject.toml", ":(glob)**/setup.py", ":(glob)**/setup.cfg")
# These locate the user's own files, which are inside the repository only if that is their home folder.
_USERS_OWN = ("HOME", "TMPDIR", "TMUX", "XDG_", "GIT_", "CLAUDE_", "SSH_")

_NODE_MODULES = "node_modules"

_BUILD_IT = "Have `setup` build a virtual environment in the worktree, as `uv sync` does."
_DROPS_OUR_STARTUP_FILE = r"\bPYTHONPATH=(?!\S*\$\{?PYTHONPATH)|\bpython[\d.]* -[IES]\b|\benv -i\b"
_INSTALLS_THE_PROJECT = r"\bpip3? install\b.* (?:-e ?|--editable )?['\"]?\.|\bsetup\.py develop\b"


@dataclass(frozen=True)
class MainCheckoutLeads:
    """What in one environment leads into the main checkout."""

    root: Path
    env: Mapping[str, str]
    inside: Mapping[str, Path]  # each path in a variable that is in the main checkout, made relative to it
    tracked: frozenset[Path]  # those of them that are the project's code
    startup_folder: Path | None  # has our `sitecustomize.py`; None unless the project is a Python package


@lru_cache(maxsize=8)
def survey(root: Path, layout: Layout, environment: str) -> MainCheckoutLeads:
    """Examine a saved environment. The result serves for all worktrees."""
    return survey_variables(root, layout, environments.load(layout, environment))


def survey_variables(root: Path, layout: Layout, env: Mapping[str, str]) -> MainCheckoutLeads:
    """Find the paths in these variables that lead into the main checkout, and write our `sitecustomize`."""
    values = (value for name, value in env.items() if not name.startswith(_USERS_OWN))
    real = {part: Path(part).resolve() for value in values for part in _absolute_parts(value)}
    inside = {part: path.relative_to(root) for part, path in real.items() if path.is_relative_to(root)}
    tracked = frozenset(path for path in inside.values() if index.tracks(root, [f":(literal){path}"]))
    startup = layout.folder / "python" if index.tracks(root, _PYTHON_PROJECT) else None
    if startup:
        startup.mkdir(exist_ok=True)
        write_atomically(startup / "sitecustomize.py", template("python/sitecustomize.py"))
    return MainCheckoutLeads(root, env, inside, tracked, startup)


def _absolute_parts(value: str) -> list[str]:
    return [part for part in value.split(os.pathsep) if part.startswith("/") and len(part) < 1000]


def overrides(
    known: MainCheckoutLeads, worktree: Path, *, start: Path | None = None, creates_venv: bool = False
) -> dict[str, str]:
    """Return the variables to set, on top of the saved ones, for a command that runs in a worktree.

    `start` is the folder in which it starts, whose tools come before those of the folders above it.
    `creates_venv` says that the command makes the worktree's own virtual environment.
    """
    env = {name: _redirected(known, name, worktree) for name in known.env if not name.startswith(_USERS_OWN)}
    start = start or worktree
    folders = [folder for folder in (start, *start.parents) if folder.is_relative_to(worktree)]
    venvs = [folder / name for folder in folders for name in _VENV_NAMES]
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
        env["VIRTUAL_ENV"] = ""  # or `uv pip` would install into the user's
    if known.startup_folder:
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(known.startup_folder), env.get("PYTHONPATH")]))
        env |= {"SUPERVISOR_MAIN": str(known.root), "SUPERVISOR_WORKTREE": str(worktree.resolve())}
    return {name: value for name, value in env.items() if value != known.env.get(name)}


def _redirected(known: MainCheckoutLeads, name: str, worktree: Path) -> str:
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


def relink_node_packages(repository: Repository, worktree: Path, env: Mapping[str, str]) -> None:
    """Link the worktree's workspace packages into its `node_modules`, where needed. Safe to repeat.

    A package manager installs a workspace package as a link from `node_modules` to the package's folder.
    """
    root, own = repository.root, worktree / _NODE_MODULES
    shared = root / _NODE_MODULES
    # Node looks in every folder above a file, and then in NODE_PATH.
    reaches_shared = worktree.is_relative_to(root) or str(shared) in env.get("NODE_PATH", "")
    if not (shared.is_dir() and (reaches_shared or own.exists())):
        return
    packages = {name: path for name in _entries(shared) if (path := _link_into_code(shared / name, root))}
    if not packages or index.tracks(worktree, [_NODE_MODULES]):
        return
    if own.is_symlink():
        if own.resolve() != shared.resolve():
            return
        # Link each package by itself, so that some of the links can lead elsewhere.
        own.unlink()
        for name in _entries(shared):
            _link(own / name, shared / name)
    for name, path in packages.items():
        if not os.path.lexists(own / name) or (own / name).resolve() == root / path:
            _link(own / name, worktree / path)
    seed.hide(repository, worktree, [_NODE_MODULES])


def _entries(folder: Path) -> Iterator[str]:
    """Yield the names of the packages and programs in a `node_modules`, such as `@scope/name`."""
    for entry in folder.iterdir():
        if entry.is_dir() and (entry.name.startswith("@") or entry.name == ".bin"):
            yield from (f"{entry.name}/{inner.name}" for inner in entry.iterdir())
        else:
            yield entry.name


def _link_into_code(entry: Path, root: Path) -> Path | None:
    """Return where in the checkout a link leads, unless it leads outside it or to an installed package."""
    if not entry.is_symlink() or not (real := entry.resolve()).is_relative_to(root):
        return None
    path = real.relative_to(root)
    return None if _NODE_MODULES in path.parts else path


def _link(link: Path, target: Path) -> None:
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(target)


class Risk(NamedTuple):
    text: str
    next_step: str


class _Install(NamedTuple):
    """A package that was installed from a folder of the main checkout."""

    name: str
    editable: bool
    rebuilds: bool  # its build tool imports it through a loader of its own, which we cannot redirect


def creates_venv(setup: str) -> bool:
    """Whether a `setup` command seems to make a virtual environment."""
    return bool(re.search(r"-m venv\b|\buv venv\b|\bvirtualenv\b|\buv sync\b|_IN_PROJECT=", setup))


def risks(root: Path, env: Mapping[str, str], specs: Sequence[Spec]) -> list[Risk]:
    """Return each reason why these tasks' checks may not test their own code."""
    commands = dict.fromkeys((spec.setup or "", spec.check) for spec in specs if spec.check)
    installs = list(_installs(root, env)) if commands else []
    return list(dict.fromkeys(risk for pair in commands for risk in _risks(root, installs, *pair)))


def _risks(root: Path, installs: Sequence[_Install], setup: str, check: str) -> Iterator[Risk]:
    for found in re.finditer(rf"{re.escape(str(root))}(?![\w.-])/*([^\s;&|'\")]*)", check):
        if index.tracks(root, [f":(literal){found[1] or '.'}"]):
            yield Risk(
                f"A check names {found[0]}, so it uses the main checkout's code and not its task's.",
                "Use a relative path: a check starts in its task's worktree.",
            )
    if creates_venv(setup):
        return
    if re.search(_INSTALLS_THE_PROJECT, setup):
        yield Risk(
            "A `setup` installs the project into a Python environment that all tasks share.", _BUILD_IT
        )
        return
    for name, editable, rebuilds in installs:
        if not editable:
            text = f"{name} is installed as a copy, so a check may test that copy and not its task's code."
            yield Risk(text, f"Install it with `pip install -e`. Or: {_BUILD_IT}")
        elif rebuilds:
            yield Risk(f"{name} is built from the main checkout, so checks test the code there.", _BUILD_IT)
        elif re.search(_DROPS_OUR_STARTUP_FILE, check):
            text = f"A check replaces or ignores PYTHONPATH, so it may import {name} from the main checkout."
            yield Risk(
                text, "Drop -I, -E, -S and `env -i`, and extend the variable: PYTHONPATH=$PYTHONPATH:src."
            )


def _installs(root: Path, env: Mapping[str, str]) -> Iterator[_Install]:
    """Yield the project's own packages in the Python environments that a check can reach."""
    on_path = (Path(folder).parent for folder in env.get("PATH", "").split(os.pathsep) if folder)
    for prefix in dict.fromkeys([*on_path, *(root / name for name in _VENV_NAMES)]):
        for record in prefix.glob("lib/python*/site-packages/*.dist-info/direct_url.json"):
            with suppress(OSError, ValueError, KeyError):
                origin = json.loads(record.read_bytes())
                if Path(unquote(urlparse(origin["url"]).path)).resolve().is_relative_to(root):
                    files = record.with_name("RECORD").read_text()
                    rebuilds = bool(re.search(r"_editable(?:_loader)?\.py,", files))
                    name = record.parent.name.partition("-")[0]
                    yield _Install(name, origin["dir_info"].get("editable", False), rebuilds)
