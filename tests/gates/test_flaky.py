"""A check that fails and then passes on the same files is counted, and blames nobody."""

import pytest

from tests.landing.scenes import finished, in_merge, states, touching, work
from tests.team import DONE


def failing_at(box, *runs):
    """A command that fails the n-th time that it runs, for each of these numbers."""
    failing = " | ".join(map(str, runs))
    box.program(
        "suite", f"echo >> ~/runs; case $(($(wc -l < ~/runs))) in {failing}) touch crash.dump; exit 1; esac"
    )
    return "suite"


def flakes(team):
    return sum(each["count"] for each in team.json("status").get("flaky_checks", []))


@pytest.mark.parametrize(
    ("names", "failing"), [("a", [1]), ("a", [1, 2, 3]), ("abcd", [1]), ("abcd", [1, 2])]
)
def test_a_flaky_merge_wakes_no_agent(team, box, names, failing):
    finished(team, **touching(names, check=in_merge(failing_at(box, *failing))))
    box.supervisor("merge", "--all")
    assert states(team) == dict.fromkeys(names, "merged") and all(len(team.heard(n)) == 1 for n in names)
    assert flakes(team) == (len(failing) if names == "abcd" else 1)
    for command in (["status"], ["doctor"]):
        assert "is flaky: " in box.supervisor(*command, code=None).text
    assert "no task is blamed" in box.supervisor("log", "--kind", "flaky").text


def test_a_flaky_gate_costs_no_round_and_is_retried_from_then_on(team, box):
    tasks = touching("a", check=failing_at(box, 1, 3))
    team.script("a", work("touch a"))
    finished(team, a={"check": "suite"})
    assert len(team.heard("a")) == 2 and flakes(team) == 1 and team.sql("SELECT round FROM tasks") == [(0,)]
    finished(team, a={"check": "suite"}, b=tasks["a"] | {"rounds": 1})
    assert len(team.heard("b")) == 1 and flakes(team) == 2
    assert "crash.dump" not in box.supervisor("merge", "b", "--dry-run").text


def test_a_real_fix_is_no_flake(team, box):
    team.script("a", work("touch bad"), work("rm bad; touch a"))
    finished(team, a={"check": "test ! -e bad", "merge": "auto"})
    assert flakes(team) == 0 and "flaky" not in box.supervisor("status").text


def test_a_newly_included_file_reaches_a_failed_task_and_its_check_is_not_called_flaky(team, box):
    box.commit({".gitignore": "rates.local\n"})
    box.write({"rates.local": "1\n"})
    team.start(one={"prompt": f"RUN: touch work.txt\n{DONE}", "check": "test -e rates.local", "rounds": 1})
    team.wait("one", "failed")
    box.write({".worktreeinclude": "rates.local\n"})
    box.supervisor("done", "one")
    team.wait("one", "done")
    assert "flaky_checks" not in team.json("status")
    assert "rates.local" not in box.git("ls-tree", "--name-only", "one")
