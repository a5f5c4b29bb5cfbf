"""The parts of the Agent Client Protocol in which agents differ, shown with a scripted agent."""

import json

import pytest

from tests.sandbox import ROOT


@pytest.fixture
def start(team, box):
    def start(settings="", **script):
        box.write({"script.json": json.dumps(script)}, box.folder)
        agent = f'exec python "{ROOT}/tests/mocks/acp_agent.py" {box.folder}/script.json'
        box.program("scripted", f'echo "$ANTHROPIC_API_KEY" > {box.folder}/key; {agent}')
        team.start(f"gatekeeper = off\n{settings}", one={"runtime": "acp:scripted"}, code=None)

    return start


CALL = {"sessionUpdate": "tool_call", "toolCallId": "c", "title": "Do it"}
LATER = {"sessionUpdate": "tool_call_update", "toolCallId": "c"}


@pytest.mark.parametrize(
    "updates",
    [
        [CALL | {"kind": "execute", "rawInput": {"command": "git push"}}],
        [CALL | {"kind": "execute"}, LATER | {"rawInput": {"command": "git push"}}],
        [CALL | {"kind": "execute", "rawInput": {"command": ["git", "push"]}}, CALL | {"toolCallId": "d"}],
    ],
)
def test_a_request_with_only_an_id_is_judged_by_what_came_before(team, box, start, updates):
    start(updates=updates, asks={"toolCallId": "c"})
    team.wait("one", "waiting", "tool calls were denied")
    assert "deny: git push" in box.supervisor("log").stdout


@pytest.mark.parametrize("method", ["session/new", "session/prompt"])
def test_an_agent_that_needs_a_login_gets_an_alert_and_no_retry(team, start, method):
    start(errors={method: {"code": -32000, "message": "Authentication required"}})
    team.wait("one", "waiting", "login")
    assert [item["kind"] for item in team.inbox()] == ["alert"] and len(team.sql("SELECT 1 FROM runs")) == 1


@pytest.mark.parametrize(
    ("stop", "state", "reason"), [("refusal", "failed", "declined"), ("cancelled", "waiting", "interrupted")]
)
def test_a_turn_that_is_cut_short_says_why(team, start, stop, state, reason):
    start(stop=stop)
    team.wait("one", state, reason)


def test_it_gets_the_env_of_the_block_named_after_its_program(team, box, start):
    box.env["ANTHROPIC_API_KEY"] = "made-up"
    start("[runtime scripted]\nenv = ANTHROPIC_API_KEY", stop="cancelled")
    team.wait("one", "waiting")
    assert (box.folder / "key").read_text() == "made-up\n"


def test_an_edit_shows_the_change_that_the_protocol_reports(team, box, start):
    path = str(box.home / "notes")
    old, new = ("up\n" * 99 + word + "\ndown" * 99 for word in ("old", "new"))
    change = {"type": "diff", "path": path, "oldText": old, "newText": new}
    edit = CALL | {"kind": "edit", "locations": [{"path": path}], "content": [change]}
    start(updates=[edit], asks={"toolCallId": "c"})
    team.wait("one", "waiting", "Edit")
    assert '"\n' + "  up\n" * 3 + "- old\n+ new\n" + "  down\n" * 3 + "\n(" in team.inbox()[0]["text"]
