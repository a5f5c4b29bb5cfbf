"""A message to a finished task or a waiting planner, and a reply that has no outcome."""

import pytest

from tests.sandbox import until
from tests.team import DONE

WORK = r"RUN: echo one > a.txt" + "\n" + r"SAY: Added a.txt.\nOUTCOME: done"
QUESTION = "Did you touch the changelog?"


def ask(team, name):
    reply = team.box.supervisor("send", name, QUESTION, "--wait").stdout
    team.box.supervisor("wait", name, code=None)
    return reply


@pytest.mark.parametrize("headless", ["no", "yes"])
def test_a_question_leaves_the_result_and_the_state(team, box, headless):
    answers = [r"SAY: No, I did not.\nOUTCOME: done", "SAY: No, I did not."]
    team.script("one", WORK, *answers, *answers, "SAY: No. Shall I?", WORK.replace("a.txt", "b.txt"))
    team.start(one={"headless": headless, "check": "true"})
    for state in ("done", "merged"):
        before = team.wait("one", state)
        for _ in answers:
            assert "No, I did not." in ask(team, "one")
            after = team.tasks()["one"]
            assert [after[key] for key in ("state", "reason", "result")] == [
                state,
                before["reason"],
                "Added a.txt.",
            ]
        if state == "done":
            box.supervisor("merge", "one")
    assert "Added a.txt." in box.git("log", "-1", "--format=%B") and not team.inbox()

    ask(team, "one")
    assert team.tasks()["one"]["state"] == "merged" and [i["text"] for i in team.inbox()] == ["No. Shall I?"]
    assert [row["name"] for row in team.json("report")["landed"]] == ["one"]
    ask(team, "one")
    assert team.wait("one", "done")["result"] == "Added b.txt."


def test_a_question_during_the_check_or_before_an_approval_leaves_the_result(team, box):
    team.script("one", WORK, r"SAY: No.\nOUTCOME: done")
    team.start(one={"check": team.pause(), "approve": "yes"})
    team.wait("one", "checking", "check")
    box.supervisor("send", "one", QUESTION)
    team.release()
    for _ in range(2):
        assert team.wait("one", "waiting")["result"] == "Added a.txt."
        ask(team, "one")
    assert "Added a.txt." in team.inbox()[0]["text"]


def test_a_question_fires_no_rule(team, box):
    team.script("one", WORK, "SAY: No.")
    team.start(one={}, audit={"prompt": DONE, "on": "task-done", "watch": "one", "max_per_hour": 9})
    team.wait("one", "done")
    box.supervisor("approve", "audit")
    ask(team, "one")
    box.supervisor("add", DONE, "--name", "other", "--wait")
    assert not team.json("log", "--kind", "fired")["events"]


def test_a_message_reaches_a_planner_whose_plan_waits(team, box):
    team.script("plan", "PLAN: Step one.\nSAY: It needs none.", "PLAN: Steps one and two.")
    team.start(plan={"mode": "plan"})
    team.wait("plan", "waiting")
    assert "has the message" in box.supervisor("send", "plan", "Why no rollback?").stdout
    assert "Why no rollback?" in until(lambda: team.heard("plan", "denied"))[0]
    until(lambda: "It needs none." in box.supervisor("show", "plan").stdout)
    team.wait("plan", "waiting", "has a plan for you: Step one.")
    box.supervisor("reject", "plan", "Add a second step.")
    team.wait("plan", "waiting", "Steps one and two.")
    said = [(e["author"], e["kind"], e["text"]) for e in team.json("show", "plan")["conversation"]]
    assert said == [
        ("agent", "plan", "Step one."),
        ("you", "message", "Why no rollback?"),
        ("agent", "reply", "It needs none."),
        ("agent", "plan", "Step one."),
        ("you", "rejected", "Add a second step."),
        ("agent", "plan", "Steps one and two."),
    ]


def test_an_agent_that_forgets_its_outcome_is_reminded_once_if_it_changed_files_and_asks_nothing(team, box):
    edit = "RUN: echo x > a.txt\n"
    team.script("forgets", f"{edit}SAY: Added a.txt.", "SAY: OUTCOME: done")
    team.script("never", f"{edit}SAY: Added a.txt.", "SAY: As I said.")
    team.script("asks", f"{edit}SAY: Tabs or spaces?")
    team.script("idle", "SAY: Nothing to do.")
    team.start(forgets={}, never={}, asks={}, idle={})
    box.supervisor("wait", code=3)
    assert [len(team.heard(name)) for name in ("forgets", "never", "asks", "idle")] == [2, 2, 1, 1]
    assert team.wait("forgets", "done")["result"] == "Added a.txt."
    item = next(item for item in team.inbox() if item["task"] == "never")
    assert "done" in item["actions"] and item["alternative"] == "supervisor done never"
    assert "supervisor done never" in box.supervisor("approve", "never", code=1).stderr
    assert "does not answer" in box.supervisor("approve", "asks", " \n", code=1).stderr
    box.supervisor("done", "never")
    assert team.wait("never", "done")["result"].startswith("Added a.txt.")
