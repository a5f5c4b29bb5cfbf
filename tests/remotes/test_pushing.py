"""`merge --push` and `push = yes`."""

import shlex

import pytest

from tests.landing.scenes import work
from tests.sandbox import until
from tests.team import DONE

WORK = f"RUN: echo work > work.txt\n{DONE}"


def finished(team, settings="", **keys):
    team.start(settings, one={"prompt": WORK, **keys})
    team.wait("one", "done")


def test_a_push_during_the_check_makes_it_go_round_again(team, box, colleague):
    log = box.folder / "checked"
    finished(team, check=f"ls | xargs >> {log}; [ ! -e first.txt ] || {{ {team.pause()}; }}")
    colleague.push({"first.txt": "1\n"})
    merging = box.terminal("supervisor", "merge", "one", "--push")
    until(lambda: "first.txt" in log.read_text())
    colleague.push({"second.txt": "1\n"})
    team.release()
    merging.expect("merged into origin/main")
    assert log.read_text().splitlines()[-1] == "README.md first.txt second.txt work.txt"
    assert colleague.files() == ["README.md", "first.txt", "second.txt", "work.txt"]
    assert box.git("rev-parse", "main") == colleague.tip() and box.git("status", "--porcelain") == ""
    box.supervisor("clean", "one")


def test_a_conflict_with_the_remote_goes_to_the_agent(team, box, colleague):
    team.script("one", WORK, f"RUN: printf 'theirs\\nwork\\n' > work.txt && git commit -qam Both\n{DONE}")
    finished(team, "push = yes")
    colleague.push({"work.txt": "theirs\n"})
    assert "conflicts with origin/main" in box.supervisor("merge", "one", "--dry-run").stdout
    box.supervisor("merge", "one")
    assert "`origin/main`" in team.heard("one")[1]
    assert box.git("show", "main:work.txt", cwd=colleague.bare) == "theirs\nwork"


def test_a_result_that_fails_its_check_is_not_pushed(team, box, colleague):
    finished(team, check="! test -e work.txt -a -e theirs.txt", rounds=1)
    theirs = colleague.push({"theirs.txt": "1\n"})
    box.supervisor("merge", "one", "--push", code=3)
    assert colleague.tip() == theirs and box.git("ls-files") == "README.md"
    assert team.inbox()[0]["command"] == "supervisor merge one --into main --push"


def test_a_protected_branch_gets_an_item_that_suggests_a_pull_request(team, box, colleague):
    colleague.hook("pre-receive", "echo 'protected branch' >&2; exit 1")
    finished(team)
    box.supervisor("merge", "one", "--push", code=3)
    [item] = team.inbox()
    assert item["command"] == "supervisor pr one" and "protected branch" in item["text"]
    assert box.git("ls-files") == "README.md"
    colleague.hook("pre-receive", "true")
    box.supervisor("resume", "one")
    team.wait("one", "merged", "origin/main")


def test_the_owners_unpushed_commits_are_not_published(team, box, colleague):
    box.commit({"private.txt": "1\n"}, message="Private notes")
    finished(team)
    assert "would not be pushed" in box.supervisor("merge", "one", "--push", "--dry-run").stdout
    refusal = box.supervisor("merge", "one", "--push", code=1).stderr
    assert "Private notes" in refusal and colleague.files() == ["README.md"] and team.inbox() == []
    box.run(*shlex.split(refusal.split("`")[3]))
    assert "`git pull --no-rebase`" in box.supervisor("merge", "one", "--push").stdout
    assert colleague.files() == ["README.md", "work.txt"]
    assert box.git("ls-files").split() == ["README.md", "private.txt"]
    assert team.tasks()["one"]["state"] == "merged"


def test_an_automatic_merge_does_not_publish_them_either(team, box, colleague):
    box.commit({"private.txt": "1\n"}, message="Private notes")
    team.start(one={"prompt": f"RUN: touch work; {team.pause()}\n{DONE}", "merge": "auto"})
    team.wait("one", "working")
    box.write({".supervisor.conf": "[supervisor]\npush = yes\n"})
    box.supervisor("status")
    team.release()
    team.wait("one", "waiting", "Private notes")
    assert colleague.files() == ["README.md"]


