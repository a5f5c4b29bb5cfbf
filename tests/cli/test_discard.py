"""`redo`, `discard` and `restore`, and a cleaned task's name that is used again."""

from tests.sandbox import until
from tests.team import DONE


def writes(name, said="All good."):
    return f"RUN: echo {name} > {name}.txt\nSAY: {said}\\nOUTCOME: done"


def files(team, name):
    return sorted(path.name for path in team.worktree(name).glob("*.txt"))


def test_redo_starts_from_todays_base_and_restore_reaches_every_version(team, box):
    team.start(one=writes("first", "The first."))
    team.wait("one", "done")
    box.write({"mine.txt": "uncommitted"}, team.worktree("one"))
    box.commit({"today.txt": "x"})
    team.sql("UPDATE tasks SET cost_usd = 1.5")

    box.supervisor("redo", writes("second"), "--wait", cwd=team.worktree("one"))
    assert files(team, "one") == ["second.txt", "today.txt"]
    assert team.tasks()["one"]["cost_usd"] == 1.5
    assert team.heard("one")[-1] == writes("second")
    assert [entry["kind"] for entry in team.json("show", "one")["conversation"]] == ["reply"]
    assert "left alone" in box.supervisor().stdout

    box.supervisor("redo", "one", "--wait")
    assert len(team.heard("one")) == 3 and team.heard("one")[-1] == writes("second")
    box.supervisor("restore", "one")
    box.supervisor("restore", "one")
    assert files(team, "one") == ["first.txt", "mine.txt"]
    [task] = team.json("status", "--cleaned")["tasks"]
    assert (task["state"], task["result"], task["cost_usd"]) == ("done", "The first.", 1.5)
    assert "left alone" in box.supervisor().stdout
    box.supervisor("merge", "one", "--uncommitted", "none")
    assert sorted(path.name for path in box.repo.glob("*.txt")) == ["first.txt", "today.txt"]
    assert "has not been cleaned" in box.supervisor("restore", "one", code=1).stderr


def test_a_new_prompt_for_a_cleaned_name_starts_afresh_and_an_unchanged_one_never(team, box):
    tasks = {name: writes(f"old-{name}") for name in ("forced", "discarded", "deps", "added")}
    team.start(**tasks)
    box.supervisor("wait")
    box.supervisor("merge", "deps")
    box.supervisor("clean", "deps")
    box.supervisor("clean", "--force", "forced")
    box.supervisor("discard", "discarded", "added")
    box.commit({"today.txt": "x"})
    assert "Nothing new to start" in box.supervisor().stdout and not team.tasks()

    team.write(**{name: writes("new") for name in ("forced", "discarded", "deps")})
    box.supervisor("--wait")
    box.supervisor("add", writes("new"), "--name", "added", "--wait")
    for name in tasks:
        assert files(team, name) == ["new.txt", "old-deps.txt", "today.txt"]
        assert team.json("diff", name)["files"] == ["new.txt"]
    assert "Nothing new to start" in box.supervisor().stdout


def test_discarded_work_reaches_no_other_task(team, box):
    team.start(first=writes("first"), second={"prompt": writes("second"), "after": "first"}, busy="HANG:")
    box.supervisor("wait", "second")
    for command in ("discard", "redo"):
        assert "supervisor discard second" in box.supervisor(command, "first", code=1).stderr
    assert team.tasks()["first"]["state"] == "done"

    box.supervisor("discard", "first", "second", "busy")
    assert not team.tasks() and not team.windows() and box.git("branch") == "* main"
    assert "supervisor restore first" in box.supervisor("restore", "second", code=1).stderr
    box.supervisor("redo", "second")
    team.wait("second", "blocked", "needs first, which was discarded")
    box.supervisor("redo", "first", writes("better"))
    team.wait("second", "done")
    assert files(team, "second") == ["better.txt", "second.txt"]
    assert "that is discarded" in box.supervisor("restore", "second", code=1).stderr
    box.supervisor("add", "--draft", "--name", "bus", "Later.")
    assert "could mean busy, bus" in box.supervisor("restore", "bu", code=1).stderr
    box.supervisor("restore", "busy")
    assert team.tasks()["busy"]["state"] == "stopped"


def test_a_branch_that_outlives_its_task_is_not_used_again(team, box):
    origin = box.folder / "origin.git"
    box.git("init", "-q", "--bare", origin)
    box.git("remote", "add", "origin", origin)
    box.git("branch", "owners")
    team.start(pushed=writes("old"), taken={"prompt": writes("old"), "branch": "owners"})
    box.supervisor("wait")
    box.git("push", "-q", "origin", "pushed")
    for name in ("pushed", "taken"):
        assert "Its branch is now" in box.supervisor("redo", name, writes("new"), "--wait").stderr
        assert team.json("diff", name)["files"] == ["new.txt"]
    assert [task["branch"] for task in team.tasks().values()] == ["pushed-2", "owners-2"]
    assert "Nothing new to start" in box.supervisor().stdout


def test_a_lead_starts_over_without_its_children(team, box):
    add = "RUN: supervisor add 'Help.' --name kid --role builder\nSAY: Handed out."
    team.script("lead", add, DONE, add, DONE)
    team.script("kid", writes("old"), writes("new"))
    team.start(lead={"delegate": "builder"})
    team.wait("lead", "done")
    box.supervisor("redo", "lead")
    until(lambda: len(team.heard("lead")) == 4, team.evidence)
    team.wait("lead", "done")
    assert files(team, "lead") == ["new.txt"]
    box.supervisor("restore", "lead")
    assert files(team, "lead") == ["old.txt"]


def test_what_cannot_be_redone_is_left_as_it_is(team, box):
    team.start(one=writes("one"))
    team.wait("one", "done")
    box.supervisor("add", "--draft", "--name", "later", "Later.")
    assert "has not started" in box.supervisor("redo", "later", code=1).stderr
    assert "It is empty" in box.supervisor("redo", "one", " ", code=1).stderr
    for command in ("redo", "discard", "run"):
        refused = box.supervisor(command, "one", env={"SUPERVISOR_TASK": "one"}, code=1)
        assert "An agent cannot" in refused.stderr
    box.git("worktree", "lock", team.worktree("one"))
    assert "is locked" in box.supervisor("discard", "later", "one", code=1).stderr
    assert [task["state"] for task in team.tasks().values()] == ["done", "draft"]


def test_cleaning_by_force_says_which_task_still_has_the_work(team, box):
    team.write(a=f"RUN: touch a\n{DONE}", b={"prompt": f"RUN: touch b\n{DONE}", "after": "a"})
    box.supervisor("--headless", "--wait")
    assert "its work is also in b" in box.supervisor("clean", "--force", "a").text
    box.supervisor("restore", "a")
    assert "also in" not in box.supervisor("clean", "--force", "--all").text
