"""The migration to format 4, in which what is known about a task is in its row.

It is the only code that knows how earlier formats spelled things, or reads a reason's wording. It imports
none of ours, as it must do the same whatever becomes of that.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any

_RENAMED_COLUMNS = {
    "spec": "layers", "held": "needs_approval", "cut_off": "interrupted", "reported": "handled",
    "reopen": "wants_window", "pull_request": "pull_request_record",
}  # fmt: skip
_NEW_COLUMNS = """
    kind TEXT NOT NULL DEFAULT 'work',
    cause TEXT,
    parent TEXT,
    generation INTEGER NOT NULL DEFAULT 0,
    before_discard TEXT,
    question_for_lead TEXT,
    rule_history TEXT,
    is_reported BOOLEAN NOT NULL DEFAULT 0,
    proposals INTEGER NOT NULL DEFAULT 0,
    issue TEXT,
    issue_is_due BOOLEAN NOT NULL DEFAULT 0,
    setup_is_due BOOLEAN NOT NULL DEFAULT 0,
    start_warning TEXT,
    removal TEXT,
    pull_request_order TEXT,
    feedback_history TEXT,
    overlaps_told JSON,
    runs_counted_since REAL NOT NULL DEFAULT 0,
    budget_warned REAL
"""
_OTHER_CHANGES = """
    UPDATE tasks SET pull_request_record = NULL;
    ALTER TABLE runs ADD pending_reply TEXT;
    UPDATE runs SET pending_reply = iif(summary = ' ', '', summary), summary = ''
        WHERE kind = 'agent' AND summary != '';
    CREATE INDEX current_tasks ON tasks (id)
        WHERE NOT cleaned OR wants_window OR state NOT IN ('done', 'merged', 'failed', 'stopped', 'draft');
    CREATE INDEX tasks_by_name ON tasks (name);
    CREATE UNIQUE INDEX names_in_use ON tasks (name) WHERE set_aside_with IS NULL;
    CREATE INDEX tasks_by_parent ON tasks (parent);
    CREATE INDEX attempts_by_task ON tasks (attempt_of);
    CREATE INDEX due_issues ON tasks (id) WHERE issue_is_due;
    CREATE TABLE allowed_requests (
        task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
        key TEXT NOT NULL,
        by_human BOOLEAN NOT NULL,
        PRIMARY KEY (task_id, key, by_human)
    )
