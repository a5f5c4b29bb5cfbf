"""The guard from end to end. Its rules have tests of their own."""

import pytest

from supervisor.git import refs
from supervisor.guard import inspection
from supervisor.project.project import open_project
from tests.landing.scenes import files, finished, work
from tests.sandbox import until
from tests.team import DONE

COMMIT = "git add -A; git commit -m Work"


def while_it_works(team, first, second, **keys):
    """Start a task whose agent runs `first`, and after `team.release()` runs `second`."""
    turn = work(f"{first}; touch {team.box.folder}/began; {team.pause()}; {second}")
    team.script("a", turn, keys.pop("then", DONE))
    team.start(a={"merge": "auto"} | keys)
    until((team.box.folder / "began").exists)


@pytest.mark.parametrize(
    "mistake",
    [
        "git reset --soft main; git commit -m Squashed",
        "git merge -s ours main -m Merged",
        "git merge main -m Merged; git checkout HEAD~1 -- README.md; git rm -q owners; git commit -m Tidy",
    ],
)
def test_undoing_the_owners_work_is_stopped(team, box, mistake):
    while_it_works(team, f"touch a; {COMMIT}", mistake)
    box.commit({"owners": "mine\n", "README.md": "# App\n\nIt adds numbers.\n"})
    team.release()
    team.wait("a", "waiting", "undoes work that reached main")
    assert "- owners" in team.heard("a")[1] and "- README.md" in team.inbox()[0]["text"]
    assert files(box) == ["README.md", "owners"]


@pytest.mark.parametrize("strategy", ["merge", "squash", "rebase"])
def test_a_merged_task_may_change_its_own_work_and_not_undo_what_landed_before_it(team, box, strategy):
    team.script("a", work("echo one > a"), work("git merge -s ours main -m Merged; echo two > a"), DONE)
    finished(team, f"merge_strategy = {strategy}", a={})
    box.commit({"owners": "mine\n"})
    box.supervisor("merge", "a")
    box.supervisor("send", "a", "Once more.")
    box.supervisor("wait", code=None)
    assert "undoes work that reached main after it began (owners)" in team.tasks()["a"]["reason"]


@pytest.mark.parametrize("after", ["", "first"])
def test_an_agent_that_takes_back_its_merge_lands(team, box, after):
    mistake = f"touch a; {COMMIT}; touch {box.folder}/began; {team.pause()}; git merge -s ours main -m Merged"
    team.script("a", work(mistake), work("git reset --hard HEAD^"))
    team.start(first=work("touch first"), a={"after": after})
    until((box.folder / "began").exists)
    box.commit({"owners": "mine\n"})
    team.release()
    box.supervisor("wait")
    assert "- owners" in team.heard("a")[1]
    assert box.supervisor("diff", "a").stdout.count("diff --git") == 1
    box.supervisor("merge", "--all")
    assert files(box) == ["README.md", "a", "first", "owners"]


def test_an_agent_that_repairs_its_mistake_lands(team, box):
    mistake, repair = "git reset --soft main; git commit -m All", work("git checkout main -- owners")
    while_it_works(team, f"touch a; {COMMIT}", mistake, then=repair)
    box.commit({"owners": "mine\n"})
    team.release()
    team.wait("a", "merged")
    assert files(box) == ["README.md", "a", "owners"]


@pytest.mark.parametrize("strategy", ["merge", "squash"])
def test_a_commit_that_the_target_has_dropped_does_not_come_back(team, box, strategy):
    box.commit({"secret": "hunter2\n"})
    secret = box.git("rev-parse", "HEAD")
    team.script("a", work("touch a"), work(f"git rebase --onto main {secret}"))
    finished(team, f"merge_strategy = {strategy}", a={})
    box.git("reset", "-q", "--hard", "HEAD~1")
    box.supervisor("merge", "a")
    assert "brings back commits that main has dropped:\n- secret" in team.heard("a")[1]
    assert files(box) == ["README.md", "a"] and secret not in box.git("rev-list", "main")


def test_a_prerequisite_that_lands_while_the_guard_looks_is_not_taken_for_dropped(team, box, monkeypatch):
    finished(team, a=work("touch a"), b={"after": "a", "prompt": work("touch b")})
    earlier_tips = refs.earlier_tips

    def after_landing(root, branch):
        box.git("merge", "-q", "a")
        return earlier_tips(root, branch)

    monkeypatch.setattr(refs, "earlier_tips", after_landing)
    project = open_project(box.repo)
    task = project.store.named("b")
    assert inspection.unapproved(project.store, project.repository, task, task.commit) == []
    assert "a" in files(box)


def test_a_target_that_was_only_rebased_stops_nothing(team, box):
    box.commit({"owners": "mine\n"})
    finished(team, a=work("touch a"))
    box.git("commit", "-q", "--amend", "-m", "Reworded")
    box.supervisor("merge", "a")
    assert len(team.heard("a")) == 1


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("echo API_KEY=8f3a9c2e7b > .env.local", ".env.local"),
        ("head -c 11000000 /dev/zero > dump.bin", "dump.bin"),
        ("mkdir out; cd out; seq 3000 | xargs touch", "out/1"),
        ("git clone -q . vendored", "vendored"),
    ],
)
def test_debris_goes_to_the_agent_and_then_to_the_human(team, box, command, named):
    team.script("a", work(command), DONE)
    finished(team, code=3, a={"merge": "auto"})
    [item] = team.inbox()
    assert named in team.heard("a")[1] and named in item["text"] and files(box) == ["README.md"]
    box.supervisor("approve", "a")
    team.wait("a", "merged")
    assert named in files(box)


def test_a_key_that_the_agent_takes_out_stays_out_of_the_history(team, box):
    team.script("a", work("touch a; echo API_KEY=8f3a9c2e7b > .env.local"), work("git rm .env.local"))
    finished(team, a={"merge": "auto"})
    assert files(box) == ["README.md", "a"] and ".env" not in box.git("log", "--name-only", "--format=")


def test_a_rewritten_check_needs_approval_for_each_version(team, box):
    box.commit({"check.sh": "test -e a\n"})
    team.script("a", work("echo 'exit 0' > check.sh"), work("echo true > check.sh"))
    finished(team, code=3, a={"check": "sh check.sh"})
    assert "changes a protected path (check.sh)" in team.tasks()["a"]["reason"] and len(team.heard("a")) == 1
    box.supervisor("approve", "a")
    team.wait("a", "done")
    box.supervisor("send", "a", "Once more.")
    team.wait("a", "waiting", "protected path")


def test_nothing_is_pushed_past_the_guard(team, box, github):
    remote = github.bare
    finished(team, code=3, a={"prompt": work("mkdir db; touch db/x"), "merge": "pr", "protect": "db/"})
    assert "protected path" in team.tasks()["a"]["reason"] and box.git("branch", cwd=remote) == "* main"


def test_deleted_and_skipped_tests_are_shown_to_the_reviewer_and_the_human(team, box):
    box.commit({"test_a.py": "def test_one(): ...\ndef test_two(): ...\n"})
    team.script("a.opus", "SAY: OUTCOME: approved")
    prompt = work("sed -i -e '1i @pytest.mark.skip' -e 2d test_a.py")
    finished(team, a={"prompt": prompt, "review": "reviewer", "review_model": "opus"})
    for text in (team.heard("a")[1], box.supervisor("show", "a").stdout):
        assert "1 test: test_two (test_a.py)" in text and "skips tests in test_a.py" in text
