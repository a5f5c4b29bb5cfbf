"""Checks of the store. They use a connection of their own, as `Store` migrates what it opens."""

from __future__ import annotations

import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.store.layout import Layout
from supervisor.store.schema import MIGRATIONS
from supervisor.store.store import Store
from supervisor.text import count, one_line


def integrity(layout: Layout) -> Iterator[Finding]:
    if not layout.database.exists():
        yield ok("None yet. The first run makes it.")
        return
    try:
        yield _inspect(layout)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname == "SQLITE_ERROR":  # a table or a column is missing
            yield _damaged(layout, str(error))
        else:
            yield problem(
                f"{layout.database} cannot be opened: {error}.",
                "Check its permissions, the free disk space, and that no other program holds it open.",
            )
    except (sqlite3.DatabaseError, ValueError, TypeError) as error:
        yield _damaged(layout, str(error))


def _inspect(layout: Layout) -> Finding:
    with closing(sqlite3.connect(layout.database, timeout=30)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        dangling = connection.execute("PRAGMA foreign_key_check").fetchone()
    if verdict != "ok":
        return _damaged(layout, verdict)
    if version > len(MIGRATIONS):
        return problem("It was written by a newer supervisor.", "Upgrade supervisor.")
    if version < len(MIGRATIONS):
        return warning(
            "It has an older format, so worktrees and processes were not examined.",
            "Any other command, such as `supervisor status`, upgrades it.",
            partial(_upgrade, layout),
        )
    if dangling:
        return _damaged(layout, f"a row of {dangling[0]} refers to a missing row of {dangling[2]}")
    with closing(Store(layout, create=False)) as store:
        # SQLite cannot tell whether the JSON in a row is whole. Reading it does.
        tasks, _, _ = store.tasks(), store.live_runs(), store.settings()
    return ok(f"Intact, with {count(len(tasks), 'task')}.")


def _damaged(layout: Layout, how: str) -> Finding:
    # The whole folder, as a new store would number its runs from 1 and meet the old runs' files.
    move = shlex.join(["mv", str(layout.folder), f"{layout.folder}.damaged"])
    return problem(
        f"{layout.database} is damaged: {one_line(how)}.",
        f"Restore it from a backup, or close the agents and start afresh with `{move}`. Branches and "
        "worktrees stay, but every block in tasks.conf is then new, so remove those that are finished.",
    )


def _upgrade(layout: Layout) -> str:
    Store(layout).close()
    return "Upgraded the store's format."


def privacy(layout: Layout) -> Iterator[Finding]:
    folder = layout.folder
    if folder.is_dir() and folder.stat().st_mode & 0o077:
        yield problem(
            f"{folder} holds prompts, logs and keys, and is open to other users.",
            f"chmod 700 {shlex.quote(str(folder))}",
            partial(_make_private, folder),
        )


def _make_private(folder: Path) -> str:
    folder.chmod(0o700)
    return f"Made {folder} private to you."
