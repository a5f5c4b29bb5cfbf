"""A git command of the keeper's is cut short, and leaves its locks and its files."""

import subprocess

import pytest

from supervisor.git import locks
from supervisor.git.repository import Repository
from tests.landing.scenes import finished, hook, work
from tests.sandbox import until


def test_the_lock_of_a_killed_fetch_does_not_stop_later_ones(team, box, colleague):
    finished(team, "push = yes", one=work("touch work"))
    colleague.push({"theirs": "1\n"})
    box.run("touch", "-t", "202001010000", ".git/refs/remotes/origin/main.lock")
    box.supervisor("merge", "one")
    assert colleague.files() == ["README.md", "theirs", "work"]


@pytest.mark.parametrize("branch", ["one", "team/cart"])
def test_the_lock_of_a_git_that_was_killed_making_the_branch_does_not_stop_the_start(
    team, box, colleague, branch
):
    colleague.push({"cart": "1\n"}, "team/cart")
    lock = box.repo / f".git/refs/heads/{branch}.lock"
    lock.parent.mkdir(exist_ok=True)
    box.run("touch", "-t", "202001010000", lock)
    finished(team, one={"prompt": work("touch work"), "branch": branch})
    assert "work" in box.git("ls-tree", "--name-only", branch).split()


@pytest.mark.parametrize("left", ["packed-refs.lock", "packed-refs.new", "refs/heads/one.lock"])
def test_what_a_killed_git_has_left_does_not_keep_clean_from_deleting_the_branch(team, box, left):
    finished(team, one=work("touch work"))
    box.supervisor("merge", "one")
    box.git("pack-refs", "--all")
    box.run("touch", "-t", "202001010000", f".git/{left}")
    box.supervisor("clean", "one")
    assert box.git("branch", "--list", "one") == ""


def test_a_merge_removes_a_stale_lock_on_the_packed_refs_which_would_delay_each_commit(team, box):
    finished(team, "merge_strategy = rebase", one=work("touch work"))
    box.commit({"theirs": "1\n"})
    box.run("touch", "-t", "202001010000", ".git/packed-refs.lock")
    box.supervisor("merge", "one")
    assert not (box.repo / ".git/packed-refs.lock").exists()


