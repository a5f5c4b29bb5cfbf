import pytest

from tests.sandbox import until
from tests.team import DONE

BOTH = pytest.mark.parametrize("headless", ["no", "yes"], ids=["window", "headless"])
APPROVED = r"SAY: Fine.\nOUTCOME: approved"


def work(command):
    return f"RUN: {command}\n{DONE}"


def feedback(team, name):
    """What the task's own agent heard after its prompt."""
    return [text for text in team.heard(name)[1:] if "<task>" not in text]


@BOTH
def test_each_gate_sends_its_feedback_to_the_same_conversation(team, box, headless):
    team.script(
        "one", work("touch src.py stray"), work("git rm -q stray"), work("touch out.txt"),
        work("echo ok > src.py"), work("echo tested >> src.py"),
    )  # fmt: skip
    team.script("one.critic", r"SAY: It has no tests.\nOUTCOME: rejected", APPROVED)
    gates = {
        "files": "*.py, out.*",
        "produces": "out.*",
        "check": "touch litter; echo not ok yet; grep ok src.py",
    }
    team.start(
        one=gates | {"review": "reviewer", "review_model": "critic", "rounds": 5, "headless": headless}
    )
    box.supervisor("wait")
    for text, words in zip(
        feedback(team, "one"), ("- stray", "- out.*", "not ok yet", "no tests"), strict=True
    ):
        assert words in text
    second_review = [text for text in team.heard("one") if "<task>" in text][1]
    assert "Do one." in second_review and "+tested" in second_review and "It has no tests." in second_review
    assert box.git("diff", "--name-only", "main", "one").split() == ["out.txt", "src.py"]


def test_after_its_rounds_the_task_fails_with_its_history_and_blocks_others(team, box):
    team.script("one", DONE, DONE, work("touch fixed"))
    team.start(one={"check": "echo broken; test -e fixed", "rounds": 2}, two={"after": "one", "prompt": DONE})
    box.supervisor("wait", code=3)
    assert team.wait("one", "failed")["reason"] == "failed its check, after 2 rounds"
    assert team.wait("two", "blocked", "failed")["reason"] == "needs one, which failed"
    assert box.supervisor("show", "one").stdout.count("failed (exit 1)") >= 2 and len(team.heard("one")) == 2
    assert team.inbox()[0]["alternative"] == "supervisor add --replan one"
    box.supervisor("resume", "one")
    box.supervisor("wait")
    assert "broken" in team.heard("one")[2]


def test_needs_is_checked_before_any_agent_starts(team):
    assert "it needs spec/*.md" in team.start(one={"needs": "README.md, spec/*.md"}, code=3).stdout
    assert team.heard("one") == []


def test_a_check_that_hangs_times_out(team):
    team.start(one={"prompt": DONE, "check": "echo begun; sleep 600", "check_timeout": "1s", "rounds": 1})
    team.wait("one", "failed")
    assert "timed out after 1s" in team.inbox()[0]["text"] and "begun" in team.inbox()[0]["text"]


@pytest.mark.parametrize("obstacle", ["hook", "signing"])
def test_leftovers_honour_hooks_and_signing(team, box, obstacle):
    box.program("refuse", "echo not today >&2; exit 1")
    if obstacle == "hook":
        (box.repo / ".git/hooks/pre-commit").symlink_to(box.bin / "refuse")
    else:
        box.git("config", "commit.gpgSign", "true")
        box.git("config", "gpg.program", "refuse")
    team.start(one={"prompt": work("touch a"), "rounds": 1})
    team.wait("one", "failed", "could not be committed")
    assert box.git("rev-parse", "one") == box.git("rev-parse", "main")


def test_all_reviewers_must_approve_and_an_unreadable_verdict_approves_nothing(team, box):
    box.write({".claude/roles/auditor.md": "Audit it."})
    team.script("one.critic", APPROVED, "SAY: Looks good to me!")
    team.start(one={"prompt": work("touch a"), "review": "reviewer, auditor", "review_model": "critic"})
    team.wait("one", "waiting", "no verdict")
    assert "auditor gave no verdict" in team.inbox()[0]["text"]
    box.supervisor("approve", "one")
    box.supervisor("wait")


def test_an_approval_is_tied_to_its_commit_and_a_human_rejection_costs_no_round(team, box):
    team.script("one", work("touch a"), work("touch b"))
    team.start(one={"approve": "yes", "rounds": 1, "check": f"echo ran >> {box.folder}/ran"})
    team.wait("one", "waiting", "approval")
    box.supervisor("reject", "one", "Add b")
    until(lambda: len(team.heard("one")) == 2)
    team.wait("one", "waiting", "approval")
    box.tmux("kill-server")
    box.commit({"c": "by hand"}, team.worktree("one"))
    box.supervisor("approve", "one")
    box.supervisor("wait", code=3)
    box.supervisor("approve", "one")
    box.supervisor("wait")
    assert (box.folder / "ran").read_text() == "ran\n" * 3


