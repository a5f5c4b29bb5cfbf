"""What is refused, or said, before a confined task starts, and who may change its sandbox."""

import json

import pytest

from supervisor.api import Supervisor, SupervisorError
from tests.sandbox import until
from tests.team import DONE

pytestmark = pytest.mark.usefixtures("bubblewrap")

BROKEN = "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1"
YES = {"sandbox": "yes", "headless": "yes"}
DRAFT = ("add", "--draft", "--model", "sonnet", "--name", "t", "Go.")
LOOSER = (["--no-sandbox"], ["--sandbox-write", "/srv"], ["--sandbox-hosts", "example.invalid"])


def python(box, code, **options):
    start = "from supervisor.api import Supervisor\n"
    return box.run("python", "-c", start + code, **options).stdout


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({}, "apt-get install bubblewrap"),
        ({"runtime": "pi"}, "pi cannot be confined"),
        ({"sandbox_write": "/tmp"}, "would make the main checkout writable"),
    ],
)
def test_a_task_that_cannot_be_confined_is_refused_before_anything_is_created(team, box, keys, said):
    box.program("pi", "true")
    if not keys:
        box.program("bwrap", BROKEN)
    flags = ["--sandbox", *(f"--{key}={value}" for key, value in keys.items())]
    team.write(t=YES | keys)
    for command in ([], ["--dry-run"], ["add", "--model", "sonnet", "Go.", *flags]):
        assert said in box.supervisor(*command, code=1).stderr
    assert not (box.repo / ".git/supervisor/store.db").exists()
    box.supervisor(*DRAFT)
    assert said in box.supervisor("task", "edit", "t", *flags, code=1).stderr
    assert team.tasks()["t"]["sandbox"] is False


def test_a_draft_does_not_start_once_the_sandbox_is_broken_until_it_is_switched_off(team, box):
    box.supervisor(*DRAFT, "--sandbox")
    box.program("bwrap", BROKEN)
    assert "cannot start" in box.supervisor("--only", "t", code=1).stderr
    box.supervisor("task", "edit", "t", "--no-sandbox")


def test_the_sandbox_is_tried_once_for_a_whole_batch(team, box):
    box.program("bwrap", f"echo tried >> {box.folder}/tries")
    added = [{"op": "add", "prompt": f"Do {n}.", "draft": True, "sandbox": True} for n in range(3)]
    python(box, f"Supervisor().batch({added})")
    assert (box.folder / "tries").read_text() == "tried\n"


def test_the_user_hears_of_all_that_is_less_confined_than_it_looks(team, box):
    box.program("codex", "true")
    users = {"sandbox": {"excludedCommands": ["docker:*"], "filesystem": {"allowWrite": ["~/data"]}}}
    box.write({".claude/settings.json": json.dumps(users)}, box.home)
    team.script("t", f"RUN: {team.pause()}")
    team.script("u", DONE)
    team.write(t=YES | {"review": "yes", "review_runtime": "codex"}, u={"sandbox_hosts": "example.invalid"})
    for command in (["--dry-run"], []):
        said = box.supervisor(*command).text
        assert "codex reviews t outside the sandbox" in said and "`sandbox_hosts` has no effect on u" in said
        assert "docker:*" in said and "~/data" in said
    assert "codex reviews t" in box.supervisor("show", "t").stdout
    assert "`sandbox_write` has no effect" in box.supervisor("task", "edit", "u", "--sandbox-write=/srv").text


def test_status_show_and_a_dry_run_say_which_tasks_are_confined(team, box):
    box.supervisor("add", "--draft", "--name", "free", "Go.")
    assert "SANDBOX" not in box.supervisor("status").stdout
    box.supervisor(*DRAFT, "--sandbox")
    heading, free, confined = box.supervisor("status").stdout.splitlines()[:3]
    column = heading.index("SANDBOX")
    assert free[column:].startswith("no") and confined[column:].startswith("yes")
    assert [task["sandbox"] for task in team.tasks().values()] == [False, True]
    assert "confined" in box.supervisor("show", "t").stdout
    assert "confined" not in box.supervisor("show", "free").stdout
    team.write(other=YES)
    assert "mode, confined" in box.supervisor("--dry-run").stdout


def confined_agents(team):
    """The names of the tasks that have had an agent in the sandbox."""
    runs = team.sql(
        "SELECT runs.id, name FROM runs JOIN tasks ON tasks.id = task_id WHERE runs.kind = 'agent'"
    )
    return {name for run, name in runs if (team.box.repo / f".git/supervisor/runs/{run}/confined").exists()}


