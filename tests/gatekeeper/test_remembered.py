"""Requests that need no second answer: those that the model has allowed, and `approve --always`."""

import json
from pathlib import Path

import pytest

from supervisor.api import Supervisor
from supervisor.errors import SupervisorError
from supervisor.gatekeeper.allowed import request_key
from supervisor.gatekeeper.effects import request_deletes
from supervisor.gatekeeper.scope import PermissionRequest
from tests.team import DONE

HERE = Path("/nowhere")


def bash(command, cwd=HERE, **more):
    return PermissionRequest("Bash", {"command": command, **more}, cwd)


def decisions(team, task="one"):
    events = team.sql(
        f"SELECT actor, text FROM events WHERE kind = 'permission' AND task = '{task}' ORDER BY id"
    )
    return [f"{actor} {text.partition(':')[0]}" for actor, text in events]


def allow_of(team, task="one"):
    return list(team.stored(task).spec.allow)


def test_only_cosmetic_fields_may_differ_between_identical_requests():
    assert request_key(bash("make")) == request_key(
        bash("make", description="Go", timeout=5, dangerouslyDisableSandbox=False)
    )
    different = [
        bash("make"), bash("make a"), bash("make", HERE / "src"),
        bash("make", dangerouslyDisableSandbox=True), PermissionRequest("Monitor", {"command": "make"}, HERE),
        *(PermissionRequest("mcp__issues__add", {"description": text}, HERE) for text in "ab"),
    ]  # fmt: skip
    assert (
        len({request_key(bash("make"), read_only=True), *map(request_key, different)}) == len(different) + 1
    )


def test_what_counts_as_deleting():
    deleting = [
        "rm a", "make && /bin/rm a", "ls | xargs rm", "mv a b", "find . -delete", "git clean -fd",
        "make clean", "git reset -q --hard", "git checkout -- .", "git -C . restore a",
        "git branch -D a", "git stash drop",
        "docker system prune", "psql -c 'DROP TABLE a'", "python3 - <<'EOF'\nshutil.rmtree('a')\nEOF",
    ]  # fmt: skip
    keeping = [
        "pytest tests/test_delete.py",
        "npm run format",
        "git checkout -b a",
        "git reset a",
        "git branch -a",
    ]
    assert [command for command in deleting + keeping if request_deletes(bash(command))] == deleting
    tools = ["mcp__files__delete_file", "mcp__db__dropTable", "delete", "WebFetch"]
    assert [request_deletes(PermissionRequest(tool, {}, HERE)) for tool in tools] == [True, True, True, False]


def test_only_an_allow_that_deletes_nothing_is_remembered_and_only_in_its_task(team, box):
    # The stand-in plays the agents, and this script the judge.
    box.program("agent", (box.bin / "claude").read_text().partition("\n")[2])
    box.program(
        "claude",
        """case "$*" in *--json-schema*) ;; *) exec agent "$@";; esac
        grep -q uname && ok=false || ok=true
        echo '{"is_error": false, "structured_output": {"ok": '$ok'}}'""",
    )
    steps = ["date", "date", "date -u", "rm -f a", "rm -f a", "uname", "uname"]
    team.script("one", "".join(f"ASK: {step}\n" for step in steps) + DONE)
    team.script("two", f"ASK: date\n{DONE}")
    team.start(one={}, two={"after": "one"})
    team.wait("two", "done")
    assert decisions(team) == [
        "gatekeeper allow",
        "rules allow",
        *["gatekeeper allow"] * 3,
        *["gatekeeper deny"] * 2,
    ]
    assert decisions(team, "two") == ["gatekeeper allow"]


