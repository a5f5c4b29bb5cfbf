"""Finds tasks by the words in them, for `task search`, the API, MCP and the web UI's filter."""

from __future__ import annotations

from collections.abc import Iterable

from supervisor.config.names import folded
from supervisor.model import Task


def matching(tasks: Iterable[Task], words: str) -> list[Task]:
    """Return the tasks that have all of the words, in any letter case.

    It looks in the name, reason, model, prompt, context, plan and result.
    """
    wanted = set(folded(words).split())

    def matches(task: Task) -> bool:
        spec = task.spec
        fields = (spec.name, task.reason, spec.model, spec.prompt, spec.context, task.plan, task.result)
        text = folded("\n".join(filter(None, fields)))
        return all(word in text for word in wanted)

    return list(filter(matches, tasks))
