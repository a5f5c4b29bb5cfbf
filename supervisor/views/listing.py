"""Lists and describes tasks."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, TypedDict

from supervisor.errors import SupervisorError
from supervisor.keeper import control
from supervisor.landing import overlaps, undone_merges
from supervisor.model import Cause, State, Task
from supervisor.project.project import Project
from supervisor.redaction import redact
from supervisor.store import facts
from supervisor.tasks import flaky_checks
from supervisor.tasks.graph import Graph
from supervisor.text import some


class TaskInfo(TypedDict):
    """A task, as the API and `status --json` give it."""

    name: str
    state: str
    reason: str
    branch: str
    worktree: str | None
    runtime: str
    model: str | None
    mode: str
    parent: str | None
    after: list[str]
    cost_usd: float | None
    result: str | None
    overlaps: list[dict[str, Any]]
    role: str | None
    priority: int
    claimed_by: str | None
    since: float
    headless: bool
    sandbox: bool
    cleaned: bool
    pull_request: str | None  # a URL
    port: int | None  # its SUPERVISOR_PORT


def tasks(project: Project, *, cleaned: bool = False) -> list[Task]:
    """Return the tasks, oldest first. Cleaned ones are left out unless they are asked for."""
    project.catch_up()
    undone_merges.notice(project)
    stored = project.store.tasks() if cleaned else project.store.current_tasks()
    newer = {task.id: task for task in overlaps.without_outdated(stored)}
    return [newer.get(task.id, task) for task in stored if cleaned or not task.cleaned]


def ask_for_scan(project: Project) -> None:
    """Ask the keeper to look for overlaps between tasks again, and do not wait for it."""
    layout = project.store.layout
    if not overlaps.scan_is_fresh(layout) and any(overlaps.pairs(project.store.current_tasks())):
        layout.scan_request.touch()
        project.wake()


def ask_for_pull_requests(project: Project) -> None:
    """Ask the keeper to look at the open pull requests soon, and do not wait for it."""
    if project.store.watched_tasks():
        with suppress(OSError):  # a command in the sandbox may not write there
            project.store.layout.look_request.touch()


def launching(project: Project, names: Collection[str]) -> list[Task]:
    """Return those of these tasks whose agent is about to be started."""
    wanted = set(names)
    listed = [task for task in tasks(project) if task.name in wanted]
    launched = {run.task_id for run in project.store.live_runs() if run.pid and run.kind == "agent"}
    return [
        task
        for task in listed
        if (task.state is State.STARTING and task.id not in launched) or task.cause is Cause.READY
    ]


def report(project: Project, listed: Sequence[Task] | None = None) -> dict[str, Any]:
    """Return what `status --json` prints about these tasks, by default all that are not cleaned."""
    listed = tasks(project) if listed is None else listed
    pid = control.keeper_pid(project.store.layout)
    found = {"keeper": {"pid": pid} if pid else None, "tasks": [describe(task) for task in listed]}
    flakes = [{"check": check, "count": times} for check, times in flaky_checks.counts(project.store).items()]
    return {**found, "flaky_checks": flakes} if flakes else found


def lessons_notice(project: Project) -> str | None:
    """Return a sentence about the lessons that wait for the user, if there are any."""
    sources = facts.LESSON_SOURCES.read(project.store)
    return (
        f"Lessons from {some(sources, 3)} are waiting: `collect-learnings` offers them." if sources else None
    )


def filtered(
    project: Project, listed: Sequence[Task], parent: Task | None, states: Collection[str]
) -> list[Task]:
    """Return those of these tasks that are in one of the states, and at any depth below `parent`.

    No states, or no parent, is no limit.
    """
    _require_states(states)
    ids = {task.id for task in Graph(project.store.tasks()).descendants(parent)} if parent else None
    return [
        task for task in listed if (ids is None or task.id in ids) and (not states or task.state in states)
    ]


def parse_states(text: str) -> list[str]:
    """Return the states in a list such as `waiting, failed`. Raises for an unknown one."""
    states = text.lower().replace(",", " ").split()
    _require_states(states)
    return states


def _require_states(states: Collection[str]) -> None:
    if unknown := set(states) - set(State):
        raise SupervisorError(f"There is no state {min(unknown)}.", f"There are {', '.join(State)}.")


def describe(task: Task) -> TaskInfo:
    spec = task.spec
    return {
        "name": spec.name,
        "state": task.state,
        "reason": task.reason,
        "branch": spec.branch,
        "worktree": None if task.cleaned else task.worktree,
        "runtime": spec.runtime,
        "model": spec.model,
        "mode": spec.mode,
        "parent": spec.parent,
        "after": list(spec.after),
        "cost_usd": None if task.cost_usd is None else round(task.cost_usd, 8),
        "result": task.result and redact(task.result),
        "overlaps": [dict(overlap) for overlap in task.overlaps],
        "role": spec.role,
        "priority": spec.priority,
        "claimed_by": task.claimed_by,
        "since": task.since,
        "headless": spec.headless,
        "sandbox": spec.sandbox,
        "cleaned": task.cleaned,
        "pull_request": task.pull_request,
        "port": None if task.cleaned else task.port,
    }


def nested(tasks: Sequence[Task]) -> list[tuple[Task, int]]:
    """Return the tasks in tree order, each after its parent and with its depth."""
    ids = {task.name: task.id for task in tasks}
    present = set(ids.values())
    below: dict[int | None, list[Task]] = {}
    for task in reversed(tasks):
        above = task.attempt_of if task.attempt_of in present else ids.get(task.spec.parent or "")
        below.setdefault(above, []).append(task)
    ordered, left = [], [(task, 0) for task in below.get(None, [])]
    while left:
        task, depth = left.pop()
        ordered.append((task, depth))
        left += [(child, depth + 1) for child in below.get(task.id, [])]
    return ordered
