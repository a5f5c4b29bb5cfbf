"""A task has taken in both the local and the remote main, which conflict."""

import re
import subprocess

import pytest

from tests.landing.scenes import finished, touching, work

UNDOES = "undoes work that reached main after it began"
KEEP_BOTH = "sed -i '/^[<=>]\\{7\\}/d' list; git commit -qam Both"
SIDES = {"main": "owners", "origin/main": "theirs"}


def take_in(branch):
    return f"git merge --no-edit {branch} || {{ {KEEP_BOTH}; }}"


TAKE_IN_BOTH = f"{take_in('main')}; {take_in('origin/main')}"


def own_files(box, name):
    return re.findall(r"(?m)^diff --git a/(\S+)", box.supervisor("diff", name).stdout)


def change(box, colleague, branch):
    files = {"list": f"{SIDES[branch]}\n", SIDES[branch]: f"{SIDES[branch]} file\n"}
    box.commit(files) if branch == "main" else colleague.push(files)
    box.git("fetch", "-q")


def diverge(team, box, colleague, *names, **keys):
    finished(team, "push = yes", **touching(names, **keys))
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
    box.env["GIT_COMMITTER_DATE"] = "2090-01-01T00:00:00Z"  # git lists fork points by date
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
    # A file that is as on the remote has no diff.
    is_shown = (path, dropped) != ("list", "owners")
    assert (f"\n-{dropped}" in box.supervisor("diff", "one").stdout) == is_shown
    box.supervisor("send", "one", work("true"))
    box.supervisor("wait", code=3)
    hint = re.search(r"`git (diff \w+ \w+) -- FILE`", " ".join(box.supervisor("inbox").text.split()))[1]
    assert f"\n+{dropped}" in box.git(*hint.split(), "--", path.format(dropped))


@pytest.mark.parametrize("first", ["true", "git commit -q --amend -m Reworded", take_in("origin/main")])
def test_neither_side_counts_as_its_own_work(team, box, colleague, first):
    diverge(team, box, colleague, "one", files="one")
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
    assert own_files(box, "one") == ["list", "one"]


def test_taking_the_remotes_version_of_a_line_that_both_changed_is_no_change(team, box, colleague):
    colleague.push({"version": "1.0.0\n"})
    box.git("pull", "-q")
    finished(team, "push = yes", **touching(["one"], files="one"))
    box.commit({"version": "1.0.1\n"})
    colleague.push({"version": "1.1.0\n"})
    box.git("fetch", "-q")
    assert objections(team, box, "git merge --no-edit main; git merge --no-edit -X theirs origin/main") == []
    assert own_files(box, "one") == ["one"]


@pytest.mark.parametrize(("command", "shown"), [("git add old", ["old", "one"]), ("git rm old", ["one"])])
def test_keeping_a_file_that_the_remote_has_deleted_is_a_change(team, box, colleague, command, shown):
    colleague.push({"old": "first\n"})
    box.git("pull", "-q")
    finished(team, "push = yes", **touching(["one"]))
    box.commit({"old": "second\n"})
    box.git("rm", "-q", "old", cwd=colleague.clone)
    colleague.push({"other": ""})
    box.git("fetch", "-q")
    objections(team, box, f"git merge --no-edit main; git merge origin/main; {command}; git commit -qm Both")
    assert own_files(box, "one") == shown


def test_two_such_tasks_do_not_overlap(team, box, colleague):
    diverge(team, box, colleague, "one", "two")
    for name in ("one", "two"):
        box.supervisor("send", name, work(TAKE_IN_BOTH))
        box.supervisor("wait")
    assert [own_files(box, name) for name in ("one", "two")] == [["one"], ["two"]]
    assert [task["overlaps"] for task in team.tasks().values()] == [[], []]


@pytest.mark.parametrize(
    "commands",
    [
        f"{TAKE_IN_BOTH}; touch more",
        f"{TAKE_IN_BOTH}; touch more; git add more; git commit -q --amend --no-edit",
        f"{TAKE_IN_BOTH}; git rm owners; git commit --amend -m Both; git checkout main owners; touch more",
        "git merge --no-commit main; touch more; git add more; git commit -qm Merge",
    ],
    ids=["after the merges", "in a merge", "with a restored file", "in a merge without a conflict"],
)
def test_leaving_out_the_local_side_keeps_all_of_the_tasks_work(team, box, colleague, commands):
    diverge(team, box, colleague, "one")
    assert objections(team, box, commands) == []
    refusal = " ".join(box.supervisor("merge", "one", code=None).text.split())
    assert "one is built on 1 commit of yours" in refusal
    assert "by hand" not in refusal
    advice = re.search(r"leave them out with `(.*?)`", refusal)[1]
    env = box.env | {"GIT_EDITOR": "echo Add one >"}
    subprocess.run(advice, shell=True, env=env, check=True, capture_output=True)
    box.supervisor("merge", "one")
    assert {"one", "more", "theirs", "owners"} & set(colleague.files()) == {"one", "more", "theirs"}
    assert box.git("show", "main:list", cwd=colleague.bare) == "theirs"


def test_the_advice_names_a_file_that_mixes_the_tasks_lines_with_the_owners(team, box, colleague):
    diverge(team, box, colleague, "one")
    assert objections(team, box, f"{TAKE_IN_BOTH}; echo own >> list") == []
    refusal = " ".join(box.supervisor("merge", "one", code=None).text.split())
    assert "remove by hand any lines of yours that remain in list." in refusal
