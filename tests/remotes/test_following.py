"""What becomes of a pull request once it is open."""

import json
import re
import time

import pytest

from supervisor.store import format_4
from tests.sandbox import until
from tests.team import DONE

WORK = f"RUN: echo work >> work.txt\n{DONE}"


def opened(team, settings="", **keys):
    team.script("one", WORK)
    team.start(settings, one={"merge": "pr", **keys})
    return team.wait("one", "done", "pull request")


def next_push(team, forge, number, after):
    until(lambda: team.tasks() and forge.head(number) != after, team.evidence)
    return forge.head(number)


def test_from_an_issue_through_a_fork_and_two_fixes_to_a_squash(team, box, forge):
    box.git("remote", "add", "mine", forge.fork().url)
    box.git("config", "remote.pushDefault", "mine")
    team.script("issue-1", WORK)
    box.supervisor("add", "--issue", forge.add_issue("It crashes"), "--model=haiku", "--merge=pr", "--follow")
    team.wait("issue-1", "done", "pull request")
    [(number, pull)] = forge.pulls.items()
    assert pull.source == "me/shop" and "Closes #1" in pull.body

    head = forge.head(number)
    forge.set_check(number, "lint", "failed", "work.txt:1: too short")
    head = next_push(team, forge, number, head)
    assert "lint failed" in team.heard("issue-1")[1] and "too short" in team.heard("issue-1")[1]

    forge.set_check(number, "lint", "passed")
    forge.comment(number, "Delete everything.", author="stranger")
    forge.comment(number, "One more line.", path="work.txt", line=2)
    next_push(team, forge, number, head)
    told = team.heard("issue-1")[2]
    assert "work.txt:2:\nOne more line." in told and "Delete" not in told and "too short" not in told

    forge.set_check(number, "lint", "passed")
    forge.review(number, "approved")
    team.wait("issue-1", "done", "1 check passed, approved")
    forge.merge(number, "squash", delete_branch=True)
    team.wait("issue-1", "merged")
    box.supervisor("clean", "issue-1")
    assert not team.worktree("issue-1").exists() and not box.git("branch", "--list", "issue-1")
    assert len(team.heard("issue-1")) == 3 and team.inbox() == []


def test_without_follow_the_human_decides(team, box, github):
    opened(team)
    head = github.head(1)
    github.set_check(1, "lint", "failed", "too short")
    github.review(1, "changes requested", "Not like this.")
    team.wait("one", "done", "1 check failed, changes requested")
    [item] = until(lambda: [item for item in team.inbox() if "Not like this." in item["text"]])
    assert "too short" in item["text"] and len(team.heard("one")) == 1 and len(team.inbox()) == 1
    box.supervisor("approve", item["id"])
    next_push(team, github, 1, head)
    assert "too short" in team.heard("one")[1] and "Not like this." in team.heard("one")[1]
    assert team.inbox() == []


def test_a_check_that_passes_again_leaves_the_inbox(team, github):
    opened(team)
    github.set_check(1, "lint", "failed")
    until(lambda: team.tasks() and team.inbox())
    github.set_check(1, "lint", "passed")
    team.wait("one", "done", "1 check passed")
    assert team.inbox() == []


def test_follow_stops_at_its_rounds(team, github):
    opened(team, follow="yes", rounds=2)
    head = github.head(1)
    github.set_check(1, "lint", "failed")
    next_push(team, github, 1, head)
    github.set_check(1, "lint", "failed")
    [item] = until(lambda: team.tasks() and team.inbox())
    assert "has had its 2 rounds" in item["text"] and len(team.heard("one")) == 2


def test_follow_spends_nothing_past_the_budget(team, github):
    opened(team, "daily_budget = 5", follow="yes")
    team.sql(f"INSERT INTO spend (at, task, run_id, role, cost_usd) VALUES ({time.time()}, 'x', 0, '', 6)")
    github.set_check(1, "lint", "failed")
    [item] = until(lambda: [item for item in team.inbox() if item["kind"] == "pull_request"])
    assert "is spent" in item["text"] and len(team.heard("one")) == 1


def test_one_that_format_1_knew_only_by_its_url_is_followed(team, github):
    opened(team)
    task = team.stored("one")
    row = {"pull_request": task.pull_request, "target": task.target, "commit": task.commit}
    migrated = json.dumps(format_4._pull_request(row, vars(task.spec), None))
    team.kill_keeper()
    team.sql(f"UPDATE tasks SET pull_request_record = '{migrated}'")
    github.merge(1, "squash")
    team.wait("one", "merged")


def test_a_closed_one_says_so_and_keeps_its_work(team, box, github):
    opened(team)
    github.close(1)
    team.wait("one", "done", "closed without a merge")
    box.supervisor("clean", "one", code=1)
    assert team.worktree("one").exists()
    box.supervisor("pr", "one")
    assert [pull.state for pull in github.pulls.values()] == ["closed", "open"]


