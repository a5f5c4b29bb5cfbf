"""The SQLite connection, with transactions and migrations. All threads of a process share it."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.store.schema import MIGRATIONS

sqlite3.register_converter("BOOLEAN", lambda value: value != b"0")
sqlite3.register_converter("JSON", json.loads)


class Database:
    """Runs SQL. Only the modules of `store` call `rows`, `insert` and `update`."""

    def __init__(self, path: Path | str) -> None:
        # We keep the default journal, as WAL can corrupt a shared file before SQLite 3.51.3.
        self._connection = sqlite3.connect(
            path,
            timeout=30,
            isolation_level=None,
            check_same_thread=False,
            detect_types=sqlite3.PARSE_DECLTYPES,
        )
        self._connection.row_factory = sqlite3.Row
        self._lock = threading.RLock()
        self.rows("PRAGMA secure_delete = ON")
        if self._format() != len(MIGRATIONS):
            self._migrate()
        self.rows("PRAGMA foreign_keys = ON")

    def _format(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    def _migrate(self) -> None:
        self.rows("PRAGMA foreign_keys = OFF")  # or replacing a table would delete the rows that refer to it
        with self.transaction():
            found = self._format()
            if found > len(MIGRATIONS):
                raise SupervisorError(
                    "This repository's tasks were stored by a newer supervisor.", "Upgrade supervisor."
                )
            for migration in MIGRATIONS[found:]:
                if callable(migration):
                    migration(self._connection)
                else:
                    for statement in migration.split(";"):
                        self.rows(statement)
            self.rows(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Apply a block's writes together or not at all. Transactions may be nested."""
        with self._lock:
            nested = self._connection.in_transaction
            self.rows("SAVEPOINT inner" if nested else "BEGIN IMMEDIATE")
            token = process.IN_TRANSACTION.set(True)
            try:
                yield
                self.rows("RELEASE inner" if nested else "COMMIT")
            except BaseException:
                if nested and self._connection.in_transaction:
                    self.rows("ROLLBACK TO inner")
                    self.rows("RELEASE inner")
                else:
                    self._connection.rollback()
                raise
            finally:
                process.IN_TRANSACTION.reset(token)

    @property
    def in_transaction(self) -> bool:
        return self._connection.in_transaction

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock:
            return self._execute(sql, *values).fetchall()

    def _execute(self, sql: str, *values: Any) -> sqlite3.Cursor:
        return self._connection.execute(sql, [_storable(value) for value in values])

    def insert(self, table: str, **columns: Any) -> int:
        names, marks = ", ".join(f'"{name}"' for name in columns), ", ".join("?" * len(columns))
        with self._lock:
            self.rows(f"INSERT INTO {table} ({names}) VALUES ({marks})", *columns.values())
            return int(self.rows("SELECT last_insert_rowid()")[0][0])

    def update(self, table: str, row_id: int, **columns: Any) -> None:
        changes = ", ".join(f'"{name}" = ?' for name in columns)
        self.rows(f"UPDATE {table} SET {changes} WHERE id = ?", *columns.values(), row_id)

    def revision(self) -> tuple[int, int]:
        """Return a value that changes whenever any process writes to the store."""
        return self.rows("PRAGMA data_version")[0][0], self._connection.total_changes

    def close(self) -> None:
        self._connection.close()


def _storable(value: Any) -> Any:
    if isinstance(value, dict | list):
        return json.dumps(value)
    # Programs print bytes that are not UTF-8, and SQLite refuses them.
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
