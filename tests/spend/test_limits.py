"""Every retry has a limit, every child has a timeout, and money fails closed."""

import json
import os
import signal
import time

import psutil
import pytest

from supervisor import process
from supervisor.agents import watchdog
from supervisor.hosts import capped_output
from supervisor.jobs import machine_sleep
from supervisor.tasks import limits
from tests.landing.scenes import files, finished, hook, work
from tests.sandbox import until
from tests.team import DONE

APPROVED = "SAY: OUTCOME: approved"


def runs(team, kind):
    return team.sql(f"SELECT count(*) FROM runs WHERE kind = '{kind}'")[0][0]


def in_background(command):
    return f"(while sleep 0.05; do {command}; done) > /dev/null 2>&1 &"


def test_a_server_that_keeps_writing_costs_one_review(team, box):
    team.script("a.opus", APPROVED)
    prompt = work(f"touch a; {in_background('date >> served')}")
    team.start(
        a={"prompt": prompt, "check": "true", "review": "yes", "review_model": "opus", "merge": "auto"}
    )
    team.wait("a", "merged")
    assert runs(team, "review") == 1


def test_a_program_that_keeps_committing_does_not_keep_the_gates_going(team, box):
    team.script("a.opus", APPROVED)
    prompt = work(in_background("git commit --allow-empty -m Again"))
    check = 'first=$(git rev-parse HEAD); while [ "$(git rev-parse HEAD)" = $first ]; do sleep 0.05; done'
    team.start(a={"prompt": prompt, "check": check, "review": "yes", "review_model": "opus", "merge": "auto"})
    team.wait("a", "failed", "keeps changing")
    assert runs(team, "review") == limits.MAX_RESTARTS + 1


def test_an_agent_whose_hooks_are_off_gets_each_message_once(team, box):
    reply = json.dumps({"type": "result", "result": "OUTCOME: done", "is_error": False})
    box.program("claude", f"[ \"$1\" = --version ] && echo 2.1.358 && exit; cat > /dev/null; echo '{reply}'")
    finished(team, a={})
    box.supervisor("send", "a", "One more thing.")
    box.supervisor("wait", "a")
    assert runs(team, "agent") == 2


def test_the_runs_of_an_hour_are_capped_whatever_their_cause(team, box):
    # Each turn leaves a message for itself, as a confused lead and child might for each other.
    insert = "INSERT INTO messages (at, task_id, sender, recipient, kind, text, data) VALUES "
    script = f"import sqlite3; sqlite3.connect('{box.repo}/.git/supervisor/store.db', isolation_level=None)"
    script += f""".execute("{insert}(0, 1, 'keeper', 'agent', 'message', 'Again.', '{{}}')")"""
    box.write({"again.py": script}, box.folder)
    team.script("a", work(f"test -e {box.folder}/go || python {box.folder}/again.py"))
    finished(team, code=3, a={})
    assert "30 agents and reviewers" in team.inbox()[0]["text"] and runs(team, "agent") == 30
    team.release()
    box.supervisor("resume", "a")
    team.wait("a", "done")


@pytest.mark.parametrize("key", ["check", "setup"])
def test_a_command_that_kills_its_process_group_is_tried_three_times(team, box, key):
    finished(team, code=3, a={"prompt": DONE, key: "trap 'kill 0' EXIT; true"})
    assert "`kill 0`" in team.inbox()[0]["text"] and runs(team, key) == 3 and runs(team, "agent") <= 1


@pytest.mark.parametrize("name", ["pre-commit", "post-commit", "post-checkout"])
def test_stop_ends_a_hanging_hook_and_the_queue_goes_on(team, box, name):
    finished(team, a=work("touch a"), b=work("touch b"))
    hook(box, name, f"mkdir {box.folder}/began || exit 0; echo $$ > {box.folder}/pid; {team.pause()}")
    box.terminal("supervisor", "merge", "a", "b")
    hanging = psutil.Process(int(until(lambda: box.run("cat", box.folder / "pid", code=None).stdout)))
    box.supervisor("stop", "a")
    team.wait("b", "merged")
    assert files(box) == ["README.md", "b"]
    assert not hanging.is_running() or hanging.status() == psutil.STATUS_ZOMBIE


def test_a_hanging_signature_times_out(team, box):
    finished(team, a={"prompt": work("touch a"), "check_timeout": "1s"})
    box.program("sign", team.pause())
    box.git("config", "gpg.program", "sign")
    box.git("config", "commit.gpgSign", "true")
    assert "passphrase may be waiting" in box.supervisor("merge", "a", code=3).text


@pytest.mark.parametrize("name", ["after-new-window", "after-new-session"])
def test_a_tmux_hook_that_prompts_holds_nothing_up(team, box, name):
    box.terminal("tmux", "new-session", "-s", "own")
    until(lambda: box.tmux("list-clients", code=None))
    box.tmux("set-hook", "-g", name, "command-prompt -I '#W' 'rename-window %%'")
    team.start(**dict.fromkeys("abcd", DONE))
    for task in "abcd":
        team.wait(task, "done")
    assert runs(team, "agent") == 4 and len(box.tmux("list-windows", "-a").splitlines()) == 5


