import json

import pytest

from tests.sandbox import until
from tests.team import DONE


def as_agent(name):
    return {"env": {"SUPERVISOR_TASK": name}}


def test_a_real_lead_delegates_is_refused_a_third_and_ends_with_their_work(real, box, api):
    add = "RUN: supervisor add --role {0} --name {0} --model {0} 'Do your part.'"
    api.scripts |= {
        "lead": [
            add.format("builder"),
            add.format("tester"),
            add.format("merger"),
            "SAY: Handed out.",
            "RUN: ls",
            DONE,
        ],
        "builder": ["WRITE: code.py | x", DONE],
        "tester": ["WRITE: test.py | x", r"SAY: Tested it.\nOUTCOME: done"],
    }
    real.write(
        "gatekeeper = off\nmax_parallel = 1",
        lead={"model": "lead", "role": "lead", "delegate": "builder, tester"},
    )
    box.supervisor()
    box.supervisor("wait")
    assert {name: task["state"] for name, task in real.tasks().items()} == {
        "lead": "done", "builder": "merged", "tester": "merged",
    }  # fmt: skip
    assert box.git("diff", "--name-only", "main", "lead").split() == ["code.py", "test.py"]
    heard = json.dumps(
        [
            r["body"]
            for r in api.requests()
            if r["body"] and r["body"]["model"] == "lead" and r["body"].get("tools")
        ][-1]
    )
    assert "may not delegate to merger" in heard and heard.count("Tested it.") >= 1
    assert heard.count("These children of your task have ended") == 1


def test_a_real_agent_in_a_read_only_role_cannot_write(real, box):
    prompt = f"WRITE: a | x\nRUN: touch b\nRUN: supervisor send @human 'Found one.'\n{DONE}"
    real.start("gatekeeper = mock-allow", audit={"role": "auditor", "prompt": prompt, "headless": "yes"})
    real.wait("audit", "done")
    assert box.git("diff", "main", "audit") == "" and real.inbox()[0]["text"] == "Found one."


@pytest.fixture
def lead(team):
    keys = {"delegate": "builder, lead", "check": "test ! -e bad", "permissions": "dontAsk", "budget": 5}
    team.start(
        "max_children = 2\nmax_depth = 1",
        lead=keys | {"prompt": f"RUN: {team.pause()}"},
        plain=f"RUN: {team.pause()}",
    )
    team.wait("lead", "working", "running")
    return lambda *flags, by="lead", code=0: team.box.supervisor("add", *flags, code=code, **as_agent(by))


def test_a_lead_keeps_within_its_roles_gates_and_limits(team, box, lead):
    for flag in (
        ["--check", "true"],
        ["--setup", "x"],
        ["--permissions", "auto"],
        ["--merge", "pr"],
        ["--no-approve"],
        ["--base", "main"],
    ):
        assert "cannot set" in lead("x", "--role", "builder", *flag, code=1).stderr
    assert "unless" in lead("x", by="plain", code=1).stderr
    assert "no child" in lead("x", "--role", "builder", "--after", "plain", code=1).stderr
    lead(f"RUN: {team.pause()}", "--role", "lead", "--name", "sub", "--delegate", "builder")
    assert "max_depth" in lead("x", by="sub", code=1).stderr
    lead(f"RUN: {team.pause()}", "--role", "builder", "--name", "main")
    assert "max_children" in lead("x", "--role", "builder", code=1).stderr
    spec = vars(team.stored("main").spec)
    assert (spec["check"], spec["permissions"], spec["model"]) == ("test ! -e bad", "dontAsk", "sonnet")
    assert spec["branch"] != "main"
    assert (
        "cannot stop" in box.supervisor("stop", "plain", "--reason", "x", code=1, **as_agent("lead")).stderr
    )
    team.sql("UPDATE tasks SET cost_usd = 5 WHERE name = 'sub'")
    for name in ("lead", "sub", "main"):
        team.wait(name, "stopped", "the budget of lead")


def test_a_child_can_wake_its_waiting_lead_and_get_an_answer(team, box):
    team.script("lead", "RUN: supervisor add --name kid Ask.", "SAY: Blue.", DONE)
    team.script("kid", f"RUN: supervisor send @parent --wait 'Which colour?' > answer\n{DONE}")
    team.start(lead={"delegate": "builder", "headless": "yes"})
    box.supervisor("wait")
    assert box.git("show", "lead:answer") == "Blue."
    assert 'task "kid"' in team.heard("lead")[1] and "not an order" in team.heard("lead")[1]


def test_mail_is_addressed_threaded_and_rate_limited(team, box):
    busy = {"prompt": f"RUN: {team.pause()}", "headless": "yes"}
    team.start(a=busy, b=busy | {"role": "tester"}, finished=DONE)
    team.wait("finished", "done")
    assert [m["to"] for m in team.json("send", "@all", "Hello")["messages"]] == ["a", "b"]
    [sent] = team.json("send", "@tester", "Ready?", **as_agent("a"))["messages"]
    box.supervisor("send", "a", "--reply", sent["id"], "Yes.", **as_agent("b"))
    assert f"b to a (re #{sent['id']}): Yes." in box.supervisor("log", "--kind", "message").stdout
    assert "note" in box.supervisor("send", "finished", "Psst", **as_agent("a")).stdout
    outputs = [box.supervisor("send", "b", "Again", **as_agent("a")).stdout for _ in range(10)]
    assert ["note" in out for out in outputs] == [False] * 9 + [True]

    asking = box.terminal(
        "supervisor", "send", "@human", "--wait", "--priority", "high", "May I?", **as_agent("a")
    )
    [item] = until(team.inbox)
    assert (
        item["text"] == "URGENT: May I?"
        and item["command"] == f"supervisor send a --reply {item['id']} ANSWER"
    )
    box.supervisor("send", "a", "--reply", item["id"], "You may.")
    asking.expect("You may.")
    assert team.inbox() == []


def test_a_new_lesson_reaches_running_siblings(team, box):
    team.script("early", f"RUN: {team.pause('first')}\n" + r"SAY: LEARNING: Use tabs.\nOUTCOME: done")
    team.script("late", f"RUN: {team.pause()}\n{DONE}")
    team.start(parent={"prompt": DONE}, early={"parent": "parent"}, late={"parent": "parent"})
    team.wait("late", "working", "running")
    team.release("first")
    until(lambda: list(box.repo.glob(".git/supervisor/runs/*/*.note")))
    team.release()
    assert "Use tabs. (from early)" in until(lambda: team.heard("late", "note"))[0]
