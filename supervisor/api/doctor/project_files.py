"""Checks the user's tasks.conf, AGENTS.md and .env."""

from __future__ import annotations

import os
import shlex
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from supervisor.api import reconcile, settings
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.api.project import Project
from supervisor.config import agents_md, envfile
from supervisor.config.billing import CHOICE, KEY
from supervisor.config.layers import TASK_FILE
from supervisor.config.taskfile import TaskFile
from supervisor.errors import SupervisorError
from supervisor.git import gitignore
from supervisor.model import Spec
from supervisor.store import facts
from supervisor.text import count
from supervisor.worktrees import wrong_code


def read_tasks(project: Project) -> TaskFile | None:
    """Return the project's parsed tasks.conf, or None if there is none. Raises if the file is invalid."""
    path = project.root / TASK_FILE
    return reconcile.read(project, path).file if path.is_file() or path.is_fifo() else None


def configured_specs(project: Project) -> list[Spec]:
    """Return a nameless task with the `[defaults]`, and those of tasks.conf. Raises if a file is invalid."""
    file = read_tasks(project)
    return [Spec("", "", **settings.read(project.root).defaults), *(file.specs if file else ())]


def task_file(project: Project) -> Iterator[Finding]:
    """Report whether tasks.conf exists and is valid."""
    file = read_tasks(project)
    if file is None:
        settings.read(project.root)  # raises at a mistake in another settings file
        yield warning(f"There is no {TASK_FILE}.", "`supervisor init` writes one.")
    elif file.warnings:
        yield warning("\n".join(file.warnings), f"Correct {TASK_FILE}.")
    else:
        yield ok(f"Valid, with {count(len(file.specs), 'task')}.")


def agents_files(project: Project) -> Iterator[Finding]:
    """Report an AGENTS.md that `.claude/CLAUDE.md` keeps Claude from loading."""
    root, ours = project.root, agents_md.OUR_FILE
    if hidden := agents_md.hidden(root):
        lines = " and ".join(f"`{agents_md.import_line(root, name)}`" for name in hidden)
        yield warning(
            f"Claude ignores {' and '.join(hidden)}, in your own sessions too, because {ours} exists.",
            f"Add {lines} to {ours}, on a line of its own.",
            partial(_import_agents_files, root) if _wrote_memory_file(project) else None,
        )


def _wrote_memory_file(project: Project) -> bool:
    """Whether `.claude/CLAUDE.md` began as our template. The user's own may hide AGENTS.md by design."""
    if agents_md.OUR_FILE in facts.TEMPLATE_HASHES.read(project.store):
        return True
    # A teammate's first run may have written it. The template names this command.
    return b"collect-learnings" in (project.root / agents_md.OUR_FILE).read_bytes()


def _import_agents_files(root: Path) -> str:
    return f"Imported {' and '.join(agents_md.import_hidden(root))} in {agents_md.OUR_FILE}."


def checks(project: Project) -> list[Finding]:
    """Report the ways in which a task's check could test other code than the task's own."""
    specs = [task.spec for task in project.store.tasks() if not task.cleaned]
    with suppress(SupervisorError):  # `task_file` reports that
        specs += file.specs if (file := read_tasks(project)) else []
    return [warning(*risk) for risk in wrong_code.risks(project.root, os.environ, specs)]


def dotenv(project: Project) -> list[Finding]:
    """Report whether secrets in .env could leak to other users of the machine or into git."""
    values = envfile.read(project.root)
    if not any(value for name, value in values.items() if name != CHOICE):
        return [ok("Nothing secret is kept there.")]
    exposures = list(_dotenv_exposures(project.root, has_key=bool(values.get(KEY))))
    return exposures or [ok("Private, and ignored by git.")]


def _dotenv_exposures(root: Path, has_key: bool) -> Iterator[Finding]:
    """Yield a finding for each way in which .env is exposed.

    A .env without our API key belongs to the user's application and may be shared on purpose,
    so it gets only warnings and no repairs.
    """
    level = problem if has_key else warning
    contents = "holds your API key" if has_key else "may hold secrets"
    path = root / envfile.NAME
    mode = stat.S_IMODE(path.stat().st_mode)
    if mode & 0o077:
        yield level(
            f".env {contents}, and is open to other users (mode {mode:o}).",
            f"chmod 600 {shlex.quote(str(path))}",
            partial(_make_private, path, mode) if has_key else None,
        )
    for name in envfile.names(root):
        if gitignore.is_tracked(root / name):
            yield level(
                f"{name} {contents}, and is tracked by git.",
                f"Run `git rm --cached {shlex.quote(name)}`, and replace any key that was committed.",
            )
        elif not gitignore.is_ignored(root, name):
            yield level(
                f"{name} {contents}, and git does not ignore it.",
                f"Add {name} to .gitignore, below any `!` pattern that matches it.",
                partial(_add_to_gitignore, root, name) if has_key else None,
            )


def _make_private(path: Path, mode: int) -> str:
    path.chmod(mode & 0o700)
    return "Made .env private to you."


def _add_to_gitignore(root: Path, name: str) -> str:
    if not gitignore.ignore(root, [name]):
        raise SupervisorError(f"a `!` pattern tells git not to ignore {name}.")
    return f"Added {name} to .gitignore."
