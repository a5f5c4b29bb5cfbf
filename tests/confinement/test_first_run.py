"""The first run proposes the sandbox, and `doctor` checks it."""

import pytest

pytestmark = pytest.mark.usefixtures("bubblewrap")

BROKEN = "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1"
ON = "[defaults]\nsandbox = yes\n"


def findings(team, check, *flags):
    return [each for each in team.json("doctor", *flags, code=None)["findings"] if each["check"] == check]


def test_the_first_run_proposes_it_and_it_is_off_until_accepted(team, box):
    said = box.supervisor().stdout
    assert "sandbox = yes" in said and "so their commands run without asking" in said
    team.write(t="Go.")
    assert "sandbox" not in box.supervisor("init").stdout
    assert not team.json("--dry-run")["tasks"][0]["sandbox"]
    box.supervisor("init", "--detect")
    assert team.json("--dry-run")["tasks"][0]["sandbox"]


@pytest.mark.parametrize(
    "conf", ["", "[defaults]\nsandbox = no", "[defaults]\nruntime = pi", "[task]\nprompt = Go.\nruntime = pi"]
)
def test_it_is_not_proposed_where_it_cannot_work_or_is_not_wanted(team, box, conf):
    box.write({"tasks.conf": conf})
    if not conf:
        box.program("bwrap", BROKEN)
    assert "sandbox" not in box.supervisor("init", "--detect").stdout
    assert not findings(team, "sandbox")


def test_doctor_suggests_it_and_reports_when_it_is_on_and_cannot_start(team, box):
    [off] = findings(team, "sandbox")
    assert off["level"] == "ok" and "`sandbox = yes`" in off["next"]
    box.write({".supervisor.conf": f"{ON}check = touch {box.folder}/ran"})
    [on] = findings(team, "sandbox")
    assert (on["level"], on["next"]) == ("ok", None)
    box.program("bwrap", BROKEN)
    for [broken] in (findings(team, "sandbox"), findings(team, "deep", "--deep")):
        assert broken["level"] == "problem" and "apt-get install bubblewrap" in broken["next"]
    assert not (box.folder / "ran").exists()


def test_doctor_deep_is_confined_and_says_when_the_sandbox_stopped_a_command(team, box, careless):
    box.write({".git/hooks/post-checkout": "#!/bin/sh\nsh careless.sh\n"})
    (box.repo / ".git/hooks/post-checkout").chmod(0o755)
    keys = f"{ON}setup = sh careless.sh\ncheck = mkdir -p ~/out && touch ~/out/a\n"
    box.write({".supervisor.conf": keys})
    setup, check = findings(team, "deep", "--deep")
    careless()
    assert setup["level"] == "ok" and "in the sandbox" in setup["text"]
    assert check["level"] == "problem" and "`sandbox_write`" in check["next"]
    box.write({".supervisor.conf": f"{keys}sandbox_write = ~/out\n"})
    assert [each["level"] for each in findings(team, "deep", "--deep")] == ["ok", "ok"]
    assert {each["level"] for each in findings(team, "store")} == {"ok"}
