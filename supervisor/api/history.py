"""What has happened: the events, one task in depth, and a task's changes. Nothing here changes a task."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.api import status
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.git import changes, worktrees
from supervisor.git.repository import commit_of
from supervisor.hosts import launcher, tmux
from supervisor.model import Event, Run, Task
from supervisor.runtimes.registry import runtime
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import printable, redact, tail, visible

RECENT_CALLS = 10
SCREEN_LINES = 40
DIFF_LINES = 3000
_OUTPUT_BYTES = 1_000_000
# While we read, nobody can write. So we read a page at a time.
_PAGE = 2000


@dataclass(frozen=True)
class Filter:
    task: str | None = None
    kinds: tuple[str, ...] = ()
    since: float | None = None
    until: float | None = None


@dataclass(frozen=True)
class Changes:
    base: str | None
    files: list[str]
    diff: str


def logged_name(project: Project, name: str) -> str:
    """A task's name as the log spells it. The events of a dropped task outlive it."""
    if project.store.rows("SELECT 1 FROM events WHERE task = ? LIMIT 1", name):
        return name
    return project.store.named(name).name


def kinds(project: Project) -> list[str]:
    return [row[0] for row in project.store.rows("SELECT DISTINCT kind FROM events ORDER BY kind")]


def events(project: Project, wanted: Filter, *, last: int | None = None) -> Iterator[Event]:
    """The matching events, or the `last` of them, oldest first."""
    project.catch_up()
    end = _newest(project.store)
    return _between(project.store, wanted, _before_last(project.store, wanted, last, end), end)


def page(project: Project, wanted: Filter, after: int, limit: int) -> list[Event]:
    where, values = _condition(wanted, after, _newest(project.store))
    return [
        Event(*row)
        for row in project.store.rows(
            f"SELECT * FROM events WHERE {where} ORDER BY id LIMIT ?", *values, limit
        )
    ]


def follow(project: Project, wanted: Filter, *, last: int | None = None) -> Iterator[Event]:
    """As `events`, and then each new one, until the filter's `until` has passed."""
    seen = _before_last(project.store, wanted, last, _newest(project.store))
    while True:
        over = wanted.until is not None and time.time() > wanted.until
        project = project.reopened()
        project.catch_up()
        end = _newest(project.store)
        yield from _between(project.store, wanted, seen, end)
        if over:
            return
        seen = end
        time.sleep(0.2)


def _newest(store: Store) -> int:
    return int(store.rows("SELECT max(id) FROM events")[0][0] or 0)


def _before_last(store: Store, wanted: Filter, last: int | None, end: int) -> int:
    """The id after which only the `last` matching events are left."""
    if last is None:
        return 0
    where, values = _condition(wanted, 0, end)
    query = f"SELECT id FROM events WHERE {where} ORDER BY id DESC LIMIT 1 OFFSET ?"
    found = store.rows(query, *values, min(last, end))
    return int(found[0][0]) if found else 0


def _between(store: Store, wanted: Filter, after: int, end: int) -> Iterator[Event]:
    while after < end:
        where, values = _condition(wanted, after, end)
        rows = store.rows(f"SELECT * FROM events WHERE {where} ORDER BY id LIMIT {_PAGE}", *values)
        yield from (Event(*row) for row in rows)
        after = rows[-1]["id"] if len(rows) == _PAGE else end


def _condition(wanted: Filter, after: int, end: int) -> tuple[str, list[Any]]:
    tests = {
        "id > ?": after,
        "id <= ?": end,
        "task = ?": wanted.task,
        "kind IN (SELECT value FROM json_each(?))": list(wanted.kinds) or None,
        "at >= ?": wanted.since,
        "at <= ?": wanted.until,
    }
    given = {test: value for test, value in tests.items() if value is not None}
    return " AND ".join(given), list(given.values())


