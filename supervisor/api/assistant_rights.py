"""What the user's own assistant may set, by the flags of the key table.

Text that an assistant has read may mislead it, so no command that it chose runs before the user has seen it.
"""

from __future__ import annotations

from collections.abc import Collection

from supervisor.api.project import Project
from supervisor.config.keys import TASK_KEYS, MaySet
from supervisor.model import HUMAN, Spec, Task
from supervisor.runtimes.registry import runtime


def why_approval_is_needed(
    project: Project, spec: Spec, given: Collection[str], defaults: Collection[str]
) -> str | None:
    """Return why a new task, made from the `given` keys, must wait for the human. None if it need not."""
    if project.actor == HUMAN:
        return None

    def may_set(name: str) -> bool:
        key = TASK_KEYS[name]
        program = getattr(spec, name) if key.names_program else None
        if program and ":" in program:
            return False  # such a runtime is a command line
        if program and spec.sandbox and not runtime(program).PROFILE.confines:
            return False  # it would work for a confined task from outside the sandbox
        return key.assistant is MaySet.ALWAYS or (key.assistant is MaySet.IF_UNSET and name not in defaults)

    refused = [name for name in given if name not in TASK_KEYS or not may_set(name)]
    return f"an assistant set its {', '.join(refused)}" if refused else None


def require_editable(project: Project, task: Task, given: Collection[str]) -> None:
    """Raise if the caller is an assistant that may not change these keys of this task."""
    if task.needs_approval or task.spec.is_rule:
        project.require_human(f"edit {task.name}, which is the user's to approve")
    for name in given:
        if name not in TASK_KEYS or not TASK_KEYS[name].assistant_edits:
            project.require_human(f"change the `{name}` of a task")
