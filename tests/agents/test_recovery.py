import contextlib
import os
import signal

import psutil
import pytest

from tests.sandbox import until
from tests.team import DONE

BOTH = pytest.mark.parametrize("headless", ["no", "yes"], ids=["window", "headless"])


def sessions(team):
    return {path.stem for path in team.scripts.glob("*.jsonl")} - {"all"}


def agents(box):
    return [p for p in box.processes() if "supervisor.demo.agent" in command_of(p)]


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


@BOTH
def test_a_killed_agent_is_retried_in_the_same_conversation(team, box, headless):
    team.script("one", f"RUN: {team.pause()}", DONE)
    team.start(one={"headless": headless})
    team.wait("one", "working", "running")
    [agent] = agents(box)
    agent.kill()
    team.wait("one", "done")
    first, second = team.heard("one")
    assert first == "Do one." and "interrupted" in second and len(sessions(team)) == 1


def test_retries_are_used_up_and_resume_gives_them_back(team, box):
    team.script("one", "EXIT: 9", "EXIT: 9", DONE)
    team.start(one={"retries": 1})
    team.wait("one", "failed", "crashed (exit 9), after 1 retry")
    assert [item["command"] for item in team.inbox()] == ["supervisor resume one"]
    box.supervisor("resume", "one", "--fresh", "--wait")
    assert team.heard("one")[-1] == "Do one." and len(sessions(team)) == 2 and team.inbox() == []


def test_a_closed_window_is_stopped_and_resume_rebuilds_a_lost_folder(team, box):
    team.script("one", f"RUN: echo a > a; git add a; git commit -m a\nRUN: {team.pause()}", DONE)
    team.start(one={}, other="Stay.")
    team.wait("one", "working", "running until")
    box.tmux("kill-window", "-t", team.windows()["one"])
    team.wait("one", "stopped", "window was closed")
    assert "left alone (stopped)" in box.supervisor().stdout
    box.run("rm", "-rf", team.worktree("one"))
    box.supervisor("resume", "--all", "--wait")
    assert (team.worktree("one") / "a").exists() and len(team.heard("other")) == 1


def test_after_a_reboot_the_state_is_true_and_supervisor_resumes(team, box):
    for name in ("one", "two"):
        team.script(name, f"RUN: {team.pause()}", DONE)
    team.start(one={}, two={"headless": "yes"})
    team.wait("one", "working", "running")
    team.wait("two", "working", "running")
    for process in box.processes():
        with contextlib.suppress(psutil.NoSuchProcess):  # a `sleep` of the paused command has just ended
            process.suspend()
    box.kill_all()
    team.sql("UPDATE runs SET started = 1")
    assert [(t["state"], t["reason"]) for t in team.tasks().values()] == [
        ("stopped", "cut off: the machine was restarted")
    ] * 2
    assert "one: resumed" in box.supervisor("--wait").stdout
    assert len(sessions(team)) == 2


def test_a_keeper_killed_while_launching_starts_nothing_twice(team, box):
    names = [f"t{i}" for i in range(6)]
    hook = box.repo / ".git/hooks/post-checkout"
    hook.write_text(f"#!/bin/sh\ncase $PWD in *t3) touch {box.folder}/there; {team.pause()};; esac\n")
    hook.chmod(0o755)
    team.write(**dict.fromkeys(names, DONE))
    command = box.terminal("supervisor")
    until((box.folder / "there").exists)
    team.kill_keeper()
    team.release()
    command.expect("tmux attach")
    box.supervisor("wait")
    assert [len(team.heard(name)) for name in names] == [1] * 6 and sorted(team.windows()) == names


def test_a_keeper_of_an_older_version_is_replaced(team, box):
    team.start(one=DONE)
    old = team.json("status")["keeper"]["pid"]
    with (box.repo / ".git/supervisor/keeper.lock").open("r+") as lock:
        lock.write(f"{old} 0.0.1\n")
    assert until(lambda: team.json("status")["keeper"])["pid"] != old
    team.wait("one", "done")


@BOTH
def test_stop_ends_detached_and_stubborn_children_and_nothing_else(team, box, headless):
    bystander = box.terminal("sleep", "600")
    stubborn = "setsid sh -c 'trap \"\" TERM; echo $$ > pid; while :; do sleep 1; done' > /dev/null 2>&1 &"
    team.start(one={"prompt": f"RUN: {stubborn}\nRUN: env -i sleep 601", "headless": headless})
    team.wait("one", "working", "sleep 601")
    pid = int(until(lambda: box.run("cat", team.worktree("one") / "pid", code=None).stdout))
    [bare] = until(lambda: [p for p in agents(box)[0].children(True) if command_of(p) == ["sleep", "601"]])
    box.supervisor("stop", "one")
    assert not command_of(bare) and not agents(box) and bystander.isalive()
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie"


def test_a_reused_pid_is_not_ours(team, box):
    bystander = box.terminal("sleep", "600")
    team.start(one={"prompt": f"RUN: {team.pause()}", "headless": "yes", "retries": 0})
    team.wait("one", "working", "running")
    (box.repo / ".git/supervisor/runs/1/pid").write_text(f"{bystander.pid} - \n")
    team.sql(f"UPDATE runs SET pid = {bystander.pid}")
    team.wait("one", "failed")
    assert bystander.isalive()