def detail(project: Project, name: str) -> dict[str, Any]:
    """What `show --json` prints. All its text is printable and redacted."""
    project.catch_up()
    store = project.store
    task = store.named(name)
    runs = store.runs(task)
    calls = events(project, Filter(task.name, ("tool",)), last=RECENT_CALLS)
    found = dict(status.describe(task)) | {
        "base_commit": task.base_commit,
        "prompt": visible(task.spec.prompt),
        "plan": task.plan,
        "runs": [_describe(run) for run in runs],
        "inbox": [
            {"id": m.id, "at": m.at, "kind": m.kind, "text": m.text} for m in messages.inbox(store, task)
        ],
        "tool_calls": [{"at": call.at, "tool": call.data.get("tool"), "text": call.text} for call in calls],
        "seconds": _time_spent(project, task),
        "screen": _screen(store, runs),
    }
    # A name such as `sk-1234-rewrite-the-login-form` looks like a key, and scripts need it as it is.
    names = ("name", "branch", "worktree", "parent", "after")
    return {key: value if key in names else _safe(value) for key, value in found.items()}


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


def _screen(store: Store, runs: list[Run]) -> dict[str, Any] | None:
    """Of the runs that have printed anything, the newest live one, or else the newest."""
    for run in sorted(runs, key=lambda run: (run.ended is None, run.id), reverse=True):
        text = tmux.screen(run)
        if text is None:
            text = _output(store.layout.run(run.id), run)
        if text := tail(text, SCREEN_LINES):
            return {"run": run.id, "text": text}
    return None


def _output(folder: Path, run: Run) -> str:
    text = launcher.output(folder, _OUTPUT_BYTES)
    if not run.headless:
        return text
    if run.runtime != "claude":
        ending = runtime(run.runtime).ending(text)
        return "\n".join(
            [*(line for line in text.split("\n") if line[:1] != "{"), ending.text if ending else ""]
        )
    # A line that the limit cut is half a JSON object.
    lines = text.split("\n")[len(text.encode()) >= _OUTPUT_BYTES :]
    said: list[str] = []
    for line in lines:
        # The result repeats the last reply.
        said += [words for words in _spoken(line) if [words] != said[-1:] or words == line]
    return "\n".join(said)


def _spoken(line: str) -> list[str]:
    """The words in one line of stream-json. Any other line, such as one of stderr, stays as it is."""
    if not line.startswith("{"):
        return [line]
    try:
        entry = json.loads(line)
        if entry["type"] == "assistant":
            return [str(block["text"]) for block in entry["message"]["content"] if block["type"] == "text"]
        if entry["type"] == "result":
            return [str(words) for words in (entry.get("result"), *(entry.get("errors") or ())) if words]
        return [] if entry["type"] in ("system", "user") or "session_id" in entry else [line]
    except (ValueError, LookupError, TypeError, RecursionError):
        return [line]


def changes_of(project: Project, name: str, *, stat: bool = False) -> Changes:
    """All that a task has changed since it began. The text is the agent's own, and so not printable."""
    task = project.store.named(name)
    if task.base_commit is None or not (task.worktree or task.cleaned):
        return Changes(task.base_commit, [], "")
    where, tip = _source(project, task)
    return Changes(
        task.base_commit,
        changes.changed_paths(where, task.base_commit, tip=tip),
        changes.diff(where, task.base_commit, tip=tip, stat=stat),
    )


def _source(project: Project, task: Task) -> tuple[Path, str | None]:
    """Its worktree, or failing that the main checkout and its branch's commit."""
    folder = Path(task.worktree or "")
    # In a leftover folder inside the main checkout, git would answer for the main checkout.
    if not task.cleaned and (folder / ".git").is_file() and worktrees.is_filled(folder):
        return folder, None
    if tip := commit_of(project.root, f"refs/heads/{task.spec.branch}"):
        return project.root, tip
    raise SupervisorError(
        f"{task.name} has neither a worktree nor its branch {task.spec.branch}.",
        f"`supervisor restore {task.name}` brings them back."
        if task.cleaned
        else f"`supervisor show {task.name}` says what became of it.",
    )


def readable_diff(project: Project, name: str) -> str:
    """For a screen: safe, not endless, and a sentence where there is nothing to show."""
    try:
        diff = changes_of(project, name).diff
    except SupervisorError as error:
        return f"{error.message} {error.hint}"
    lines = redact(visible(diff[: _OUTPUT_BYTES // 4].replace("\r\n", "\n"))).split("\n")
    cut = len(lines) > DIFF_LINES or len(diff) > _OUTPUT_BYTES // 4
    return "\n".join([*lines[:DIFF_LINES], *([f"… `supervisor diff {name}` has the rest."] * cut)]).rstrip()
