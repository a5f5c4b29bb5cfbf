"""Reads and writes the nouns. Only `move` changes a task's state, and it writes the event with it."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from supervisor.errors import SupervisorError
from supervisor.model import KEEPER, Event, Learning, Run, Settings, Spec, State, Task
from supervisor.store.database import Database
from supervisor.store.layout import Layout
from supervisor.text import one_line, redact


class Store(Database):
    def __init__(self, layout: Layout, *, create: bool = True) -> None:
        """Without `create`, a repository that has no store reads as an empty one and stays untouched."""
        self.layout = layout
        self._read: dict[int, tuple[tuple[Any, ...], Task]] = {}
        if create:
            for folder in (layout.folder, layout.spool, layout.secrets):
                folder.mkdir(mode=0o700, exist_ok=True)
        self.on_disk = create or layout.database.exists()
        super().__init__(layout.database if self.on_disk else ":memory:")

    def tasks(self) -> list[Task]:
        return self.select("ORDER BY id")

    def select(self, clauses: str, *values: Any) -> list[Task]:
        # One row at a time: holding thousands at once sets off the garbage collector again and again.
        with self._lock:
            return [self._task(row) for row in self._execute(f"SELECT * FROM tasks {clauses}", *values)]

    def _task(self, row: sqlite3.Row) -> Task:
        """The keeper reads all tasks again after every change, and few of them differ."""
        values = tuple(row)
        known = self._read.get(row["id"])
        if not known or known[0] != values:
            columns = dict(zip(row.keys(), values, strict=True))
            columns["spec"] = _spec(columns["spec"])
            columns.update(state=State(columns["state"]), after=tuple(columns["after"]))
            del columns["name"]
            known = self._read[row["id"]] = values, Task(**columns)
        return known[1]

    def task(self, task_id: int) -> Task:
        return self.select("WHERE id = ?", task_id)[0]

    def named(self, name: str) -> Task:
        for task in self.select("WHERE name = ?", name):
            return task
        from difflib import get_close_matches

        close = get_close_matches(name, [row[0] for row in self.rows("SELECT name FROM tasks")], 1)
        hint = f"Did you mean {close[0]}?" if close else "`supervisor status` lists the tasks."
        raise SupervisorError(f"There is no task named {name}.", hint)

    def add_task(self, spec: Spec, state: State, reason: str, actor: str, **columns: Any) -> Task:
        now = time.time()
        with self.transaction():
            task_id = self.insert(
                "tasks", name=spec.name, spec=vars(spec), state=state, reason=reason, since=now, created=now,
                **{"after": list(spec.after)} | columns,
            )  # fmt: skip
            self.log(spec.name, actor, "state", f"{state}: {reason}", state=state)
            return self.task(task_id)

    def change(self, task: Task, **columns: Any) -> Task:
        """Change anything but the state."""
        if "spec" in columns:
            columns["spec"] = vars(columns["spec"])
        self.update("tasks", task.id, **columns)
        return self.task(task.id)

    def move(
        self,
        task: Task,
        state: State,
        reason: str,
        *,
        actor: str = KEEPER,
        only_from: Collection[State] = tuple(State),
        **columns: Any,
    ) -> bool:
        """Set the state and its reason, unless someone has taken the task out of `only_from` meanwhile."""
        reason = one_line(reason, 400)
        with self.transaction():
            before = self.rows("SELECT state, reason, since, worked FROM tasks WHERE id = ?", task.id)
            if not before or before[0]["state"] not in only_from:
                return False
            if before[0]["state"] != state:
                columns["since"] = time.time()
                if before[0]["state"] == State.WORKING:
                    columns["worked"] = before[0]["worked"] + max(0, time.time() - before[0]["since"])
                self.log(task.name, actor, "state", f"{state}: {reason}", state=state)
                # What the task needed from the human in its old state, it needs no longer.
                self.rows(
                    "UPDATE messages SET state = 'closed' WHERE task_id = ? AND recipient = 'human'"
                    " AND state != 'closed' AND kind != 'message'",
                    task.id,
                )
            if columns or before[0]["reason"] != reason:
                self.change(task, state=state, reason=reason, **columns)
            return True

    def drop_task(self, task: Task, actor: str, why: str) -> None:
        with self.transaction():
            self.rows("DELETE FROM tasks WHERE id = ?", task.id)
            self.log(task.name, actor, "dropped", why)

    def add_run(self, task: Task, kind: str, **columns: Any) -> Run:
        if kind == "agent":
            columns |= {"runtime": task.spec.runtime, "model": task.spec.model, "role": task.role}
        return self.run(self.insert("runs", task_id=task.id, kind=kind, started=time.time(), **columns))

    def run(self, run_id: int) -> Run:
        return Run(**self.rows("SELECT * FROM runs WHERE id = ?", run_id)[0])

    def runs(self, task: Task) -> list[Run]:
        return [Run(**row) for row in self.rows("SELECT * FROM runs WHERE task_id = ? ORDER BY id", task.id)]

    def live_runs(self) -> list[Run]:
        return [Run(**row) for row in self.rows("SELECT * FROM runs WHERE ended IS NULL ORDER BY id")]

    def change_run(self, run: Run, **columns: Any) -> Run:
        self.update("runs", run.id, **columns)
        return self.run(run.id)

    def has_work(self) -> bool:
        """Whether anything is live or about to be, so that a keeper is needed."""
        moving = (
            "SELECT 1 FROM tasks WHERE state IN ('queued', 'starting', 'checking') OR reopen"
            " OR (state = 'done' AND merge_into IS NOT NULL AND NOT cleaned)"
            " OR (state = 'blocked' AND approved LIKE 'rule-%')"
        )
        return bool(self.rows(f"SELECT 1 FROM runs WHERE ended IS NULL UNION ALL {moving} LIMIT 1"))

    def end_runs(self, task: Task) -> None:
        """Have the keeper end whatever runs for this task."""
        self.rows("UPDATE runs SET ending = 1 WHERE task_id = ? AND ended IS NULL", task.id)

    def log(self, task: str | None, actor: str, kind: str, text: str, **data: Any) -> None:
        data = {key: redact(value) if isinstance(value, str) else value for key, value in data.items()}
        self.insert("events", at=time.time(), task=task, actor=actor, kind=kind, text=redact(text), data=data)

    def events(self, after: int = 0) -> list[Event]:
        return [Event(**row) for row in self.rows("SELECT * FROM events WHERE id > ? ORDER BY id", after)]

    def last_event(self) -> int:
        return int(self.rows("SELECT coalesce(max(id), 0) FROM events")[0][0])

    def learnings(self) -> list[Learning]:
        return [Learning(**row) for row in self.rows("SELECT * FROM learnings ORDER BY id")]

    def add_learning(self, source: str, text: str, **columns: Any) -> None:
        self.insert("learnings", source=source, text=redact(text), **columns)

    def fact(self, key: str, default: Any = None) -> Any:
        """A value that belongs to the whole repository."""
        found = self.rows("SELECT value FROM facts WHERE key = ?", key)
        return found[0][0][0] if found else default

    def set_fact(self, key: str, value: Any) -> None:
        # In a list, as SQLite would turn the JSON of a bare number into a number.
        self.rows("REPLACE INTO facts VALUES (?, ?)", key, [value])

    def settings(self) -> Settings:
        return Settings(**self.fact("settings", {}))


@lru_cache(maxsize=256)
def _spec(text: str) -> Spec:
    keys: dict[str, Any] = json.loads(text)
    keys.update({key: tuple(value) for key, value in keys.items() if isinstance(value, list)})
    return Spec(**keys)
