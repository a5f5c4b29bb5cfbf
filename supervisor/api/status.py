"""How the tasks stand. It is on the path of `status`, so it imports little."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, TypedDict

from supervisor.api.project import Project
from supervisor.keeper import control
from supervisor.keeper.merging import rivals
from supervisor.model import READY, State, Task
from supervisor.text import dollars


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
    cleaned: bool


def tasks(project: Project, *, cleaned: bool = False) -> list[Task]:
    project.catch_up()
    stored = project.store.tasks()
    newer = {task.id: task for task in rivals.outdated(stored)}
    return [newer.get(task.id, task) for task in stored if cleaned or not task.cleaned]


def ask_for_scan(project: Project) -> None:
    """Someone is looking, so have the keeper bring `overlaps` up to date. It does not wait for that."""
    layout = project.store.layout
    if not rivals.scan_is_fresh(layout) and any(rivals.pairs(project.store.tasks())):
        rivals.request(layout).touch()
        project.wake()


def launching(project: Project, names: Collection[str]) -> list[Task]:
    """Those of these tasks that are on their way to having an agent."""
    wanted = set(names)
    listed = [task for task in tasks(project) if task.name in wanted]
    launched = {run.task_id for run in project.store.live_runs() if run.pid and run.kind == "agent"}
    return [
        task
        for task in listed
        if (task.state is State.STARTING and task.id not in launched)
        or (task.state is State.QUEUED and task.reason == READY)
    ]


def report(project: Project, *, cleaned: bool = False) -> dict[str, Any]:
    """What `status --json` prints."""
    listed = tasks(project, cleaned=cleaned)
    pid = control.keeper_pid(project.store.layout)
    return {"keeper": {"pid": pid} if pid else None, "tasks": [describe(task) for task in listed]}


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
        "result": task.result,
        "overlaps": task.overlaps,
        "role": spec.role,
        "priority": spec.priority,
        "claimed_by": task.claimed_by,
        "since": task.since,
        "headless": spec.headless,
        "cleaned": task.cleaned,
    }


def cost_of(task: Task) -> str:
    """Blank until it has had an agent, and `?` where that is unknown."""
    return dollars(task.cost_usd) if task.session or task.cost_usd else ""


def nested(tasks: Sequence[Task]) -> list[tuple[Task, int]]:
    """Each task after its parent, with how deep it is."""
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