@pytest.mark.parametrize("checked_out", ["main", "other"])
def test_the_advice_to_publish_them_works_after_a_colleagues_push(team, box, colleague, checked_out):
    box.commit({"settings": "1\n"}, message="Settings")
    team.write(**{name: f"RUN: touch {name}\n{DONE}" for name in "ab"})
    box.supervisor("--headless", "--wait")
    colleague.push({"theirs": "1\n"})
    box.git("checkout", "-qB", checked_out)
    box.write({"README.md": "An edit that is not committed\n"})
    refusal = box.supervisor("merge", "--all", "--push", code=1).stderr
    assert refusal.count("Settings") == 1 and {task["state"] for task in team.tasks().values()} == {"done"}
    box.run("sh", "-c", refusal.split("`")[1])
    box.supervisor("merge", "--all", "--push")
    assert colleague.files() == ["README.md", "a", "b", "settings", "theirs"]
    assert box.git("log", "--format=%s", "origin/main").splitlines().count("Settings") == 1


def test_an_edit_in_the_way_keeps_the_local_branch_where_it_is(team, box, colleague):
    finished(team, "push = yes")
    colleague.push({"README.md": "theirs\n"})
    box.write({"README.md": "mine\n"})
    assert "your main could not follow" in box.supervisor("merge", "one").stdout
    assert (box.repo / "README.md").read_text() == "mine\n" and "work.txt" in colleague.files()


def test_the_pre_push_hook_sees_the_merged_files_and_may_say_no(team, box, colleague):
    finished(team, "push = yes")
    box.write({".git/hooks/pre-push": '#!/bin/sh\necho "no, with $(cat work.txt)"; exit 1\n'})
    (box.repo / ".git/hooks/pre-push").chmod(0o755)
    box.supervisor("merge", "one", code=3)
    assert "no, with work" in team.inbox()[0]["text"] and colleague.files() == ["README.md"]


def test_no_push_overrides_the_setting(team, box, colleague):
    finished(team, "push = yes")
    box.supervisor("merge", "one", "--no-push")
    assert colleague.files() == ["README.md"] and (box.repo / "work.txt").exists()


def test_a_keeper_that_dies_after_its_push_does_not_land_twice(team, box, colleague):
    colleague.hook("post-receive", team.pause())
    finished(team, "push = yes\nmerge_strategy = squash")
    merging = box.terminal("supervisor", "merge", "one")
    until(lambda: "work.txt" in colleague.files())
    team.kill_keeper()
    team.release()
    merging.expect("merged into origin/main")
    assert box.git("rev-list", "--count", "main", cwd=colleague.bare) == "2"
    assert box.git("rev-parse", "main") == colleague.tip()


def test_a_chain_lands_by_itself_and_a_revert_on_the_remote_is_noticed(team, box, colleague):
    two = {"prompt": f"RUN: cp work.txt copy.txt\n{DONE}", "after": "one", "merge": "auto"}
    team.start("push = yes\nmerge_strategy = squash", one={"prompt": WORK, "merge": "auto"}, two=two)
    team.wait("two", "merged", "origin/main")
    assert colleague.files() == ["README.md", "copy.txt", "work.txt"]
    box.git("revert", "--no-edit", "HEAD")
    box.git("push", "-q")
    team.wait("two", "done", "its merge into origin/main was undone")


def test_without_a_remote_nothing_is_queued(team, box):
    finished(team)
    assert "has no remote" in box.supervisor("merge", "one", "--push", code=1).stderr
    assert team.tasks()["one"]["state"] == "done"


def test_a_batch_is_pushed_at_once_and_its_hook_sees_the_merged_files(team, box, colleague):
    team.write(**{name: {"prompt": f"RUN: touch {name}\n{DONE}", "check": "true"} for name in "abc"})
    box.supervisor("--headless", "--wait")
    box.write({".git/hooks/pre-push": f"#!/bin/sh\nls | xargs >> {box.folder}/pushed\n"})
    (box.repo / ".git/hooks/pre-push").chmod(0o755)
    box.supervisor("merge", "--all", "--push")
    assert (box.folder / "pushed").read_text() == "README.md a b c\n"
    assert (
        colleague.files() == ["README.md", "a", "b", "c"] and box.git("rev-parse", "main") == colleague.tip()
    )


