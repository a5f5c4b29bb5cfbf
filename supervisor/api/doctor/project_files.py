"""Checks of the user's tasks.conf and .env."""

from __future__ import annotations

import shlex
import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from supervisor.api import intake
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.config import envfile, gitignore
from supervisor.config.billing import CHOICE, KEY
from supervisor.config.scaffold import TASK_FILE
from supervisor.config.taskfile import TaskFile
from supervisor.errors import SupervisorError
from supervisor.text import count


def read_tasks(project: Project) -> TaskFile | None:
    path = project.root / TASK_FILE
    return intake.read(project, path).file if path.is_file() else None


def task_file(project: Project) -> Iterator[Finding]:
    file = read_tasks(project)
    if file is None:
        yield warning(f"There is no {TASK_FILE}.", "`supervisor init` writes one.")
    elif file.warnings:
        yield warning("\n".join(file.warnings), f"Correct {TASK_FILE}.")
    else:
        yield ok(f"Valid, with {count(len(file.specs), 'task')}.")


def dotenv(project: Project) -> list[Finding]:
    values = envfile.read(project.root)
    if not any(value for name, value in values.items() if name != CHOICE):
        return [ok("Nothing secret is kept there.")]
    return list(_exposures(project.root, bool(values.get(KEY)))) or [ok("Private, and ignored by git.")]


def _exposures(root: Path, has_key: bool) -> Iterator[Finding]:
    """Without our key it is the application's file, which may be shared on purpose, so we only warn."""
    level, holds = (problem, "holds your API key") if has_key else (warning, "may hold secrets")
    path = root / envfile.NAME
    if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
        yield level(
            f".env {holds}, and is open to other users (mode {mode:o}).",
            f"chmod 600 {shlex.quote(str(path))}",
            partial(_make_private, path, mode) if has_key else None,
        )
    for name in envfile.names(root):
        if gitignore.is_tracked(root / name):
            yield level(
                f"{name} {holds}, and is tracked by git.",
                f"Run `git rm --cached {shlex.quote(name)}`, and replace any key that was committed.",
            )
        elif not gitignore.is_ignored(root, name):
            yield level(
                f"{name} {holds}, and git does not ignore it.",
                f"Add {name} to .gitignore, below any `!` pattern that matches it.",
                partial(_ignore, root, name) if has_key else None,
            )


def _make_private(path: Path, mode: int) -> str:
    path.chmod(mode & 0o700)
    return "Made .env private to you."


def _ignore(root: Path, name: str) -> str:
    if not gitignore.ignore(root, [name]):
        raise SupervisorError(f"a `!` pattern tells git not to ignore {name}.")
    return f"Added {name} to .gitignore."
