"""A decision applies to what was decided on, and no agent is paid for what is not its fault."""

import json

import pytest

from supervisor.agents import watchdog
from tests.browser import serving
from tests.landing.scenes import files, finished, hook, work
from tests.sandbox import until
from tests.team import DONE


def slow_in_merge(team):
    """A check that pauses on a merged result, and not in the task's worktree."""
    return f"case $PWD in *.merge-*) touch {team.box.folder}/began; {team.pause()};; esac"


def start_merge(box, name):
    merging = box.terminal("supervisor", "merge", name)
    until((box.folder / "began").exists)
    return merging


@pytest.mark.parametrize("during", ["check", "merge"])
@pytest.mark.parametrize(
    ("edit", "state"), [(["--files", "docs/"], "failed"), (["--protect", "a"], "waiting")]
)
def test_gates_that_are_edited_during_a_check_apply(team, box, during, edit, state):
    check = slow_in_merge(team) if during == "merge" else f"touch {box.folder}/began; {team.pause()}"
    team.start(a={"prompt": work("touch a"), "check": check, "merge": "auto", "rounds": 1})
    until((box.folder / "began").exists)
    box.supervisor("task", "edit", "a", *edit)
    team.release()
    team.wait("a", state)
    assert files(box) == ["README.md"]


def test_a_review_that_is_added_during_a_check_runs(team, box):
    team.script("a.opus", r"SAY: It lacks a test.\nOUTCOME: rejected")
    check = f"touch {box.folder}/began; {team.pause()}"
    team.start(a={"prompt": work("touch a"), "check": check, "merge": "auto", "rounds": 1})
    until((box.folder / "began").exists)
    box.supervisor("task", "edit", "a", "--review", "reviewer", "--review-model", "opus")
    team.release()
    team.wait("a", "failed")
    assert files(box) == ["README.md"]


def test_a_slow_switch_never_moves_another_branch(team, box):
    box.commit({".gitattributes": "slow filter=slow\n", "slow": "release\n"})
    box.git("branch", "release")
    box.commit({"slow": "main\n"})
    release = box.git("rev-parse", "release")
    finished(team, a={"prompt": work("touch a"), "check": slow_in_merge(team)})
    merging = start_merge(box, "a")
    # The switch holds the index until the merge has recorded its commit, and so is about to move main.
    box.git("config", "filter.slow.smudge", f"touch {box.folder}/switching; {team.pause('switch')}; cat")
    box.terminal("git", "switch", "release")
    until((box.folder / "switching").exists)
    team.release()
    until(lambda: team.sql("SELECT 1 FROM facts WHERE key LIKE 'landing:%'"))
    team.release("switch")
    merging.expect("merged into main as")
    assert box.git("rev-parse", "release") == release and "a" in files(box)
    assert box.git("status", "--porcelain", "--branch") == "## release"


def test_merge_again_on_the_web_keeps_the_target(team, box, chromium):
    box.git("branch", "release")
    finished(team, a=work("touch a"))
    hook(box, "pre-commit", "exit 1")
    box.supervisor("merge", "a", "--into", "release", code=3)
    hook(box, "pre-commit", "exit 0")
    with serving(box) as url, chromium(url) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Merge again").click()
        team.wait("a", "merged")
    assert "a" in files(box, "release") and "a" not in files(box)


@pytest.mark.parametrize("how", ["send", "type", "stop"])
def test_a_message_or_stop_cancels_a_merge(team, box, how):
    team.script("a", work("touch a"), work("touch b"))
    team.start(a={"check": slow_in_merge(team)})
    team.wait("a", "done")
    merging = start_merge(box, "a")
    if how == "type":
        team.type("a", "Wait, change it first.")
    else:
        said = box.supervisor(how, "a", *["Wait, change it first."] * (how == "send")).stderr
        assert "a: its merge into main was cancelled. `supervisor merge` queues it again." in said
    until(lambda: how == "stop" or len(team.heard("a")) == 2)
    team.release()
    merging.read()
    assert merging.wait() == 3
    box.supervisor("wait", "a")
    assert team.tasks()["a"]["state"] == "done" and files(box) == ["README.md"]


