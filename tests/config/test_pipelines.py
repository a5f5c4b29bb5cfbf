import pytest

from tests.sandbox import until
from tests.team import DONE

GOAL = "Add {x} $(id)\n[task]\nmode = plan  # no comment"


@pytest.mark.parametrize(("name", "stages"), [("feature", 2), ("research", 3), ("team", 1), ("discover", 6)])
def test_the_goal_stays_text_and_each_goal_has_its_own_tasks(team, name, stages):
    one, two = (
        team.json("--pipeline", name, "--goal", goal, "--dry-run")["tasks"] for goal in (GOAL, f"{GOAL}!")
    )
    assert len(one) == stages and all(GOAL in task["prompt"] for task in one)
    assert {task["name"] for task in one}.isdisjoint(task["name"] for task in two)
    assert {name for task in one for name in task["after"]} <= {task["name"] for task in one}


def test_feature_goes_from_a_reviewed_plan_to_reviewed_work(team, box):
    plan, build = (
        task["name"] for task in team.json("--pipeline", "feature", "--goal", "x", "--dry-run")["tasks"]
    )
    team.script(plan, r"SAY: The plan.\nOUTCOME: done", "SAY: OUTCOME: approved")
    team.script(build, f"RUN: touch a\n{DONE}", "SAY: OUTCOME: approved")
    start = ("--pipeline", "feature", "--goal", "x", "--model", "haiku", "--headless", "--wait")
    box.supervisor(*start, code=3)
    box.supervisor("approve", plan)
    box.supervisor(*start)
    assert [len(team.heard(name)) for name in (plan, build)] == [2, 2] and "The plan." in team.heard(build)[0]


def test_the_projects_own_pipelines_and_roles_come_first(team, box):
    box.write({".claude/pipelines/feature.conf": "[task mine]\nrole = poet\nprompt = {goal}\n"})
    start = ("--pipeline", "feature", "--goal", "x", "--model", "haiku")
    assert "poet" in box.supervisor(*start, code=1).stderr
    box.write({".claude/roles/poet.md": "Rhyme."})
    box.supervisor(*start)
    assert (box.repo / ".git/supervisor/runs/1/brief.md").read_text().endswith("Rhyme.")
    assert "research" in box.supervisor("--pipeline", "nosuch", "--goal", "x", code=1).stderr


def test_a_failures_inbox_item_starts_a_planner_with_the_failure(team, box):
    team.start(one={"prompt": DONE, "check": "echo no database; false", "rounds": 1})
    team.wait("one", "failed")
    box.run(*team.inbox()[0]["alternative"].split())
    assert (
        "no database" in until(lambda: team.heard("replan-one"))[0]
        and team.tasks()["replan-one"]["mode"] == "plan"
    )
