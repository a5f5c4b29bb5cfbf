"""Prepares a command of the user's to run in a task's worktree, with that task's environment and port."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.api import validation
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.store import environments
from supervisor.worktrees import node_packages, variables

# These describe where the user sits now, which may not be where they started the task.
_SESSIONS_OWN = ("TERM", "COLORTERM", "TMUX", "SHELL", "DISPLAY", "WAYLAND_DISPLAY", "SSH_")


@dataclass(frozen=True)
class Command:
    argv: list[str]
    folder: Path
    env: dict[str, str]


def command(
    project: Project, task: Task, argv: Sequence[str] = (), standing_in: Path | None = None
) -> Command:
    """Return how to run `argv`, or else the user's shell, for a task.

    It starts in `standing_in` if that is inside the task's worktree, and otherwise where its agent does.
    """
    project.require_human("run a command as the user")
    validation.require_not_cleaned(task)
    if not (task.worktree and task.workspace.exists):
        hint = f"See `supervisor show {shlex.quote(task.name)}`."
        raise SupervisorError(f"{task.name} has no worktree: it is {task.state}.", hint)
    top, layout = task.workspace.path, project.store.layout
    folder = standing_in if standing_in and standing_in.is_relative_to(top) else task.start_folder
    env = process.inheritable()
    if layout.environment(task.environment).exists():
        saved = environments.load(layout, task.environment)
        env |= {name: value for name, value in saved.items() if not name.startswith(_SESSIONS_OWN)}
    node_packages.relink(project.repository, top, env)
    env |= variables.overrides(variables.survey_variables(project.root, layout, env), top, start=folder)
    env |= {"SUPERVISOR_PORT": str(task.port), "PWD": str(folder)}
    return Command(list(argv) or [os.environ.get("SHELL") or "/bin/sh"], folder, env)
