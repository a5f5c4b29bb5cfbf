from tests.team import DONE


def tries(team, *commands):
    for number, command in enumerate(commands, 1):
        team.script(f"job-try{number}", f"RUN: {command}\n{DONE}")


def test_the_winner_becomes_the_branch_and_the_others_stay_restorable(team, box):
    tries(team, "echo one > f", "echo two > f", "touch bad")
    team.script("job.critic", r"SAY: The second is plainer.\n**Winner:** `job-try2`.")
    keys = {
        "attempts": "haiku, opus, sonnet",
        "check": "test ! -e bad",
        "rounds": 1,
        "review_model": "critic",
    }
    team.write(job=keys | {"merge": "auto"}, later={"after": "job", "prompt": DONE})
    box.supervisor("--wait")
    assert {name: (t["state"], t["model"]) for name, t in team.tasks().items()} == {
        "job": ("merged", "opus"),
        "later": ("done", "sonnet"),
    }
    [request] = team.heard("job")
    assert "+one" in request and "+two" in request and "job-try3" not in request
    assert box.git("show", "main:f") == box.git("show", "later:f") == "two"
    box.supervisor("restore", "job-try1")
    assert (team.worktree("job-try1") / "f").read_text() == "one\n"
    box.supervisor("--wait")


def test_an_unreadable_comparison_picks_nobody(team, box):
    tries(team, "echo one > f", "echo two > f")
    team.script("job", "SAY: Both are fine.")
    team.start(job={"attempts": 2})
    box.supervisor("wait", code=3)
    [item] = team.inbox()
    assert item["command"] == f"supervisor approve {item['id']} job-try1" and not box.git(
        "branch", "--list", "job"
    )
    box.supervisor("approve", "job", "nosuch", code=1)
    box.supervisor("approve", "job", "job-try2")
    box.supervisor("wait")
    assert box.git("show", "job:f") == "two"


def test_stop_and_resume_reach_the_tries(team, box):
    team.script("job-try1", f"RUN: {team.pause()}", "SAY: OUTCOME: done")
    team.script("job-try2", f"RUN: {team.pause()}", "EXIT: 9")
    team.start(job={"attempts": 2, "retries": 0})
    for name in ("job-try1", "job-try2"):
        team.wait(name, "working", "running")
    box.supervisor("stop", "job")
    assert {task["state"] for task in team.tasks().values()} == {"stopped"}
    box.supervisor("resume", "job")
    box.supervisor("wait")
    assert team.heard("job") == []
