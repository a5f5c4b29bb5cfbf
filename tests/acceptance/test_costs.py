"""Costs and budgets, on the real Claude Code. The mock bills each request 1,000 tokens in and 100 out."""

import json

import pytest

from tests.sandbox import until
from tests.team import DONE

BOTH = pytest.mark.parametrize("headless", ["no", "yes"], ids=["window", "headless"])
# What Claude itself charges for one of the mock's requests.
EACH = {"sonnet": 0.003, "claude-opus-4-6": 0.0075}
RUNAWAY = "\n".join(["RUN: ls"] * 60)


def requests(api):
    return [r["body"] for r in api.requests() if r["path"].split("?")[0] == "/v1/messages"]


@BOTH
def test_costs_equal_the_mocks_usage_across_a_resume(real, box, api, headless):
    real.start(one={"prompt": f"RUN: ls\nRUN: ls\n{DONE}", "headless": headless})
    box.supervisor("wait")
    until(lambda: real.tasks()["one"]["cost_usd"])
    box.supervisor("stop", "one")
    box.supervisor("send", "one", "--wait", f"RUN: ls\n{DONE}")
    box.supervisor("wait")
    until(lambda: real.tasks()["one"]["cost_usd"] == pytest.approx(len(requests(api)) * EACH["sonnet"]))
    box.supervisor("stop", "one")
    made, total = len(requests(api)), real.json("costs")["total"]
    assert (total["input_tokens"], total["output_tokens"]) == (1000 * made, 100 * made)
    assert total["cost_usd"] == pytest.approx(made * EACH["sonnet"]) and not total["unpriced"]
    assert f"${total['cost_usd']:.3f}" in box.supervisor("status").stdout


def test_clear_loses_nothing_and_the_users_status_line_still_shows(real, box, api):
    line = {"statusLine": {"type": "command", "command": "echo mine: $(grep -c total_cost_usd)"}}
    box.write({".claude/settings.json": json.dumps(line)}, box.home)
    real.start(one=DONE)
    until(lambda: "mine: 1" in real.screen("one"))
    real.wait("one", "done")
    real.type("one", "/clear")
    until(lambda: "All good" not in real.screen("one").rpartition("side work")[2])
    box.supervisor("send", "one", "--wait", DONE)
    until(lambda: real.tasks()["one"]["cost_usd"] == pytest.approx(len(requests(api)) * EACH["sonnet"]))


def test_gatekeeper_reviewer_and_subagent_are_included(real, box, api):
    api.scripts["claude-opus-4-6"] = ["SAY: OUTCOME: approved"]
    helper = json.dumps({"description": "Look", "prompt": "RUN: ls", "run_in_background": False})
    keys = {"review": "yes", "review_model": "claude-opus-4-6", "headless": "yes"}
    real.write(
        "gatekeeper = mock-allow", one=keys | {"prompt": f"TOOL: Agent {helper}\nRUN: rm README.md\n{DONE}"}
    )
    box.env["CLAUDE_CODE_OAUTH_TOKEN"] = "made-up"
    box.supervisor("--billing", "pro", "--wait")
    roles = {row["role"]: row for row in real.json("costs", "--by", "role")["rows"]}
    assert set(roles) == {"builder", "gatekeeper", "reviewer"}
    assert roles["reviewer"]["cost_usd"] == pytest.approx(EACH["claude-opus-4-6"])
    assert sum(row["input_tokens"] for row in roles.values()) == 1000 * len(requests(api))
    assert "what the API would have cost" in box.supervisor("costs", "--by", "day").stdout
    assert "working" in box.supervisor("show", "one").stdout


@pytest.mark.parametrize(
    ("model", "headless"), [("sonnet", "no"), ("claude-opus-4-6", "no"), ("sonnet", "yes")]
)
def test_a_runaway_is_stopped_by_its_budget_and_resumes_once_that_is_raised(real, box, api, model, headless):
    keys = {"prompt": f"WRITE: kept | x\n{RUNAWAY}", "model": model, "headless": headless}
    real.start(one=keys | {"budget": round(10 * EACH[model], 4)})
    real.wait("one", "stopped", "budget")
    box.supervisor("wait", code=3)
    until(lambda: real.sql("SELECT 1 FROM runs WHERE ended IS NULL") == [])
    made = len(requests(api))
    assert 10 <= made <= 12 and (real.worktree("one") / "kept").exists()
    assert headless == "yes" or "80%" in box.supervisor("log", "--kind", "inbox").stdout
    assert [item["command"] for item in real.inbox()] == ["supervisor resume one --budget DOLLARS"]
    box.supervisor(code=None)
    real.wait("one", "stopped", "budget")
    assert len(requests(api)) == made
    real.start(one=keys | {"budget": round(15 * EACH[model], 4)})
    until(lambda: len(requests(api)) > made)


@pytest.mark.parametrize("model", ["sonnet", "opus"])
def test_the_live_estimate_for_the_newest_models_and_the_one_hour_cache_is_claudes_own(real, box, api, model):
    written = {"ephemeral_1h_input_tokens": 2000, "ephemeral_5m_input_tokens": 1000}
    api.usage |= {"cache_creation_input_tokens": 3000, "cache_creation": written}
    box.program("hold", real.pause())
    box.write({".claude/settings.json": '{"permissions": {"allow": ["Bash(hold)"]}}'}, box.home)
    real.start(one={"prompt": f"RUN: hold\n{DONE}", "model": model, "headless": "yes"})
    estimate = until(lambda: real.tasks()["one"]["cost_usd"])
    real.release()
    box.supervisor("wait")
    assert real.tasks()["one"]["cost_usd"] == pytest.approx(2 * estimate) and len(requests(api)) == 2


def test_a_workflows_agents_are_counted_while_they_run(real, box, api):
    box.program("hold", real.pause())
    box.write({".claude/settings.json": '{"permissions": {"allow": ["Bash(hold)", "Workflow"]}}'}, box.home)
    # The directive is in two parts, so that the mock does not take it for one of the parent's.
    script = 'export const meta = {name: "w", description: "d", phases: []}\nawait agent("RUN" + ": hold")'
    real.start(one={"prompt": f"TOOL: Workflow {json.dumps({'script': script})}", "headless": "yes"})
    until(lambda: real.tasks()["one"]["cost_usd"] == pytest.approx(3 * EACH["sonnet"]), real.evidence)
    assert len(requests(api)) == 3 and real.tasks()["one"]["state"] == "working"
