"""The log of events: filtered queries on it, and every kind of event that `Store.log` writes.

The manual's table of events is generated from `EVENT_KINDS`, and a test compares that with the source.
"""

import time
from dataclasses import dataclass
from typing import Any

from supervisor.model import Event
from supervisor.store.store import Store


@dataclass(frozen=True)
class Filter:
    """Which events are wanted. A field that is not set matches all."""

    task: str | None = None
    kinds: tuple[str, ...] = ()
    since: float | None = None
    until: float | None = None


def select(
    store: Store, wanted: Filter, after: int = 0, end: int | None = None, limit: int = -1
) -> list[Event]:
    """Return the matching events whose ids are above `after` and at most `end`, oldest first."""
    where, values = _condition(wanted, after, end)
    query = f"SELECT * FROM events WHERE {where} ORDER BY id LIMIT ?"
    return [Event(*row) for row in store.rows(query, *values, limit)]


def id_before_last(store: Store, wanted: Filter, number: int, end: int) -> int:
    """Return the id after which exactly `number` matching events are left up to `end`, or else 0."""
    where, values = _condition(wanted, 0, end)
    query = f"SELECT id FROM events WHERE {where} ORDER BY id DESC LIMIT 1 OFFSET ?"
    found = store.rows(query, *values, min(number, end))
    return int(found[0][0]) if found else 0


def kinds(store: Store) -> list[str]:
    """Return the kinds of event that the log has."""
    return [row[0] for row in store.rows("SELECT DISTINCT kind FROM events ORDER BY kind")]


def count_last_hour(store: Store, task: str, kind: str) -> int:
    query = "SELECT count(*) FROM events WHERE task = ? AND kind = ? AND abs(at - ?) < 3600"
    return int(store.rows(query, task, kind, time.time())[0][0])


def _condition(wanted: Filter, after: int, end: int | None) -> tuple[str, list[Any]]:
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


def delete_before(store: Store, moment: float) -> int:
    """Delete the events from before a moment, except those of uncleaned tasks, and return how many."""
    kept = "SELECT name FROM tasks WHERE NOT cleaned"
    query = f"DELETE FROM events WHERE at < ? AND (task IS NULL OR task NOT IN ({kept})) RETURNING 1"
    return len(store.rows(query, moment))


@dataclass(frozen=True)
class EventKind:
    meaning: str
    data: tuple[str, ...] = ()  # the fields that the event's `data` may have


EVENT_KINDS = {
    # A task's life.
    "state": EventKind("A task has a new state. The text gives the reason.", ("state", "again")),
    "updated": EventKind("A task's keys were edited."),
    "dropped": EventKind("A task was removed. Its events stay in the log."),
    "cleaned": EventKind("A task was cleaned, or old history was deleted.", ("snapshot", "too_large")),
    "restored": EventKind("A task's branch and worktree were restored."),
    "closed": EventKind("An idle agent's window or a task's issue was closed, or an unmerged pull request."),
    # Its agent.
    "tool": EventKind("An agent called a tool.", ("tool",)),
    "reply": EventKind("An agent ended its turn. The text is its last message.", ("run",)),
    "permission": EventKind(
        "The gatekeeper allowed a request, denied it, or passed it on to you.",
        ("decision", "tool", "reason", "refused"),
    ),
    "error": EventKind("A request to the model's API failed.", ("topic",)),
    "retry": EventKind("An agent crashed, and will be started again."),
    # Messages and the inbox.
    "message": EventKind(
        "A message, a note or feedback was sent.", ("note", "topic", "message", "thread", "priority")
    ),
    "delivered": EventKind("An agent has received a message.", ("message",)),
    "inbox": EventKind("An item was put in your inbox.", ("topic",)),
    "answer": EventKind("An inbox item was answered, or a plan was approved in its window.", ("item",)),
    # Gates and merges.
    "rejected": EventKind("A gate, a merge or a pull request's feedback sent the work back to its agent."),
    "flaky": EventKind("A check failed, and then passed on the same files."),
    "left out": EventKind("Some files were kept out of a commit, or a branch's history out of a merge."),
    "cluster": EventKind("A worker of the cluster was lost, so a check runs again on another."),
    "winner": EventKind("One of a task's competing attempts was chosen."),
    "cancelled": EventKind("A merge was cancelled before it landed."),
    "redone": EventKind("A task that could not be merged starts over on its target."),
    # Remotes.
    "fetched": EventKind("A task continues a remote's branch, or started although a fetch had failed."),
    "synced": EventKind("A sync merged new commits into a task, met a conflict, or failed."),
    "pushed": EventKind("A task's commit was pushed for its pull request."),
    "behind": EventKind("Work landed on the remote, but your local branch could not be fast-forwarded."),
    "forge": EventKind("A pull request could not be read from its forge."),
    # Teams.
    "fired": EventKind("A standing rule started a task."),
    "action": EventKind("An agent, such as an overseer, acted on another task. The text gives its reason."),
    # The project.
    "learning": EventKind("You accepted or declined a lesson."),
    "moved": EventKind("The repository was moved to another folder."),
    "warning": EventKind("Something went wrong that stops no task, such as a failed notification."),
}
