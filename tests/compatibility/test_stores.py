"""The stored examples have every kind of thing that their format can hold, and today's code reads it all."""

import inspect
import json
import os
import re
import sqlite3
from contextlib import closing
from fnmatch import fnmatchcase
from types import SimpleNamespace
from typing import get_args

import pytest

from supervisor.api import Supervisor
from supervisor.model import AgentMessageKind, Message, RunKind
from supervisor.project.project import open_project
from supervisor.store import facts
from supervisor.store.database import Database
from supervisor.store.schema import MIGRATIONS
from supervisor.tasks import inbox_items
from tests.compatibility import fixtures

each_example = pytest.mark.parametrize("dump", fixtures.dumps(), ids=lambda path: path.stem)
HOW_TO_ADD = "add a scene to scenes.py that stores these, and run `make snapshots`"

# All that the released commit stores. It declares none of it, so this was read from its source.
FORMAT_1 = {
    "fact": "advancing:* billing breaker defaults landing:*:* litter:* memory_held pause removal:* root "
    "rule:* runtimes settings spool templates told trusted warned:* warned?*?*",
    "table": "events facts learnings messages meters runs spend tasks",
    "run": "agent check commit merge review setup",
    "to agent": "feedback message note nudge reminder report",
    "to human": "alert approval attention budget choice conflict failure merge message permission plan "
    "question unmeasured warning",
    "event": "action answer cleaned delivered dropped error fired inbox learning message permission redone "
    "rejected reply restored retry state tool updated warning winner",
}


def declared_facts():
    """Return each fact of `store.facts` by its key, which has a `*` for each part that varies."""
    found = [each for each in vars(facts).values() if isinstance(each, facts.Fact)]
    task = SimpleNamespace(id="*", commit="*")
    for _, function in inspect.getmembers(facts, inspect.isfunction):
        signature = inspect.signature(function)
        if str(signature.return_annotation).startswith("Fact["):
            kinds = [parameter.annotation for parameter in signature.parameters.values()]
            found.append(function(*(task if "Task" in kind else "*" for kind in kinds)))
    keys = []
    for fact in found:
        fact.read(SimpleNamespace(fact=keys.append))
    return dict(zip(keys, found, strict=True))


def value_of(row):
    return json.loads(row["value"])[0]


def item_of(row):
    return inbox_items.read(Message(**row | {"data": json.loads(row["data"])}))


def kinds_in(format):
    """Return the kinds of thing that a format's examples have. A fact counts only if it has a value."""
    examples = list(map(fixtures.rows, fixtures.dumps(format)))

    def rows(table):
        return [row for example in examples for row in example[table]]

    to_human = [row for row in rows("messages") if row["recipient"] == "human"]
    return {
        "fact": {row["key"] for row in rows("facts") if value_of(row)},
        "table": {table for example in examples for table in example if example[table]},
        "run": {row["kind"] for row in rows("runs")},
        "to agent": {row["kind"] for row in rows("messages") if row["recipient"] == "agent"},
        "to human": {row["kind"] for row in to_human},
        # One with no text only carries an answer to a hook.
        "item": {type(item_of(row)).__name__ for row in to_human if row["text"]},
        "event": {row["kind"] for row in rows("events")},
    }


def missing(format, wanted):
    found = kinds_in(format)
    return [
        f"{what} {pattern}"
        for what, patterns in wanted.items()
        for pattern in sorted(patterns)
        if not any(fnmatchcase(kind, pattern) for kind in found[what])
    ]


def test_the_examples_of_the_released_format_are_complete():
    assert missing(1, {what: kinds.split() for what, kinds in FORMAT_1.items()}) == []


def test_the_examples_of_this_format_are_complete():
    with closing(Database(":memory:")) as empty:
        tables = empty.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    wanted = {
        # Only the released version writes `pause`, and `Store` itself declares `settings`.
        "fact": declared_facts().keys() - {"pause"} | {"settings"},
        "table": [name for (name,) in tables],
        "run": get_args(RunKind),
        "to agent": get_args(AgentMessageKind),
        # A `Fault` takes a bug or a broken disk.
        "item": {item.__name__ for item in get_args(inbox_items.Item)} - {"Fault"},
    }
    assert missing(len(MIGRATIONS), wanted) == [], HOW_TO_ADD


@each_example
def test_every_stored_fact_is_still_declared_and_read(dump):
    declared = declared_facts()
    for row in fixtures.rows(dump)["facts"]:
        if row["key"] != "settings" and (stored := value_of(row)):
            [fact] = [fact for key, fact in declared.items() if fnmatchcase(row["key"], key)]
            read = fact.read(SimpleNamespace(fact=lambda _, stored=stored: stored))
            assert fixtures.holds(getattr(read, "__dict__", read), stored), row["key"]


@each_example
def test_migrating_keeps_every_row(box, dump):
    fixtures.load(box, dump)
    path = box.repo / ".git/supervisor/store.db"
    with closing(sqlite3.connect(path)) as store:
        before = fixtures.rows_of(store)
        Database(path).close()
        after = fixtures.rows_of(store)
        assert store.execute("PRAGMA user_version").fetchone()[0] == len(MIGRATIONS)
    for table, rows in before.items():
        assert fixtures.holds(after[table][: len(rows)], rows), table


@each_example
def test_commands_print_what_they_printed_then(team, box, dump):
    readings, stored = fixtures.load(box, dump), fixtures.rows(dump)
    with fixtures.without_keeper(box):
        for command, then in readings.items():
            assert fixtures.holds(team.json(*command.split()), then), command
        supervisor = Supervisor(box.repo)
        for task in supervisor.tasks(cleaned=True):
            assert supervisor.show(task["name"])["state"] == task["state"]
        assert len(supervisor.events(last=None)) == len(stored["events"])


@each_example
def test_an_example_names_no_path_of_the_machine_that_recorded_it(dump):
    text = dump.read_text() + dump.with_suffix(".json").read_text()
    paths = set(re.findall(r"""(?:^|[\s"'=(`]|\\n)(/\w[\w.-]*/[\w.-]+)""", text))
    assert paths <= {fixtures.PLACEHOLDER, "/bin/sh", "/dev/null"}


@pytest.mark.parametrize(("is_edited", "max_parallel"), [(False, 3), (True, 7)])
def test_the_settings_that_the_release_last_started_with_last_until_a_file_changes(
    box, is_edited, max_parallel
):
    """They may have come from a file that was named with `-f`, and have a daily budget."""
    [dump] = [dump for dump in fixtures.dumps(1) if dump.stem == "format-1"]
    fixtures.load(box, dump)
    started = max(task["created"] for task in fixtures.rows(dump)["tasks"] if task["source"])
    box.write({"tasks.conf": "[supervisor]\nmax_parallel = 7\n"})
    edited = started + (60 if is_edited else -60)
    os.utime(box.repo / "tasks.conf", (edited, edited))
    assert [open_project(box.repo).store.settings().max_parallel for _ in range(2)] == [max_parallel] * 2
    box.write({"tasks.conf": "[supervisor]\nmax_parallel = 12\n"})
    assert open_project(box.repo).store.settings().max_parallel == 12


def test_migrating_starts_no_keeper_where_there_was_none(box):
    """The repository may be a copy, whose keeper would take the original's agents for its own."""
    fixtures.load(box, fixtures.dumps(1)[0])
    lock = box.repo / ".git/supervisor/keeper.lock"
    lock.write_text("1 0.1.0\n")
    open_project(box.repo)
    assert lock.read_text() == "1 0.1.0\n"
