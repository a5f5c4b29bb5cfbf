"""Headless runs, the inbox, messages and recovery, on the real Claude Code."""

import json

import pytest

from tests.sandbox import until
from tests.team import DONE


def conversation(api):
    return json.dumps(
        [r for r in api.requests() if r["body"] and r["body"].get("tools")][-1]["body"]["messages"]
    )


@pytest.mark.parametrize("headless", ["no", "yes"])
def test_permission_requests_are_answered_from_the_command_line(real, box, api, headless):
    prompt = f"RUN: rm README.md\nRUN: touch a && rm a && touch b\n{DONE}"
    real.start("gatekeeper = off", one={"prompt": prompt, "headless": headless})
    real.wait("one", "waiting", "rm README.md")
    box.supervisor("reject", "one", "We need that file")
    real.wait("one", "waiting", "touch a")
    box.supervisor("approve", real.inbox()[0]["id"])
    box.supervisor("wait")
    assert (real.worktree("one") / "README.md").exists() and (real.worktree("one") / "b").exists()
    assert "We need that file" in conversation(api)


def test_a_question_is_answered_through_its_hook(real, box, api):
    options = [{"label": colour, "description": colour} for colour in ("Red", "Blue")]
    question = {"question": "Which colour?", "header": "Colour", "multiSelect": False, "options": options}
    real.start(one=f"TOOL: AskUserQuestion {json.dumps({'questions': [question]})}\n{DONE}")
    real.wait("one", "waiting", "Which colour? (Red / Blue)")
    box.supervisor("approve", "one", "Chartreuse")
    box.supervisor("wait")
    assert "Chartreuse" in conversation(api)


def test_a_task_finishes_although_the_keeper_was_killed(real, box):
    real.start("gatekeeper = mock-allow", one=f"RUN: {real.pause()}\n{DONE}")
    real.wait("one", "working", "running")
    real.kill_keeper()
    real.release()
    # No command runs, so it is the agent that revives the keeper.
    until(lambda: real.sql("SELECT state FROM tasks") == [("done",)])


def test_a_conversation_is_resumed_after_the_tmux_server_was_killed(real, box, api):
    real.start(one="Remember the word quince.\nSAY: Noted. And now?")
    real.wait("one", "waiting")
    until(
        lambda: "And now" in "".join(path.read_text() for path in box.home.glob(".claude/projects/*/*.jsonl"))
    )
    box.tmux("kill-server")
    real.wait("one", "stopped", "tmux server")
    box.supervisor()
    until(lambda: "has been resumed" in conversation(api))
    box.supervisor("send", "one", "--wait", DONE)
    real.wait("one", "done")
    assert conversation(api).count("quince") == 1 and "Noted. And now?" in conversation(api)


def test_a_headless_run_with_every_tool_denied_is_not_done(real, box):
    real.write("gatekeeper = mock-deny", one=f"RUN: rm README.md\nRUN: python3 build.py\n{DONE}")
    box.supervisor("--headless", "--wait", code=3)
    assert "denied" in real.wait("one", "waiting")["reason"]
    assert real.sql("SELECT exit FROM runs WHERE kind = 'agent'") == [(0,)]


def test_attach_carries_a_headless_conversation_into_a_window(real, box):
    real.start(one={"prompt": r"SAY: The answer is quince.\nOUTCOME: done", "headless": "yes"})
    box.supervisor("wait")
    terminal = box.terminal("supervisor", "attach", "one")
    terminal.expect("quince")
    assert real.tasks()["one"]["state"] == "done"
    assert box.supervisor("send", "one", "--wait", "SAY: Still here.").stdout == "Still here.\n"


def test_messages_stay_text_and_never_answer_a_dialog(real, box, api):
    real.start("gatekeeper = off", one=f"RUN: rm README.md\n{DONE}")
    real.wait("one", "waiting", "permission")
    box.supervisor("send", "one", "!touch pwned")
    assert real.inbox()[0]["kind"] == "permission"
    box.supervisor("reject", "one", "no")
    until(lambda: "!touch pwned" in conversation(api))
    real.wait("one", "waiting", "no outcome")
    box.tmux("send-keys", "-t", real.windows()["one"], "-l", "half typed")
    until(lambda: "half typed" in real.screen("one"))
    box.supervisor("send", "one", "--note", "A quiet note.")
    for text in ("/clear", "exit", "line\n" * 30 + "end \\"):
        assert box.supervisor("send", "one", "--wait", text).stdout == "Done.\n"
    heard = conversation(api)
    assert [
        heard.count(text) for text in ("!touch pwned", "Message: /clear", "Message: exit", "A quiet note.")
    ] == [1] * 4
    assert "half typed" not in heard and sorted(p.name for p in real.worktree("one").iterdir()) == [
        ".git",
        "README.md",
    ]


def test_a_message_joins_a_running_turn(real, box, api):
    real.start("gatekeeper = mock-allow", one=f"RUN: {real.pause()}\nRUN: ls\n{DONE}")
    real.wait("one", "working", "running until")
    box.supervisor("send", "one", "Use tabs, please.")
    until((box.repo / ".git/supervisor/runs/1/hold").exists)
    real.release()
    box.supervisor("wait")
    assert conversation(api).count("Use tabs, please.") == 1
    assert len(real.sql("SELECT 1 FROM events WHERE kind = 'reply'")) == 1


def test_the_real_agents_api_errors_are_told_apart(real, box):
    real.start(unknown={"model": "mock-404", "headless": "yes"}, refused={"prompt": "FAIL: 401"})
    real.wait("unknown", "failed", "refused")
    real.wait("refused", "waiting", "login")


def background(command):
    return "TOOL: Bash " + json.dumps({"command": command, "description": "Serve", "run_in_background": True})


def test_a_background_process_neither_hides_a_question_nor_keeps_a_headless_task_open(real, box):
    serving = background("sleep 300")
    real.start(
        "gatekeeper = mock-allow",
        asks=f"{serving}\nSAY: Which port?",
        ends={"prompt": f"{serving}\n{DONE}", "headless": "yes"},
    )
    real.wait("asks", "waiting", "Which port?")
    real.wait("ends", "done")


def test_done_counts_only_once_the_projects_own_stop_hook_lets_the_turn_end(real, box, api):
    block = json.dumps({"decision": "block", "reason": "Fix the lint."})
    box.program("lint", f"test -e linted || {{ touch {box.folder}/asked; {real.pause()}; echo '{block}'; }}")
    box.write(
        {
            ".claude/settings.json": json.dumps(
                {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "lint"}]}]}}
            )
        }
    )
    api.scripts["tidy"] = [DONE, "WRITE: linted | yes", DONE]
    real.start(one={"model": "tidy", "merge": "auto"})
    until(
        lambda: (
            (box.folder / "asked").exists() and real.sql("SELECT 1 FROM runs WHERE pending_reply IS NOT NULL")
        )
    )
    real.release()
    box.supervisor("wait")
    assert (box.repo / "linted").exists()


def test_text_that_claude_normalises_arrives_once_under_any_status_line(real, box, api):
    box.write(
        {
            ".claude/settings.json": json.dumps(
                {"statusLine": {"type": "command", "command": "echo main ── x"}}
            )
        },
        box.home,
    )
    real.start(one=DONE)
    until(lambda: "main ── x" in real.screen("one"))
    real.wait("one", "done")
    assert box.supervisor("send", "one", "--wait", "Rename cafe\u0301\u200b now").stdout == "Done.\n"
    assert conversation(api).count("Rename caf") == 1
