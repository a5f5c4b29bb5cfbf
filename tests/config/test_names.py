import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from supervisor.config.names import TakenNames, colour, slug, valid_branch, worktree_path
from supervisor.errors import SupervisorError
from supervisor.git.worktrees import is_scratch
from supervisor.model import Spec
from tests.config.reading import errors, names, only, read, tasks

SAME_SLUG = st.lists(st.sampled_from(["Fix it", "fix it!", "fix it?", "修复", "添加", "other"]), max_size=8)


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Añadir café!", "anadir-cafe"),
        ("- don't  touch a/b -- v1.2", "dont-touch-ab-v12"),
        ("one\ntwo\tthree\xa0four", "one-two-three-four"),
        ("x" * 49 + " yz", "x" * 49),
        ("修复", ""),
    ],
)
def test_slug(prompt, expected):
    assert slug(prompt) == expected


@given(st.text())
def test_a_slug_is_short_and_plain(prompt):
    assert re.fullmatch(r"([a-z0-9]+(-[a-z0-9]+)*)?", slug(prompt)) and len(slug(prompt)) <= 50


def test_worktree_path(box):
    root = Path("/code/app")
    assert worktree_path(root, "fix/a.b", None) == Path("/code/app-fix-a.b")
    assert worktree_path(root, "x", "../trees") == Path("/code/trees/app-x")
    assert worktree_path(root, "x", "/trees") == Path("/trees/app-x")
    assert worktree_path(root, "x", "~/trees") == box.home / "trees/app-x"


def test_colours_repeat_and_plans_are_yellow():
    assert [colour(position, "normal") for position in range(7)] == [33, 70, 166, 126, 31, 208, 33]
    assert colour(2, "plan") == 220


def is_valid(branch):
    try:
        return valid_branch(branch) == branch
    except ValueError:
        return False


def test_no_branch_can_give_its_worktree_the_name_of_a_scratch_worktree():
    for branch in ("a-.merge-into-main", ".merge-1", "a/.merge-1", "a.merge-1", "a-merge-1"):
        assert is_valid(branch) != is_scratch(worktree_path(Path("/app"), branch, None))


def git_accepts(box, branch):
    return box.run("git", "check-ref-format", "--branch", branch, code=None).returncode == 0


def test_each_character_and_shape_is_judged_as_git_does(box):
    shapes = ["HEAD", "a/HEAD", "-a", "a/-b", "a.", "a./b", ".a", "a/.b", "a.lock", "a.lock/b", "a//b", "/a"]
    branches = [*shapes, "a/", "a..b", "a@{1}", "a$(id)", "é", "1", *(f"a{chr(c)}b" for c in range(1, 128))]
    assert [branch for branch in branches if is_valid(branch) != git_accepts(box, branch)] == []


@settings(max_examples=150, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*"ab./-@{é", ".lock", "HEAD"]), min_size=1, max_size=5).map("".join))
def test_any_branch_is_judged_as_git_does(box, branch):
    assert is_valid(branch) == (git_accepts(box, branch) and branch != "@")


def test_the_longest_branch_can_have_a_worktree(box):
    branch = valid_branch("é" * 100)
    box.git("worktree", "add", "-b", branch, worktree_path(box.repo, branch, None))
    assert not is_valid(branch + "x")


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("name = a", "name = a", "already a task named `a`"),
        ("name = a\nbranch = x", "name = A\nbranch = y", "only in case"),
        ("name = a\nbranch = x", "name = b\nbranch = x", "already has the branch `x`"),
        ("name = a\nbranch = x", "name = b\nbranch = X", "share a worktree"),
        ("branch = a/b", "branch = A-b", "share a worktree"),
        ("branch = t5", "branch = t5/x/y", "beside `t5`"),
        ("branch = t5/x", "branch = T5", "beside `t5/x`"),
        ("name = a", "name = fix login", "set `branch`"),
        ("name = a", "name = x\x1b[2Jy\nbranch = b", "`x\\x1b[2Jy`. Remove its control"),
        ("name = a", "branch = x\u200by", "invisible"),
    ],
)
def test_names_that_cannot_be(first, second, words):
    assert words in errors(f"[task]\nprompt = one\n{first}\n[task]\nprompt = two\n{second}")


def test_name_and_branch_default_to_each_other():
    file = read("[task A]\nprompt = x\n[task]\nprompt = y\nbranch = f/b\n[task]\nprompt = Z z")
    assert [(s.name, s.branch) for s in file.specs] == [("A", "A"), ("f/b", "f/b"), ("z-z", "z-z")]
    assert file.unnamed == {"z-z"}


@pytest.mark.parametrize("keys", ["name = Fix-It", "branch = fix/it", "branch = fix-it/more"])
def test_a_later_explicit_name_wins_over_a_slug(keys):
    assert re.fullmatch("fix-it-[0-9a-f]{6}", names(tasks("fix it", "other") + keys)[0])


def test_derived_names_never_change_between_versions():
    assert names(tasks("a", "a", "a", "修")) == ["a", "a-e8b7be", "a-e8b7be-2", "task-03999d"]


def test_a_block_keeps_its_name_when_the_one_before_it_goes():
    stored = read(tasks("Fix it!", "fix it?")).specs
    assert names(tasks("fix it?"), stored=stored) == [stored[1].name]


def test_a_new_block_does_not_take_a_stored_name():
    stored = read(tasks("Fix it!")).specs
    new, old = names(tasks("fix it?", "Fix it!"), stored=stored)
    assert old == "fix-it" != new


def test_an_edit_that_keeps_the_slug_keeps_the_name():
    assert names(tasks("Fix it."), stored=read(tasks("fix it")).specs) == ["fix-it"]


def test_a_slug_avoids_the_branch_of_a_stored_task():
    assert only(tasks("fix it"), stored=[Spec("other", "fix/it")]).name.startswith("fix-it-")


@given(SAME_SLUG, SAME_SLUG)
def test_names_are_distinct_and_stable_whatever_is_added_removed_or_moved(before, after):
    stored = read(tasks(*before)).specs
    assert read(tasks(*before), stored=stored).specs == stored
    specs = read(tasks(*after), stored=stored).specs
    assert len({spec.name for spec in specs}) == len(after)
    for prompt in set(before) & set(after):
        old, new = ({spec.name for spec in group if spec.prompt == prompt} for group in (stored, specs))
        assert old <= new or new <= old


def test_first_free_skips_tasks_and_git_branches_and_takes_what_it_finds():
    taken = TakenNames([Spec("A-1", "other"), Spec("other", "f-a-2")], branches=["F/a-3"])
    candidates = [(f"a-{number}", f"f/a-{number}") for number in range(1, 6)]
    assert taken.first_free(candidates) == ("a-4", "f/a-4")
    assert taken.first_free(candidates) == ("a-5", "f/a-5")
    with pytest.raises(SupervisorError, match="no free name"):
        taken.first_free(candidates)


def test_a_task_may_ask_for_a_branch_that_git_already_has():
    assert TakenNames(branches=["a"]).clash("a", "a") is None
