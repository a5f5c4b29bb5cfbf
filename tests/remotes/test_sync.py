"""`sync`, and a task's diff after it has taken in its target."""

import pytest

from supervisor.api import Supervisor
from tests.sandbox import until
from tests.team import DONE

WORK = f"RUN: echo work > work.txt\n{DONE}"
RESOLVE = f"RUN: printf 'theirs\\nwork\\n' > work.txt && git commit -qam Both\n{DONE}"


def test_it_merges_the_target_and_runs_the_gates_again(team, box):
    log = box.folder / "checked"
    team.start(one={"prompt": WORK, "check": f"ls | xargs >> {log}", "files": "work.txt"})
    team.wait("one", "done")
    assert "one is up to date" in box.supervisor("sync", "--all").stdout
    box.commit({"theirs.txt": "1\n"})
    box.supervisor("sync", "one")
    assert log.read_text().splitlines() == ["README.md work.txt", "README.md theirs.txt work.txt"]
    assert team.json("diff", "one")["files"] == ["work.txt"] and len(team.heard("one")) == 1
    assert box.git("rev-parse", "one^2") == box.git("rev-parse", "main")


def test_conflicts_go_to_the_agent_and_cost_no_round(team, box, colleague):
    team.script("one", WORK, RESOLVE)
    team.start("push = yes", one={"rounds": 1})
    team.wait("one", "done")
    theirs = colleague.push({"work.txt": "theirs\n", "other.txt": "1\n"})
    box.supervisor("sync", "one")
    assert "origin/main" in team.heard("one")[1] and "- work.txt" in team.heard("one")[1]
    assert "+work" in box.supervisor("diff", "one").stdout
    assert team.json("diff", "one")["files"] == ["work.txt"] and colleague.tip() == theirs


def test_committed_conflict_markers_do_not_pass(team, box):
    team.script("one", WORK, f"RUN: git commit -qam Oops\n{DONE}", RESOLVE)
    team.start(one={})
    team.wait("one", "done")
    box.commit({"work.txt": "theirs\n"})
    box.supervisor("sync", "one")
    assert "still have a conflict" in team.heard("one")[2]
    assert box.git("show", "one:work.txt") == "theirs\nwork"


def test_a_working_agent_is_left_alone_until_it_hands_in(team, box):
    team.start(one=f"RUN: {team.pause()}\n{WORK}")
    team.wait("one", "working")
    box.commit({"theirs.txt": "1\n"})
    assert Supervisor(box.repo).sync("one") == [{"name": "one", "action": "later"}]
    assert not (team.worktree("one") / "theirs.txt").exists()
    team.release()
    team.wait("one", "done")
    assert box.git("ls-tree", "--name-only", "one").split() == ["README.md", "theirs.txt", "work.txt"]


def test_the_owners_edit_in_the_way_is_kept_and_the_task_stays_done(team, box):
    team.start(one=WORK)
    team.wait("one", "done")
    box.write({"README.md": "mine\n", "notes.txt": "mine\n"}, team.worktree("one"))
    box.commit({"README.md": "theirs\n"})
    assert "one was not synced" in box.supervisor("sync", "one", code=3).stderr
    assert (team.worktree("one") / "README.md").read_text() == "mine\n"
    assert [item["command"] for item in team.inbox()] == ["supervisor sync one"]
    box.git("checkout", "README.md", cwd=team.worktree("one"))
    box.supervisor("sync", "one")
    assert box.git("ls-tree", "--name-only", "one").split() == ["README.md", "work.txt"]
    assert team.inbox() == [] and box.git("show", "one:README.md") == "theirs"


def test_it_takes_in_what_a_colleague_has_pushed_to_the_tasks_own_branch(team, box, colleague):
    colleague.push({"cart.txt": "1\n"}, "team/cart")
    team.start(one={"prompt": WORK, "branch": "team/cart"})
    team.wait("one", "done")
    colleague.push({"later.txt": "1\n"}, "team/cart")
    box.supervisor("sync", "one")
    assert team.json("diff", "one")["files"] == ["cart.txt", "later.txt", "work.txt"]


def test_offline_it_changes_nothing(team, box, colleague):
    team.start("push = yes", one=WORK)
    team.wait("one", "done")
    colleague.bare.rename(box.folder / "away")
    assert "Cannot fetch from origin" in box.supervisor("sync", "one", code=1).stderr
    assert team.tasks()["one"]["state"] == "done"


@pytest.mark.parametrize(
    "command", ["rebase main", "merge main", "pull --rebase origin main", "merge --no-commit main"]
)
def test_what_a_task_takes_in_by_hand_is_not_its_own(team, box, colleague, command):
    commit = "echo work > work.txt && git add work.txt && git commit -qm Work"
    team.start(one={"prompt": f"RUN: {commit}\nRUN: {team.pause()}\n{DONE}", "files": "work.txt"})
    until(lambda: box.git("log", "-1", "--format=%s", "one") == "Work")
    colleague.push({"theirs.txt": "1\n"})
    if "origin" not in command:
        box.git("pull", "-q")
    box.git(*command.split(), cwd=team.worktree("one"))
    assert team.json("diff", "one")["files"] == ["work.txt"]
    team.release()
    team.wait("one", "done")
    assert len(team.heard("one")) == 1 and team.json("diff", "one")["files"] == ["work.txt"]


@pytest.mark.parametrize("state", ["waiting", "failed", "stopped"])
def test_an_agent_that_is_stuck_on_its_old_base_is_told_how_to_get_the_repair(team, box, state):
    outcome = "done" if state == "failed" else "blocked"
    prompt = f"RUN: echo work > work.txt\nSAY: The check fails without me.\\nOUTCOME: {outcome}"
    team.start(one={"prompt": prompt, "check": "test -f repair.txt", "rounds": 1})
    team.wait("one", "failed" if state == "failed" else "waiting")
    if state == "stopped":
        box.supervisor("stop", "one")
    box.commit({"repair.txt": "1\n"})
    box.supervisor("sync", "one")
    said = box.supervisor("sync", "one").stdout
    assert ("supervisor done one" if state == "waiting" else "supervisor resume one") in said
    assert team.tasks()["one"]["state"] == state

    box.supervisor("send", "one", f"RUN: git merge main\nRUN: test -f repair.txt && touch seen.txt\n{DONE}")
    team.wait("one", "done")
    assert "".join(team.heard("one") + team.heard("one", "note")).count("run `git merge main`") == 1
    assert team.json("diff", "one")["files"] == ["seen.txt", "work.txt"]


def test_done_syncs_and_checks_the_work_of_a_blocked_agent(team, box):
    prompt = "RUN: echo work > work.txt\nSAY: The check fails without me.\\nOUTCOME: blocked"
    team.start(one={"prompt": prompt, "check": "test -f repair.txt"})
    team.wait("one", "waiting")
    box.commit({"repair.txt": "1\n"})
    box.supervisor("sync", "one")
    box.supervisor("done", "one", "--result", "Added the work.")
    team.wait("one", "done")
    assert box.git("ls-tree", "--name-only", "one").split() == ["README.md", "repair.txt", "work.txt"]
    assert len(team.heard("one")) == 1
