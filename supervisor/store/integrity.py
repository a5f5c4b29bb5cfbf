"""Checks whether the store's SQLite file is sound, without changing it."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from supervisor.store.layout import Layout
from supervisor.store.schema import MIGRATIONS
from supervisor.store.store import Store


@dataclass(frozen=True)
class Integrity:
    """The condition of a store. `older` and `newer` compare its format with the one that we write."""

    status: Literal["intact", "damaged", "inaccessible", "older", "newer"]
    cause: str = ""  # why it is damaged or inaccessible
    task_count: int = 0  # known only for an intact store


def check_integrity(layout: Layout) -> Integrity:
    """Return the condition of a store whose file exists. An SQLite error is reported, not raised."""
    try:
        return _inspect(layout)
    except sqlite3.OperationalError as error:
        lacks_table_or_column = error.sqlite_errorname == "SQLITE_ERROR"
        return Integrity("damaged" if lacks_table_or_column else "inaccessible", str(error))
    except (sqlite3.DatabaseError, ValueError, TypeError) as error:
        return Integrity("damaged", str(error))


def _inspect(layout: Layout) -> Integrity:
    # A plain connection comes first, because `Store` migrates any file that it opens.
    with closing(sqlite3.connect(layout.database, timeout=30)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        broken_reference = connection.execute("PRAGMA foreign_key_check").fetchone()
    if verdict != "ok":
        return Integrity("damaged", verdict)
    if version > len(MIGRATIONS):
        return Integrity("newer")
    if version < len(MIGRATIONS):
        return Integrity("older")
    if broken_reference:
        table, _, referred_table, _ = broken_reference
        return Integrity("damaged", f"a row of {table} refers to a missing row of {referred_table}")
    # SQLite cannot tell whether the JSON in a row is valid, but reading the row fails if it is not.
    with closing(Store(layout, create=False)) as store:
        tasks = store.tasks()
        store.live_runs()
        store.settings()
    return Integrity("intact", task_count=len(tasks))
