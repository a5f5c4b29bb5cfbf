import json
import re

import pytest

from supervisor.api import Supervisor, SupervisorError
from tests.team import DONE


def own_claude(box, prompt):
    return box.run("claude", "-p", "--model", "mine", "--allowedTools", "mcp__supervisor", stdin=prompt)


def bodies(api, model):
    return [
        r["body"]
        for r in api.requests()
        if r["body"] and r["body"]["model"] == model and r["body"].get("tools")
    ]


def test_the_users_own_claude_creates_and_starts_a_graph_and_workers_never_load_it(real, box, api):
    box.supervisor("init", "--mcp", "--hooks")
    box.supervisor("init", "--mcp", "--hooks")
    task = {"op": "add", "model": "worker", "headless": True, "parent": "$0"}
    operations = [
        {"op": "add", "name": "goal"},
        task | {"prompt": "First $0.", "name": "first", "draft": True},
        task | {"prompt": "Second.", "after": ["$1"]},
        {"op": "start", "task": "$1"},
        task | {"prompt": "Checked.", "check": "true", "parent": None},
    ]
    calls = {"batch": {"operations": operations}, "wait": {"names": ["goal"]}, "show": {"name": "nosuch"}}
    api.scripts |= {
        "mine": [f"TOOL: mcp__supervisor__{name} {json.dumps(given)}" for name, given in calls.items()]
    }
    api.scripts["worker"] = [DONE] * 3
    own_claude(box, "Build it.")
    states = {name: task["state"] for name, task in real.tasks().items()}
    assert states == {"goal": "done", "first": "done", "second": "done", "checked": "draft"}
    last = bodies(api, "mine")[-1]
    offered = set(re.findall(r"mcp__supervisor__([a-z]+)", json.dumps(last)))
    assert offered == {"status", "show", "add", "batch", "send", "steer", "wait", "next", "claim", "done"}
    assert "no task named nosuch" in json.dumps(last)
    workers = json.dumps(bodies(api, "worker"))
    assert "First $0." in workers and "mcp__supervisor" not in workers and "News from" not in workers

    own_claude(box, "And now?")
    news = json.dumps(bodies(api, "mine")[-1])
    assert "second: done" in news and news.count("approval of checked") == 1
    box.supervisor("approve", "checked")
    box.supervisor("wait")


@pytest.fixture
def assistant(team, box, monkeypatch):
    monkeypatch.setenv("SCRIPTS", box.env["SCRIPTS"])
    return Supervisor(box.repo, assistant=True)


@pytest.mark.parametrize(
    "last",
    [
        {"op": "block", "task": "$0", "by": "$1"},
        {"op": "start", "task": "$7"},
        {"op": "merge", "task": "$0"},
        {"op": "edit", "task": "$0", "check": "true"},
        {"op": "edit", "task": "$0", "budget": 99},
    ],
)
def test_a_batch_is_all_or_nothing(assistant, last):
    add = {"op": "add", "model": "haiku"}
    with pytest.raises(SupervisorError, match="Operation 2 failed"):
        assistant.batch([add | {"prompt": "a"}, add | {"prompt": "b", "after": "$0"}, last])
    assert assistant.tasks() == []


def test_what_is_the_humans_is_refused_to_an_assistant(assistant, box):
    for keys in ({"setup": "x"}, {"merge": "auto"}, {"permissions": "bypassPermissions"}):
        held = assistant.add(DONE, model="haiku", **keys)
        assert held["state"] == "draft"
    name = held["name"]
    for refused in (
        assistant.start,
        assistant.approve,
        assistant.merge,
        lambda name: assistant.edit(name, prompt="x"),
    ):
        with pytest.raises(SupervisorError):
            refused(name)
    human = Supervisor(box.repo)
    human.approve(name)
    assert human.wait(timeout=60) and human.show(name)["result"] == "All good."
