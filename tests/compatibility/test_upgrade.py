"""Each released version is upgraded in place, and today's finishes the tasks that it has left."""

import json
from collections import Counter

import psutil
import pytest

from supervisor import __version__
from supervisor.model import State
from tests.compatibility.fixtures import holds
from tests.compatibility.installation import RELEASES, Installation, call
from tests.sandbox import until
from tests.team import DONE

# What the latest release is left with.
STATES = {
    "merged": "merged",
    "finished": "done",
    "cleaned": "done",
    "held": "waiting",
    "question": "waiting",
    "plan": "waiting",
    "builder": "blocked",
    "failed": "failed",
    "stopped": "stopped",
    "rule": "blocked",
    "draft": "draft",
    "live": "working",
    "permission": "waiting",
    "setup": "starting",
    "checked": "checking",
    "reviewed": "checking",
    "landing": "done",
    "limited": "waiting",
    "paused": "queued",
}
# The tasks that each add one file, which has their name.
WORKERS = sorted(STATES.keys() - {"plan", "rule"})
LESSONS = ["Café needs its accent.", "Run the linter first.", "Dates are in UTC."]
# A user's program. It prints what it reads, and is run before the upgrade and after it.
PROGRAM = """
import json
from supervisor.api import Supervisor, SupervisorError

supervisor = Supervisor()
try:
    supervisor.show("nobody")
except SupervisorError as error:
    refusal = [error.message, error.hint]
print(json.dumps({
    "tasks": {task["name"]: task for task in supervisor.tasks(cleaned=True)},
    "inbox": {item["id"]: item for item in supervisor.inbox()},
    "events": {event["id"]: event for event in supervisor.events(last=None)},
    "diff": supervisor.diff("finished"),
    "refusal": refusal,
}))
"""


def note(team, what):
    """A shell command that adds a line to the list of all that has been run."""
    return f"echo {what} >> {team.box.folder}/ledger"


def work(team, name):
    return f"RUN: echo {name} >> {name}.txt; {note(team, name)}"


def ledger(team):
    return Counter((team.box.folder / "ledger").read_text().split())


def leave_resting_tasks(team, box, settings=""):
    """Start the tasks that come to rest by themselves."""
    box.commit({"CLAUDE.md": "# App\n"})
    box.write({"held.txt": "The owner's own file is in the way.\n"})
    lesson = "RUN: echo '- {}' >> CLAUDE.md".format
    team.script("merged", f"{work(team, 'merged')}\n{DONE}\\nLEARNING: {LESSONS[0]}")
    team.script("finished", f"{work(team, 'finished')}\nRUN: supervisor send @human 'Read me.'\n{DONE}")
    team.script("cleaned", f"{work(team, 'cleaned')}\n{lesson(LESSONS[1])}\n{DONE}")
    team.script("question", r"SAY: Which colour?\nOUTCOME: blocked", f"{work(team, 'question')}\n{DONE}")
    team.script("plan", "PLAN: Add builder.txt.")
    team.script("failed", DONE, f"{work(team, 'failed')}\n{DONE}")
    team.script("stopped", f"{work(team, 'stopped')}\n{lesson(LESSONS[2])}\nSAY: Shall I go on?", DONE)
    for name in ("held", "builder", "draft", "setup", "checked", "reviewed", "landing", "paused"):
        team.script(name, f"{work(team, name)}\n{DONE}")
    team.start(
        f"gatekeeper = off\nmax_parallel = 20\n{settings}",
        merged={"merge": "auto"},
        finished={},
        cleaned={},
        held={"merge": "auto"},
        question={},
        plan={"mode": "plan"},
        builder={"after": "plan"},
        failed={"check": "test -e failed.txt", "rounds": 1},
        stopped={},
        rule={
            "on": "merged",
            "watch": "live",
            "max_per_hour": 5,
            "prompt": f"RUN: {note(team, 'rule')}\n{DONE}",
        },
    )
    for name in ("merged", "finished", "cleaned", "held", "question", "plan", "failed"):
        team.wait(name, STATES[name])
    team.wait("stopped", "waiting")
    box.supervisor("stop", "stopped")
    box.supervisor("approve", "rule")
    box.write({"notes.txt": "Never committed.\n"}, cwd=team.worktree("cleaned"))
    box.supervisor("clean", "--force", "cleaned")
    box.supervisor("add", "--draft", "--name", "draft", "Later.")
    box.supervisor("send", "builder", "--note", "Mind the gap.")


def leave_moving_tasks(team, box):
    """Start the tasks that are in the middle of something, and then reach the usage limit."""

    def add(name, prompt="Work.", **keys):
        call(box, "add", prompt, name=name, **keys)

    add("live", f"RUN: {note(team, 'wait')}; {team.pause('agent')}\n{work(team, 'live')}\n{DONE}", budget=5)
    add("permission", f"{work(team, 'permission')}\n{DONE}")
    add("setup", setup=f"test -e setup.txt || {note(team, 'its-setup')}; {team.pause()}")
    is_own = 'test "$(git branch --show-current)"'  # a merge is checked on no branch
    add("checked", check=f"if {is_own}; then {note(team, 'its-check')}; {team.pause()}; fi")
    team.script("reviewed.critic", f"RUN: {note(team, 'its-review')}; {team.pause()}\nSAY: OUTCOME: approved")
    add("reviewed", review="yes", review_model="critic")
    add("landing", merge="auto", check=f"{is_own} || {team.pause()}")
    team.wait("live", "waiting", "permission")
    box.supervisor("approve", "live")
    team.wait("permission", "waiting", "permission")
    team.wait("landing", "done", "running")
    until(lambda: {"wait", "its-setup", "its-check", "its-review"} <= ledger(team).keys())

    team.script("limited", "FAIL: rate_limit You've hit your usage limit", f"{work(team, 'limited')}\n{DONE}")
    add("limited")
    team.wait("limited", "waiting", "usage limit")
    add("paused")
    team.wait("paused", "queued", "paused")
    box.supervisor("send", "live", "--note", "Tabs, not spaces.")


