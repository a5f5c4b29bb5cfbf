"""Limits, background work, dialogs and worktree tools, as the real Claude Code has them."""

import json
import time

import pytest

from tests.sandbox import until
from tests.team import DONE

BOTH = pytest.mark.parametrize("headless", ["no", "yes"], ids=["window", "headless"])
WAITS = "waits for its background work"


def tool(name, /, **arguments):
    return f"TOOL: {name} {json.dumps(arguments)}"


def age(team, seconds):
    """Make the agents' last reports look this much older."""
    team.sql(f"UPDATE runs SET active = active - {seconds}")
    team.sql(f"UPDATE tasks SET since = since - {seconds}")


@pytest.fixture
def subscriber(real, box):
    del box.env["ANTHROPIC_API_KEY"]
    login = {"accessToken": "made-up", "expiresAt": 4e12, "scopes": ["user:inference"]}
    box.write({".claude/.credentials.json": json.dumps({"claudeAiOauth": login})}, box.home)
    return real


@BOTH
@pytest.mark.parametrize(("status", "reason"), [(429, "rate limit"), (529, "overloaded")])
def test_a_throttle_or_an_outage_is_waited_out(subscriber, api, headless, status, reason):
    api.scripts["claude-sonnet-5-6"] = [f"FAIL: {status}"] * 9
    subscriber.start(one={"headless": headless, "retries": 0})
    assert "paused until" in subscriber.wait("one", "queued", reason)["reason"] and subscriber.inbox() == []
    api.scripts["claude-sonnet-5-6"] = [DONE]
    subscriber.sql("UPDATE facts SET value = json_set(value, '$[0][0].until', 1) WHERE key = 'pauses'")
    subscriber.wait("one", "done")


@BOTH
def test_one_models_weekly_limit_holds_only_that_model_until_its_date(subscriber, api, headless):
    reset = int(time.time()) + 4 * 86400
    limit = {"status": "rejected", "reset": str(reset), "representative-claim": "seven_day_sonnet"}
    api.error_headers = {f"anthropic-ratelimit-unified-{name}": value for name, value in limit.items()}
    one = {"prompt": "FAIL: 429", "headless": headless}
    subscriber.start("max_parallel = 1\nwait_for_reset = yes", one=one, two={"prompt": DONE, "model": "opus"})
    subscriber.wait("two", "done")
    subscriber.wait("one", "queued", "usage limit")
    [(end,)] = subscriber.sql("SELECT json_extract(value, '$[0][0].until') FROM facts WHERE key = 'pauses'")
    assert reset <= end <= reset + 60


@BOTH
def test_a_403_fails_only_its_task(real, headless):
    real.start("max_parallel = 1", one={"prompt": "FAIL: 403", "headless": headless}, two=DONE, code=None)
    real.wait("one", "failed", "403")
    real.wait("two", "done")


@BOTH
def test_a_turn_that_waits_for_a_long_command_is_still_working(real, box, api, headless):
    command = tool("Bash", command=f"{real.pause()}; touch tested", run_in_background=True)
    api.scripts["claude-sonnet-5-6"] = [command, "SAY: The tests are running.", DONE]
    real.start("gatekeeper = mock-allow", one={"headless": headless})
    real.wait("one", "working", WAITS)
    age(real, 1800)
    box.supervisor("add", DONE, "--name", "later", "--model", "opus", "--wait")  # the keeper's timers run
    assert WAITS in real.tasks()["one"]["reason"] and real.inbox() == []
    real.release()
    real.wait("one", "done")
    assert "tested" in box.git("ls-tree", "--name-only", "one")
    assert real.sql("SELECT count(*) FROM runs WHERE task_id = 1 AND kind = 'agent'") == [(1,)]


@BOTH
@pytest.mark.parametrize(
    "call",
    [
        tool("Bash", command="sleep 600", run_in_background=True),
        tool("ScheduleWakeup", delaySeconds=3000, reason="CI", prompt="Look again.", noop=False),
    ],
    ids=["server", "wake-up"],
)
def test_a_wait_that_nothing_ends_reaches_the_human(real, api, headless, call):
    api.scripts["claude-sonnet-5-6"] = [call, *["SAY: Tell me the port."] * 2]
    real.start("gatekeeper = mock-allow", one={"headless": headless})
    real.wait("one", "working", f"{WAITS}: Tell me the port.")
    age(real, 4000)
    real.wait("one", "waiting", "no outcome: Tell me the port.")


@BOTH
def test_a_message_reaches_an_agent_that_waits_on_a_server(real, box, headless):
    server = tool("Bash", command="sleep 600", run_in_background=True)
    real.start("gatekeeper = mock-allow", one={"prompt": f"{server}\nSAY: Serving.", "headless": headless})
    real.wait("one", "working", WAITS)
    box.supervisor("send", "one", DONE)
    real.wait("one", "done")


def test_claude_makes_no_worktree_of_its_own(real, box, api):
    box.commit({".claude/agents/apart.md": "---\nname: apart\ndescription: d\nisolation: worktree\n---\nGo."})
    subagent = {"description": "d", "prompt": "Look.", "run_in_background": False}
    calls = [
        tool("EnterWorktree", name="mine"),
        tool("Agent", isolation="worktree", **subagent),
        tool("Agent", subagent_type="apart", **subagent),
    ]
    real.start(one="\n".join([*calls, "WRITE: made | x", DONE]))
    real.wait("one", "done")
    heard = json.dumps([r["body"]["messages"] for r in api.requests() if "made" in str(r["body"])][-1])
    assert "EnterWorktree is disabled" in heard and "without isolation" in heard
    assert not (box.repo / ".claude/worktrees").exists() and box.git("show", "one:made") == "x"


def test_a_dialog_that_our_permission_hook_leaves_open_reaches_the_inbox(real, box):
    box.write({".claude/settings.json": '{"permissions": {"ask": ["Bash(touch:*)"]}}'}, box.home)
    # The agent's first command breaks that hook.
    box.program("unhook", ': > "$SUPERVISOR_GATE"')
    real.start("gatekeeper = mock-allow", one=f"RUN: unhook\nRUN: touch made\n{DONE}")
    until(lambda: real.sql("SELECT 1 FROM runs WHERE calls LIKE '%dialog%'"), real.evidence)
    assert real.inbox() == []
    age(real, 100)
    real.wait("one", "waiting", "has a dialog open in its window")
    box.tmux("send-keys", "-t", real.windows()["one"], "Enter")
    real.wait("one", "done")
    assert real.inbox() == []


@pytest.mark.parametrize("variable", ["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"])
def test_a_mode_without_hooks_is_refused(real, box, variable):
    hook = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch hooked"}]}]}}
    box.env[variable] = "1"
    box.run("claude", "-p", "--settings", json.dumps(hook), stdin="Hello.")
    assert not (box.repo / "hooked").exists()
    assert f"{variable} in the environment switches off" in real.start(one=DONE, code=1).stderr
