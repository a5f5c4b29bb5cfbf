"""Saves and loads the stored examples.

Each is a dump of a store that some version wrote, with a JSON file of what its commands printed then.
`format-N` has an ordinary day's tasks, and `stores/format-N-SCENE` what a scene of `scenes.py` leaves.
"""

import fcntl
import json
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil

FOLDER = Path(__file__).with_name("stores")
PLACEHOLDER = "/tmp/sandbox"  # stands for the sandbox's folder


def holds(now, then):
    """Whether a JSON value has all that an earlier one had. Later releases may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def dumps(format="*"):
    """Return the examples of one format, or of all."""
    return sorted([*FOLDER.parent.glob(f"format-{format}.sql"), *FOLDER.glob(f"format-{format}-*.sql")])


@contextmanager
def without_keeper(box):
    """End the sandbox's processes, and hold the keeper's lock, so that no task moves."""
    # All are stopped first, as the keeper would record the end of an agent.
    for process in box.processes():
        with suppress(psutil.Error):
            process.suspend()
    box.kill_all()
    with open(box.repo / ".git/supervisor/keeper.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def save(team, dump, commands):
    """Write the store and the commands' output. No keeper may be at work."""
    readings = [f"{json.dumps(command)}: {json.dumps(team.json(*command.split()))}" for command in commands]
    with closing(sqlite3.connect(team.box.repo / ".git/supervisor/store.db")) as store:
        [(number,)] = store.execute("PRAGMA user_version")
        statements = "\n".join([f"PRAGMA user_version = {number};", *store.iterdump()])
    assert dump.stem.split("-")[1] == str(number), "the wrong version is installed"
    for suffix, text in ((".sql", statements), (".json", "{\n" + ",\n".join(readings) + "\n}")):
        dump.with_suffix(suffix).write_text(text.replace(team.box.folder.name, "sandbox") + "\n")


def load(box, dump):
    """Give the sandbox's repository this store, and return what each command printed for it."""
    folder = box.repo / ".git/supervisor"
    for each in (folder, folder / "spool", folder / "secrets"):
        each.mkdir(0o700)
    with closing(sqlite3.connect(folder / "store.db")) as store:
        store.executescript(dump.read_text().replace(PLACEHOLDER, str(box.folder)))
    return json.loads(dump.with_suffix(".json").read_text().replace(PLACEHOLDER, str(box.folder)))


def rows(dump, folder=PLACEHOLDER):
    """Return the rows of each table of a dump, as dicts. `folder` is that of a sandbox that has loaded it."""
    with closing(sqlite3.connect(":memory:")) as store:
        store.executescript(dump.read_text().replace(PLACEHOLDER, str(folder)))
        return rows_of(store)


def rows_of(store):
    store.row_factory = sqlite3.Row
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    names = [name for (name,) in store.execute(query)]
    return {name: list(map(dict, store.execute(f"SELECT * FROM {name} ORDER BY rowid"))) for name in names}
