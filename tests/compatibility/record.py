"""Records each scene in each format that can play it, unless `stores/` has that already.

`make snapshots` runs this file with pytest. It is no part of the test suite.
"""

import pytest

from supervisor.store.schema import MIGRATIONS
from tests.compatibility import fixtures
from tests.compatibility.installation import RELEASE, Installation
from tests.compatibility.scenes import SCENES, Stage

# A commit that wrote each earlier format.
COMMITS = {1: RELEASE, 2: "971275e"}
READINGS = ["status --cleaned", "inbox", "costs --by role"]
WANTED = {
    f"format-{number}-{scene.__name__}": (number, scene)
    for scene, first in SCENES.items()
    for number in range(first, len(MIGRATIONS) + 1)
}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", [name for name in WANTED if not (fixtures.FOLDER / f"{name}.sql").exists()])
def test_record(box, real_claude, request, name):
    number, scene = WANTED[name]
    installation = Installation(box)
    installation.install(installation.build(None if number == len(MIGRATIONS) else COMMITS[number]))
    installation.use_real_claude_for("paid*")
    with Stage(box, request.getfixturevalue) as stage:
        scene(stage)
        stage.freeze()
        stage.check_keeper_log()
        fixtures.save(stage, fixtures.FOLDER / f"{name}.sql", READINGS)
