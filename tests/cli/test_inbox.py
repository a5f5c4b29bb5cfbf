import shlex

from tests.sandbox import KEY, until
from tests.team import DONE


def test_items_are_listed_oldest_first_and_each_command_answers_its_item(team, box):
    team.start(
        "gatekeeper = off", one={"prompt": f"ASK: touch yes\nASK: touch no\n{DONE}", "headless": "yes"}
    )
    team.wait("one", "waiting", "touch yes")
    box.supervisor("add", "SAY: Red or blue?", "--name", "two")
    team.wait("two", "waiting")
    first, second = team.inbox()
    assert [(first["kind"], first["task"]), (second["kind"], second["command"])] == [
        ("permission", "one"),
        ("question", "supervisor send two ANSWER"),
    ]
    assert first["command"] in box.supervisor("inbox").stdout
    assert (
        "An agent cannot"
        in box.run(*shlex.split(first["command"]), env={"SUPERVISOR_TASK": "two"}, code=1).stderr
    )
    assert "touch yes" in box.run(*shlex.split(first["command"])).stdout
    team.wait("one", "waiting", "touch no")
    assert "not open" in box.run(*shlex.split(first["command"]), code=1).stderr
    box.supervisor("reject", "one", "not", "that")
    team.wait("one", "done")
    assert team.heard("one", "denied") == ["not that"]
    assert (team.worktree("one") / "yes").exists() and not (team.worktree("one") / "no").exists()
    assert "send two" in box.supervisor("approve", "two", code=1).stderr


def test_notify_gets_each_item_once_as_text_on_stdin(team, box):
    team.start(f"notify = cat >> {box.folder}/told", one="SAY: $(touch pwned)?")
    until((box.folder / "told").exists)
    team.kill_keeper()
    box.supervisor("send", "one", "--wait", "SAY: Again?")
    until(lambda: "Again?" in (box.folder / "told").read_text())
    assert (box.folder / "told").read_text().count("one, question #") == 2 and not list(
        box.folder.rglob("pwned")
    )


def test_by_default_it_is_a_tmux_message_and_a_desktop_notification(team, box):
    box.program("notify-send", f'echo "$@" > {box.folder}/desktop')
    team.start(one=f"RUN: {team.pause()}\nSAY: 100%d #(touch {box.folder}/pwned)?")
    attached = box.terminal("supervisor", "attach", "one")
    until(lambda: box.tmux("list-clients"))
    team.release()
    attached.expect(r"one, question #1: .*100%d #\(touch")
    assert "one, question" in until(lambda: box.run("cat", box.folder / "desktop", code=None).stdout)
    assert not (box.folder / "pwned").exists()


def test_send_reaches_an_agent_in_any_state_exactly_once(team, box):
    team.start(
        "max_parallel = 1", busy=f"RUN: {team.pause()}\n{DONE}", queued={"headless": "yes", "prompt": DONE}
    )
    team.wait("busy", "working", "running")
    assert "when it can" in box.supervisor("send", "queued", "Early word.").stdout
    box.supervisor("send", "busy", DONE)
    team.release()
    box.supervisor("wait")
    assert team.heard("queued") == [f"{DONE}\n\nEarly word."] and team.heard("busy")[1:] == [f"{DONE} "]
    assert (
        box.supervisor("send", "queued", "--wait", r"SAY: Sure.\nOUTCOME: done").stdout
        == "Sure.\nOUTCOME: done\n"
    )
    box.supervisor("stop", "busy")
    assert "has the message" in box.supervisor("send", "busy", "- go on").stdout
    assert team.heard("busy")[2:] == ["- go on"]
    assert "empty" in box.supervisor("send", "busy", " ", code=1).stderr


def test_a_note_wakes_nobody_and_rides_along(team, box):
    team.start(one=DONE)
    team.wait("one", "done")
    box.supervisor("send", "one", "--note", 'Mind "the" 100% gap \\n')
    until(lambda: team.sql("SELECT state FROM messages") == [("sent",)])
    assert team.tasks()["one"]["state"] == "done" and team.heard("one", "note") == []
    team.type("one", "RUN: true")
    assert until(lambda: team.heard("one", "note")) == ['Mind "the" 100% gap \\n\n']


def test_a_headless_agent_is_reminded_once_and_needs_no_tmux(team, box):
    team.write(forgetful="SAY: Finished.", fine=DONE)
    out = box.supervisor("--headless", "--wait", code=3).stdout
    assert "done: All good." in out and "\x1b" not in out
    assert len(team.heard("forgetful")) == 2 and team.tasks()["forgetful"]["state"] == "waiting"
    assert box.tmux("list-sessions", code=1) == ""
    box.supervisor("wait", "fine")
    box.supervisor("done", "forgetful")
    box.supervisor("wait")


def test_wait_times_out_and_shows_progress_on_a_terminal(team, box):
    team.start(one=f"RUN: {team.pause()}\n{DONE}", two={"after": "one", "prompt": DONE})
    assert "Timed out" in box.supervisor("wait", "two", "--timeout", "0.2s", code=3).stdout
    terminal = box.terminal("supervisor", "wait", "two")
    terminal.expect("blocked")
    team.release()
    terminal.read()
    assert terminal.wait() == 0


def test_add_takes_task_keys_as_flags_and_the_files_defaults(team, box):
    team.start(one=DONE)
    task = team.json("add", DONE, "--branch", "more", "--headless", "--wait")["tasks"][1]
    assert (task["name"], task["state"], task["model"], task["headless"]) == ("more", "done", "sonnet", True)
    assert "already" in box.supervisor("add", "x", "--name", "One", code=1).stderr
    assert "nosuch" in box.supervisor("add", "x", "--after", "nosuch", code=1).stderr


def test_keys_are_redacted_from_all_that_is_stored(team, box):
    team.script("one", f"RUN: echo {KEY}\nSAY: It is {KEY}\\nLEARNING: Use {KEY}\\nOUTCOME: done")
    team.start(one={"headless": "yes"})
    box.supervisor("wait")
    box.supervisor("send", "one", "--wait", f"Try {KEY}")
    box.supervisor("wait")
    assert team.heard("one")[1] == f"Try {KEY}"
    assert box.run("grep", "-rl", "-Dskip", KEY, ".git/supervisor", code=None).stdout == ""
