"""Milestones, `--set`, plans as files, roles and briefs, and several repositories."""

import json

from tests.sandbox import until
from tests.team import DONE


def test_a_milestone_is_filtered_claimed_and_started(team, box):
    box.supervisor("add", "--draft", "--name", "goal", "--context", "Be brief.")
    box.supervisor("add", "--draft", "--name", "outside", "--priority", "1", DONE)
    for name in ("a", "b", "c"):
        box.supervisor("add", "--draft", "--name", name, "--parent", "goal", DONE)
    assert [task["name"] for task in team.json("task", "next", "goal", "-n", "9")["tasks"]] == ["a", "b", "c"]
    claimed = team.json("task", "claim", "goal")
    assert (claimed["name"], claimed["context"]) == ("a", [{"task": "goal", "text": "Be brief."}])
    flags = ["--only", "goal", "--model", "haiku", "--set", "priority=2"]
    preview = team.json("start", *flags, "--dry-run")["tasks"]
    assert [(task["name"], task["priority"]) for task in preview] == [("b", 2), ("c", 2)]
    assert team.tasks()["b"]["state"] == "draft"
    box.supervisor("start", *flags, "--wait")
    assert "priority = 2  (--set)" in box.supervisor("show", "b").stdout
    done = team.json("status", "--parent", "goal", "--state", "done")["tasks"]
    assert [(task["name"], task["priority"]) for task in done] == [("b", 2), ("c", 2)]
    assert team.tasks()["outside"]["state"] == "draft"
    assert [child["name"] for child in team.json("show", "goal")["children"]] == ["a", "b", "c"]
    assert "no state late" in box.supervisor("status", "--state", "late", code=1).stderr


def test_claiming_a_blocked_draft_names_its_blocker(box):
    box.supervisor("add", "--draft", "--name", "first", DONE)
    box.supervisor("add", "--draft", "--name", "second", "--after", "first", DONE)
    assert "it waits for first" in box.supervisor("task", "claim", "second", code=1).stderr


def test_set_applies_to_what_it_starts_and_stays(team, box):
    team.start(old={"prompt": DONE, "check": "true"})
    team.wait("old", "done")
    team.write(
        old={"prompt": DONE, "check": "true"},
        goal={"prompt": ""},
        new={"prompt": DONE, "check": "false", "parent": "goal"},
    )
    for wrong, code in (("chekc=x", 1), ("name=x", 1), ("rounds=many", 1), ("check", 2)):
        box.supervisor("--set", wrong, code=code)
    box.supervisor("--set", "check=test a=a", "--only", "goal", "--only", "old", "--wait")
    assert "Nothing new to start" in box.supervisor().stdout
    assert "check = test a=a  (--set)" in team.json("show", "new")["keys"]
    assert "check = true  (tasks.conf)" in team.json("show", "old")["keys"]


def test_an_approved_plan_is_written_to_its_file(team, box):
    team.script("plan", r"PLAN: # Steps\n\n1. Build.")
    team.script("build", f"RUN: cp docs/design.md seen.md\n{DONE}")
    team.script("alone", f"PLAN: Do it.\nRUN: touch guide.md\n{DONE}")
    team.start(
        plan={"mode": "plan", "produces": "docs/design.md", "check": "false"},
        build={"after": "plan"},
        alone={"mode": "plan", "produces": "guide.md, PLAN.md"},
    )
    for name in ("plan", "alone"):
        team.wait(name, "waiting")
        assert team.json("diff", name)["files"] == []
        box.supervisor("approve", name)
    box.supervisor("wait")
    box.supervisor("task", "edit", "plan", "--check", "none")
    box.supervisor("merge", "--all")
    texts = [(box.repo / name).read_text() for name in ("docs/design.md", "seen.md", "PLAN.md", "guide.md")]
    assert texts == ["# Steps\n\n1. Build.\n"] * 2 + ["Do it.\n", ""]


def test_the_brief_is_what_the_real_claude_gets_and_its_reviewer_has_its_own_effort(real, box, api):
    api.scripts["claude-opus-4-6"] = ["SAY: OUTCOME: approved"]
    review = {"review": "yes", "review_model": "claude-opus-4-6", "review_effort": "low"}
    real.start(one={"prompt": DONE, "role": "tester", "context": "Be brief.", "headless": "yes"} | review)
    real.wait("one", "done")
    bodies = [
        request["body"] for request in api.requests() if request["body"] and request["body"].get("tools")
    ]
    shown = real.json("show", "one", "--brief")
    assert all(json.dumps(text.strip())[1:-1] in json.dumps(bodies[0]) for text in shown.values())
    assert bodies[-1]["output_config"]["effort"] == "low"


def test_roles_and_pipelines_are_listed(box):
    box.write(
        {".claude/roles/critic.md": "---\nread_only: yes\n---\nYou find fault.", ".claude/roles/empty.md": ""}
    )
    roles = {
        line.split()[0]: " ".join(line.split()[1:]) for line in box.supervisor("roles").stdout.splitlines()
    }
    assert roles["critic"] == "yours, read-only You find fault." and "is empty" in roles["empty"]
    assert "A plan, its review and your approval" in box.supervisor("pipelines").stdout


def test_costs_log_and_report_cover_all_repositories_and_status_revives_a_rule(team, box):
    other = box.new_repo("other")
    box.supervisor("add", "--draft", "--name", "theirs", "Later.", cwd=other)
    team.start(rule={"every": "1h", "max_per_hour": 1}, mine="SAY: Which one?")
    team.wait("rule", "draft")
    box.supervisor("approve", "rule")
    team.wait("mine", "waiting")
    team.sql("INSERT INTO spend (at, task, run_id, role, cost_usd) VALUES (1, 'mine', 99, 'builder', 2)")
    assert "In all repositories: $2.00" in box.supervisor("costs", "--all", cwd=box.home).stdout
    logs = team.json("log", "--all", "-n", "1", cwd=box.home)["repositories"]
    assert [(each["path"], len(each["events"])) for each in logs] == [(str(box.repo), 1), (str(other), 1)]
    assert f"supervisor -C {box.repo} send mine" in box.supervisor("report", "--all", cwd=box.home).stdout

    box.kill_all()
    # As the user service in the manual does.
    assert until(lambda: team.json("status", "--all", cwd=box.home)["repositories"][0]["keeper"])
