"""Proposes `setup`, `check` and the ignored files that worktrees need, from a project's own files.

For a Python project that has no lockfile, the `setup` is a virtual environment, filled by pip.
"""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.config import envfile
from supervisor.config.envfile import CHOICE, KEY
from supervisor.git import gitignore, index
from supervisor.runtimes import json_fields

# The usual names for what the tests need. One for the tests alone is preferred, as it installs less.
_REQUIREMENTS_FILES = (
    "requirements/tests.txt requirements/test.txt requirements-tests.txt requirements-test.txt "
    "requirements_test.txt test-requirements.txt tests/requirements.txt "
    "requirements-dev.txt requirements_dev.txt dev-requirements.txt requirements/dev.txt"
).split()
_GROUPS = ("tests", "test", "testing", "dev")  # of extras, and of dependency groups
_INSTALL = ".venv/bin/pip install -q"


@dataclass(frozen=True)
class Rule:
    """A command that applies if the project has a file, and if any of its manifests matches a pattern."""

    file: str
    command: str
    pattern: str = ""


@dataclass(frozen=True)
class Tool:
    """A package manager. Of its `setups` and its `checks`, the first that applies is taken."""

    language: str
    setups: list[Rule]
    checks: list[Rule]


_PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "pytest.ini", "requirements*.txt")
_MANIFESTS = {
    "python": (*_PYTHON_MANIFESTS, *_REQUIREMENTS_FILES),
    "node": ("package.json",),
    "make": ("Makefile",),
}
_PYTEST_IS_AN_EXTRA = r"(?m)^\[project\.optional-dependencies\]\n(?:[^\[\n].*\n|\n)*?.*pytest"
_TEST_SCRIPT = r'"test"\s*:\s*"(?!echo)'


def _python(setups: list[Rule], run: str) -> Tool:
    unittest = Rule("tests", f"{run}python -m unittest discover -s tests")
    return Tool("python", setups, [Rule(".", f"{run}pytest", "pytest"), unittest])


def _node(lockfile: str, install: str, test: str, test_workspaces: str) -> Tool:
    checks = [Rule(".", test, _TEST_SCRIPT), Rule(".", test_workspaces, '"workspaces"')]
    return Tool("node", [Rule(lockfile, install)], [*checks, Rule("pnpm-workspace.yaml", test_workspaces)])


def _tools(root: Path) -> list[Tool]:
    """Return the package managers. For each language, the first with a setup that applies is taken."""
    pip = _pip_setup(root)
    return [
        _python(
            [Rule("uv.lock", "uv sync --all-extras", _PYTEST_IS_AN_EXTRA), Rule("uv.lock", "uv sync")],
            "uv run ",
        ),
        _python([Rule("poetry.lock", "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install")], "poetry run "),
        _python([Rule(".", pip)] if pip else [], ".venv/bin/"),
        _node("pnpm-lock.yaml", "pnpm install --frozen-lockfile", "pnpm test", "pnpm -r test"),
        _node("yarn.lock", "yarn install --frozen-lockfile", "yarn test", "yarn workspaces run test"),
        _node("package-lock.json", "npm ci", "npm test", "npm test --workspaces --if-present"),
        _node(
            "package.json", "npm install --no-package-lock", "npm test", "npm test --workspaces --if-present"
        ),
        Tool("rust", [Rule("Cargo.toml", "cargo fetch")], [Rule(".", "cargo test")]),
        Tool("go", [Rule("go.mod", "go mod download")], [Rule(".", "go test ./...")]),
    ]


# These are tried only if no tool has a check.
_MAKE_CHECKS = [Rule(".", "make test", r"(?m)^test *:"), Rule(".", "make check", r"(?m)^check *:")]
_LOCAL_FILES = (
    ".env.local .env.development .env.development.local .env.test .env.test.local .envrc .npmrc "
    ".python-version .tool-versions config/database.yml config/master.key local.properties local_settings.py"
).split()


@dataclass(frozen=True)
class Proposal:
    """What a project seems to need."""

    keys: dict[str, str]  # for `[defaults]`, such as `setup` and `check`
    ignored_files: list[str]  # for `.worktreeinclude`

    def __bool__(self) -> bool:
        return bool(self.keys or self.ignored_files)


def propose(root: Path) -> Proposal:
    """Return the proposal for the project in a folder. It runs none of the project's programs."""
    setups: dict[str, str] = {}
    checks: list[str] = []
    for tool in _tools(root):
        if tool.language not in setups and (setup := _first(root, tool.language, tool.setups)):
            setups[tool.language] = setup
            checks += filter(None, [_first(root, tool.language, tool.checks)])
    check = " && ".join(checks) or _first(root, "make", _MAKE_CHECKS)
    keys = {"setup": " && ".join(setups.values()), "check": check}
    return Proposal({key: command for key, command in keys.items() if command}, _ignored_files(root))


def _first(root: Path, language: str, rules: list[Rule]) -> str | None:
    paths = (path for name in _MANIFESTS.get(language, ()) for path in root.glob(name) if path.is_file())
    manifests = "\n".join(f"{path.name}\n{path.read_text(errors='replace')}" for path in paths)
    applying = (rule for rule in rules if (root / rule.file).exists() and re.search(rule.pattern, manifests))
    return next((rule.command for rule in applying), None)


def _ignored_files(root: Path) -> list[str]:
    variables = envfile.read(root).keys()
    # Agents could read an API key in .env.
    names = [*([envfile.NAME] if variables - {CHOICE} and KEY not in variables else []), *_LOCAL_FILES]
    present = [name for name in names if (root / name).is_file()]
    return sorted(index.ignored_among(root, present)) if present else []


def _pip_setup(root: Path) -> str | None:
    """Return the command that installs the project in a folder and what its tests need, if pip can."""
    pyproject = _read_pyproject(root)
    is_package = "project" in pyproject or "build-system" in pyproject or (root / "setup.py").is_file()
    files = ["requirements.txt"] if (root / "requirements.txt").is_file() and not is_package else []
    files += [name for name in _REQUIREMENTS_FILES if (root / name).is_file()][:1]
    groups = [name for name in _GROUPS if name in json_fields.mapping(pyproject, "dependency-groups")][:1]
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
    project = json_fields.mapping(pyproject, "project")
    is_unknown = not project or "optional-dependencies" in str(project.get("dynamic"))
    declared = json_fields.mapping(project, "optional-dependencies")
    extras = [name for name in _GROUPS if is_unknown or name in declared]
    return f"'.[{','.join(extras)}]'" if extras else "."


def _read_pyproject(root: Path) -> dict[str, Any]:
    try:
        return tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8-sig", errors="replace"))
    except (OSError, tomllib.TOMLDecodeError):
        return {}
