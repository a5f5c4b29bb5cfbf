"""What a task starts from when the repository has a remote."""

import pytest

from tests.team import DONE

WORK = f"RUN: echo work > work.txt\n{DONE}"


def test_with_push_a_task_starts_from_the_remote_and_the_owner_hears_what_it_lacks(team, box, colleague):
    colleague.push({"theirs.txt": "1\n"})
    box.commit({"unpushed.txt": "1\n"})
    said = team.start("push = yes", one=WORK).text
    team.wait("one", "done")
    assert box.git("ls-files", cwd=team.worktree("one")).split() == ["README.md", "theirs.txt", "work.txt"]
    assert "without 1 commit of your main" in said
    assert team.json("diff", "one")["files"] == ["work.txt"]


def test_without_push_it_starts_from_the_local_branch_and_says_that_this_is_behind(team, box, colleague):
    colleague.push({"theirs.txt": "1\n"})
    assert "main is behind origin/main. Tasks start without the new commits" in team.start(one=WORK).stderr
    team.wait("one", "done")
    assert not (team.worktree("one") / "theirs.txt").exists()
    assert "main is behind origin/main. This merge is local" in box.supervisor("merge", "one").stderr
    assert colleague.files() == ["README.md", "theirs.txt"]


def test_a_branch_that_is_up_to_date_gets_no_warning(team, box, colleague):
    box.commit({"unpushed.txt": "1\n"})
    assert team.start(one=WORK).stderr == ""


@pytest.mark.parametrize("was_fetched", [True, False])
def test_a_remote_base_is_fetched_first_and_can_be_landed_on(team, box, colleague, was_fetched):
    colleague.push({"old.txt": "1\n"}, "dev")
    if was_fetched:
        box.git("fetch", "-q")
    colleague.push({"new.txt": "1\n"}, "dev")
    team.start(one={"prompt": WORK, "base": "origin/dev"})
    team.wait("one", "done")
    assert (team.worktree("one") / "new.txt").exists()
    assert "Merge with --push" in box.supervisor("merge", "one", code=1).stderr
    box.supervisor("merge", "one", "--push")
    assert "work.txt" in colleague.files("dev") and colleague.files() == ["README.md"]


def test_a_remote_base_that_does_not_exist_starts_nothing(team, box, colleague):
    assert "origin/dve" in team.start(one={"base": "origin/dve"}, code=1).stderr
    assert team.tasks() == {}


def test_a_remote_that_asks_for_a_password_does_not_hang_the_start(team, box, colleague):
    box.program("ssh", "read answer < /dev/tty || { echo 'Permission denied' >&2; exit 255; }")
    box.git("remote", "set-url", "origin", "ssh://git.invalid/app.git")
    team.write("push = yes", one=WORK)
    terminal = box.terminal("supervisor")
    terminal.expect("It started without the latest commits of origin/main")
    team.wait("one", "done")
    assert "Permission denied" in box.supervisor("merge", "one", code=3).text
    assert box.git("ls-files") == "README.md"


@pytest.mark.parametrize("was_fetched", [True, False])
def test_a_branch_that_only_a_remote_has_is_continued(team, box, colleague, was_fetched):
    colleague.push({"newer-main.txt": "1\n"})
    colleague.push({"cart.txt": "1\n"}, "team/cart")
    if was_fetched:
        box.git("fetch", "-q")
    colleague.push({"later.txt": "1\n"}, "team/cart")
    team.start(one={"prompt": WORK, "branch": "team/cart"})
    team.wait("one", "done")
    assert box.git("rev-parse", "--abbrev-ref", "team/cart@{upstream}") == "origin/team/cart"
    assert team.json("diff", "one")["files"] == ["cart.txt", "later.txt", "work.txt"]


def test_a_branch_that_two_remotes_have_is_not_guessed(team, box, colleague):
    colleague.push({"cart.txt": "1\n"}, "cart")
    box.git("remote", "add", "other", colleague.bare)
    box.git("fetch", "-q", "--all")
    team.start(cart=WORK, code=3)
    team.wait("cart", "failed", "cart is on each of the remotes")


def test_a_name_made_from_the_prompt_does_not_take_a_colleagues_branch(team, box, colleague):
    colleague.push({"cart.txt": "1\n"}, "fix-cart")
    box.git("fetch", "-q")
    [task] = team.json("add", "Fix cart", "--model", "haiku")["tasks"]
    assert task["name"] == "fix-cart" and task["branch"].startswith("fix-cart-")


def test_a_branch_with_gates_and_no_prompt_is_judged_with_no_agent(team, box, colleague):
    good, bad = colleague.push({"good": "1\n"}, "team/good"), colleague.push({"bad": "1\n"}, "team/bad")
    team.script("good.critic", r"SAY: Neat.\nOUTCOME: approved")
    box.write({
        "tasks.conf": "[defaults]\nmerge = auto\ncheck = test -e good\n"
        "[task good]\nbranch = team/good\nreview = yes\nreview_model = critic\n"
        "[task bad]\nbranch = team/bad\n"
    })  # fmt: skip
    box.supervisor(code=None)
    team.wait("good", "done")
    team.wait("bad", "failed", "after 1 round")
    box.supervisor("resume", "bad", "--wait", code=None)
    box.supervisor("merge", "--all")
    assert team.tasks()["bad"]["state"] == "failed"
    assert team.sql("SELECT count(*) FROM runs WHERE kind = 'agent'") == [(0,)]
    assert "+++ b/good" in team.heard("good")[0]
    assert box.git("rev-parse", "team/good", "team/bad").split() == [good, bad]
    assert box.git("ls-files") == "README.md"


def test_such_a_task_gets_an_agent_if_it_is_given_rounds(team, box, colleague):
    colleague.push({"bad": "1\n"}, "cart")
    team.script("cart", f"RUN: touch good\n{DONE}")
    box.supervisor(
        "add", "--branch", "cart", "--check", "test -e good", "--rounds", "2", "--model", "haiku", "--wait"
    )
    [told] = team.heard("cart")
    assert "work that is on this branch" in told and "`test -e good` failed" in told


def test_a_forgotten_prompt_is_still_an_error(team, box, colleague):
    said = box.supervisor("add", "--branch", "new", "--check", "true", code=1).stderr
    assert "has no prompt, and there is no branch new" in said
    assert "has no prompt" in box.supervisor("add", "--branch", "main", code=1).stderr
    assert "is checked out" in box.supervisor("add", "--branch", "main", "--check", "true", code=1).stderr
