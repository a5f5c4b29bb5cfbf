"""Converts between the rows of the store and the types of `model`."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from supervisor.model import Run, Spec, State, Subject, Task

# The fields whose column has another name, as a released format cannot rename its columns.
_TASK_COLUMNS = {
    "needs_approval": "held",
    "interrupted": "cut_off",
    "handled": "reported",
    "wants_window": "reopen",
}
_RUN_COLUMNS = {"last_active": "active", "plan_dialog": "offer"}
# An agent's pending reply is kept in the `summary` column, where the empty text means that there is none.
_EMPTY_REPLY = " "


def to_task(row: sqlite3.Row) -> Task:
    fields = _renamed(row, _TASK_COLUMNS)
    del fields["name"], fields["set_aside_with"]
    fields["spec"] = _to_spec(fields["spec"])
    fields["state"] = State(fields["state"])
    fields["after"] = tuple(fields["after"])
    fields["approved"] = Subject.parse(fields["approved"]) if fields["approved"] else None
    return Task(**fields)


def task_columns(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return the columns to write for some fields of a `Task`."""
    columns = {_TASK_COLUMNS.get(name, name): value for name, value in fields.items()}
    if "spec" in columns:
        columns["spec"] = vars(columns["spec"])
    if columns.get("approved"):
        columns["approved"] = str(columns["approved"])
    return columns


def to_run(row: sqlite3.Row) -> Run:
    fields = _renamed(row, _RUN_COLUMNS)
    if fields["kind"] == "agent" and (reply := fields["summary"]):
        fields["summary"] = ""
        fields["pending_reply"] = "" if reply == _EMPTY_REPLY else reply
    return Run(**fields)


def run_columns(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return the columns to write for some fields of a `Run`."""
    columns = {_RUN_COLUMNS.get(name, name): value for name, value in fields.items()}
    if "pending_reply" in columns:
        reply = columns.pop("pending_reply")
        columns["summary"] = "" if reply is None else reply or _EMPTY_REPLY
    return columns


def _renamed(row: sqlite3.Row, columns: Mapping[str, str]) -> dict[str, Any]:
    fields = dict(zip(row.keys(), row, strict=True))
    for name, column in columns.items():
        fields[name] = fields.pop(column)
    return fields


@lru_cache(maxsize=256)
def _to_spec(text: str) -> Spec:
    keys: dict[str, Any] = json.loads(text)
    keys.update({key: tuple(value) for key, value in keys.items() if isinstance(value, list)})
    return Spec(**keys)
