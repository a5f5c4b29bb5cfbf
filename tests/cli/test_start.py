import json

import pytest

from tests.sandbox import ROOT, until
from tests.team import DONE

INPUTS = ROOT / "tests/inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_dry_run_reads_each_sample_and_changes_nothing(box, name):
    expected = EXPECTED[name]
    done = box.supervisor("--dry-run", "--json", "-f", INPUTS / name, code=1 if "error" in expected else 0)
    assert all(word in done.stderr for word in expected.get("error", []))
    if "tasks" in expected:
        tasks = json.loads(done.stdout)["tasks"]
        assert [
            {key: t[key] for key in e} for t, e in zip(tasks, expected["tasks"], strict=True)
        ] == expected["tasks"]
    assert not (box.repo / ".git/supervisor").exists()
    assert box.git("status", "--porcelain", "--ignored") == ""


def test_the_first_run_scaffolds_and_an_unedited_second_starts_nothing(box):
    assert "tasks.conf" in box.run("supervisor.sh", box.repo, cwd=box.home).stdout
    assert (box.repo / ".claude/agents/reviewer.md").exists()
    assert "Nothing to start" in box.supervisor().stdout
    assert box.supervisor("-V").stdout.startswith("supervisor 0.")
    assert json.loads(box.supervisor("status", "--json").stdout) == {"keeper": None, "tasks": []}


def test_without_a_terminal_the_error_names_the_flag(team, box):
    box.write({"tasks.conf": "[task]\nprompt = x\n"})
    assert "--model" in box.supervisor(code=1).stderr
    assert team.tasks() == {}


def test_bullets_on_stdin_and_only(team, box):
    bullets = "- first [model: haiku]\n- second [model: opus]\n"
    report = json.loads(box.supervisor("-f", "-", "--only", "second", "--json", stdin=bullets).stdout)
    assert [(task["name"], task["model"]) for task in report["tasks"]] == [("second", "opus")]
    box.supervisor("-f", "-", stdin="- second! [model: opus]\n")
    assert len(team.tasks()) == 2


def test_each_run_says_what_it_did_with_every_block(team, box):
    live = f"RUN: {team.pause()}"
    team.start("max_parallel = 1", finished=DONE, live=live, same="a", edited="b", removed="c")
    team.wait("live", "working", "running")
    out = team.start("max_parallel = 1", finished=f"Again.\n{DONE}", live="New.", same="a", edited="B").stdout
    for line in (
        "finished: its new prompt runs as a follow-up",
        "supervisor send live -- New.",
        "same: unchanged",
        "edited: updated",
        "removed: dropped",
    ):
        assert line in out
    team.release()
    assert until(lambda: team.heard("edited")) == ["B"]
    assert team.heard("finished") == [DONE, f"Again.\n{DONE}"] and team.heard("live") == [live]
    assert "removed" not in team.tasks()


def test_a_corrected_typo_does_not_pay_for_a_second_agent_unasked(team, box):
    box.write({"tasks.conf": "[task]\nmodel = haiku\nprompt = Fix the lgoin page header\n"})
    box.supervisor()
    box.write({"tasks.conf": "[task]\nmodel = haiku\nprompt = Fix the login page header\n"})
    assert "skipped" in box.supervisor().stdout and len(team.tasks()) == 1
    terminal = box.terminal("supervisor")
    terminal.expect("second agent")
    terminal.sendline("y")
    until(lambda: team.heard("fix-the-login-page-header"))


def test_after_holds_a_task_until_its_prerequisite_is_done(team):
    team.start(first=f"RUN: {team.pause()}\n{DONE}", second={"after": "first"})
    assert team.wait("second", "blocked")["reason"] == "waits for first"
    team.release()
    until(lambda: team.heard("second"))


def test_status_works_from_a_worktree_and_keeps_text_as_text(team, box):
    team.start(one="RUN: true\nSAY: [bold]x[/bold] \x1b[2Jy\\nOUTCOME: done")
    team.wait("one", "done")
    for done in (
        box.supervisor("status", cwd=team.worktree("one")),
        box.supervisor("-C", box.repo, "status", cwd="/"),
    ):
        assert "✓ done" in done.stdout and "[bold]x[/bold] y" in done.stdout and "\x1b" not in done.stdout


def test_status_imports_nothing_heavy(team, box):
    team.start(one=DONE)
    imported = box.supervisor("status", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imported
    assert not [
        name for name in ("rich", "httpx", "questionary", "psutil", "dotenv") if f" {name}\n" in imported
    ]


def test_watch_and_attach_on_a_terminal(team, box):
    team.start(one=f"RUN: {team.pause()}\n{DONE}", two="SAY: Which colour?")
    watch = box.terminal("supervisor", "status", "--watch")
    watch.expect("working")
    team.release()
    watch.expect("done")
    watch.sendintr()
    watch.read()
    assert watch.wait() == 130
    assert "needs a terminal" in box.supervisor("attach", "one", code=1).stderr
    team.wait("two", "waiting")
    attached = box.terminal("supervisor", "attach")
    attached.expect("Which colour")
    assert box.tmux("list-clients", "-F", "#W") == "two"
    inside = box.tmux("display", "-p", "#{socket_path},#{pid},0")
    box.supervisor("attach", "one", env={"TMUX": inside})
    assert box.tmux("list-clients", "-F", "#W") == "one"


def test_a_start_that_waits_for_a_setup_says_that_it_can_be_left(team, box):
    team.write(one={"setup": team.pause(), "prompt": DONE})
    start = box.terminal("supervisor")
    start.expect("running its setup.*they go on after Ctrl-C")
    start.sendintr()
    start.read()
    assert start.wait() == 130
    team.release()
    team.wait("one", "done")


def test_stop_ends_one_task_and_no_other(team, box):
    team.start(**{"fix": f"RUN: {team.pause()}", "fix-auth": f"RUN: {team.pause()}"})
    team.wait("fix-auth", "working", "running")
    assert "Did you mean fix" in box.supervisor("stop", "fx", code=1).stderr
    box.supervisor("stop", code=2)
    box.supervisor("stop", "fix")
    assert [task["state"] for task in team.tasks().values()] == ["stopped", "working"]
    assert list(team.windows()) == ["fix-auth"]
    assert "left alone (stopped)" in box.supervisor().stdout
