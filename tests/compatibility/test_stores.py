"""The stored examples have every kind of thing that their format can hold, and today's code reads it all."""

import inspect
import json
import os
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from types import SimpleNamespace
from typing import get_args, get_origin

import pytest

from supervisor.api import Supervisor
from supervisor.model import (
    AgentMessageKind,
    Cause,
    EarlierState,
    IssueLink,
    Kind,
    PullRequestRecord,
    RunKind,
    Spec,
    State,
    Task,
)
from supervisor.project import settings
from supervisor.project.project import open_project
from supervisor.store import facts, messages
from supervisor.store.database import Database
from supervisor.store.integrity import check_integrity
from supervisor.store.layout import Layout
from supervisor.store.store import Store
from supervisor.tasks import inbox_items, pauses
from tests.compatibility import fixtures
from tests.compatibility.fixtures import holds

each_example = pytest.mark.parametrize("dump", fixtures.dumps(), ids=lambda path: path.stem)

# All that version 0.1 stores. It declares none of it, so this was read from its source.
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
# The facts of formats 1 and 3 that are in a task's row now, each with whether the task has the fact's value.
MOVED = {
    "rule": lambda task, then: holds(vars(task.rule_history), then),
    "removal": lambda task, then: holds(vars(task.removal), then),
    "question_for_lead": lambda task, then: vars(task.question_for_lead) == then,
    "issue": lambda task, then: vars(task.issue) == then | {"reference": f"#{then['id']}"},
    "pull_request": lambda task, then: vars(task.pull_request_record) == then,
    "pull_request_order": lambda task, then: vars(task.pull_request_order) == then,
    "feedback": lambda task, then: vars(task.feedback_history) == then,
    "before_discard": lambda task, then: task.before_discard == EarlierState(*then, Cause.FINISHED),
    "setup_is_due": lambda task, then: task.setup_is_due is then,
    "is_reported": lambda task, then: task.is_reported is then,
    "start_warning": lambda task, then: task.start_warning == then,
    "runs_counted_since": lambda task, then: task.runs_counted_since == then,
    "follow_ups": lambda task, then: task.proposals == len(then),
    "warned": lambda task, then: task.budget_warned == then[0],
    "sources": lambda task, then: task.layers.sources == then,
    "added_to_allow": lambda task, then: list(task.layers.always) == then,
    "overridden_keys": lambda task, then: task.layers.with_redo(replace(task.spec, **then)) == task.spec,
}
RENAMED_FACTS = {
    "templates": facts.TEMPLATE_HASHES,
    "breaker": facts.BREAKER_TRIPPED,
    "spool": facts.LAST_SPOOL_BATCH,
    "told": facts.LAST_ITEM_SHOWN,
    "memory_held": facts.MEMORY_SEEN,
}
RENAMED = {
    "held": "needs_approval",
    "cut_off": "interrupted",
    "reported": "handled",
    "reopen": "wants_window",
}


def migrated(box, dump, *changes):
    """Return today's store for an example, which these statements have changed in its own format."""
    fixtures.load(
        box, dump if isinstance(dump, Path) else next(d for d in fixtures.dumps() if d.stem == dump)
    )
    layout = Layout.of(box.repo / ".git")
    with closing(sqlite3.connect(layout.database)) as old:
        old.executescript(";".join(changes))
    return Store(layout)


def declared_facts():
    """Return each fact of `store.facts` by its key, which has a `*` for each part that varies."""
    found = [each for each in vars(facts).values() if isinstance(each, facts.Fact)]
    task = SimpleNamespace(id="*", commit="*")
    for _, function in inspect.getmembers(facts, inspect.isfunction):
        signature = inspect.signature(function)
        if get_origin(signature.return_annotation) is facts.Fact:
            kinds = [parameter.annotation for parameter in signature.parameters.values()]
            found.append(function(*(task if kind is Task else "*" for kind in kinds)))
    keys = []
    for fact in found:
        fact.read(SimpleNamespace(fact=keys.append))
    return dict(zip(keys, found, strict=True))


def value_of(row):
    return json.loads(row["value"])[0]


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


def test_the_examples_of_format_1_are_complete():
    assert missing(1, {what: kinds.split() for what, kinds in FORMAT_1.items()}) == []


def test_the_examples_of_format_3_are_complete():
    moved = {f"{name}:*" for name in (*MOVED, "allowed_requests")} | {"warned * *", "issues_to_close"}
    kept = {key for key, fact in declared_facts().items() if fact not in RENAMED_FACTS.values()}
    wanted = {
        "fact": kept - {"daily_warning"} | moved | {"settings", "runtime_variables", *RENAMED_FACTS},
        "table": FORMAT_1["table"].split(),
        "run": get_args(RunKind),
        "to agent": get_args(AgentMessageKind),
    }
    assert missing(3, wanted) == []


@each_example
def test_every_fact_is_in_its_new_place(box, dump):
    store, declared = migrated(box, dump), declared_facts()
    for row in fixtures.rows(dump, box.folder)["facts"]:
        key, then = row["key"], value_of(row)
        if key == "settings" or not then:
            continue
        match re.split("[: ]", key):
            case [name, number] if name in MOVED:
                assert MOVED[name](store.task(int(number)), then), key
            case ["allowed_requests", number]:
                for who in ("model", "human"):
                    assert all(
                        store.who_allowed(store.task(int(number)), k) == who for k in then[f"by_{who}"]
                    )
            case ["warned", one, other]:
                assert int(other) in store.task(int(one)).overlaps_told
            case ["issues_to_close"]:
                assert [task.id for task in store.tasks_with_due_issues()] == then
            case ["pause"]:
                [(alert, _)] = inbox_items.find(store, inbox_items.Alert)
                assert pauses.read(store) == [facts.Pause(**then, alert=alert.id)]
            case [name] if name in RENAMED_FACTS:
                assert RENAMED_FACTS[name].read(store) == then
            case ["runtimes" | "runtime_variables"]:
                block_key = "command" if key == "runtimes" else "env"
                assert settings.runtime_values(facts.RUNTIMES.read(store), block_key) == then
            case _:
                assert store.fact(key) == then
    for key, value in store.rows("SELECT key, value FROM facts WHERE key != 'settings'"):
        [fact] = [fact for pattern, fact in declared.items() if fnmatchcase(key, pattern)]
        read = fact.read(SimpleNamespace(fact=lambda _, stored=value[0]: stored))
        assert value == [None] or holds(getattr(read, "__dict__", read), value[0]), key


