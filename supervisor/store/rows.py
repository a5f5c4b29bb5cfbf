"""Converts between the rows of the store and the types of `model`."""

import json
import sqlite3
import sys
from collections.abc import Callable, Mapping
from typing import Any

from supervisor import model
from supervisor.model import Cause, Kind, Layers, Run, State, Subject, Task

# The columns of `tasks` that hold a dataclass as JSON.
_RECORDS = {
    "before_discard": model.EarlierState,
    "question_for_lead": model.QuestionForLead,
    "rule_history": model.RuleHistory,
    "issue": model.IssueLink,
    "removal": model.Removal,
    "pull_request_order": model.PullRequestOrder,
    "pull_request_record": model.PullRequestRecord,
    "feedback_history": model.FeedbackHistory,
}
_WITH_TUPLES = json.JSONDecoder(object_hook=model.with_tuples)
_PARSERS: dict[str, Callable[[Any], object]] = {
    "layers": lambda text: Layers(_WITH_TUPLES.decode(text)),
    "state": State,
    "kind": Kind,
    "cause": Cause,
    "after": tuple,
    "approved": Subject.parse,
}
# These columns cannot take their fields' names. A permission hook that waits for the user during an upgrade
# goes on reading its run with the code that it was started with.
_RUN_COLUMNS = {"last_active": "active", "plan_dialog": "offer"}


def to_task(row: sqlite3.Row) -> Task:
    """Return the task in a row. A column that is null leaves its field at the default."""
    names = map(sys.intern, row.keys())  # as in `with_tuples`
    fields = {name: value for name, value in zip(names, row, strict=True) if value is not None}
    for name in ("name", "parent", "set_aside_with"):  # only queries need these
        fields.pop(name, None)
    for name in fields.keys() & _RECORDS:
        fields[name] = _RECORDS[name](**json.loads(fields[name]))
    for name in fields.keys() & _PARSERS:
        fields[name] = _PARSERS[name](fields[name])
    return Task(spec=fields["layers"].spec, **fields)


def task_columns(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return the columns to write for some fields of a `Task`."""
    columns = {name: vars(value) if name in _RECORDS and value else value for name, value in fields.items()}
    if layers := fields.get("layers"):
        columns |= {"layers": layers.by_source, "parent": layers.spec.parent}
    if fields.get("approved"):
        columns["approved"] = str(fields["approved"])
    return columns


def to_run(row: sqlite3.Row) -> Run:
    fields = dict(row)
    renamed = {name: fields.pop(column) for name, column in _RUN_COLUMNS.items()}
    return Run(**fields, **renamed)


def run_columns(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return the columns to write for some fields of a `Run`."""
    return {_RUN_COLUMNS.get(name, name): value for name, value in fields.items()}
