"""Proposes the `setup` of a Python project that has no lockfile: a virtual environment, filled by pip."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any

from supervisor.git import gitignore

# The usual names for what the tests need. One for the tests alone is preferred, as it installs less.
REQUIREMENTS_FILES = (
    "requirements/tests.txt requirements/test.txt requirements-tests.txt requirements-test.txt "
    "requirements_test.txt test-requirements.txt tests/requirements.txt "
    "requirements-dev.txt requirements_dev.txt dev-requirements.txt requirements/dev.txt"
).split()
_GROUPS = ("tests", "test", "testing", "dev")  # of extras, and of dependency groups
_INSTALL = ".venv/bin/pip install -q"


def propose(root: Path) -> str | None:
    """Return the command that installs the project in a folder and what its tests need, if pip can."""
    pyproject = _read_pyproject(root)
    is_package = "project" in pyproject or "build-system" in pyproject or (root / "setup.py").is_file()
    files = ["requirements.txt"] if (root / "requirements.txt").is_file() and not is_package else []
    files += [name for name in REQUIREMENTS_FILES if (root / name).is_file()][:1]
    groups = [name for name in _GROUPS if name in _table(pyproject, "dependency-groups")][:1]
    wanted = [*(f"-r {name}" for name in files), *(f"--group {name}" for name in groups)]
    if is_package:
        wanted.append(f"-e {_with_extras(pyproject)}")
    if not wanted:
        return None
    steps = ["python3 -m venv .venv"]
    if not gitignore.is_ignored(root, ".venv/"):
        steps.append("echo '*' > .venv/.gitignore")  # or an agent's `git add -A` commits all of it
    if groups:
        steps.append(f"{_INSTALL} 'pip>=25.1'")  # the one that comes with Python may lack `--group`
    return " && ".join([*steps, f"{_INSTALL} {' '.join(wanted)} pytest"])


def _with_extras(pyproject: dict[str, Any]) -> str:
    """Return the project with its extras for tests. Where we cannot read them, pip skips those it lacks."""
    project = _table(pyproject, "project")
    is_unknown = not project or "optional-dependencies" in str(project.get("dynamic"))
    extras = [name for name in _GROUPS if is_unknown or name in _table(project, "optional-dependencies")]
    return f"'.[{','.join(extras)}]'" if extras else "."


def _read_pyproject(root: Path) -> dict[str, Any]:
    try:
        return tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8-sig", errors="replace"))
    except (OSError, tomllib.TOMLDecodeError):
        return {}


def _table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    return found if isinstance(found := parent.get(key), dict) else {}