def test_a_task_that_is_merged_locally_is_not_merged_again_on_the_remote(team, box, colleague):
    finished(team)
    box.supervisor("merge", "one")
    assert "not pushed by this command: one." in box.supervisor("merge", "--all", "--push").stderr
    assert "`git push origin main` publishes it" in box.supervisor("merge", "one", "--push", code=1).stderr
    assert colleague.files() == ["README.md"]
    box.git("push", "-q", "origin", "main")
    assert "git push" not in box.supervisor("merge", "--all", "--push").stderr


def test_undoing_the_remotes_work_is_stopped_while_the_local_branch_has_diverged(team, box, colleague):
    colleague.push({"theirs": "1\n"})
    # The newer of the two commits at which the task forks is the one that git names by itself.
    box.git("commit", "-q", "--allow-empty", "-m", "Mine", env={"GIT_COMMITTER_DATE": "2090-01-01T00:00:00"})
    team.script("one", f"RUN: git fetch; git merge -s ours origin/main -m Merged; touch work\n{DONE}", DONE)
    team.write(one={})
    box.supervisor("--headless", "--wait", code=None)
    assert "undoes work that reached main after it began (theirs)" in team.tasks()["one"]["reason"]


@pytest.mark.parametrize("year", [2000, 2090])
@pytest.mark.parametrize("prerequisite_changes", ["first", "theirs", "README.md"])
def test_an_agent_may_take_back_its_merge_of_the_remote_while_the_local_branch_has_diverged(
    team, box, colleague, prerequisite_changes, year
):
    """The prerequisite may conflict with the remote, or with the local commit."""
    team.script("first", f"RUN: echo first > {prerequisite_changes}; {team.pause()}\n{DONE}")
    mistake = "touch work; git add work; git commit -m Work; git merge -s ours origin/main -m Merged"
    team.script("one", f"RUN: {mistake}\n{DONE}", f"RUN: git reset --hard HEAD^\n{DONE}", DONE)
    team.start(first={}, one={"after": "first", "files": "work"})
    team.wait("first", "working")
    colleague.push({"theirs": "1\n", "more": "1\n"})
    box.git("fetch", "-q")
    box.write({"README.md": "Mine\n"})
    box.git("commit", "-qam", "Mine", env={"GIT_COMMITTER_DATE": f"{year}-01-01T00:00:00"})
    team.release()
    box.supervisor("wait")
    assert len(team.heard("one")) == 2 and "- more" in team.heard("one")[1]
    assert team.json("diff", "one")["files"] == ["work"]


def test_a_push_names_the_tasks_that_were_merged_locally_and_how_to_publish_them(team, box, colleague):
    team.write(one=work("touch one"), two=work("touch two"))
    box.supervisor("--headless", "--wait")
    box.supervisor("merge", "one")
    colleague.push({"theirs": "1\n"})
    assert "command: one." in box.supervisor("merge", "--all", "--push", "--dry-run").stderr
    warning = box.supervisor("merge", "--all", "--push").stderr
    assert colleague.files() == ["README.md", "theirs", "two"]
    box.run("sh", "-c", warning.split("`")[1])
    assert colleague.files() == ["README.md", "one", "theirs", "two"]


def test_the_advice_about_a_red_remote_repeats_the_push(team, box, colleague):
    finished(team, check="! grep -qs bad status.txt")
    colleague.push({"status.txt": "bad\n"})
    box.supervisor("merge", "one", "--push", code=3)
    [item] = team.inbox()
    assert "`supervisor merge --all --push` tries again" in item["text"]
    colleague.push({"status.txt": "good\n"})
    box.supervisor("merge", "--all", "--push")
    assert "work.txt" in colleague.files() and team.inbox() == []