def test_the_timeout_is_enforced(team, box):
    team.start(one={"prompt": f"RUN: {team.pause()}", "timeout": "1s"})
    team.wait("one", "failed", "timed out after 1s")
    until(lambda: not agents(box))


def test_a_stall_gets_a_nudge_and_then_the_inbox_but_a_long_test_does_not(team, box):
    team.script("stuck", "HANG: ")
    team.start("stall_after = 1s", stuck={"headless": "yes"}, testing=f"RUN: {team.pause()}")
    team.wait("stuck", "waiting", "stalled")
    assert "no visible progress" in team.heard("stuck")[1]
    assert [item["task"] for item in team.inbox()] == ["stuck"] and len(team.heard("testing")) == 1


@BOTH
def test_a_rate_limit_backs_off_all_tasks_with_that_model(team, headless):
    team.script("one", "FAIL: rate_limit Too many requests", DONE)
    team.start("max_parallel = 1", one={"headless": headless, "retries": 0}, two=DONE)
    team.wait("two", "queued", "rate limit")
    assert team.heard("two") == [] and team.inbox() == []
    team.sql("UPDATE facts SET value = json_set(value, '$[0][0].until', 1) WHERE key = 'pauses'")
    team.wait("one", "done")
    team.wait("two", "done")


def test_a_login_error_pauses_the_queue_with_one_alert(team, box):
    for name in ("one", "two"):
        team.script(name, f"RUN: {team.pause()}\nFAIL: authentication_failed Invalid key", DONE)
    team.start("max_parallel = 2", one={}, two={"headless": "yes"}, three=DONE)
    team.release()
    box.supervisor("wait", code=3)
    assert [(item["kind"], item["command"]) for item in team.inbox()] == [("alert", "supervisor approve 1")]
    assert "login" in team.wait("three", "queued", "paused")["reason"]
    box.supervisor("reject", "1", "no", code=1)
    box.supervisor("approve", "1")
    box.supervisor("wait")
    assert team.inbox() == []


def test_wait_for_reset_continues_after_a_usage_limit(team):
    team.script("one", "FAIL: rate_limit Claude AI usage limit reached|1700000000", DONE)
    team.start("wait_for_reset = yes", one={"retries": 0})
    team.wait("one", "done")


def test_setup_readies_a_worktree_and_its_failure_fails_only_that_task(team, box):
    good = {"setup": "echo $SUPERVISOR_PORT > port", "prompt": f"RUN: echo $SUPERVISOR_PORT >> port\n{DONE}"}
    out = team.start(bad={"setup": "echo no compiler\nfalse\ntrue"}, one=good, two=good, code=3).stdout
    assert "its setup failed (exit 1): no compiler" in out and team.heard("bad") == []
    box.supervisor("wait", "one", "two")
    one, two = ((team.worktree(name) / "port").read_text().split() for name in ("one", "two"))
    assert one[0] == one[1] != two[0] == two[1] and 1024 < int(one[0]) < 65536


def test_a_setup_outlives_the_keeper_and_runs_once(team, box):
    team.write(one={"setup": f"echo ran >> {box.folder}/ran; {team.pause()}", "prompt": DONE})
    box.terminal("supervisor")
    until((box.folder / "ran").exists)
    os.kill(team.json("status")["keeper"]["pid"], signal.SIGKILL)
    team.release()
    team.wait("one", "done")
    assert (box.folder / "ran").read_text() == "ran\n"


def test_closing_the_last_window_is_no_crash(team, box):
    team.start(one=f"RUN: {team.pause()}")
    team.wait("one", "working", "running")
    box.tmux("kill-window", "-t", team.windows()["one"])
    team.wait("one", "stopped", "window was closed")
    assert "left alone" in box.supervisor().stdout
    until(lambda: "no server" in box.run("tmux", "list-sessions", code=None).stderr)


def test_a_question_outlives_its_agent_and_is_never_answered_for_the_user(team, box):
    team.start(one=r"SAY: May I drop the table?\nOUTCOME: blocked")
    team.wait("one", "waiting")
    agents(box)[0].kill()
    until(lambda: team.sql("SELECT 1 FROM runs WHERE ended IS NULL") == [])
    box.supervisor("resume", "--all")
    assert "drop the table" in team.inbox()[0]["text"] and len(team.heard("one")) == 1


def test_a_folder_deleted_under_a_live_agent_is_rebuilt(team, box):
    team.start(one="SAY: And now?")
    team.wait("one", "waiting")
    box.run("rm", "-rf", team.worktree("one"))
    box.supervisor("send", "one", f"RUN: touch a\n{DONE}")
    box.supervisor("wait")
    assert box.git("diff", "--name-only", "main", "one") == "a"


def test_a_conversation_that_was_never_saved_starts_again_from_the_prompt(team, box):
    team.script("one", "EXIT: 9", DONE)
    stand_in = (box.bin / "claude").read_text().partition("\n")[2]
    box.program("claude", f'case "$*" in *--resume*) echo No conversation found; exit 1;; esac\n{stand_in}')
    team.start(one={})
    team.wait("one", "done")
    assert team.heard("one") == ["Do one."] * 2


def test_a_setup_that_hangs_times_out(team):
    assert "timed out" in team.start(one={"setup": "sleep 600", "timeout": "1s"}, code=3).stdout