def test_a_leads_child_is_confined_and_the_lead_cannot_loosen_that(team, box):
    for name in ("lead", "child"):
        team.script(name, f"RUN: {team.pause()}")
    team.start(lead=YES | {"delegate": "builder", "sandbox_hosts": "own.invalid"})
    as_lead = {"env": {"SUPERVISOR_TASK": "lead"}}
    for flags in (*LOOSER, ["--runtime", "pi"], ["--review-runtime", "codex"]):
        assert "A lead cannot set" in box.supervisor("add", "Go.", *flags, code=1, **as_lead).stderr
        assert "An agent cannot" in box.supervisor("task", "edit", "lead", *flags, code=1, **as_lead).stderr
    box.supervisor("add", "--name", "child", "Go.", **as_lead)
    until(lambda: "child" in confined_agents(team), team.evidence)
    assert "sandbox_hosts = own.invalid" in team.json("show", "child")["keys"]


def test_firings_attempts_and_a_new_plan_are_confined_like_their_task(team, box):
    team.start(rule=YES | {"on": "task-done", "max_per_hour": 1}, t=YES | {"attempts": 2})
    box.supervisor("approve", "rule")
    team.script("quick", f"WRITE: a | a\n{DONE}")
    box.supervisor("add", "--name", "quick", "--model", "sonnet", "--headless", "Go.")
    until(lambda: {"rule-1", "t-try1", "t-try2"} <= confined_agents(team), team.evidence)
    team.script("u", f"RUN: {team.pause()}")
    box.supervisor("add", "--name", "u", "--model", "sonnet", "--sandbox", "--headless", "Go.")
    box.supervisor("stop", "u")
    box.supervisor("add", "--replan", "u", "--draft")
    assert team.tasks()["replan-u"]["sandbox"]


@pytest.mark.parametrize(
    "keys",
    [
        {"sandbox": False},
        {"sandbox_write": "/srv"},
        {"sandbox_hosts": "example.invalid"},
        {"review": "yes", "review_runtime": "codex"},
    ],
)
def test_an_assistant_cannot_loosen_the_sandbox_without_approval(team, box, keys):
    box.program("codex", "true")
    box.write({".supervisor.conf": "[defaults]\nsandbox = yes\nmodel = sonnet\n"})
    box.supervisor(*DRAFT)
    assistant = Supervisor(box.repo, assistant=True)
    assert "waits for your approval" in assistant.add("Other.", **keys)["reason"]
    with pytest.raises(SupervisorError, match="An agent cannot"):
        assistant.edit("t", **keys)


def test_the_reviewer_of_a_confined_task_runs_nothing_and_reads_no_key(real, box, api, careless):
    box.write({".claude/settings.json": json.dumps({"permissions": {"allow": ["Read"]}})}, box.home)
    steps = ["RUN: sh careless.sh", f"READ: {box.repo}/.env", f"READ: {box.home}/.ssh/id_rsa"]
    api.scripts["reviewer"] = [*steps, "SAY: OUTCOME: approved"]
    real.start(t=YES | {"prompt": f"RUN: echo a > a\n{DONE}", "review": "yes", "review_model": "reviewer"})
    real.wait("t", "done")
    careless()
    *_, last = (r["body"] for r in api.requests() if r["body"] and r["body"].get("model") == "reviewer")
    blocks = [b for m in last["messages"] if isinstance(m["content"], list) for b in m["content"]]
    assert [block.get("is_error") for block in blocks if block["type"] == "tool_result"] == [True] * 3


@pytest.mark.parametrize("prefix", ["SUPERVISOR_TASK=", "env -u SUPERVISOR_TASK", "unset SUPERVISOR_TASK;"])
def test_an_agent_without_its_name_still_cannot_switch_its_sandbox_off(real, box, prefix):
    commands = ["add --draft --name free --no-sandbox Go.", "task edit t --no-sandbox"]
    steps = [f"RUN: {prefix} supervisor {command}" for command in commands]
    prompt = "\n".join([*steps, "RUN: echo a > a", DONE])
    real.start("gatekeeper = mock-allow", t=YES | {"prompt": prompt})
    real.wait("t", "done")
    assert {name: task["sandbox"] for name, task in real.tasks().items()} == {"t": True}
