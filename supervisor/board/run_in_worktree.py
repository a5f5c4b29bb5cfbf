"""Prepares a command of the user's to run in a task's worktree, with that task's environment and port."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.project.project import Project
from supervisor.store import environments
from supervisor.tasks import lifecycle
from supervisor.workspace import own_code

# These describe where the user sits now, which may not be where they started the task.
_SESSIONS_OWN = ("TERM", "COLORTERM", "TMUX", "SHELL", "DISPLAY", "WAYLAND_DISPLAY", "SSH_")


@dataclass(frozen=True)
class UserCommand:
    argv: list[str]
    folder: Path
    env: dict[str, str]


def command(
    project: Project, task: Task, argv: Sequence[str] = (), standing_in: Path | None = None
) -> UserCommand:
    """Return how to run `argv`, or else the user's shell, for a task.

    It starts in `standing_in` if that is inside the task's worktree, and otherwise where its agent does.
    """
    project.require_human("run a command as the user")
    lifecycle.require_not_cleaned(task)
    if not (task.worktree and task.workspace.exists):
        hint = f"See `supervisor show {shlex.quote(task.name)}`."
        raise SupervisorError(f"{task.name} has no worktree: it is {task.state}.", hint)
    top, layout = task.workspace.path, project.store.layout
    folder = standing_in if standing_in and standing_in.is_relative_to(top) else task.start_folder
    env = process.inheritable()
    if layout.environment(task.environment).exists():
        saved = environments.load(layout, task.environment)
        env |= {name: value for name, value in saved.items() if not name.startswith(_SESSIONS_OWN)}
    own_code.relink_node_packages(project.repository, top, env)
    env |= own_code.overrides(own_code.survey_variables(project.root, layout, env), top, start=folder)
    env |= {"SUPERVISOR_PORT": str(task.port), "PWD": str(folder)}
    return UserCommand(list(argv) or [os.environ.get("SHELL") or "/bin/sh"], folder, env)
