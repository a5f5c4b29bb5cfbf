"""A task has taken in both the local and the remote main, which conflict."""

import re

import pytest

from tests.keeper.merging.scenes import finished, work

UNDOES = "undoes work that reached main after it began"
KEEP_BOTH = "sed -i '/^[<=>]\\{7\\}/d' list; git commit -qam Both"
SIDES = {"main": "owners", "origin/main": "theirs"}


def take_in(branch):
    return f"git merge --no-edit {branch} || {{ {KEEP_BOTH}; }}"


TAKE_IN_BOTH = f"{take_in('main')}; {take_in('origin/main')}"


def own_files(box, name):
    """The files of a task's diff. `list` is left out: the order of its two lines is the agent's choice."""
    return re.findall(r"(?m)^diff --git a/(?!list)(\S+)", box.supervisor("diff", name).stdout)


def change(box, colleague, branch):
    files = {"list": f"{SIDES[branch]}\n", SIDES[branch]: f"{SIDES[branch]} file\n"}
    box.commit(files) if branch == "main" else colleague.push(files)
    box.git("fetch", "-q")


def diverge(team, box, colleague, *names):
    finished(team, "push = yes", **{name: work(f"touch {name}") for name in names})
    for branch in SIDES:
        change(box, colleague, branch)


def objections(team, box, commands):
    box.supervisor("send", "one", work(commands))
    box.supervisor("wait", code=None)
    return [text for (text,) in team.sql("SELECT text FROM events WHERE kind = 'rejected'")]


@pytest.mark.parametrize(("first", "second"), [("main", "origin/main"), ("origin/main", "main")])
@pytest.mark.parametrize("drops_theirs", [False, True])
def test_keeping_what_the_task_started_with_undoes_nothing(team, box, colleague, first, second, drops_theirs):
    change(box, colleague, first)
    finished(team, f"push = {'no' if first == 'main' else 'yes'}", one=work("touch work"))
    box.env["GIT_COMMITTER_DATE"] = "2090-01-01T00:00:00Z"  # the newer side becomes the base
    change(box, colleague, second)
    del box.env["GIT_COMMITTER_DATE"]
    found = objections(team, box, take_in(second) + f"; rm {SIDES[second]}" * drops_theirs)
    assert found[:1] == [f"round 1 of 3: {UNDOES} ({SIDES[second]})"] * drops_theirs


@pytest.mark.parametrize("dropped", SIDES.values())
@pytest.mark.parametrize(("command", "path"), [("rm {}", "{}"), ("sed -i /{}/d list", "list")])
def test_undoing_either_side_is_noticed_and_shown(team, box, colleague, dropped, command, path):
    diverge(team, box, colleague, "one")
    found = objections(team, box, f"{TAKE_IN_BOTH}; {command.format(dropped)}")
    assert found[:1] == [f"round 1 of 3: {UNDOES} ({path.format(dropped)})"]
    assert f"\n-{dropped}" in box.supervisor("diff", "one").stdout


@pytest.mark.parametrize("first", ["true", "git commit -q --amend -m Reworded"])
def test_neither_side_counts_as_its_own_work(team, box, colleague, first):
    diverge(team, box, colleague, "one")
    assert objections(team, box, f"{first}; {TAKE_IN_BOTH}") == []
    assert own_files(box, "one") == ["one"]
    colleague.push({"later": "later\n"})
    box.git("fetch", "-q")
    assert objections(team, box, take_in("origin/main")) == []
    assert own_files(box, "one") == ["one"]


def test_neither_side_counts_while_the_conflict_is_being_resolved(team, box, colleague):
    diverge(team, box, colleague, "one")
    box.git("merge", "--no-edit", "main", cwd=team.worktree("one"))
    box.git("merge", "origin/main", cwd=team.worktree("one"), code=1)
    assert own_files(box, "one") == ["one"]


def test_two_such_tasks_do_not_conflict(team, box, colleague):
    diverge(team, box, colleague, "one", "two")
    for name in ("one", "two"):
        box.supervisor("send", name, work(TAKE_IN_BOTH))
        box.supervisor("wait")
    assert [own_files(box, name) for name in ("one", "two")] == [["one"], ["two"]]
    overlaps = [each for task in team.tasks().values() for each in task["overlaps"]]
    assert not [each for each in overlaps if each["conflict"] or each["files"] != ["list"]]


def test_the_local_side_is_not_pushed_and_can_be_left_out(team, box, colleague):
    diverge(team, box, colleague, "one")
    assert objections(team, box, TAKE_IN_BOTH) == []
    refusal = " ".join(box.supervisor("merge", "one", code=None).text.split())
    assert "one is built on 1 commit of yours" in refusal
    box.git(*re.search(r"rebase --onto \S+ \w+", refusal)[0].split(), cwd=team.worktree("one"))
    box.supervisor("merge", "one")
    assert {"one", "theirs", "owners"} & set(colleague.files()) == {"one", "theirs"}
