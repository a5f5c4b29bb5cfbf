"""What a screen that stays open needs: pages of tasks, and a cheap way to notice a change."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import NamedTuple

from supervisor.api import status
from supervisor.api.project import Project
from supervisor.model import State, Task

_CHORES = 3.0


class Page(NamedTuple):
    tasks: list[Task]
    total: int


def counts(project: Project) -> dict[State, int]:
    found = dict(
        map(tuple, project.store.rows("SELECT state, count(*) FROM tasks WHERE NOT cleaned GROUP BY 1"))
    )
    return {state: found[state] for state in State if state in found}


def page(
    project: Project, states: Sequence[str] = (), words: str = "", *, limit: int, offset: int = 0
) -> Page:
    """The tasks in these states whose name, reason, model or prompt hold all of the words."""
    where = "WHERE NOT cleaned AND state IN (SELECT value FROM json_each(?))"
    text = "name || ' ' || reason || ' ' || json_extract(spec, '$.model', '$.prompt')"
    wanted = words.split()[:20]
    where += f" AND instr(lower({text}), lower(?))" * len(wanted)
    values = [list(states or State), *wanted]
    tasks = project.store.select(f"{where} ORDER BY id LIMIT ? OFFSET ?", *values, limit, offset)
    return Page(tasks, project.store.rows(f"SELECT count(*) FROM tasks {where}", *values)[0][0])


def default_model(project: Project) -> str:
    """What a form offers. Blank leaves it to the task file's `[defaults]`."""
    return "" if project.store.fact("defaults", {}).keys() & {"model", "runtime"} else "sonnet"


class Watcher:
    """While someone looks, it also keeps the keeper alive and the overlaps fresh."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._revision: object = None
        self._chores = time.monotonic()

    def changed(self) -> bool:
        """Since the last call."""
        project = self.project = self.project.reopened()
        if time.monotonic() - self._chores > _CHORES:
            self._chores = time.monotonic()
            project.catch_up()
            status.ask_for_scan(project)
        before, self._revision = self._revision, (project.store.on_disk, project.store.revision())
        return before != self._revision
