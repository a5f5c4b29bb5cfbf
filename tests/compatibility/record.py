"""Records each scene with each release that can play it, unless `stores/` has that already.

`make snapshots` runs this file with pytest. It is no part of the test suite.
"""

import pytest

from tests.compatibility import fixtures
from tests.compatibility.installation import RELEASES, Installation
from tests.compatibility.scenes import SCENES, Stage
from tests.sandbox import until
from tests.team import DONE

READINGS = ["status --cleaned", "inbox", "costs --by role"]
WANTED = {
    f"format-{number}-{scene.__name__}": (number, scene)
    for scene, first in SCENES.items()
    for number in RELEASES
    if number >= first
}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", [name for name in WANTED if not (fixtures.FOLDER / f"{name}.sql").exists()])
def test_record(box, real_claude, request, name):
    number, scene = WANTED[name]
    installation = Installation(box)
    installation.install(installation.build(RELEASES[number]))
    installation.use_real_claude_for("paid*")
    with Stage(box, request.getfixturevalue) as stage:
        scene(stage)
        stage.freeze()
        stage.check_keeper_log()
        fixtures.save(stage, fixtures.FOLDER / f"{name}.sql", READINGS)


def ordinary_day(number):
    return fixtures.FOLDER.parent / f"format-{number}.sql"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("number", [number for number in RELEASES if not ordinary_day(number).exists()])
def test_record_an_ordinary_day(real, box, api, number):
    installation = Installation(box)
    installation.install(installation.build(RELEASES[number]))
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
    readings = ["status --cleaned", "inbox", "log", "costs", "costs --by model", "task search ."]
    fixtures.save(real, ordinary_day(number), readings)