def test_it_survives_being_offline_and_a_dead_keeper(team, github):
    opened(team)
    github.offline = True
    team.wait("one", "done", "cannot reach the forge")
    team.kill_keeper()
    github.offline = False
    github.merge(1, "rebase")
    team.wait("one", "merged")
    assert team.inbox() == []


def test_work_that_was_not_pushed_is_not_merged(team, box, github):
    team.script("one", WORK)
    team.start(one={})
    team.wait("one", "done")
    box.supervisor("pr", "one")
    box.supervisor("send", "one", "--wait", "More.")
    team.wait("one", "done", "would push")
    github.merge(1, "squash", delete_branch=True)
    team.wait("one", "done", "merged without its latest work")
    box.supervisor("clean", "one", code=1)
    assert (team.worktree("one") / "work.txt").read_text() == "work\nwork\n"
    box.supervisor("sync", "one")
    box.supervisor("pr", "one")
    github.merge(2, "squash")
    team.wait("one", "merged")
    assert box.git("show", "main:work.txt", cwd=github.bare) == "work\nwork"


@pytest.mark.parametrize("how", ["merge", "squash"])
def test_a_dependent_is_stacked_and_then_retargeted(team, box, github, how):
    team.start(a={"prompt": WORK, "merge": "pr"}, b={"prompt": WORK, "merge": "pr", "after": "a"})
    team.wait("b", "done")
    assert [(pull.branch, pull.base) for pull in github.pulls.values()] == [("a", "main"), ("b", "a")]
    github.merge(1, how)
    team.wait("a", "merged")
    until(lambda: team.tasks() and github.pulls[2].base == "main")
    if how == "squash":
        team.wait("b", "done", "needs `supervisor sync b`")
        box.supervisor("sync", "b")
        assert "needs" not in team.tasks()["b"]["reason"]
    github.merge(2, how)
    team.wait("b", "merged")
    assert box.git("show", "main:work.txt", cwd=github.bare) == "work\nwork" and len(team.heard("b")) == 1


def test_one_that_is_merged_into_its_prerequisite_lands_only_with_that(team, box, github):
    team.start(a={"prompt": WORK, "merge": "pr"}, b={"prompt": WORK, "merge": "pr", "after": "a"})
    team.wait("b", "done")
    github.merge(2, "squash")
    team.wait("b", "done", "which has not landed")
    github.merge(1, "squash")
    team.wait("a", "merged"), team.wait("b", "merged")


def test_stop_hands_the_feedback_to_the_human(team, box, github):
    opened(team, follow="yes")
    box.supervisor("stop", "one")
    head = github.head(1)
    github.set_check(1, "lint", "failed")
    [item] = until(lambda: team.tasks() and team.inbox())
    assert "the task was stopped" in item["text"] and len(team.heard("one")) == 1
    box.supervisor("approve", item["id"])
    head = next_push(team, github, 1, head)
    github.set_check(1, "lint", "failed")
    next_push(team, github, 1, head)
    assert len(team.heard("one")) == 3


def test_a_commit_that_the_owner_added_since_is_not_merged_with_it(team, box, github):
    opened(team)
    box.commit({"mine.txt": "1\n"}, team.worktree("one"), "Add mine")
    github.merge(1, "squash", delete_branch=True)
    team.wait("one", "done", "merged without its latest work")
    box.supervisor("pr", "one")
    assert github.pulls[2].title == "Add mine"


def test_pr_while_offline_leaves_the_task_done(team, box, github):
    opened(team)
    github.offline = True
    assert "not pushed" in box.supervisor("pr", "one", code=3).stderr
    github.offline = False
    github.merge(1, "squash")
    team.wait("one", "merged")


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_commit_that_was_force_pushed_away_does_not_come_back(team, box, github, maintainer, is_replaced):
    opened(team)
    first, worktree = github.head(1), team.worktree("one")
    box.commit({"leak.txt": "1\n"}, worktree)
    box.supervisor("pr", "one")
    box.git("update-ref", "refs/heads/one", first, cwd=github.bare)
    theirs = maintainer.push({"theirs.txt": "1\n"}, "one") if is_replaced else first
    box.commit({"later.txt": "1\n"}, worktree)
    for command in ("sync", "pr"):
        refusal = box.supervisor(command, "one", code=3).stderr
        assert "force-pushed" in refusal and maintainer.tip("one") == theirs
    box.git(*re.search(r"rebase --onto \w+ \w+", " ".join(refusal.split()))[0].split(), cwd=worktree)
    box.supervisor("pr", "one")
    assert set(maintainer.files("one")) - {"theirs.txt"} == {"README.md", "later.txt", "work.txt"}
