"""A team that nobody watches leaves exactly the right items in the inbox."""

import pytest

from supervisor.teams.overseer import has_nothing_to_report
from tests.sandbox import until
from tests.team import DONE


def says(text, outcome="done"):
    return rf"SAY: {text}\nOUTCOME: {outcome}"


def test_a_lead_questions_a_follow_up_and_an_audit(team, box):
    add = "RUN: supervisor add --role builder --name"
    team.script(
        "lead",
        f"{add} easy Easy.\nSAY: Handed out.",
        f"RUN: supervisor send easy 'Use tabs.'\n{add} hard Hard. --after easy\nSAY: Answered.",
        says("I would advise Stripe.", "blocked"),
        DONE,
    )
    team.script(
        "easy",
        says("Tabs or spaces?", "blocked"),
        f"RUN: touch easy\nRUN: supervisor add --draft --name later 'Fix the flaky test.'\n{DONE}",
    )
    team.script("hard", says("Which payment provider?", "blocked"), f"RUN: touch hard\n{DONE}")
    for number, turn in enumerate(
        [says("Leaked secret in config.py."), says("leaked secret in config.py"), says("Nothing to report.")],
        1,
    ):
        team.script(f"audit-{number}", turn)
    rule = {"on": "merged", "watch": "solo*", "role": "auditor", "max_per_hour": 9, "headless": "yes"}
    team.start("gatekeeper = off", audit=rule, lead={"delegate": "builder"})
    team.wait("audit", "draft")
    box.supervisor("approve", "audit")
    for number in (1, 2, 3):
        box.supervisor("add", f"RUN: touch s{number}\n{DONE}", "--name", f"solo{number}", "--merge", "auto")
        until(
            lambda n=number: team.sql(f"SELECT 1 FROM tasks WHERE name = 'audit-{n}' AND cleaned"),
            team.evidence,
        )
    box.supervisor("wait", code=3)

    items = {item["task"]: item for item in team.inbox()}
    assert {name: item["kind"] for name, item in items.items()} == {
        "audit": "finding",
        "later": "approval",
        "hard": "question",
    }
    assert len(team.inbox()) == 3 and team.heard("later") == []
    assert (items["audit"]["text"], items["audit"]["repeats"]) == ("Leaked secret in config.py.", 2)
    assert "Leaked secret" in team.heard("audit-2")[0]
    assert "Which payment provider?" in items["hard"]["text"] and "advise Stripe" in items["hard"]["text"]
    assert "Tabs or spaces?" in team.heard("lead")[1] and "Use tabs." in team.heard("easy")[1]
    assert len(team.sql("SELECT 1 FROM messages WHERE recipient = 'human' AND kind = 'question'")) == 1
    assert "audit-3  done: Nothing to report." in box.supervisor("show", "audit").stdout

    box.supervisor("reject", "later", "Not now.")
    assert team.tasks()["later"]["reason"] == "rejected: Not now."
    box.supervisor("approve", "hard", "Stripe.")
    team.wait("lead", "done")
    assert [item["kind"] for item in team.inbox()] == ["finding"]


def test_a_childs_second_question_and_one_for_a_stopped_lead_go_to_the_human(team, box):
    add = "RUN: supervisor add --role builder --name"
    team.script(
        "lead", f"{add} kid Go.\nSAY: Handed out.", "RUN: supervisor send kid Yes.\nSAY: Answered.", "HANG:"
    )
    team.script("kid", *(says(f"Question {n}?", "blocked") for n in (1, 2, 3)))
    team.start(lead={"delegate": "builder"})
    team.wait("kid", "waiting", "is blocked: Question 2?")
    box.supervisor("approve", "kid", "No.")
    team.wait("kid", "waiting", "has asked its lead")
    assert not team.inbox() and not team.json("report")["needs_you"]
    until(lambda: len(team.heard("lead")) == 3)
    box.tmux("kill-pane", "-t", team.windows()["lead"])
    team.wait("kid", "waiting", "is blocked: Question 3?")


def test_a_firing_waits_for_no_permission_and_its_question_holds_up_no_other(team, box):
    team.script("rule-1", f"ASK: psql\n{says('Nothing to report.')}")
    team.script("rule-2", says("Which one?", "blocked"))
    team.script("rule-3", says("Nothing to report."))
    team.start("gatekeeper = off", rule={"on": "task-done", "max_per_hour": 9})
    team.wait("rule", "draft")
    box.supervisor("approve", "rule")
    for number, state in enumerate(("done", "waiting", "done"), 1):
        box.supervisor("add", DONE, "--name", f"t{number}")
        until(
            lambda n=number, s=state: team.sql(
                f"SELECT 1 FROM tasks WHERE name = 'rule-{n}' AND state = '{s}'"
            )
        )
    finding, question = team.inbox()
    assert "was refused" in finding["text"] and "- psql" in finding["text"] and question["task"] == "rule-2"


def test_proposals_are_limited_and_start_once_approved(team, box):
    team.start(one=DONE)
    team.wait("one", "done")

    def propose(prompt, code=0):
        return box.supervisor("add", "--draft", prompt, env={"SUPERVISOR_TASK": "one"}, code=code).text

    assert "Go on with your own task" in propose(DONE)
    assert "proposed already" in propose(DONE, 1)
    propose("Second.")
    propose("Third.")
    assert "at most 3" in propose("Fourth.", 1)
    assert "needs the user's approval" in box.supervisor("start", "--only", "second", code=1).stderr
    first = team.inbox()[0]
    box.supervisor("approve", first["id"])
    assert team.wait(first["task"], "done")["model"] == "sonnet"
    assert "add --draft" in team.json("show", "one", "--brief")["brief"]


def test_an_overseers_add_is_an_action(team, box):
    team.script("watch-1", f"RUN: supervisor add --name fix 'Fix it.'\n{says('Nothing to report.')}")
    rule = {"on": "task-done", "watch": "one", "role": "overseer", "delegate": "fixer", "max_per_hour": 1}
    team.start(watch=rule)
    team.wait("watch", "draft")
    box.supervisor("approve", "watch")
    box.supervisor("add", DONE, "--name", "one")
    [action] = until(lambda: team.json("log", "--kind", "action")["events"], team.evidence)
    assert (action["task"], action["text"]) == ("watch", "add fix: Fix it.")


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("", True),
        ("**Nothing to report.**", True),
        ("I checked all 12 files. There is nothing new to report!", True),
        ("All clean, nothing to report", True),
        ("Leaked secret in config.py. Nothing else to report.", False),
        ("Nothing to report in docs/. config.py has a key.", False),
        ("Nothing to report. However, config.py has a key.", False),
        ("No problems.", False),
        ("Tests are fine. Nothing to report. A live key is in config.py.", False),
        ("Secrets: a live key is in config.py. Tests: fine. Nothing to report.", False),
        ("## Secrets\nA live key is in config.py.\n## Tests\nNothing to report.", False),
    ],
)
def test_only_a_plain_nothing_to_report_is_kept_from_the_inbox(result, expected):
    assert has_nothing_to_report(result) is expected
