"""Gathers all that `show` says about one task."""

from __future__ import annotations

import time
from typing import Any

from supervisor.api import conversation, outputs, sandbox_checks, status, undone_merges
from supervisor.api.history import Filter, events
from supervisor.api.project import Project
from supervisor.config import sources
from supervisor.model import Run, Task
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.text import printable, redact, some, visible

RECENT_CALLS = 10


def detail(project: Project, name: str) -> dict[str, Any]:
    """Return what `show --json` prints. Its text is printable, and redacted unless it awaits approval."""
    project.catch_up()
    undone_merges.notice(project)
    store = project.store
    task = store.named(name)
    runs, where_set = store.runs(task), facts.sources(task).read(store)
    calls = events(project, Filter(task.name, ("tool",)), last=RECENT_CALLS)
    found = dict(status.describe(task)) | {
        "base_commit": task.base_commit,
        "pull_request_status": _pull_request_status(store, task),
        "prompt": visible(task.spec.prompt),
        "keys": [redact(line) for line in sources.described(task.spec, where_set, task.target)],
        "sources": where_set,
        "plan": task.plan and (visible(task.plan) if task.planning else _safe(task.plan)),
        "warnings": [*warnings(store, task), *sandbox_checks.notices(project, [task.spec])],
        "runs": [_describe(run) for run in runs],
        "inbox": [
            {"id": m.id, "at": m.at, "kind": m.kind, "text": visible(m.text)}
            for m in messages.inbox(store, task)
        ],
        "tool_calls": [{"at": call.at, "tool": call.data.get("tool"), "text": call.text} for call in calls],
        "seconds": _time_spent(project, task),
        "screen": outputs.screen(store, runs),
        "conversation": [vars(entry) for entry in conversation.entries(project, task)],
    }
    # A name such as `sk-1234-rewrite-the-login-form` looks like a key, and scripts need it as it is.
    names = ("name", "branch", "worktree", "parent", "after")
    return {key: value if key in (*names, "plan", "inbox") else _safe(value) for key, value in found.items()}


def _pull_request_status(store: Store, task: Task) -> dict[str, Any] | None:
    record = facts.pull_request(task).read(store)
    keys = ("number", "state", "base", "is_draft", "checks", "review", "error")
    return {key: getattr(record, key) for key in keys} if record else None


def _time_spent(project: Project, task: Task) -> dict[str, float]:
    moves = list(events(project, Filter(task.name, ("state",), task.created)))
    spent = dict.fromkeys(("working", "waiting", "checking"), 0.0)
    for move, end in zip(moves, [*(move.at for move in moves[1:]), time.time()], strict=False):
        if move.data["state"] in spent:
            spent[move.data["state"]] += max(0.0, end - move.at)
    return spent


def _safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _safe(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_safe(each) for each in value]
    return redact(printable(value)) if isinstance(value, str) else value


def _describe(run: Run) -> dict[str, Any]:
    seconds = max(0.0, (run.ended or time.time()) - run.started)
    keys = ("id", "kind", "headless", "started", "ended", "exit", "passed", "summary", "cost_usd")
    return {key: getattr(run, key) for key in keys} | {"seconds": seconds}


def warnings(store: Store, task: Task) -> list[str]:
    """Return what the human should know about a task's work, although no gate has stopped it."""
    found = facts.weakened_tests(task).read(store)
    if changed := facts.changed_by_check(task).read(store):
        found = [
            *found,
            f"Its check changes tracked files, and those changes do not land: {some(changed, 10)}.",
        ]
    return found
