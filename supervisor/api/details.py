"""Gathers all that `show` says about one task."""

from __future__ import annotations

import time
from typing import Any

from supervisor import briefs
from supervisor.api import conversation, outputs, sandbox_checks, status, undone_merges
from supervisor.api.history import Filter, events
from supervisor.api.project import Project
from supervisor.config import sources
from supervisor.errors import SupervisorError
from supervisor.model import Run, Task
from supervisor.redaction import redact
from supervisor.store import facts, messages
from supervisor.store.store import Store
from supervisor.tasks import assignment
from supervisor.text import printable, some, visible

RECENT_CALLS = 10
_OF_A_CHILD = ("name", "state", "reason", "result", "since", "cleaned", "cost_usd")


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
        **surroundings(project, task),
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
    names = ("name", "branch", "worktree", "parent", "after", "children")
    return {key: value if key in (*names, "plan", "inbox") else _safe(value) for key, value in found.items()}


def surroundings(project: Project, task: Task) -> dict[str, Any]:
    """Return what whoever does a task needs besides its prompt: what it inherits, and its children."""
    store, inherited = project.store, assignment.inheritance(project.store, task)
    children = map(status.describe, store.children(task))
    link = facts.issue(task).read(store)
    return {
        "context": [{"task": name, "text": text} for name, text in inherited.contexts.items()],
        "lessons": [{"task": name, "text": text} for text, name in inherited.lessons.items()],
        "children": [{key: child[key] for key in _OF_A_CHILD} for child in map(dict, children)],
        "issue": link.id if link else None,
    }


def claimed(project: Project, task: Task) -> dict[str, Any]:
    """Return what `task claim --json` prints. Its `prompt` is all that an agent of ours would start with."""
    return {
        **status.describe(task),
        "prompt": assignment.text(project.store, task),
        **surroundings(project, task),
    }


def brief(project: Project, task: Task) -> dict[str, str]:
    """Return the instructions and the first message that a new agent of this task gets."""
    if not task.spec.prompt:
        raise SupervisorError(f"{task.name} is a milestone, so it has no agent.", "Name one of its tasks.")
    has_worktree = task.worktree and not task.cleaned and task.workspace.exists
    top = task.workspace.path if has_worktree else project.root
    instructions = briefs.for_agent(project.root, task, top) + briefs.memory(top, task.spec)[0]
    return {"brief": instructions, "prompt": assignment.text(project.store, task)}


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
