"""What the human approves and what an agent is told are exact. Only the records of them are redacted."""

import json

import pytest

from supervisor.dashboard import panes
from supervisor.project.project import open_project
from tests.sandbox import KEY, until
from tests.team import DONE

BRANCH, FOLDER = "sk-1234-rewrite-the-login", "NEXT_TOKEN=/some/folder"
URL = "postgres://app:example@localhost/db"
WORDS = f"{BRANCH} {FOLDER} {URL}"  # each looks like a secret, and none is one
TOKEN = "ghp_" + "a1B2" * 9


def files_with(box, text):
    return box.run("grep", "-rlF", "-Dskip", text, ".git/supervisor", code=None).stdout.split()


def test_the_real_claudes_requests_and_the_reasons_that_it_hears(real, box, api):
    box.commit({"app.py": f"a = 1\n{FOLDER}\n"})
    edit = {"file_path": str(real.worktree("one") / "app.py"), "old_string": FOLDER, "new_string": URL}
    steps = [
        f"RUN: git branch -D {BRANCH}",
        f"READ: {edit['file_path']}",
        f"TOOL: Edit {json.dumps(edit | {'replace_all': True})}",
        rf"WRITE: new.txt | first\n{URL}",
        DONE,
    ]
    real.start("gatekeeper = off", one={"prompt": "\n".join(steps), "permissions": "default"})
    real.wait("one", "waiting", "git branch")
    assert f"│ git branch -D {BRANCH}\n" in box.supervisor("inbox").stdout
    box.supervisor("reject", "one", f"Keep {WORDS}")
    real.wait("one", "waiting", "Edit")
    assert f"Replaces EVERY occurrence:\n- {FOLDER}\n+ {URL}\n" in real.inbox()[0]["text"]
    box.supervisor("approve", "one")
    real.wait("one", "waiting", "Write")
    assert f"│ + first\n  │ + {URL}\n" in box.supervisor("inbox").stdout
    box.supervisor("approve", "one")
    real.wait("one", "done")
    assert f"Keep {WORDS}" in json.dumps(api.requests())
    assert (real.worktree("one") / "app.py").read_text() == f"a = 1\n{URL}\n"
    log = box.supervisor("log", "--json").stdout
    assert not any(text in log for text in (BRANCH, KEY, "+ first"))


def test_a_request_and_its_answer_are_exact_until_they_have_served(team, box):
    command = f"echo {WORDS} {KEY} {TOKEN} \x1b[8mhidden\u202e\u200b"
    team.script("one", f"RUN: touch work\nASK: {command}\n{DONE}")
    team.start(f"gatekeeper = off\nnotify = cat >> {box.folder}/told", one={"headless": "yes"})
    team.wait("one", "waiting")
    assert team.inbox()[0]["text"] == f"{command}\n\n(the gatekeeper is off)"
    for view in (["inbox"], ["show", "one"]):
        assert rf"echo {WORDS} {KEY} {TOKEN} \x1b[8mhidden\u202e\u200b" in box.supervisor(*view).stdout
    told = until(lambda: box.run("cat", box.folder / "told", code=None).stdout)
    box.supervisor("reject", "one", f"Not {WORDS} {KEY} {TOKEN}")
    box.supervisor("wait")
    assert team.heard("one", "denied") == [f"Not {WORDS} {KEY} {TOKEN}"]
    for secret in (KEY, TOKEN):
        assert secret not in told and not files_with(box, secret)


def test_a_request_that_is_never_answered_is_redacted_too(team, box):
    team.script("one", f"ASK: echo {TOKEN}")
    team.start("gatekeeper = off", one={"headless": "yes"})
    team.wait("one", "waiting")
    box.supervisor("stop", "one")
    until(lambda: not files_with(box, TOKEN))


def test_a_plan_is_exact_for_the_human_and_for_its_builder(team, box):
    team.script("plan", f"PLAN: Use {WORDS}\nPLAN: Use {WORDS} now")
    team.script("build", DONE)
    team.start(plan={"mode": "plan"}, build={"after": "plan"})
    team.wait("plan", "waiting")
    assert team.inbox()[0]["text"] == team.json("show", "plan")["plan"] == f"Use {WORDS}"
    box.supervisor("reject", "plan", f"Mind {WORDS}")
    until(lambda: team.heard("plan", "denied"))
    assert f"Mind {WORDS}" in team.heard("plan", "denied")[0]
    team.wait("plan", "waiting")
    box.supervisor("approve", "plan")
    team.wait("build", "done")
    assert f"Use {WORDS}" in team.heard("build")[0]


def test_a_question_a_reply_and_a_result_arrive_as_written(team, box):
    team.script("one", f"SAY: Is it {WORDS}?", rf"SAY: Made {WORDS} {KEY}\nOUTCOME: done")
    team.script("two", DONE)
    team.start(one={}, two={"after": "one"})
    team.wait("one", "waiting")
    assert team.inbox()[0]["text"].endswith(f"Is it {WORDS}?")
    assert f"Made {WORDS} [redacted]" in box.supervisor("send", "one", "--wait", f"Yes, {WORDS}").stdout
    assert team.wait("two", "done") and f"Made {WORDS} [redacted]" in team.heard("two")[0]
    for view in (["status", "--json"], ["show", "one"], ["log"]):
        assert FOLDER not in box.supervisor(*view).stdout


@pytest.mark.parametrize("gate", ["check", "hook"])
def test_the_output_of_a_failed_gate_reaches_the_agent_and_is_not_kept(team, box, gate):
    script = f"#!/bin/sh\ntest -e fixed || {{ echo {WORDS} {KEY} {TOKEN}; exit 1; }}\n"
    path = ".git/hooks/pre-commit" if gate == "hook" else ".git/check"
    box.write({path: script})
    (box.repo / path).chmod(0o755)
    team.script("one", f"RUN: touch work\n{DONE}", f"RUN: touch fixed\n{DONE}")
    team.start(one={"headless": "yes"} | ({"check": box.repo / path} if gate == "check" else {}))
    box.supervisor("wait")
    assert f"{WORDS} [redacted] {TOKEN}" in team.heard("one")[1]
    until(lambda: not files_with(box, TOKEN))


def test_a_reviewer_and_the_agent_hear_each_other_exactly(team, box):
    team.script("one", f"RUN: {team.pause()}; echo {FOLDER} > a\nSAY: Did {URL}\\nOUTCOME: done")
    team.script("one.opus", rf"SAY: Drop {WORDS}\nOUTCOME: rejected")
    team.start(one={"headless": "yes", "review": "reviewer", "review_model": "opus", "rounds": 2})
    team.wait("one", "working", "running")
    box.supervisor("send", "one", "--note", f"Mind {BRANCH} {TOKEN}")
    team.release()
    team.wait("one", "failed")
    *_, feedback, second_review = team.heard("one")
    assert f"Drop {WORDS}" in feedback
    for words in (f"Drop {WORDS}", f"Did {URL}", f"The user added: Mind {BRANCH}", f"+{FOLDER}"):
        assert words in second_review
    project = open_project(box.repo)
    assert f"+{FOLDER}" in panes.changes_pane(project, project.store.named("one"), since_feedback=False).plain
    box.supervisor("clean", "one", "--force")
    assert not files_with(box, TOKEN)


def test_a_result_is_redacted_in_the_commit_that_lands_it(team, box):
    team.script("one", f"RUN: touch a\nSAY: Used {TOKEN}\\nOUTCOME: done")
    team.start(one={"headless": "yes", "merge": "auto"})
    team.wait("one", "merged")
    assert TOKEN not in box.git("log", "--all")