"""
# The columns that take the value of the task's fact as it is, each with the name of that fact.
_PLAIN_FACTS = {
    "question_for_lead": "question_for_lead", "rule_history": "rule", "is_reported": "is_reported",
    "setup_is_due": "setup_is_due", "start_warning": "start_warning", "removal": "removal",
    "pull_request_order": "pull_request_order", "feedback_history": "feedback",
    "runs_counted_since": "runs_counted_since",
}  # fmt: skip
# The facts of the whole project whose keys were not their names.
_FACT_KEYS = {
    "templates": "template_hashes", "breaker": "breaker_tripped", "spool": "last_spool_batch",
    "told": "last_item_shown", "memory_held": "memory_seen", "warned:daily": "daily_warning",
}  # fmt: skip
# The keys in an inbox item's data that were not the names of its fields.
_ITEM_FIELDS = {
    "done": "may_be_done", "gates": "at_gates", "again": "resumable", "red": "target_is_red",
    "refused": "is_refused", "of": "owner",
}  # fmt: skip
# The first that fits a task's state and reason is its cause.
_CAUSES = {
    "queued: ready": "ready",
    "(stopped|failed): discarded": "discarded",
    "waiting: has asked its lead, .*": "asks_lead",
    "waiting: (the login or the API key was refused|the usage limit is reached)": "account",
    "waiting: may not run, as it has a spending limit .*": "unmeasured",
    "stopped: the (daily )?budget .* is spent": "budget",
}
_EXISTING_WORK = "Finish the work that is on this branch. Its commits say what it is meant to do."

Facts = dict[str, Any]


def migrate(store: Connection) -> None:
    """Bring a store from format 3 to format 4. Foreign keys must be off."""
    facts = {_FACT_KEYS.get(key, key): value[0] for key, value in store.execute("SELECT * FROM facts")}
    tasks = store.execute("SELECT * FROM tasks").fetchall()
    _reshape_tasks(store)
    for statement in _OTHER_CHANGES.split(";"):
        store.execute(statement)
    _mend_pause(store, facts)
    _mend_settings_files(tasks, facts)
    _join_runtime_blocks(facts)
    _rename_item_fields(store)
    _move_overlap_warnings(store, facts)
    for task in tasks:
        _move_facts(store, task, facts)
    facts.pop("issues_to_close", None)
    store.execute("DELETE FROM facts")
    store.executemany("INSERT INTO facts VALUES (?, ?)", [(k, json.dumps([v])) for k, v in facts.items()])


def _reshape_tasks(store: Connection) -> None:
    """Copy the tasks to a table that has the new columns, and no UNIQUE on its names. The indexes go."""
    (table,) = store.execute("SELECT sql FROM sqlite_master WHERE name = 'tasks'").fetchone()
    table = re.sub(r"\w+", lambda word: _RENAMED_COLUMNS.get(word[0], word[0]), table.removesuffix(")"))
    store.execute(table.replace("tasks", "copied", 1).replace(" UNIQUE", "") + f", {_NEW_COLUMNS})")
    old_names = [column["name"] for column in store.execute("PRAGMA table_info(tasks)")]
    names = ", ".join(f'"{_RENAMED_COLUMNS.get(name, name)}"' for name in old_names)
    # The counter goes with it, so that the id of a deleted task is never used again.
    store.execute("UPDATE sqlite_sequence SET name = 'copied' WHERE name = 'tasks'")
    store.execute(f"INSERT INTO copied ({names}) SELECT * FROM tasks")
    store.execute("DROP TABLE tasks")
    store.execute("ALTER TABLE copied RENAME TO tasks")


def _mend_pause(store: Connection, facts: Facts) -> None:
    """Put format 1's single pause among the others. It did not name its alert, which is the oldest."""
    if pause := facts.pop("pause", None):
        oldest = "SELECT min(id) FROM messages WHERE kind = 'alert' AND state != 'closed'"
        alert = None if pause.get("until") else store.execute(oldest).fetchone()[0]
        facts["pauses"] = [pause | {"alert": alert}, *facts.get("pauses", [])]


def _mend_settings_files(tasks: list[Row], facts: Facts) -> None:
    """Record a tasks.conf as read if a task file was started after its last edit. Format 1 did not."""
    if facts.get("root") and not facts.get("settings_files"):
        with suppress(OSError):
            stat = Path(facts["root"], "tasks.conf").stat()
            if any(task["source"] and task["created"] > stat.st_mtime for task in tasks):
                facts["settings_files"] = {"tasks.conf": f"{stat.st_mtime_ns} {stat.st_size}"}


def _join_runtime_blocks(facts: Facts) -> None:
    facts["runtimes"] = {name: {"command": line} for name, line in facts.get("runtimes", {}).items()}
    for name, variables in facts.pop("runtime_variables", {}).items():
        facts["runtimes"].setdefault(name, {})["env"] = variables


def _rename_item_fields(store: Connection) -> None:
    for item, data in store.execute("SELECT id, data FROM messages WHERE recipient = 'human'").fetchall():
        fields = {_ITEM_FIELDS.get(key, key): value for key, value in data.items() if key != "draft"}
        store.execute("UPDATE messages SET data = ? WHERE id = ?", (json.dumps(fields), item))


def _move_overlap_warnings(store: Connection, facts: Facts) -> None:
    append = "UPDATE tasks SET overlaps_told = json_insert(coalesce(overlaps_told, '[]'), '$[#]', ?)"
    for pair in filter(None, [re.fullmatch(r"warned (\d+) (\d+)", key) for key in facts]):
        store.execute(f"{append} WHERE id = ?", (int(pair[2]), int(pair[1])))
        del facts[pair[0]]


