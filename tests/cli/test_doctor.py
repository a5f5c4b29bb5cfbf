import json
import re
import sys
from pathlib import Path

from supervisor.doctor.machine import TESTED_CLAUDE
from tests.sandbox import KEY, ROOT
from tests.team import DONE

INSTALLED = Path(sys.executable).parent


def snapshot(folder):
    return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


def test_with_real_claude_it_changes_nothing_and_spends_nothing_until_fix(box, api, real_claude):
    del box.env["ANTHROPIC_API_KEY"]
    box.write({".env": f"ANTHROPIC_API_KEY={KEY}\n", "tasks.conf": "[task]\nprompt = Hi\nmodel = opus\n"})
    (box.repo / ".env").chmod(0o644)
    before = snapshot(box.repo)
    said = box.supervisor("doctor", code=1).text
    assert snapshot(box.repo) == before
    assert re.search(rf"✓ claude +{TESTED_CLAUDE}\n", said) and KEY not in said
    assert said.endswith("2 problems. `supervisor doctor --fix` repairs 2.\n")
    said = box.supervisor("doctor", "--fix").text
    assert said.startswith("Fixed: Made .env private") and said.endswith("All is well.\n")
    assert {request["path"].partition("?")[0] for request in api.requests()} == {"/v1/models"}


def test_real_claude_that_is_logged_out_in_json(box, real_claude):
    del box.env["ANTHROPIC_API_KEY"]
    report = json.loads(box.supervisor("doctor", "--json", "-C", box.repo, cwd=box.home, code=1).stdout)
    (problem,) = (finding for finding in report["findings"] if finding["level"] == "problem")
    assert report["ok"] is False and report["fixed"] == []
    assert problem == {
        "check": "billing",
        "level": "problem",
        "text": "Nobody is set to pay: there is no API key, and Claude Code is not logged in.",
        "next": "Run `claude auth login`, or set ANTHROPIC_API_KEY.",
        "fixable": False,
    }


def test_outside_a_repository_there_is_only_a_warning(box, real_claude):
    said = box.supervisor("doctor", cwd=box.home).stdout
    assert "not in a git repository" in said and "Paid by your API account" in said
    assert said.endswith("1 warning.\n")


def test_with_nothing_on_the_path_it_says_how_to_get_each(box):
    said = box.run(INSTALLED / "supervisor", "doctor", env={"PATH": str(box.home)}, code=1).stdout
    assert re.findall(r"✗ (\w+) +Not installed", said) == ["git", "tmux", "claude"]
    assert "npm install -g" in said and f'export PATH={INSTALLED}:"$PATH"' in said


def test_an_agent_cannot_fix_and_a_wrong_path_is_refused(box):
    box.write({".env": f"ANTHROPIC_API_KEY={KEY}\n"})
    before = snapshot(box.repo)
    assert "An agent cannot" in box.supervisor("doctor", "--fix", env={"SUPERVISOR_TASK": "a"}, code=1).stderr
    assert "not a folder" in box.supervisor("doctor", "--fix", "-C", "nowhere", code=1).stderr
    assert snapshot(box.repo) == before


def test_fix_leaves_a_working_agent_and_its_worktree_alone(team):
    team.script("one", f"RUN: {team.pause()}\n{DONE}")
    team.start(one="Work.")
    team.wait("one", "working")
    team.box.program("claude", "true")  # the stand-in can only be an agent
    report = team.json("doctor", "--fix", code=None)
    levels = {finding["check"]: finding["level"] for finding in report["findings"]}
    assert [levels[check] for check in ("store", "worktrees", "processes")] == ["ok"] * 3
    assert report["fixed"] == []
    team.release()
    team.wait("one", "done")


def test_other_commands_send_a_damaged_store_to_the_doctor(box):
    box.write({".git/supervisor/store.db": "not a database, " * 100})
    assert "supervisor doctor" in box.supervisor("status", code=1).stderr


def test_the_tested_claude_is_the_one_that_the_tests_install():
    assert f"CLAUDE_CODE = {TESTED_CLAUDE}\n" in (ROOT / "Makefile").read_text()