def test_endless_output_keeps_its_start_and_its_end(team, box):
    endless = {"prompt": DONE, "check": "echo First; yes", "check_timeout": "2s", "rounds": 1}
    much = {"prompt": DONE, "check": "echo First; yes | head -c 50000000; echo Last; false", "rounds": 1}
    killed = {"prompt": DONE, "check": "echo First; yes | head -c 50000000; kill $$", "rounds": 1}
    finished(team, code=3, endless=endless, much=much, killed=killed)
    for (run,) in team.sql("SELECT id FROM runs WHERE kind = 'check'"):
        output = (box.repo / f".git/supervisor/runs/{run}/output").read_text()
        assert output.startswith("First") and "bytes are left out" in output
        assert len(output) < capped_output.HEAD + capped_output.TAIL + 100
    assert any("Last" in item["text"].splitlines() for item in team.inbox())


def test_a_programs_output_can_be_capped():
    done = process.run(["sh", "-c", "printf A; head -c 5000000 /dev/zero; printf Z"], keep=1000)
    assert done.out[0] + done.out[-1] == "AZ" and "[4,999,002 bytes are left out here]" in done.out


def test_a_program_is_not_waited_for_past_its_exit_and_may_ignore_its_input(box):
    assert process.run(["sh", "-c", "echo a; sleep 600 &"], stdin="x" * 1_000_000).out == "a\n"


def test_too_many_attempts_and_a_named_pipe_are_refused(team, box):
    team.write(a={"attempts": 1_000_000})
    assert "from 1 to 100" in box.supervisor(code=1).stderr
    (box.repo / "tasks.conf").unlink()
    os.mkfifo(box.repo / "tasks.conf")
    for args in ([], ["--dry-run"], ["-f", "tasks.conf"]):
        assert "named pipe" in box.supervisor(*args, code=1).stderr
    box.supervisor("doctor", code=None)
    assert (box.repo / "tasks.conf").is_fifo()
    assert "Later" in box.run("bash", "-c", "supervisor --dry-run -f <(echo '- Later') --model opus").text


def test_sleep_counts_against_no_timeout(team, box):
    check = f"touch {box.folder}/checking; {team.pause()}"
    nap = machine_sleep.SHORTEST_SLEEP + 7
    timeout = f"{nap - 1:g}s"
    team.start(
        works={"prompt": work(team.pause()), "timeout": timeout},
        checks={"prompt": DONE, "check": check, "check_timeout": timeout, "rounds": 1},
    )
    until((box.folder / "checking").exists)
    keeper = team.json("status")["keeper"]["pid"]
    os.kill(keeper, signal.SIGSTOP)
    time.sleep(nap)  # the machine's sleep itself
    os.kill(keeper, signal.SIGCONT)
    until(lambda: team.sql("SELECT 1 FROM tasks WHERE worked < 0 OR state = 'failed'"))
    team.release()
    team.wait("works", "done")
    team.wait("checks", "done")


@pytest.mark.parametrize("headless", ["no", "yes"])
@pytest.mark.parametrize("fault", ["store", "spool", "folder"])
def test_an_agent_with_a_budget_stops_when_its_spend_cannot_be_recorded(real, box, api, fault, headless):
    real.expects_faults = True
    private = box.repo / ".git/supervisor"
    api.scripts["tidy"] = [f"RUN: touch began; {real.pause()}", *["WRITE: more | x"] * 20, DONE]
    real.start("gatekeeper = mock-allow", a={"model": "tidy", "budget": 5, "headless": headless})
    until((real.worktree("a") / "began").exists, real.evidence)
    launcher = psutil.Process(int((private / "runs/1/pid").read_text().split()[0]))
    [agent] = launcher.children()
    if fault == "store":
        with (private / "store.db").open("r+b") as file:
            file.write(b"\xff" * 4096)
    elif fault == "folder":
        private.rename(box.folder / "aside")
    else:  # as on a full disk, no report can be written
        (private / "spool").rename(private / "aside")
    real.release()
    until(lambda: not agent.is_running() or agent.status() == psutil.STATUS_ZOMBIE)
    assert len(api.scripts["tidy"]) >= 20 and not (real.worktree("a") / "more").exists()
    if fault == "spool":
        real.wait("a", "waiting", "could not be recorded")


def test_a_merged_tasks_idle_agent_is_ended_and_can_go_on(team, box):
    team.script("a", work("touch a"))
    team.start(a={"merge": "auto"}, b=DONE)
    team.wait("a", "merged")
    team.wait("b", "done")
    ago = watchdog.IDLE_LIMIT + 1
    team.sql(f"UPDATE runs SET started = started - {ago}, active = active - {ago}")
    team.sql(f"UPDATE tasks SET since = since - {ago}")
    until(lambda: set(team.windows()) == {"b"})
    assert team.tasks()["a"]["state"] == "merged"
    box.supervisor("send", "a", "More.")
    until(lambda: len(team.heard("a")) == 2)