def test_a_shared_lock_stays_while_an_older_git_runs_in_any_worktree(box, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", 0)
    other, lock = box.folder / "other", box.repo / ".git/packed-refs.lock"
    box.git("worktree", "add", "-q", other)
    repository = Repository(box.repo, box.repo / ".git")
    with subprocess.Popen(["git", "cat-file", "--batch"], cwd=other, env=box.env, stdin=subprocess.PIPE):
        lock.touch()
        locks.free_refs(repository)
        assert lock.exists()
    locks.free_refs(repository)
    assert not lock.exists()


@pytest.mark.parametrize("push", ["yes", "no"])
@pytest.mark.parametrize("keeper_dies", [True, False])
def test_a_commit_of_the_owners_in_the_middle_of_a_fast_forward(team, box, colleague, push, keeper_dies):
    """The fast-forward has written its files, and cannot move the branch any more."""
    finished(team, f"push = {push}", one=work("touch work; echo more >> README.md"))
    git = (box.bin / "git").resolve()
    steps = [
        f"touch ~/began; cd {box.repo}; for last; do :; done; {git} read-tree -mu HEAD $last",
        f"touch owners; {git} add owners; {git} commit -qm Mine owners; touch ~/committed",
        "kill -9 $PPID; exit 1" if keeper_dies else "exit 1",
    ]
    race = f"test -e ~/began || {{ {'; '.join(steps)}; }}"
    box.program("git", f'case "$*" in *--ff-only*) {race};; esac; exec {git} "$@"')
    until(lambda: not team.json("status")["keeper"])
    box.supervisor("merge", "one")
    assert (box.home / "committed").exists() and box.git("status", "--porcelain") == ""
    box.git("pull", "-q", "--no-rebase")
    assert box.git("ls-files").split() == ["README.md", "owners", "work"]


@pytest.mark.parametrize("keeper_dies", [True, False])
def test_a_merge_into_a_tasks_worktree_that_was_cut_short_is_made_again(team, box, colleague, keeper_dies):
    team.script("one", work("echo ours > both"), work("printf 'ours\\ntheirs\\n' > both"))
    finished(team, "push = yes", one={"rounds": 5})
    colleague.push({"both": "theirs\n", "added": "whole\n"})
    git = (box.bin / "git").resolve()
    lock = f"touch -t 202001010000 $({git} rev-parse --git-dir)/index.lock; kill -9 $PPID"
    partly = f"cd {team.worktree('one')}; printf wh > added; printf '<<<<<<< HEAD\\nours' > both"
    cut = f"test -e ~/cut || {{ touch ~/cut; {partly}; {lock if keeper_dies else 'true'}; exit 1; }}"
    box.program("git", f'case "$*" in *--no-commit*) {cut};; esac; exec {git} "$@"')
    until(lambda: not team.json("status")["keeper"])
    box.supervisor("merge", "one", code=0 if keeper_dies else 3)
    box.supervisor("resume", "--all", "--wait")
    assert (box.repo / "both").read_text() == "ours\ntheirs\n" and (
        box.repo / "added"
    ).read_text() == "whole\n"


def strike_once(box, option, fault):
    """Run `fault` in place of the keeper's next git that has this option. It is given git as $git."""
    git = (box.bin / "git").resolve()
    once = f"test -e ~/struck || {{ touch ~/struck; git={git}; {fault}; }}"
    box.program("git", f'case "$*" in *{option}*) {once};; esac; exec {git} "$@"')


@pytest.mark.parametrize("worktree", ["app-one", "app-.merge-into-main"])
@pytest.mark.parametrize("then", ["exit 1", "kill -9 $PPID; exit 1"])
def test_a_half_made_worktree_does_not_stop_fetches(team, box, colleague, worktree, then):
    """Git writes a HEAD of zeros first, and the real one last."""
    users = box.folder / "users"
    box.git("worktree", "add", "-q", "--lock", "--reason", "initializing", users)
    head = box.repo / f".git/worktrees/{worktree}/HEAD"
    strike_once(box, f"--no-checkout*{worktree}", f'$git "$@"; echo {"0" * 40} > {head}; {then}')
    team.start("push = yes", code=None, one=work("touch work"))
    for command in (["resume", "--all"], ["wait"], ["merge", "one"]):
        box.supervisor(*command, code=None)
    colleague.push({"theirs": "1\n"})
    box.git("fetch")
    box.supervisor("resume", "--all", "--wait", code=None)
    assert (box.home / "struck").exists() and "work" in colleague.files()
    assert box.git("status", "--porcelain", cwd=users) == ""


@pytest.mark.parametrize("command", ["merge", "sync"])
@pytest.mark.parametrize("then", ["exit 1", "kill -9 $PPID; exit 1"])
def test_a_merge_that_meets_a_locked_index_is_not_taken_for_a_conflict(team, box, colleague, command, then):
    """Git then merges nothing, but leaves MERGE_HEAD."""
    team.script("one", work("echo ours > both"), work("printf 'ours\\ntheirs\\n' > both"))
    finished(team, "push = yes", one={"rounds": 5})
    colleague.push({"both": "theirs\n", "added": "whole\n"})
    lock = box.repo / ".git/worktrees/app-one/index.lock"
    strike_once(box, "--no-commit", f'touch {lock}; $git "$@"; rm {lock}; {then}')
    until(lambda: not team.json("status")["keeper"])
    box.supervisor(command, "one")
    assert (box.home / "struck").exists() and len(team.heard("one")) == 2
    assert box.git("show", "one:added") == "whole" and box.git("show", "one:both") == "ours\ntheirs"


@pytest.mark.parametrize(("option", "own_work"), [("--no-commit", "touch work"), ("--ff-only", "true")])
def test_half_a_file_of_a_sync_that_was_cut_short_is_not_committed(team, box, option, own_work):
    finished(team, "", one=work(own_work))
    box.commit({"added": "whole\n"})
    strike_once(box, option, f"printf wh > {team.worktree('one')}/added; kill -9 $PPID; exit 1")
    until(lambda: not team.json("status")["keeper"])
    box.supervisor("sync", "one")
    assert (box.home / "struck").exists() and len(team.heard("one")) == 1
    assert box.git("show", "one:added") == "whole"


def test_what_the_owners_own_pull_has_staged_is_not_taken_for_a_failed_fast_forward(team, box, colleague):
    finished(team, "push = yes", one=work("touch work"))
    # The owner's git has staged the merge by now, and takes a moment before it commits.
    hook(box, "pre-merge-commit", 'test -z "$OWNER" || { touch ~/staged; sleep 2; }')
    steps = [
        f"cd {box.repo}; for last; do :; done; touch owners; $git add owners; $git commit -qm Mine",
        "OWNER=1 setsid $git merge -m Pulled $last > /dev/null 2>&1 < /dev/null &"
        " until [ -e ~/staged ]; do sleep 0.05; done",
        "exit 1",
    ]
    strike_once(box, "--ff-only", "; ".join(steps))
    until(lambda: not team.json("status")["keeper"])
    box.supervisor("merge", "one")
    until(lambda: box.git("log", "-1", "--format=%s") == "Pulled")
    assert box.git("status", "--porcelain") == "" and (box.repo / "work").exists()


def test_after_a_crash_the_local_branch_follows_a_pushed_batch_in_one_step(team, box, colleague):
    """Only the last commit of a batch has been checked."""
    finished(team, "push = yes", **{name: work(f"touch {name}") for name in "abc"})
    before = box.git("rev-parse", "main")
    strike_once(box, "' push '", '$git "$@"; kill -9 $PPID; exit 1')
    until(lambda: not team.json("status")["keeper"])
    box.supervisor("merge", "--all")
    assert (box.home / "struck").exists() and colleague.files() == ["README.md", "a", "b", "c"]
    assert box.git("reflog", "--format=%H", "main").split()[:2] == [colleague.tip(), before]


@pytest.mark.parametrize(
    "fault",
    [
        "printf wh > added; exit 1",
        "printf wh > added; kill -9 $PPID; exit 1",
        '$git "$@"; kill -9 $PPID; exit 1',
    ],
)
def test_a_prerequisite_reaches_an_existing_branch_though_its_merge_was_cut_short(team, box, fault):
    first, own = work("echo whole > added"), team.worktree("b")
    finished(team, a=first)
    box.git("worktree", "add", "-b", "b", own)
    box.commit({"earlier": "b"}, own)
    strike_once(box, "--ff-only", f"cd {own}; {fault}")
    until(lambda: not team.json("status")["keeper"])
    second = {"prompt": work("echo more >> added"), "after": "a"}
    finished(team, code=0 if "kill" in fault else 3, a=first, b=second)
    box.supervisor("resume", "--all", "--wait")
    assert (box.home / "struck").exists() and box.git("show", "b:added") == "whole\nmore"
    assert team.sql("SELECT base_commit FROM tasks WHERE name = 'b'") == [(box.git("rev-parse", "a"),)]
