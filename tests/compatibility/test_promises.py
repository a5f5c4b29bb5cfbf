"""`make snapshots` adds what is new to these files. It never takes anything out of them."""

import os
from importlib.util import find_spec
from pathlib import Path

import pytest

from supervisor.store.schema import MIGRATIONS
from tests.compatibility import fixtures
from tests.compatibility.surface import surface
from tests.sandbox import until
from tests.team import DONE

HERE = Path(__file__).parent
RECORDING = bool(os.environ.get("RECORD"))
READINGS = ["status --cleaned", "inbox", "log", "costs", "costs --by model", "task search ."]
MODULES = (
    "keeper keeper.control gatekeeper.hook gatekeeper.acp_client hosts.plain mcp.hook demo.agent".split()
)


def test_the_public_surface_only_grows(team):
    snapshot, now = HERE / "surface.txt", surface(team)
    promised = set(snapshot.read_text().splitlines())
    if RECORDING:
        promised |= now
        snapshot.write_text("".join(f"{line}\n" for line in sorted(promised)))
    assert sorted(promised - now) == [], "programs may rely on these"
    assert sorted(now - promised) == [], "these are new: run `make snapshots`"


@pytest.mark.parametrize("name", MODULES)
def test_the_modules_that_running_agents_and_settings_name_can_be_run(name):
    module = find_spec(f"supervisor.{name}")
    if module.submodule_search_locations:
        module = find_spec(f"supervisor.{name}.__main__")
    assert 'if __name__ == "__main__":' in Path(module.origin).read_text()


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
    fixtures.save(real, HERE / name, READINGS)


def test_this_format_has_a_stored_example(real, box, api):
    name = f"format-{len(MIGRATIONS)}.sql"
    if RECORDING and not (HERE / name).exists():
        record(real, box, api, name)
    assert (HERE / name).exists(), "run `make snapshots`"


@pytest.mark.parametrize("dump", sorted(HERE.glob("format-*.sql")), ids=lambda path: path.stem)
def test_a_store_of_an_earlier_release_opens_whole_and_goes_on(team, box, dump):
    for command, then in fixtures.load(box, dump).items():
        assert fixtures.holds(team.json(*command.split()), then), command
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
