"""Reads and writes tasks, runs, events and learnings."""

import sqlite3
import time
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any, Literal

from supervisor.errors import SupervisorError
from supervisor.model import (
    KEEPER,
    READY,
    Cause,
    Event,
    Kind,
    Layers,
    Learning,
    Run,
    RunKind,
    Settings,
    Spec,
    State,
    Task,
    all_prerequisites,
    with_tuples,
)
from supervisor.redaction import redact, without_model_keys
from supervisor.store import rows, state_changes
from supervisor.store.database import Database
from supervisor.store.layout import Layout
from supervisor.text import one_line

# Word for word as in the index `current_tasks`.
_CURRENT = "NOT cleaned OR wants_window OR state NOT IN ('done', 'merged', 'failed', 'stopped', 'draft')"
_WATCHED = "state = 'done' AND NOT cleaned AND json_extract(pull_request_record, '$.is_watched')"
_IN_PLACE = "set_aside_with IS NULL"
_AMONG = "IN (SELECT value FROM json_each(?))"
_IN_STATES = f"WHERE NOT cleaned AND state {_AMONG}"
# The fields of tasks and runs whose text is handed to agents later, and so cannot be redacted.
_HANDED_ON = ("result", "plan", "summary", "pending_reply")


class Store(Database):
    """One repository's state. Only `move` changes a task's state, and it logs the event with it."""

    def __init__(self, layout: Layout, *, create: bool = True) -> None:
        """Open the store. Without `create`, a missing one reads as empty and is not written to disk."""
        self.layout = layout
        self._last_read: dict[int, tuple[tuple[Any, ...], Task]] = {}
        if create:
            for folder in (layout.folder, layout.spool, layout.secrets):
                folder.mkdir(mode=0o700, exist_ok=True)
        self.on_disk = create or layout.database.exists()
        super().__init__(layout.database if self.on_disk else ":memory:")

    # Reading tasks.

    def tasks(self, *, set_aside: bool = False) -> list[Task]:
        """Return all tasks, cleaned ones included, oldest first. `set_aside` adds the replaced ones."""
        return self._select("ORDER BY id" if set_aside else f"WHERE {_IN_PLACE} ORDER BY id")

    def replaced(self, name: str) -> list[Task]:
        """Return the tasks that had this name until they were started over."""
        return self._select("WHERE set_aside_with = id AND name = ?", name)

    def current_tasks(self) -> list[Task]:
        """Return the tasks that can still move or run, and the cleaned ones that those refer to.

        A standing rule's cleaned firings are left out, as there is no end to them.
        """
        running = "id IN (SELECT task_id FROM runs WHERE ended IS NULL)"
        new = self._select(f"INDEXED BY current_tasks WHERE {_CURRENT}")
        new += self._select(f"WHERE {running} AND cleaned")
        found: dict[str, Task] = {}
        while new := [task for task in new if task.name not in found]:
            found |= {task.name: task for task in new}
            named = {name for task in new for name in (*task.after, task.spec.parent) if name}
            parents = [task.name for task in new if task.kind is not Kind.RULE]
            related = f"WHERE (name {_AMONG} OR parent {_AMONG} OR attempt_of {_AMONG}) AND cleaned"
            related += f" AND {_IN_PLACE}"
            new = self._select(related, list(named - found.keys()), parents, [task.id for task in new])
        return sorted(found.values(), key=lambda task: task.id)

    def cost_with_descendants(self, task: Task) -> float:
        """Return the dollars that a task has spent together with its children, their children and so on."""
        query = (
            "WITH RECURSIVE family (id, name, cost) AS (SELECT id, name, cost_usd FROM tasks WHERE id = ?"
            f" UNION SELECT tasks.id, iif({_IN_PLACE}, tasks.name, NULL), cost_usd"
            " FROM family JOIN tasks ON parent = +family.name COLLATE BINARY)"
            " SELECT total(cost) FROM family"
        )
        return float(self.rows(query, task.id)[0][0])

    def task(self, task_id: int) -> Task:
        return self._select("WHERE id = ?", task_id)[0]

    def find(self, name: str) -> Task | None:
        """Return the task of this name, in any letter case, if there is one."""
        found = self._select(f"WHERE name = ? AND {_IN_PLACE}", name)
        return found[0] if found else None

    def named(self, name: str) -> Task:
        """Return the task of this name, or raise an error that suggests a similar name."""
        if task := self.find(name):
            return task
        names = [row[0] for row in self.rows(f"SELECT name FROM tasks WHERE {_IN_PLACE}")]
        close = get_close_matches(name, names, 1)
        hint = f"Did you mean {close[0]}?" if close else "`supervisor status` lists the tasks."
        raise SupervisorError(f"There is no task named {name}.", hint)

    def tasks_in(self, states: Collection[str], *, limit: int = -1, offset: int = 0) -> list[Task]:
        """Return a page of the uncleaned tasks in these states, oldest first."""
        return self._select(f"{_IN_STATES} ORDER BY id LIMIT ? OFFSET ?", list(states), limit, offset)

    def watched_tasks(self) -> list[Task]:
        """Return the finished tasks whose pull requests the keeper asks the forge about."""
        return self._select(f"INDEXED BY current_tasks WHERE ({_CURRENT}) AND {_WATCHED}")

    def tasks_with_due_issues(self) -> list[Task]:
        """Return the merged tasks whose issues are still to be closed."""
        return self._select("WHERE issue_is_due")

    def state_counts(self) -> dict[State, int]:
        """Return the number of uncleaned tasks in each state that has any."""
        found = dict(map(tuple, self.rows("SELECT state, count(*) FROM tasks WHERE NOT cleaned GROUP BY 1")))
        return {state: found[state] for state in State if state in found}

    def attempts(self, task: Task) -> list[Task]:
        """Return the competing attempts at a task."""
        return self._select("WHERE attempt_of = ? ORDER BY id", task.id)

    def prerequisites(self, task: Task) -> list[Task]:
        """Return the tasks that `task` comes after, directly or through others, the nearest first."""
        if not task.after:
            return []
        candidates = self.tasks() if task.cleaned else self.current_tasks()
        return all_prerequisites(task, {each.name: each for each in candidates})

    def children(self, task: Task) -> list[Task]:
        """Return the tasks whose parent this is, cleaned ones included, oldest first."""
        return self._select(f"WHERE parent = ? AND {_IN_PLACE} AND attempt_of IS NULL ORDER BY id", task.name)

    def has_moved_on(self, task: Task) -> bool:
        """Whether the task has changed its state, gates or merge queue, or was deleted, since it was read."""
        query = "SELECT 1 FROM tasks WHERE id = ? AND generation = ? AND merge_into IS ?"
        return not self.rows(query, task.id, task.generation, task.merge_into)

    def checks(self) -> list[tuple[str, str]]:
        """Return the distinct pairs of `check` and `folder` of the tasks that are not cleaned."""
        specs = (task.spec for task in self.tasks_in(list(State)))
        return list(dict.fromkeys((spec.check, spec.folder or "") for spec in specs if spec.check))

    def is_port_taken(self, port: int) -> bool:
        return bool(self.rows("SELECT 1 FROM tasks WHERE port = ? AND NOT cleaned", port))

    def next_position(self) -> int:
        return int(self.rows("SELECT coalesce(max(position) + 1, 0) FROM tasks")[0][0])

    def needs_keeper(self) -> bool:
        """Whether a run is live, or a stored state is one that only the keeper can move on from.

        Every command asks this, so it reads no task. Why a task waits is for `tasks.readiness` to say.
        """
        moving = (
            f"SELECT 1 FROM tasks INDEXED BY current_tasks WHERE ({_CURRENT})"
            " AND (state IN ('queued', 'starting', 'checking') OR wants_window OR cause = 'asks_lead'"
            " OR (state = 'done' AND merge_into IS NOT NULL AND NOT cleaned)"
            f" OR ({_WATCHED})"
            " OR (state = 'blocked' AND kind = 'rule' AND approved IS NOT NULL))"
        )
        closing = "SELECT 1 FROM tasks WHERE issue_is_due"
        query = f"SELECT 1 FROM runs WHERE ended IS NULL UNION ALL {moving} UNION ALL {closing} LIMIT 1"
        return bool(self.rows(query))

    def _select(self, clauses: str, *values: Any) -> list[Task]:
        # One row at a time, as thousands at once would set off the garbage collector again and again.
        with self._lock:
            return [self._task(row) for row in self._execute(f"SELECT * FROM tasks {clauses}", *values)]

    def _task(self, row: sqlite3.Row) -> Task:
        # The keeper reads all tasks again after every change, and few of them differ.
        values = tuple(row)
        known = self._last_read.get(row["id"])
        if not known or known[0] != values:
            known = self._last_read[row["id"]] = values, rows.to_task(row)
        return known[1]

    # Writing tasks.

    def add_task(self, spec: Spec, state: State, reason: str, actor: str, **fields: Any) -> Task:
        """Store a new task, with any further fields of `Task`. Its `layers`, if given, must yield `spec`."""
        kind = Kind.ATTEMPT if fields.get("attempt_of") else spec.kind
        columns = rows.task_columns({"layers": Layers.of(spec), "after": list(spec.after)} | fields)
        columns |= {"name": spec.name, "kind": kind, "state": state, "reason": reason}
        columns["since"] = columns["created"] = time.time()
        with self.transaction():
            task_id = self._insert_with_unused_id("tasks", ("seeds", "cleaned"), **columns)
            self.log(spec.name, actor, "state", f"{state}: {reason}", state=state)
            return self.task(task_id)

    def change(self, task: Task, **fields: Any) -> Task:
        """Set any fields of a task but its state and its keys, and return the task as it is now."""
        self.update("tasks", task.id, **rows.task_columns(_without_api_keys(fields)))
        return self.task(task.id)

    def set_keys(
        self, task: Task, values: Mapping[str, Any], sources: Mapping[str, str] | None = None
    ) -> Task:
        """Set some of a task's keys, and return it as it is now. Without `sources`, they keep theirs."""
        with self.transaction():
            layers = self.task(task.id).layers
            layers = layers.with_keys(values, layers.sources if sources is None else sources)
            kind = Kind.ATTEMPT if task.attempt_of else layers.spec.kind
            return self.change(task, layers=layers, kind=kind)

    def end_jobs(self, task: Task) -> None:
        """Make each job that has read the task before now find that it `has_moved_on`."""
        self.rows("UPDATE tasks SET generation = generation + 1 WHERE id = ?", task.id)

    def enqueue(self, task: Task, **options: Any) -> bool:
        """Queue a task for the scheduler to look at. It takes the options of `move`."""
        return self.move(task, State.QUEUED, READY, cause=Cause.READY, **options)

    def move(
        self,
        task: Task,
        state: State,
        reason: str,
        *,
        cause: Cause | None = None,
        actor: str = KEEPER,
        only_from: Collection[State] = tuple(State),
        is_return: bool = False,
        **fields: Any,
    ) -> bool:
        """Set a task's state, reason, cause and any further fields, and tell whether that was done.

        It is not done if the task is no longer in one of the states `only_from`. A change of state is
        logged, and closes the task's inbox items. Raises `IllegalMove` for a change that is not in `MOVES`.
        `is_return` says that the task had this state before with the same work, so no rule fires for it.
        """
        reason = one_line(reason, 400)
        with self.transaction():
            found = self.rows("SELECT state, reason, cause, since, worked FROM tasks WHERE id = ?", task.id)
            if not found or found[0]["state"] not in only_from:
                return False
            before = found[0]
            if before["state"] != state:
                state_changes.require_legal(task.name, State(before["state"]), state)
                fields["since"] = time.time()
                self.end_jobs(task)
                if before["state"] == State.WORKING:
                    fields["worked"] = before["worked"] + max(0, time.time() - before["since"])
                again = {"again": True} if is_return else {}
                self.log(task.name, actor, "state", f"{state}: {reason}", state=state, **again)
                self._close_inbox_items(task)
            if fields or (before["reason"], before["cause"]) != (reason, cause):
                self.change(task, state=state, reason=reason, cause=cause, **fields)
            return True

    def _close_inbox_items(self, task: Task) -> None:
        """Close and redact what a task needed from the user in its old state."""
        query = (
            "SELECT id, text FROM messages WHERE task_id = ? AND recipient = 'human'"
            " AND state != 'closed' AND kind NOT IN ('message', 'finding')"
        )
        for item in self.rows(query, task.id):
            self.update("messages", item["id"], state="closed", text=redact(item["text"]))

    def set_aside(self, task: Task, replaced: Task) -> None:
        """Hide a cleaned task, which is `replaced` or a part of that, and free its name."""
        self.update("tasks", task.id, set_aside_with=replaced.id)

    def bring_back(self, replaced: Task) -> None:
        """Undo `set_aside` for a task, and for those of its parts whose names are still free."""
        self.rows("UPDATE OR IGNORE tasks SET set_aside_with = NULL WHERE set_aside_with = ?", replaced.id)

    def drop_task(self, task: Task, actor: str, why: str) -> None:
        """Delete a task with its runs and messages. Its events stay."""
        with self.transaction():
            self.rows("DELETE FROM tasks WHERE id = ?", task.id)
            self.rows("DELETE FROM facts WHERE key GLOB '*:' || ?", str(task.id))
            self.log(task.name, actor, "dropped", why)

    # The permission requests that need no new answer, by the hashes that `gatekeeper.allowed` makes.

    def allow_request(self, task: Task, key: str, *, by_human: bool) -> None:
        """Record that the request with this key is allowed for the rest of the task."""
        self.rows("INSERT OR IGNORE INTO allowed_requests VALUES (?, ?, ?)", task.id, key, by_human)

    def who_allowed(self, task: Task, key: str) -> Literal["human", "model"] | None:
        """Return who has allowed the request with this key in this task, or None if nobody has."""
        query = "SELECT max(by_human) FROM allowed_requests WHERE task_id = ? AND key = ?"
        by_human = self.rows(query, task.id, key)[0][0]
        return None if by_human is None else "human" if by_human else "model"

    def forget_allowed_requests(self, task: Task) -> None:
        """Have each of the task's requests decided anew."""
        self.rows("DELETE FROM allowed_requests WHERE task_id = ?", task.id)

    # Runs.

    def add_run(self, task: Task, kind: RunKind, **fields: Any) -> Run:
        """Store a run that is about to be started."""
        if kind == "agent":
            fields |= {"runtime": task.spec.runtime, "model": task.spec.model, "role": task.role}
        columns = rows.run_columns(fields)
        columns |= {"task_id": task.id, "kind": kind, "started": time.time()}
        return self.run(self._insert_with_unused_id("runs", ("runs",), **columns))

    def _insert_with_unused_id(self, table: str, folders: Collection[str], **columns: Any) -> int:
        """Insert a row whose id names nothing in these folders, which can outlast a store's file."""
        with self.transaction():
            row_id, parents = self.insert(table, **columns), [self.layout.folder / name for name in folders]
            if not any((parent / str(row_id)).exists() for parent in parents):
                return row_id
            self.rows(f"DELETE FROM {table} WHERE id = ?", row_id)
            used = (int(path.name) for parent in parents for path in parent.glob("*") if path.name.isdigit())
            return self.insert(table, id=max(used) + 1, **columns)

    def count_paid_runs(self, task: Task, since: float) -> int:
        """Return how many agents and reviewers a task has started since a moment."""
        query = "SELECT count(*) FROM runs WHERE task_id = ? AND kind IN ('agent', 'review') AND started >= ?"
        return int(self.rows(query, task.id, since)[0][0])

    def run(self, run_id: int) -> Run:
        return self._runs("id = ?", run_id)[0]

    def find_run(self, run_id: int) -> Run | None:
        return next(iter(self._runs("id = ?", run_id)), None)

    def runs(self, task: Task) -> list[Run]:
        return self._runs("task_id = ?", task.id)

    def live_runs(self) -> list[Run]:
        return self._runs("ended IS NULL")

    def latest_setups(self, prefix: str) -> list[Run]:
        """Return the last few runs of `setup` whose subject starts with this text."""
        latest = (
            "SELECT id FROM runs WHERE kind = 'setup' AND instr(subject, ?) = 1 ORDER BY id DESC LIMIT 50"
        )
        return self._runs(f"id IN ({latest})", prefix)

    def _runs(self, where: str, *values: Any) -> list[Run]:
        return list(map(rows.to_run, self.rows(f"SELECT * FROM runs WHERE {where} ORDER BY id", *values)))

    def change_run(self, run: Run, **fields: Any) -> Run:
        """Set fields of a run, and return the run as it is now."""
        self.update("runs", run.id, **rows.run_columns(_without_api_keys(fields)))
        return self.run(run.id)

    def end_runs(self, task: Task) -> None:
        """Ask the keeper to end every live run of this task."""
        self.rows("UPDATE runs SET ending = 1 WHERE task_id = ? AND ended IS NULL", task.id)

    def forget_failed_verdicts(self, task: Task) -> None:
        """Clear the subjects of the task's runs that did not pass, so that those are run again."""
        self.rows("UPDATE runs SET subject = '' WHERE task_id = ? AND NOT passed", task.id)

    def tmux_sockets(self) -> list[str]:
        """Return the sockets of all tmux servers that have had a window of ours."""
        return [row[0] for row in self.rows("SELECT DISTINCT socket FROM runs WHERE socket IS NOT NULL")]

    # Events. `store.events` has the filtered queries.

    def log(self, task: str | None, actor: str, kind: str, text: str, **data: Any) -> None:
        """Add an event of a kind in `events.py`, with anything that looks like a secret redacted."""
        data = {key: redact(value) if isinstance(value, str) else value for key, value in data.items()}
        self.insert("events", at=time.time(), task=task, actor=actor, kind=kind, text=redact(text), data=data)

    def events(self, after: int = 0) -> list[Event]:
        """Return the events whose id is greater than `after`."""
        return [Event(**row) for row in self.rows("SELECT * FROM events WHERE id > ? ORDER BY id", after)]

    def last_event(self) -> int:
        """Return the id of the newest event, or 0."""
        return int(self.rows("SELECT coalesce(max(id), 0) FROM events")[0][0])

    # Learnings.

    def learnings(self) -> list[Learning]:
        return [Learning(**row) for row in self.rows("SELECT * FROM learnings ORDER BY id")]

    def add_learning(self, source: str, text: str, **fields: Any) -> None:
        self.insert("learnings", source=source, text=redact(text), **fields)

    def set_learning_status(self, learning: Learning, status: str) -> None:
        self.update("learnings", learning.id, status=status)

    # Facts. `store.facts` gives each its name and type.

    def fact(self, key: str) -> Any:
        found = self.rows("SELECT value FROM facts WHERE key = ?", key)
        return found[0][0][0] if found else None

    def set_fact(self, key: str, value: Any) -> None:
        # In a list, as SQLite would turn the JSON of a bare number into a number.
        self.rows("REPLACE INTO facts VALUES (?, ?)", key, [value])

    def settings(self) -> Settings:
        """Return the `[supervisor]` block of the task file that was last started."""
        return Settings(**with_tuples(self.fact("settings") or {}))

    def set_settings(self, settings: Settings) -> None:
        self.set_fact("settings", vars(settings))


def _without_api_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {name: without_model_keys(fields[name]) for name in _HANDED_ON if fields.get(name)}