@each_example
def test_migrating_keeps_every_row(box, dump):
    store, before = migrated(box, dump), fixtures.rows(dump, box.folder)
    with closing(sqlite3.connect(store.layout.database)) as plain:
        after = fixtures.rows_of(plain)
    assert check_integrity(store.layout).status == "intact"
    for row, task in zip(before["tasks"], store.tasks(set_aside=True), strict=True):
        assert holds(vars(task.spec), json.loads(row.pop("spec")))
        assert row.pop("pull_request") == task.pull_request
        row |= {new: row.pop(old) for old, new in RENAMED.items()} | {"name": task.name}
    for row in before["messages"]:
        if row["recipient"] == "human":
            old, message = json.loads(row.pop("data")), messages.get(store, row["id"])
            assert list(message.data.values()) == [value for key, value in old.items() if key != "draft"]
            assert not message.text or inbox_items.read(message).kind == row["kind"]
    for table in before.keys() - {"facts"}:
        assert holds(after[table], before[table]), table


@each_example
def test_a_migrated_store_has_the_tables_and_indexes_of_a_new_one(box, dump):
    query = "SELECT name, sql FROM sqlite_master ORDER BY name"
    with closing(Database(":memory:")) as new:
        assert list(map(tuple, migrated(box, dump).rows(query))) == list(map(tuple, new.rows(query)))


def test_an_empty_pull_request_url_reads_as_no_pull_request(box):
    store = migrated(box, "format-1", "UPDATE tasks SET pull_request = ''")
    assert {task.pull_request for task in store.tasks()} == {None}


def test_the_id_of_a_deleted_task_is_not_used_again(box):
    store = migrated(box, "format-3", "UPDATE sqlite_sequence SET seq = 70 WHERE name = 'tasks'")
    assert store.add_task(Spec("new", "new"), State.DRAFT, "", "human").id == 71


@pytest.mark.parametrize(
    ("example", "name", "kind", "cause"),
    [
        ("format-1", "finished", Kind.WORK, Cause.FINISHED),
        ("format-1", "milestone", Kind.MILESTONE, None),
        ("format-1", "rule", Kind.RULE, None),
        ("format-1-team", "best-try1", Kind.ATTEMPT, Cause.FINISHED),
        ("format-1-inbox", "limited", Kind.WORK, Cause.ACCOUNT),
        ("format-1-spending", "paid-runaway", Kind.WORK, Cause.BUDGET),
        ("format-3-spending", "unmeasured", Kind.WORK, Cause.UNMEASURED),
        ("format-3-reviewing", "child", Kind.WORK, Cause.ASKS_LEAD),
        ("format-3-reviewing", "discarded", Kind.WORK, Cause.DISCARDED),
        ("format-3-remote", "opened", Kind.WORK, None),
        ("format-3-gates", "undone", Kind.WORK, None),
    ],
)
def test_a_task_gets_its_kind_and_its_cause(box, example, name, kind, cause):
    task = migrated(box, example).named(name)
    assert (task.kind, task.cause) == (kind, cause)


def test_what_format_1_kept_only_in_words_becomes_data(box):
    url, prompt = "https://github.test/acme/shop/pull/12", "Resolve issue acme/shop#7: It crashes"
    change = f"SET pull_request = '{url}', spec = json_set(spec, '$.prompt', '{prompt}')"
    store = migrated(box, "format-1", f"UPDATE tasks {change} WHERE name = 'finished'")
    [task] = store.watched_tasks()
    assert task.issue == IssueLink("", "", "7", "acme/shop#7")
    assert task.pull_request_record == PullRequestRecord(
        12, url, "origin", "main", "origin", "finished", task.commit, pushed=task.commit
    )
    assert facts.landed_on(store.named("merged")).read(store) == "main"


def test_a_timed_pause_of_format_1_keeps_its_end(box):
    pause = """'pause', '[{"reason": "rate limit", "until": 5e9, "by_breaker": false}]'"""
    store = migrated(box, "format-1", f"INSERT INTO facts VALUES ({pause})")
    assert pauses.read(store) == [facts.Pause("rate limit", 5e9)]


@pytest.mark.parametrize(("summary", "reply"), [("", None), (" ", ""), ("Done.", "Done.")])
def test_an_agents_pending_reply_gets_its_own_column(box, summary, reply):
    run = migrated(
        box, "format-3", f"UPDATE runs SET summary = '{summary}', kind = 'agent' WHERE id = 1"
    ).run(1)
    assert (run.pending_reply, run.summary) == (reply, "")


def test_a_redone_task_and_the_one_that_it_replaced_share_a_name(box):
    store = migrated(box, "format-3-reviewing")
    [old] = store.replaced("redone")
    assert old.id != store.named("redone").id and old.cause is Cause.DISCARDED


@each_example
def test_commands_print_what_they_printed_then(team, box, dump):
    readings, stored = fixtures.load(box, dump), fixtures.rows(dump)
    with fixtures.without_keeper(box):
        for command, then in readings.items():
            assert holds(team.json(*command.split()), then), command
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
