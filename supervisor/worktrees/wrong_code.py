"""Finds the set-ups that make a check test the main checkout's code, and that we cannot correct."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlparse

from supervisor.git import index
from supervisor.model import Spec
from supervisor.worktrees.variables import VENV_NAMES

_BUILD_IT = "Have `setup` build a virtual environment in the worktree, as `uv sync` does."
_DROPS_OUR_STARTUP_FILE = r"\bPYTHONPATH=(?!\S*\$\{?PYTHONPATH)|\bpython[\d.]* -[IES]\b|\benv -i\b"
_INSTALLS_THE_PROJECT = r"\bpip3? install\b.* (?:-e ?|--editable )?['\"]?\.|\bsetup\.py develop\b"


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
    for prefix in dict.fromkeys([*on_path, *(root / name for name in VENV_NAMES)]):
        for record in prefix.glob("lib/python*/site-packages/*.dist-info/direct_url.json"):
            with suppress(OSError, ValueError, KeyError):
                origin = json.loads(record.read_bytes())
                if Path(unquote(urlparse(origin["url"]).path)).resolve().is_relative_to(root):
                    files = record.with_name("RECORD").read_text()
                    rebuilds = bool(re.search(r"_editable(?:_loader)?\.py,", files))
                    name = record.parent.name.partition("-")[0]
                    yield _Install(name, origin["dir_info"].get("editable", False), rebuilds)