def agents(team, name):
    """The process ids of the launchers of all the agents that a task has had."""
    tables = "runs JOIN tasks ON task_id = tasks.id"
    return team.sql(f"SELECT pid FROM {tables} WHERE runs.kind = 'agent' AND name = '{name}'")


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_tasks_in_every_state_are_finished_after_an_upgrade(real, box, api):
    team, installation = real, Installation(box)
    installation.use_real_claude_for("live", "permission")
    installation.install(installation.build(RELEASES[3]))
    today = installation.build()
    assert "0.2.0" in box.supervisor("--version").stdout
    leave_resting_tasks(team, box, "max_checks = 8")
    leave_moving_tasks(team, box)
    before = json.loads(box.run("python", "-c", PROGRAM).stdout)
    assert {name: task["state"] for name, task in before["tasks"].items()} == STATES
    assert set(STATES.values()) == set(State) and team.sql("PRAGMA user_version") == [(3,)]
    old_keeper = psutil.Process(team.json("status")["keeper"]["pid"])
    running = {name: agents(team, name) for name in ("live", "permission", "question", "plan")}

    installation.install(today)

    # The user runs no command, so an agent's hook is the first of the new code to open the store.
    team.release("agent")
    asks = "SELECT 1 FROM messages WHERE kind = 'permission' AND state = 'open' AND text LIKE '%live.txt%'"
    until(lambda: team.sql(asks), "the live agent's next request to reach the inbox")
    until(lambda: not old_keeper.is_running() or old_keeper.status() == psutil.STATUS_ZOMBIE)
    assert __version__ in box.supervisor("--version").stdout
    after = json.loads(box.run("python", "-c", PROGRAM).stdout)
    assert after["tasks"]["live"]["state"] == "waiting"
    del before["tasks"]["live"]
    # The new keeper takes up the jobs of these, and says how far it has got.
    for name in ("setup", "checked", "reviewed", "landing"):
        del before["tasks"][name]["reason"]
    assert holds(after, before)

    [alert] = [item for item in team.inbox() if item["kind"] == "alert"]
    box.supervisor("approve", alert["id"])
    team.release()
    box.supervisor("approve", "permission")
    box.supervisor("approve", "live")
    box.supervisor("send", "question", "Blue.")
    box.supervisor("approve", "plan")
    box.supervisor("resume", "stopped", "failed")
    call(box, "start", "draft")
    box.supervisor("restore", "cleaned")
    assert (team.worktree("cleaned") / "notes.txt").read_text() == "Never committed.\n"
    assert (box.repo / "held.txt").read_text() == "The owner's own file is in the way.\n"
    (box.repo / "held.txt").unlink()
    box.supervisor("resume", "held")
    box.supervisor("wait", *WORKERS)
    box.supervisor("merge", "--all")
    until(lambda: team.sql("SELECT 1 FROM tasks WHERE name = 'rule-1' AND state = 'done'"))

    tasks = {task["name"]: task for task in team.json("status", "--cleaned")["tasks"]}
    assert tasks.keys() == {*STATES, "rule-1"}
    assert {name: tasks[name]["state"] for name in WORKERS} == dict.fromkeys(WORKERS, "merged")
    assert [box.git("show", f"main:{name}.txt") for name in WORKERS] == WORKERS
    assert ledger(team) == Counter([*WORKERS, "wait", "its-setup", "its-check", "its-review", "rule"])
    landed = box.git("log", "--first-parent", "--format=%(trailers:key=Task,valueonly)", "main").split()
    assert sorted(landed) == WORKERS
    assert {name: agents(team, name) for name in running} == running

    [assignment] = team.heard("builder")
    assert assignment.count("Mind the gap.") == 1 and "Add builder.txt." in assignment
    assert [message.strip() for message in team.heard("question")[1:]] == ["Blue."]
    conversations = [json.dumps(request["body"]["messages"]) for request in api.requests() if request["body"]]
    assert max(each.count("Tabs, not spaces.") for each in conversations) == 1
    assert [item["text"] for item in team.inbox() if item["kind"] != "finding"] == ["Read me."]
    box.run("collect-learnings", "--yes")
    assert [(box.repo / "CLAUDE.md").read_text().count(lesson) for lesson in LESSONS] == [1, 1, 1]


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_ended_tasks_of_the_first_release_go_on_after_an_upgrade(real, box):
    team, installation = real, Installation(box)
    installation.use_real_claude_for()
    installation.install(installation.build(RELEASES[1]))
    today = installation.build()
    leave_resting_tasks(team, box)
    box.supervisor("stop", "--all")
    until(lambda: not team.json("status")["keeper"], team.evidence)
    before = json.loads(box.run("python", "-c", PROGRAM).stdout)
    assert team.sql("PRAGMA user_version") == [(1,)]

    installation.install(today)

    assert holds(json.loads(box.run("python", "-c", PROGRAM).stdout), before)
    box.supervisor("restore", "cleaned")
    assert (team.worktree("cleaned") / "notes.txt").read_text() == "Never committed.\n"
    box.supervisor("resume", "stopped", "failed")
    call(box, "start", "draft")
    workers = ["cleaned", "draft", "failed", "finished", "merged", "stopped"]
    box.supervisor("wait", *workers)
    box.supervisor("merge", *(name for name in workers if name != "merged"))
    assert [box.git("show", f"main:{name}.txt") for name in workers] == workers
    assert ledger(team) == Counter([*workers, "held"])