def test_a_check_outlives_the_keeper_and_runs_once(team, box):
    team.start(one={"prompt": DONE, "check": f"echo ran >> {box.folder}/ran; {team.pause()}"})
    until((box.folder / "ran").exists)
    team.kill_keeper()
    team.release()
    box.supervisor("wait")
    assert (box.folder / "ran").read_text() == "ran\n"


def test_a_dependent_starts_on_all_its_prerequisites_work_with_their_results(team, box):
    for name in "ab":
        team.script(name, rf"RUN: touch {name}" + "\n" + rf"SAY: Made {name}.\nOUTCOME: done")
    box.git("branch", "old")
    team.start(
        a={}, b={}, c={"after": "a, b", "prompt": DONE, "files": "c"}, old={"after": "a", "prompt": DONE}
    )
    box.supervisor("wait")
    [message] = team.heard("c")
    assert message.startswith(DONE) and 'task "a"' in message and "Made b." in message
    assert box.git("ls-tree", "--name-only", "c").split() == ["README.md", "a", "b"]
    assert (team.worktree("old") / "a").exists()


def test_prerequisites_that_conflict_go_to_the_inbox(team, box):
    team.start(a=work("echo a > f"), b=work("echo b > f"), c={"after": "a, b"})
    box.supervisor("wait", code=3)
    [item] = team.inbox()
    assert (item["task"], item["kind"]) == ("c", "conflict") and "conflicts in f" in item["text"]
    assert team.heard("c") == [] and not team.worktree("c").exists()


def test_priority_orders_the_queue(team, box):
    team.start(
        "max_parallel = 1", **{n: {"prompt": DONE, "priority": p} for n, p in (("a", 5), ("b", 3), ("c", 1))}
    )
    box.supervisor("wait")
    assert list(team.windows()) == ["c", "b", "a"]


@BOTH
def test_a_plan_is_reviewed_revised_approved_and_built_by_its_dependents(team, box, headless):
    offer = r"SAY: {}\nOUTCOME: done" if headless == "yes" else "PLAN: {}"
    plans = [offer.format(f"Plan {number}.") for number in (1, 2, 3)]
    team.script("plan", *(plans if headless == "yes" else ["\n".join(plans)]))
    team.script("plan.critic", r"SAY: Too vague.\nOUTCOME: rejected", APPROVED)
    keys = {
        "mode": "plan",
        "review": "reviewer",
        "review_model": "critic",
        "headless": headless,
        "check": "false",
    }
    team.start(plan=keys, build={"after": "plan", "prompt": DONE})
    team.wait("plan", "waiting", "Plan 2.")
    box.supervisor("reject", "plan", "Think again")
    team.wait("plan", "waiting", "Plan 3.")
    assert team.heard("build") == []
    box.supervisor("approve", "plan")
    box.supervisor("wait")
    told = "".join(feedback(team, "plan") + team.heard("plan", "denied"))
    assert "Too vague." in told and "Think again" in told
    assert team.heard("build")[0].count("Plan 3.") == 1


@BOTH
def test_with_no_dependents_the_planner_builds_its_plan(team, box, headless):
    turns = [r"SAY: A plan.\nOUTCOME: done", work("touch built")]
    team.script("plan", *(turns if headless == "yes" else [f"PLAN: A plan.\n{turns[1]}"]))
    team.start(plan={"mode": "plan", "headless": headless})
    team.wait("plan", "waiting", "A plan.")
    box.supervisor("approve", "plan")
    box.supervisor("wait")
    assert box.git("diff", "--name-only", "main", "plan") == "built"


def test_a_check_that_a_dead_keeper_recorded_and_never_launched_is_run(team, box):
    team.start(one={"prompt": DONE, "check": f"echo ran >> {box.folder}/ran; {team.pause()}"})
    until((box.folder / "ran").exists)
    box.kill_all()
    team.sql("UPDATE runs SET pid = NULL, started = started - 60 WHERE kind = 'check'")
    box.run("rm", "-r", ".git/supervisor/runs/2")
    team.release()
    box.supervisor("wait")
    assert (box.folder / "ran").read_text() == "ran\n" * 2


def test_a_lock_that_a_killed_git_left_in_the_worktree_costs_no_round(team, box):
    stale = 'touch -t 202001010000 "$(git rev-parse --git-dir)/index.lock"'
    team.start(one={"prompt": f"RUN: touch a; {stale}\n{DONE}", "rounds": 1})
    team.wait("one", "done")
    assert box.git("diff", "--name-only", "main", "one") == "a"