def test_always_adds_a_plain_command_to_allow_until_the_human_sets_that_anew(team, box):
    steps = [
        "ASK: date -u",
        "ASK: date -u +%s",
        "ASK: uname",
        "ASK: date -u -R",
        "ASK: id",
        "ASK: date -u",
        DONE,
    ]
    team.script("one", "\n".join(steps))
    team.start("gatekeeper = off", one={"allow": "whoami"})
    team.wait("one", "waiting", "date -u")
    assert f"{team.inbox()[0]['command']} --always" in box.supervisor("inbox").stdout
    refused = box.supervisor("approve", "one", "--always", env={"SUPERVISOR_TASK": "one"}, code=1)
    assert "An agent cannot" in refused.stderr
    with pytest.raises(SupervisorError, match="An agent cannot"):
        Supervisor(box.repo, assistant=True).approve("one", always=True)
    assert "Added `date -u` to the `allow` of one" in box.supervisor("approve", "one", "--always").stdout

    team.wait("one", "waiting", "uname")
    team.start("gatekeeper = off", one={"allow": "whoami, hostname"})
    assert allow_of(team) == ["whoami", "hostname", "date -u"]
    box.supervisor("approve", "one")
    team.wait("one", "waiting", "permission: id")
    box.supervisor("task", "edit", "one", "--allow", "none")
    box.supervisor()
    assert allow_of(team) == ["whoami", "hostname"]
    box.supervisor("approve", "one")
    team.wait("one", "waiting", "permission: date -u")


@pytest.mark.parametrize(
    "command",
    ["date && uname", "rm -f a", "date +%d,%m", "env API_KEY=sk-ant-api03-made-up-0123456789abcdef id"],
)
def test_always_remembers_any_other_request_as_it_is(team, box, command):
    team.script("one", f"ASK: {command}\nASK: {command}\nASK: {command} -x\n{DONE}")
    team.start("gatekeeper = off", one={})
    team.wait("one", "waiting")
    approved = Supervisor(box.repo).approve("one", always=True)
    assert approved["added"] is None and "exactly this request" in approved["outcome"]
    team.wait("one", "waiting", " -x")
    assert decisions(team) == ["rules ask", "rules allow", "rules ask"] and allow_of(team) == []
    assert "sk-ant" not in str(team.sql("SELECT data FROM messages"))


def test_always_is_refused_for_anything_but_a_permission_request(team, box):
    team.start(one={"prompt": "PLAN: Think.", "mode": "plan"}, two={"prompt": DONE, "approve": "yes"})
    team.wait("one", "waiting")
    team.wait("two", "waiting")
    before = team.inbox()
    for item in before:
        assert "always" not in item["actions"]
        assert "no permission request" in box.supervisor("approve", item["id"], "--always", code=1).stderr
    assert team.inbox() == before


def test_the_real_claude_asks_the_model_only_what_is_new(real, box, api):
    commit = "git add -A && git commit -m \"$(cat <<'EOF'\nAdd `a` (don't git push)\n\nNo rm.\nEOF\n)\""
    steps = [
        "RUN: python3 -m compileall -q . 2>&1 | tail -3", "RUN: python3 -m this", "RUN: python3 -m site",
        f"TOOL: Bash {json.dumps({'command': 'python3 -m site', 'description': 'Again', 'timeout': 9000})}",
        "WRITE: a | x", f"TOOL: Bash {json.dumps({'command': commit})}", DONE,
    ]  # fmt: skip
    keys = {"prompt": "\n".join(steps), "check": "python3 -m compileall -q", "allow": "python3 -m this"}
    real.start("gatekeeper = mock-allow", one=keys)
    real.wait("one", "done")
    assert decisions(real) == ["rules allow", "rules allow", "gatekeeper allow", "rules allow", "rules allow"]
    assert sum(r["body"]["model"] == "mock-allow" for r in api.requests() if r["body"]) == 1
    assert box.git("log", "-1", "--format=%s", "one") == "Add `a` (don't git push)"


def test_a_real_planner_runs_what_the_user_allows_and_the_model_judges_the_rest(real, box):
    box.write({".claude/settings.json": '{"permissions": {"allow": ["Bash(python3 -m this:*)"]}}'}, box.home)
    steps = ["python3 -m this | head -1", "supervisor log one | tail", "python3 -m site", "touch a"]
    prompt = "".join(f"RUN: {step}\n" for step in steps) + "PLAN: Think."
    real.start("gatekeeper = mock-allow", one={"prompt": prompt, "mode": "plan"})
    real.wait("one", "waiting", "Think")
    assert decisions(real)[:4] == ["rules allow", "rules allow", "gatekeeper allow", "rules deny"]
