"""The guard judges a task that has taken in both the local and the remote main, which conflict."""

import pytest

from tests.keeper.merging.scenes import finished, work

UNDOES = "undoes work that reached main after it began"
KEEP_BOTH = "sed -i '/^[<=>]\\{7\\}/d' list; git commit -qam Both"
SIDES = {"main": "owners", "origin/main": "theirs"}


def take_in(branch):
    return f"git merge --no-edit {branch} || {{ {KEEP_BOTH}; }}"


def change(box, colleague, branch):
    files = {"list": f"{SIDES[branch]}\n", SIDES[branch]: f"{SIDES[branch]} file\n"}
    box.commit(files) if branch == "main" else colleague.push(files)
    box.git("fetch", "-q")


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
def test_undoing_either_side_is_noticed(team, box, colleague, dropped):
    finished(team, "push = yes", one=work("touch work"))
    for branch in SIDES:
        change(box, colleague, branch)
    found = objections(team, box, f"{take_in('main')}; {take_in('origin/main')}; rm {dropped}")
    assert found[:1] == [f"round 1 of 3: {UNDOES} ({dropped})"]
