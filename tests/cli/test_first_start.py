"""Tasks that start before the project has a working check."""

import pytest

from tests.landing.scenes import files, finished, work
from tests.team import DONE


@pytest.mark.parametrize("keys", [{}, {"check": "true"}])
def test_the_first_start_names_the_projects_check_once_unless_a_task_has_one(team, box, keys):
    box.commit({"Makefile": "test:\n\ttrue\n"})
    team.write(a={"prompt": DONE, **keys})
    first = box.supervisor("--headless", "--wait").stdout
    assert ("`make test`" in first and "init --detect" in first) == (not keys)
    team.write(a={"prompt": DONE, **keys}, b=DONE)
    assert "init --detect" not in box.supervisor("--headless", "--wait").stdout


def test_work_from_before_the_projects_check_lands_only_once_it_has_passed_that(team, box):
    box.commit({"Makefile": "test:\n\ttest ! -e broken\n"})
    team.script("a", work("touch a broken"), work("git rm -q broken"))
    finished(team, a={})
    assert "Run `supervisor` to give" in box.supervisor("init", "--detect").stdout
    box.write({".supervisor.conf": "[defaults]\ncheck = make test\n"})  # without the sandbox
    for flags in (["--dry-run"], []):
        assert "would land without it: a." in box.supervisor("merge", "--all", *flags, code=1).stderr
    box.supervisor("--headless", "--wait")
    box.supervisor("merge", "--all")
    assert files(box) == ["Makefile", "README.md", "a"]


def test_a_task_whose_check_the_user_took_away_is_merged(team, box):
    box.write({".supervisor.conf": "[defaults]\ncheck = true\n"})
    finished(team, a=work("touch a"))
    box.supervisor("task", "edit", "a", "--check", "")
    box.write({".supervisor.conf": "[defaults]\ncheck = exit 1\n"})
    box.supervisor("merge", "a")
    assert "a" in files(box)


def test_the_inbox_leads_from_a_check_that_fails_on_the_base_to_a_finished_task(team, box):
    box.commit({"check.sh": "echo 'not ok 1 - the cause'; seq 300; exit 1\n"})
    box.write({".supervisor.conf": "[defaults]\ncheck = sh check.sh\n"})
    finished(team, code=3, a={"prompt": work("touch a"), "rounds": 1})
    [item] = team.inbox()
    assert "doctor --deep" in item["text"] and "`supervisor sync a`" in item["text"]
    assert "not ok 1 - the cause" in box.supervisor("doctor", "--deep", code=None).stdout
    box.commit({"check.sh": "true\n"})
    assert "`supervisor resume a`" in box.supervisor("sync", "a").stdout
    team.script("a", DONE)
    box.supervisor("resume", "a", "--wait")
    assert team.tasks()["a"]["state"] == "done"
