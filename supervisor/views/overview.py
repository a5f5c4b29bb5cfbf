"""Views of a whole project: its tasks by page or by search, their progress, and its roles and pipelines."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from supervisor.config import library
from supervisor.config.names import folded
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES, decode
from supervisor.model import SUCCEEDED, Spec, State, Task
from supervisor.project import settings
from supervisor.project.project import Project
from supervisor.store import facts
from supervisor.tasks.graph import Graph
from supervisor.text import one_line
from supervisor.views import listing

# How often, in seconds, an open screen checks on the keeper and asks for fresh overlaps.
_UPKEEP_INTERVAL = 3.0


class Page(NamedTuple):
    tasks: list[Task]
    total: int  # on all pages


def page(
    project: Project, states: Sequence[str] = (), words: str = "", *, limit: int, offset: int = 0
) -> Page:
    """Return a page of the uncleaned tasks in these states, or in any, that have all of the words."""
    store, wanted = project.store, list(states or State)
    if words.strip():
        found = _matching(store.tasks_in(wanted), words)
        return Page(found[offset : offset + limit], len(found))
    total = sum(number for state, number in store.state_counts().items() if state in wanted)
    return Page(store.tasks_in(wanted, limit=limit, offset=offset), total)


def cleaned_page(project: Project, words: str = "", *, limit: int, offset: int = 0) -> Page:
    """Return a page of the cleaned and discarded tasks that have all of the words, newest first."""
    found = [task for task in reversed(search(project, words)) if task.cleaned]
    return Page(found[offset : offset + limit], len(found))


def search(project: Project, words: str) -> list[Task]:
    """Return the tasks that have all of the words, cleaned ones included."""
    return _matching(project.store.tasks(), words)


def _with_descendants(project: Project, top: Task | None) -> list[Task]:
    tasks = project.store.tasks()
    return [top, *Graph(tasks).descendants(top)] if top else tasks


def progress(project: Project, top: Task | None = None) -> dict[str, Any]:
    """Return how far a task and its descendants, or all tasks, have come. Only those with a prompt count."""
    tasks = _with_descendants(project, top)
    work = [task for task in tasks if task.is_work]
    costs = [task.cost_usd for task in tasks if task.cost_usd is not None]
    return {
        "name": top.name if top else None,
        "total": len(work),
        "finished": sum(task.state in SUCCEEDED for task in work),
        "states": dict(Counter(task.state for task in work)),
        "cost_usd": round(sum(costs), 8) if costs else None,
    }


def specs_to_export(project: Project, top: Task | None = None) -> list[Spec]:
    """Return the specs of a task and its descendants, or of all, but not those that would be made again."""
    return [task.spec for task in _with_descendants(project, top) if not (task.delegated or task.attempt_of)]


def default_model(project: Project) -> str:
    """Return the model that a form for a new task offers. It is empty where `[defaults]` decides."""
    settings.refresh(project.root, project.store)
    return "" if facts.DEFAULTS.read(project.store).keys() & {"model", "runtime"} else "sonnet"


class Watcher:
    """Tells a screen when to redraw. It also restarts a dead keeper, and keeps the overlaps fresh."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._revision: object = None
        self._last_upkeep = time.monotonic()

    def changed(self) -> bool:
        """Whether the store has changed since the last call."""
        project = self.project = self.project.reopened()
        if time.monotonic() - self._last_upkeep > _UPKEEP_INTERVAL:
            self._last_upkeep = time.monotonic()
            project.catch_up()
            listing.ask_for_scan(project)
        before, self._revision = self._revision, (project.store.on_disk, project.store.revision())
        return before != self._revision


def _matching(tasks: Iterable[Task], words: str) -> list[Task]:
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


@dataclass(frozen=True)
class LibraryEntry:
    name: str
    summary: str  # the start of its file, or what is wrong with that
    path: str
    is_projects_own: bool
    read_only: bool = False  # of a role


def roles(project: Project) -> list[LibraryEntry]:
    found = []
    for name, path in sorted(library.ROLES.files(project.root).items()):
        try:
            role = library.load_role(project.root, name)
            found.append(_entry(name, path, role.brief.partition("\n\n")[0], role.read_only))
        except SupervisorError as error:
            found.append(_entry(name, path, error.message))
    return found


def pipelines(project: Project) -> list[LibraryEntry]:
    """Return each pipeline, with its first line as its summary if that is a comment."""
    found = []
    for name, path in sorted(library.PIPELINES.files(project.root).items()):
        try:
            first = decode(path.read_bytes(), path).lstrip("\ufeff \r\n").partition("\n")[0]
            found.append(_entry(name, path, first.lstrip("# ") if first.startswith("#") else ""))
        except (SupervisorError, OSError) as error:
            found.append(_entry(name, path, str(error)))
    return found


def _entry(name: str, path: Path, summary: str, read_only: bool = False) -> LibraryEntry:
    return LibraryEntry(
        name, one_line(summary, 100), str(path), not path.is_relative_to(TEMPLATES), read_only
    )