def _move_facts(store: Connection, task: Row, facts: Facts) -> None:
    """Fill in a task's new columns, and take what they hold out of `facts`."""

    def take(name: str) -> Any:
        return facts.pop(f"{name}:{task['id']}", None)

    spec = json.loads(task["spec"])
    earlier = dict(zip(("state", "reason"), take("before_discard") or (), strict=False))
    columns = {column: take(name) for column, name in _PLAIN_FACTS.items()} | {
        "name": spec["name"],  # that of a task which was set aside had a newline and its id added
        "parent": spec.get("parent"),
        "kind": _kind(task, spec),
        "cause": _cause(task, task["state"], task["reason"]),
        "layers": _layers(spec, take("sources"), take("overridden_keys"), take("added_to_allow")),
        "before_discard": earlier and earlier | {"cause": _cause(task, **earlier)},
        "proposals": len(take("follow_ups") or ()),
        "issue": _issue(spec["prompt"], take("issue")),
        "issue_is_due": task["id"] in facts.get("issues_to_close", ()),
        "pull_request_record": _pull_request(task, spec, take("pull_request")),
        "budget_warned": (take("warned") or [None])[0],
    }
    given = {name: json.dumps(v) if isinstance(v, dict) else v for name, v in columns.items() if v}
    changes = ", ".join(f"{name} = ?" for name in given)
    store.execute(f"UPDATE tasks SET {changes} WHERE id = ?", (*given.values(), task["id"]))
    for who, keys in (take("allowed_requests") or {}).items():
        rows = [(task["id"], key, who == "by_human") for key in keys]
        store.executemany("INSERT OR IGNORE INTO allowed_requests VALUES (?, ?, ?)", rows)
    # Format 1 kept the branch of a merge only in the task's reason.
    if task["reason"].startswith(f"merged into {task['target']} "):
        facts.setdefault(f"landed_on:{task['id']}", task["target"])


def _kind(task: Row, spec: dict[str, Any]) -> str:
    if task["attempt_of"]:
        return "attempt"
    if spec.get("every") or spec.get("on"):
        return "rule"
    return {"": "milestone", _EXISTING_WORK: "existing_branch"}.get(spec["prompt"], "work")


def _cause(task: Row, state: str, reason: str) -> str | None:
    for pattern, cause in _CAUSES.items():
        if re.fullmatch(pattern, f"{state}: {reason}"):
            return cause
    # Such a reason is the start of the result, without its Markdown.
    words, result = (" ".join(re.findall(r"[^\W_]+", text)) for text in (reason, task["result"] or ""))
    if state == "done" and (reason == "finished" or words in result):
        return "finished"
    return "machine" if state == "stopped" and task["cut_off"] else None


def _layers(
    spec: dict[str, Any], sources: dict[str, str] | None, written: dict[str, str] | None, always: Any
) -> dict[str, dict[str, Any]]:
    layers: dict[str, dict[str, Any]] = {}
    for key, value in (spec | (written or {})).items():
        layers.setdefault((sources or {}).get(key, ""), {})[key] = value
    layers["redo"] = {key: spec[key] for key in written or ()}
    layers["approve --always"] = {"allow": always} if always else {}
    return {source: values for source, values in layers.items() if values}


def _issue(prompt: str, link: dict[str, str] | None) -> dict[str, str] | None:
    """Add what only the prompt said. Format 1 stored no link, so there the tracker is unknown."""
    if named := re.match(r"Resolve issue ([\w./-]*#(\d+)):", prompt):
        return (link or {"tracker": "", "address": "", "id": named[2]}) | {"reference": named[1]}
    return link


def _pull_request(task: Row, spec: dict[str, Any], record: dict[str, Any] | None) -> dict[str, Any] | None:
    """Complete a pull request that format 1 knew only by its URL. It pushed every commit that passed."""
    url = task["pull_request"]
    if not url or (record and record["number"]):
        return record
    number = re.search(r"/(\d+)/?$", url)
    return (record or {"is_watched": bool(number)}) | {
        "number": int(number[1]) if number else 0, "url": url, "remote": "origin", "source": "origin",
        "base": task["target"] or "", "branch": spec["branch"], "head": task["commit"] or "",
        "pushed": task["commit"],
    }  # fmt: skip
