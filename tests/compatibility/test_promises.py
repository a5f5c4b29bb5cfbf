"""`make snapshots` adds what is new to these files. It never takes anything out of them."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from supervisor.store.schema import MIGRATIONS
from tests.compatibility.surface import surface
from tests.sandbox import until
from tests.team import DONE

HERE = Path(__file__).parent
RECORDING = bool(os.environ.get("RECORD"))
READINGS = ["status --cleaned", "inbox", "log", "costs", "costs --by model", "task search ."]


def test_the_public_surface_only_grows(team):
    snapshot, now = HERE / "surface.txt", surface(team)
    promised = set(snapshot.read_text().splitlines())
    if RECORDING:
        promised |= now
        snapshot.write_text("".join(f"{line}\n" for line in sorted(promised)))
    assert sorted(promised - now) == [], "programs may rely on these"
    assert sorted(now - promised) == [], "these are new: run `make snapshots`"


def holds(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def record(real, box, api, name):
    api.scripts["claude-opus-4-6"] = ["SAY: OUTCOME: approved"]
    gates = {"check": "test -e a", "review": "yes", "review_model": "claude-opus-4-6", "budget": 5}
    real.write(
        "gatekeeper = mock-allow\nmax_parallel = 3",
        finished=gates | {"prompt": f"RUN: touch a b && rm b\n{DONE}\\nLEARNING: Café needs its accent."},
        merged={"prompt": f"WRITE: m | x\n{DONE}", "merge": "auto"},
        cleaned=DONE,
        plan={"mode": "plan", "prompt": r"SAY: First think.\nOUTCOME: done"},
        milestone={"prompt": "", "context": "Shared."},
        blocked={"after": "plan", "parent": "milestone", "prompt": DONE},
        failed={"prompt": DONE, "check": "false", "rounds": 1},
        asking=r"SAY: Which one?\nOUTCOME: blocked",
        rule={"every": "1h", "max_per_hour": 1},
    )
    box.supervisor("--headless", "--wait", code=3)
    box.supervisor("add", "--draft", "Later.")
    box.supervisor("send", "blocked", "--note", "Not yet delivered.")
    box.supervisor("clean", "cleaned")
    until(
        lambda: not real.json("status")["keeper"] and not real.sql("SELECT 1 FROM runs WHERE ended IS NULL")
    )
    readings = {command: real.json(*command.split()) for command in READINGS}
    with closing(sqlite3.connect(box.repo / ".git/supervisor/store.db")) as store:
        dump = "\n".join([f"PRAGMA user_version = {len(MIGRATIONS)};", *store.iterdump()])
    for suffix, text in ((".sql", dump), (".json", json.dumps(readings, indent=1))):
        (HERE / name).with_suffix(suffix).write_text(text.replace(box.folder.name, "sandbox") + "\n")


def test_this_format_has_a_stored_example(real, box, api):
    name = f"format-{len(MIGRATIONS)}.sql"
    if RECORDING and not (HERE / name).exists():
        record(real, box, api, name)
    assert (HERE / name).exists(), "run `make snapshots`"


@pytest.mark.parametrize("dump", sorted(HERE.glob("format-*.sql")), ids=lambda path: path.stem)
def test_a_store_of_an_earlier_release_opens_whole_and_goes_on(team, box, dump):
    folder = box.repo / ".git/supervisor"
    for each in (folder, folder / "spool", folder / "secrets"):
        each.mkdir(0o700)
    with closing(sqlite3.connect(folder / "store.db")) as store:
        store.executescript(dump.read_text().replace("/tmp/sandbox", str(box.folder)))
    readings = json.loads(dump.with_suffix(".json").read_text().replace("/tmp/sandbox", str(box.folder)))
    for command, then in readings.items():
        assert holds(team.json(*command.split()), then), command
    assert [run["kind"] for run in team.json("show", "finished")["runs"]] == [
        "agent",
        "commit",
        "check",
        "review",
    ]
    box.write({"CLAUDE.md": "# App\n"})
    assert "Café needs its accent." in box.run("collect-learnings", "--yes").stdout

    box.supervisor("stop", "blocked")
    box.supervisor("task", "unblock", "blocked")
    box.supervisor("resume", "blocked")
    team.wait("blocked", "done")
    assert all(text in team.heard("blocked")[-1] for text in ("Shared.", "Not yet delivered."))
