"""From a plan to a green main branch, on the real Claude Code."""

import json

import pytest

from tests.sandbox import until
from tests.team import DONE

SETTINGS = "gatekeeper = mock-allow"


def heard_by(api, model):
    return json.dumps(
        [r["body"]["messages"] for r in api.requests() if r["body"] and r["body"]["model"] == model]
    )


def test_a_plan_is_approved_built_fixed_twice_and_merged(real, box, api):
    api.scripts |= {
        "planner": ["PLAN: Put the answer in answer.txt."],
        "builder": [
            "WRITE: answer.txt | 41",
            DONE,
            "RUN: echo 42 > answer.txt",
            DONE,
            "WRITE: why.md | Because.",
            DONE,
        ],
        "critic": [
            "WRITE: sneaky | x",
            r"SAY: Explain the number.\nOUTCOME: rejected",
            "SAY: OUTCOME: approved",
        ],
    }
    gates = {"check": "echo want 42; grep -x 42 answer.txt", "review": "reviewer", "review_model": "critic"}
    build = {"model": "builder", "after": "plan", "merge": "auto"}
    real.start(SETTINGS, plan={"mode": "plan", "model": "planner"}, build=build | gates)
    box.supervisor("wait", code=3)
    assert real.inbox()[0]["text"] == "Put the answer in answer.txt."
    box.supervisor("approve", "plan")
    box.supervisor("wait")
    assert [task["state"] for task in real.tasks().values()] == ["done", "merged"]
    assert all(
        text in heard_by(api, "builder") for text in ("Put the answer", "want 42", "Explain the number.")
    )
    assert box.git("ls-files").split() == ["README.md", "answer.txt", "why.md"]
    assert (box.repo / "answer.txt").read_text() == "42\n"


@pytest.mark.parametrize("where", ["window", "inbox"])
def test_a_plan_is_built_once_wherever_it_is_approved(real, box, where):
    plan = {"mode": "plan", "prompt": f"PLAN: Make a file.\nWRITE: built | yes\nRUN: touch too\n{DONE}"}
    real.start(SETTINGS, alone=plan, lead=plan, worker={"after": "lead", "prompt": DONE})
    for name in ("alone", "lead"):
        real.wait(name, "waiting", "Make a file.")
        if where == "inbox":
            box.supervisor("approve", name)
        else:
            until(lambda name=name: "❯ 1. Yes" in real.screen(name))
            box.tmux("send-keys", "-t", real.windows()[name], "Enter")
    for name in ("alone", "lead", "worker"):
        real.wait(name, "done")
    assert box.git("diff", "--name-only", "main", "alone").split() == ["built", "too"]
    assert not (real.worktree("lead") / "built").exists()


def test_two_branches_that_pass_alone_and_fail_together_never_both_land(real, box, api):
    api.scripts |= {
        "one": ["WRITE: a.big | x", DONE],
        "two": ["WRITE: b.big | x", DONE, DONE, "WRITE: b.big | x", DONE],
    }
    one = {"model": "one", "check": "test $(ls *.big | wc -l) = 1"}
    real.write(SETTINGS, one=one, two={"model": "two"})
    box.supervisor("--headless", "--wait")
    box.supervisor("merge", "--all", code=3)
    assert box.git("ls-files", "*.big") == "a.big" and api.scripts["two"] == []
    assert "once merged" in real.wait("two", "waiting")["reason"]


def test_a_text_conflict_is_resolved_by_its_agent_with_both_changes_kept(real, box, api):
    resolve = "RUN: grep -v '^[<=>]' README.md > both && cat both > README.md && rm both"
    api.scripts |= {
        "one": ["RUN: echo Apples >> README.md", DONE],
        "two": ["RUN: echo Pears >> README.md", DONE, resolve, DONE],
    }
    real.start(
        SETTINGS,
        one={"model": "one", "prompt": "List apples."},
        two={"model": "two", "check": "grep Pears *.md"},
    )
    box.supervisor("wait")
    box.supervisor("merge", "--all")
    assert (box.repo / "README.md").read_text() == "# App\nPears\nApples\n"
    assert "List apples." in heard_by(api, "two")