@pytest.mark.parametrize("headless", ["no", pytest.param("yes", marks=pytest.mark.slow)])
def test_a_plugins_stop_hook_is_waited_for(real, box, api, headless):
    plugin = box.folder / "plugins"
    began, blocked = box.folder / "began", box.folder / "blocked"
    # Headless, the hook must last longer than an agent may take to exit.
    lasts = f"sleep {watchdog.EXIT_DELAY + 4}" if headless == "yes" else "true"
    block = f"touch {began}; {real.pause()}; {lasts}; touch {blocked}; echo Not yet. >&2; exit 2"
    stop = {"type": "command", "command": f"test -e {blocked} || {{ {block}; }}"}
    listing = {"name": "local", "owner": {"name": "Test"}, "plugins": [{"name": "gate", "source": "./gate"}]}
    box.write(
        {
            ".claude-plugin/marketplace.json": json.dumps(listing),
            "gate/.claude-plugin/plugin.json": json.dumps({"name": "gate"}),
            "gate/hooks/hooks.json": json.dumps({"hooks": {"Stop": [{"hooks": [stop]}]}}),
        },
        plugin,
    )
    box.run("claude", "plugin", "marketplace", "add", plugin)
    box.run("claude", "plugin", "install", "gate@local")
    api.scripts["tidy"] = ["WRITE: a | x", DONE, "WRITE: b | x", DONE]
    real.start(a={"model": "tidy", "merge": "auto", "headless": headless})
    until(began.exists, real.evidence)
    until(lambda: real.sql("SELECT 1 FROM runs WHERE pending_reply IS NOT NULL"), real.evidence)
    assert real.tasks()["a"]["state"] == "working"
    real.release()
    real.wait("a", "merged")
    assert files(box) == ["README.md", "a", "b"]


@pytest.mark.parametrize("strategy", ["merge", "squash"])
@pytest.mark.parametrize("undo", ["reset --hard HEAD~1", "revert --no-edit -m 1 HEAD"])
def test_an_undone_merge_is_noticed_and_can_be_made_again(team, box, strategy, undo):
    finished(team, f"merge_strategy = {strategy}", a={"prompt": work("touch a"), "merge": "auto"})
    assert team.tasks()["a"]["state"] == "merged"
    box.git(*undo.split())
    box.commit({"later": "x"})
    task = team.tasks()["a"]
    assert (task["state"], task["reason"]) == ("done", "its merge into main was undone")
    box.supervisor("merge", "--all")
    assert files(box) == ["README.md", "a", "later"] and team.tasks()["a"]["state"] == "merged"


@pytest.mark.parametrize("change", ["commit --amend -m Reworded", "rm a"])
def test_later_work_on_the_target_undoes_no_merge(team, box, change):
    finished(team, "merge_strategy = squash", a={"prompt": work("touch a"), "merge": "auto"})
    box.git(*change.split())
    box.commit({"later": "x"})
    assert team.tasks()["a"]["state"] == "merged"


def test_the_agent_is_told_its_gates(real, box, api):
    keys = {"check": "sh ci/all.sh", "files": "src/", "produces": "README.md", "protect": "db/"}
    box.commit({"ci/all.sh": "true\n"})
    finished(real, a={"prompt": DONE} | keys)
    brief = json.dumps(api.requests())
    for told in ("worktree: sh ci/all.sh", "paths: src/", "exist: README.md", "approval: db/, ci/all.sh"):
        assert told in brief


@pytest.mark.parametrize("check", ["no-such-program", "./README.md"])
def test_a_check_that_cannot_start_costs_one_round(team, box, check):
    team.script("a", work("touch a"))
    finished(team, code=3, a={"check": check, "rounds": 5})
    [item] = team.inbox()
    assert "cannot start" in item["text"] and "`setup`" in item["text"] and len(team.heard("a")) == 2


def test_a_red_target_is_told_once_and_wakes_no_agent(team, box):
    tasks = {name: {"prompt": work(f"touch {name}"), "check": "test ! -e bad"} for name in "abc"}
    finished(team, **tasks)
    box.commit({"bad": "x"})
    box.supervisor("merge", "--all", code=3)
    [item] = team.inbox()
    assert "main fails a check without its work" in item["text"]
    assert [len(team.heard(name)) for name in tasks] == [1, 1, 1]
    box.git("revert", "--no-edit", "HEAD")
    box.supervisor("merge", "--all")
    assert files(box) == ["README.md", "a", "b", "c"] and team.inbox() == []


@pytest.mark.parametrize(
    "undo", ["revert --no-edit HEAD~2..", "revert --no-edit HEAD~1", "rm a b", "revert --no-commit HEAD~2.."]
)
def test_all_of_a_rebased_task_lands_again(team, box, undo):
    prompt = work("touch a; git add a; git commit -m A; touch b; git add b; git commit -m B")
    finished(team, "merge_strategy = rebase", a={"prompt": prompt, "merge": "auto"})
    box.git(*undo.split())
    box.commit({"later": "x"})
    box.supervisor("merge", "a")
    assert files(box) == ["README.md", "a", "b", "later"]


def test_a_check_that_needs_an_ignored_file_does_not_blame_the_target(team, box):
    finished(team, a={"prompt": work("touch lib; echo lib > .gitignore"), "check": "test -e lib"})
    assert "a file that git ignores" in box.supervisor("merge", "a", code=3).text + team.inbox()[0]["text"]
