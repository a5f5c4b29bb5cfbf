"""The limits of the user's own assistant. What it has read may steer it, so it runs no command unseen."""

from __future__ import annotations

from collections.abc import Collection

from supervisor.api.project import Project
from supervisor.model import HUMAN, Spec, Task

_POWERS = ("check", "setup", "merge", "permissions")
_GUARDS = ("budget", "timeout", "rounds", "retries", "approve", "review", "files")
_EDITABLE = ("prompt", "priority", "after", "parent", "context", "model", "effort", "role")


def reason_to_hold(project: Project, spec: Spec, given: Collection[str]) -> str | None:
    """Why a new task waits for the human's approval, if it does."""
    if project.actor == HUMAN:
        return None
    defaults = project.store.fact("defaults", {})
    keys = [key for key in given if key in _POWERS or (key in _GUARDS and key in defaults)]
    # Such a runtime is a command line.
    keys += [key for key in ("runtime", "review_runtime") if key in given and ":" in str(getattr(spec, key))]
    return f"an assistant set its {', '.join(keys)}" if keys else None


def require_editable(project: Project, task: Task, given: Collection[str]) -> None:
    if task.held or task.spec.is_rule:
        project.require_human(f"edit {task.name}, which is the user's to approve")
    for key in given:
        if key not in _EDITABLE:
            project.require_human(f"change the `{key}` of a task")
