"""The agent and the user are shown why a check failed, even if many passing tests follow."""

import pytest

from supervisor.text import failure_excerpt
from tests.team import DONE


def passing(number):
    return [f"ok {each}" for each in range(number)]


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (passing(100), passing(100)[40:]),
        ([*passing(100), "not ok 1"], [*passing(100)[41:], "not ok 1"]),
        (["start", "not ok 1", *passing(70)], ["not ok 1", *passing(70)]),
        (["start", "not ok 1", *passing(200)], ["not ok 1", *passing(24), "…", *passing(200)[140:]]),
        ([""], [""]),
    ],
)
def test_the_excerpt_is_the_first_failure_and_the_end(lines, shown):
    assert failure_excerpt("\n".join(lines) + "\n").split("\n") == shown


def test_an_early_failure_reaches_the_agent_and_show_points_to_the_whole_output(team, box):
    box.commit({"tap.sh": "test -e b && exit; echo 'not ok 1 adds'; seq -f 'ok %g' 2 200; exit 1\n"})
    team.script("one", f"RUN: touch a\n{DONE}", f"RUN: touch b\n{DONE}")
    team.start(one={"check": "sh tap.sh"})
    team.wait("one", "done")
    assert "not ok 1 adds" in team.heard("one")[1] and "ok 200" in team.heard("one")[1]
    [(run,)] = team.sql("SELECT id FROM runs WHERE kind = 'check' AND NOT passed")
    assert f"sh tap.sh: failed (exit 1). `--output {run}` shows why\n" in box.supervisor("show", "one").stdout
    assert "ok 100\n" in box.supervisor("show", "one", "--output", run).stdout
