import pytest

from tests.landing.scenes import files, finished, in_merge, work
from tests.sandbox import until
from tests.team import DONE

MEMORY = "# Memory\n\n## Known Pitfalls\n\n- Old.\n"


@pytest.mark.parametrize(
    ("strategy", "commits", "merges"), [("merge", 7, 2), ("squash", 4, 0), ("rebase", 5, 0)]
)
def test_each_strategy_lands_prerequisites_first_and_once(team, box, strategy, commits, merges):
    team.script("a", work("echo 1 > a; git add a; git commit -m 'Add a'; echo 2 > a"))
    team.script("b", work("echo 3 > a"))
    finished(team, f"merge_strategy = {strategy}", b={"after": "a"}, a={}, idle=DONE)
    box.commit({"later": "x"})
    box.write({"README.md": "uncommitted", "untracked": "mine"})
    box.supervisor("merge", "b", "idle")
    assert {task["state"] for task in team.tasks().values()} == {"merged"}
    assert (box.repo / "a").read_text() == "3\n" and box.git(
        "status", "--porcelain"
    ) == "M README.md\n?? untracked"
    assert [int(box.git("rev-list", "--count", *only, "main")) for only in ([], ["--merges"])] == [
        commits,
        merges,
    ]
    assert "Do b." in box.git("log", "-1", "--format=%s")
    assert len(box.git("worktree", "list").splitlines()) == 4
    box.supervisor("clean", "--all")


def test_a_target_that_is_not_checked_out_and_a_detached_base(team, box):
    box.git("checkout", "-q", "--detach")
    box.git("tag", "a")
    finished(team, a=work("touch a"))
    assert "--into" in box.supervisor("merge", "a", code=1).stderr
    assert "An agent cannot" in box.supervisor("merge", "a", env={"SUPERVISOR_TASK": "a"}, code=1).stderr
    box.supervisor("merge", "a", "--into", "main")
    assert "a" in files(box) and not (box.repo / "a").exists()


@pytest.mark.parametrize("name", ["README.md", "untracked", ".env"])
def test_a_file_in_the_way_is_never_overwritten(team, box, name):
    finished(team, a=work(f"echo theirs > {name}; git add -f {name}"))
    mine = "CLAUDE_SUPERVISOR_ANTHROPIC_BILLING_MODE=pro\n"
    box.write({name: mine})
    box.git("config", "merge.autoStash", "true")
    before = box.git("rev-parse", "main"), box.git("status", "--porcelain")
    box.supervisor("merge", "--all", code=3)
    assert (box.repo / name).read_text() == mine
    assert (box.git("rev-parse", "main"), box.git("status", "--porcelain")) == before
    [item] = team.inbox()
    assert name in item["text"] and item["command"] == "supervisor merge a --into main"


def test_a_refusing_hook_is_no_conflict_and_the_merge_can_be_asked_again(team, box):
    finished(team, a=work("touch a"))
    box.program("refuse", "echo needs a ticket >&2; exit 1")
    (box.repo / ".git/hooks/commit-msg").symlink_to(box.bin / "refuse")
    assert "needs a ticket" in box.supervisor("merge", "a", code=3).stdout and len(team.heard("a")) == 1
    (box.repo / ".git/hooks/commit-msg").unlink()
    box.supervisor("merge", "a")
    assert "a" in files(box) and team.inbox() == []


def test_a_dry_run_predicts_conflicts_and_changes_nothing(team, box):
    finished(team, a=work("echo a > f"), b=work("echo b > f"))
    before = box.git("for-each-ref")
    predicted = team.json("merge", "--all", "--dry-run")["tasks"]
    assert [(task["name"], task["conflicts"]) for task in predicted] == [("a", []), ("b", ["f"])]
    assert box.git("for-each-ref") == before and {task["state"] for task in team.tasks().values()} == {"done"}


def test_a_conflict_climbs_to_the_agent_a_redo_and_the_human(team, box):
    team.script("a", work("echo a > f"))
    team.script("b", work("echo b > f"), DONE, work("git merge --abort"), work("echo b >> f; touch bad"))
    finished(team, a={"check": "test ! -e bad"}, b={})
    box.supervisor("merge", "--all", code=3)
    _, clash, unresolved, redo = team.heard("b")
    assert "Do a." in clash and "These files conflict: f" in clash and "still have a conflict" in unresolved
    assert redo.startswith("Do b.") and "starting over" in redo
    assert box.git("show", "main:f") == "a" and "after 3 rounds" in team.wait("b", "waiting")["reason"]
    assert (
        box.git("show", box.git("for-each-ref", "--format=%(refname)", "refs/supervisor/redone") + ":f")
        == "b"
    )
    box.run("sh", "-c", "rm bad; echo a b > f", cwd=team.worktree("b"))
    box.supervisor("merge", "b")
    assert box.git("show", "main:f") == "a b"


def test_a_resolution_that_drops_all_its_work_is_not_merged(team, box):
    team.script("b", work("echo b > f"), work("git checkout --theirs f; git add f"))
    finished(team, a=work("echo a > f"), b={})
    box.supervisor("merge", "--all", code=3)
    assert "nothing of its own work" in team.tasks()["b"]["reason"]


def test_new_commits_void_the_verdict(team, box):
    finished(team, a={"prompt": work("touch a"), "check": "test ! -e bad", "rounds": 1})
    box.commit({"bad": "x"}, team.worktree("a"))
    box.supervisor("merge", "a", code=3)
    assert files(box) == ["README.md"] and team.tasks()["a"]["state"] == "failed"


def test_auto_waits_for_a_prerequisite_that_is_merged_by_hand(team, box):
    team.script("b", work("touch b"))
    finished(team, a=work("touch a"), b={"after": "a", "merge": "auto"})
    team.wait("b", "done", "waits for a")
    box.supervisor("merge", "a")
    team.wait("b", "merged")


def test_lessons_from_every_side_are_kept_once_and_never_block(team, box):
    box.commit({"CLAUDE.md": MEMORY})
    box.write({"CLAUDE.md": MEMORY + "- The owner's.\n"})
    add = "printf -- '- Shared.\\n- {}.\\n' >> CLAUDE.md"
    finished(team, a=work(add.format("From a")), b=work(add.format("From b")))
    box.run("collect-learnings", "--yes")
    box.supervisor("merge", "--all")
    committed, working = box.git("show", "main:CLAUDE.md"), (box.repo / "CLAUDE.md").read_text()
    for line in ("- Old.", "- Shared.", "- From a.", "- From b."):
        assert committed.count(line) == working.count(line) == 1
    assert "owner's" in working and "owner's" not in committed
    assert len(team.heard("b")) == 1 and box.git("diff", "--cached") == ""
    box.supervisor("clean", "--all")


@pytest.mark.parametrize("event", ["moved", "killed"])
def test_a_target_that_moves_or_a_keeper_that_dies_mid_check(team, box, event):
    check = f"test -e ready && case $PWD in *.merge-*) echo >> {box.folder}/ran; {team.pause()};; esac"
    team.start(a={"prompt": work("touch a"), "setup": "touch ready", "check": check, "merge": "auto"})
    until((box.folder / "ran").exists)
    box.commit({"later": "x"}) if event == "moved" else team.kill_keeper()
    assert "a" not in files(box)
    team.release()
    team.wait("a", "merged")
    assert (box.folder / "ran").read_text() == "\n\n" and "a" in files(box)
    assert box.git("rev-list", "--count", "--merges", "main") == "1"
    box.supervisor("clean", "--all")
    assert not list(box.folder.glob("app-.merge*"))


def test_a_keeper_that_dies_as_the_target_advances_lands_it_once(team, box):
    box.program("kill-keeper", f"kill -9 $(cut -d' ' -f1 {box.repo}/.git/supervisor/keeper.lock)")
    finished(team, "merge_strategy = squash", a=work("touch a"))
    (box.repo / ".git/hooks/post-merge").symlink_to(box.bin / "kill-keeper")
    box.supervisor("merge", "a")
    assert box.git("rev-list", "--count", "main") == "2" and "merged into main" in team.tasks()["a"]["reason"]


def test_a_landing_that_a_dead_keeper_never_recorded_still_guards_the_target(team, box):
    check = f"test ! -e b && case $PWD in *.merge-*) touch {box.folder}/ran; {team.pause()};; esac"
    team.script("b", work("touch b"))
    finished(team, a={"prompt": work("touch a"), "check": check}, b={"priority": 1, "rounds": 1})
    box.program("kill-keeper", f"kill -9 $(cut -d' ' -f1 {box.repo}/.git/supervisor/keeper.lock)")
    (box.repo / ".git/hooks/post-merge").symlink_to(box.bin / "kill-keeper")
    box.terminal("supervisor", "merge", "a")
    until((box.folder / "ran").exists)
    box.terminal("supervisor", "merge", "b")
    team.wait("b", "done", "waits to be merged")
    team.release()
    box.supervisor("wait", code=3)
    assert files(box) == ["README.md", "a"]


def test_a_task_that_was_merged_with_git_still_guards_the_target(team, box):
    check = "test ! -e b"
    finished(team, a={"prompt": work("touch a"), "check": check}, b={"prompt": work("touch b"), "rounds": 1})
    box.git("merge", "--no-ff", "a")
    box.supervisor("merge", "b", code=3)
    assert files(box) == ["README.md", "a"]


def test_a_dependent_that_never_saw_a_landed_task_has_to_pass_its_check(team, box):
    tasks = {"x": {"prompt": work("echo x > f"), "check": "test ! -e b"}, "a": {}}
    team.script("a", work("echo a > f"), work("echo a x > f"))
    finished(team, **tasks)
    box.supervisor("merge", "x")
    finished(team, **tasks, b={"prompt": work("touch b"), "after": "a", "rounds": 1})
    box.supervisor("merge", "b", code=3)
    assert files(box) == ["README.md", "f"] and box.git("show", "main:f") == "a x"


@pytest.mark.parametrize("strategy", ["merge", "squash"])
def test_a_dependent_does_not_bring_back_what_its_prerequisite_gave_up(team, box, strategy):
    tasks = {"x": {"prompt": work("touch x"), "check": "test ! -e old"}, "a": {}}
    team.script("a", work("touch old"), DONE, work("touch new"))
    finished(team, **tasks)
    box.supervisor("merge", "x")
    finished(team, f"merge_strategy = {strategy}", **tasks, b={"prompt": work("touch b"), "after": "a"})
    box.supervisor("merge", "b")
    assert files(box) == ["README.md", "b", "new", "x"]


def test_a_squashed_prerequisite_does_not_conflict_with_what_was_built_on_it(team, box):
    tasks = {"a": work("echo 1 > f"), "b": {"prompt": work("echo 2 > f"), "after": "a"}}
    finished(team, "merge_strategy = squash", **tasks)
    box.commit({"later": "x"})
    box.supervisor("merge", "a")
    finished(team, "merge_strategy = squash", **tasks, c={"prompt": work("cp f later"), "after": "a, b"})
    box.supervisor("merge", "c")
    assert box.git("show", "main:later") == "2"


def test_a_task_never_starts_without_a_prerequisite_that_was_merged_with_git(team, box):
    tasks = {"a": work("echo a > f"), "b": work("echo b > f")}
    finished(team, **tasks)
    box.git("merge", "a")
    team.write(**tasks, c={"prompt": DONE, "after": "a, b"})
    box.supervisor("--headless", "--wait", code=3)
    assert team.heard("c") == [] and "conflicts in f" in team.tasks()["c"]["reason"]


@pytest.mark.parametrize("obstacle", ["a merge", "an ignored file"])
def test_prerequisites_overwrite_nothing_in_a_worktree_that_was_there(team, box, obstacle):
    first, own = work("echo theirs > .env; git add -f .env"), team.worktree("b")
    finished(team, a=first)
    box.git("worktree", "add", "-b", "b", own)
    box.commit({"f": "b"}, own)
    name = "f" if obstacle == "a merge" else ".env"
    if obstacle == "a merge":
        box.commit({"f": "main"})
        box.git("merge", "main", cwd=own, code=1)
        box.git("reset", "--keep", "HEAD~")
    box.write({name: "mine"}, own)
    box.git("add", "f", cwd=own)
    team.write(a=first, b={"prompt": DONE, "after": "a"})
    box.supervisor("--headless", "--wait", code=3)
    assert (own / name).read_text() == "mine" and "conflicts" not in team.tasks()["b"]["reason"]


@pytest.mark.parametrize(("mine", "theirs"), [("data/mine", "data"), ("data", "data/theirs")])
def test_an_ignored_folder_and_a_file_never_replace_each_other(team, box, mine, theirs):
    box.commit({".gitignore": "data\n"})
    finished(team, a=work(f"mkdir -p $(dirname {theirs}); touch {theirs}; git add -f data"))
    box.write({mine: "mine"})
    box.supervisor("merge", "a", code=3)
    assert (box.repo / mine).read_text() == "mine"


def test_new_commits_are_not_left_behind_when_the_worktree_is_gone(team, box):
    finished(team, a=work("touch a"))
    box.commit({"more": "x"}, team.worktree("a"))
    box.git("worktree", "remove", "--force", team.worktree("a"))
    assert "is gone" in box.supervisor("merge", "a", code=3).stdout and files(box) == ["README.md"]


def test_the_merged_result_is_readied_by_the_checkout_hook_too(team, box):
    box.program("generate", "touch generated")
    (box.repo / ".git/hooks/post-checkout").symlink_to(box.bin / "generate")
    box.commit({".gitignore": "generated\n"})
    finished(team, a={"prompt": work("touch a"), "check": "test -e generated", "rounds": 1})
    box.supervisor("merge", "a")
    assert "a" in files(box)


def test_a_check_that_leaves_a_read_only_folder_holds_nothing_up(team, box):
    check = "case $PWD in *.merge-*) mkdir -p cache/module; chmod a-w cache;; esac"
    finished(team, **{name: {"prompt": work(f"touch {name}"), "check": check} for name in "ab"})
    box.supervisor("merge", "a")
    box.supervisor("merge", "b")
    box.supervisor("clean", "--all")
    assert files(box) == ["README.md", "a", "b"] and not list(box.folder.glob("app-.merge*"))


def ready_to_land(team, box):
    box.commit({"changed": "old\n", "deleted": "x", "mine": "x"})
    work = "echo new > changed; rm deleted; seq 999 > added; echo x > edited"
    team.start(one=f"RUN: {work}\n{DONE}")
    team.wait("one", "done")
    box.write({"mine": "my edit"})


def test_a_fast_forward_that_a_crash_cut_short_is_taken_back_but_for_what_the_user_edited(team, box):
    ready_to_land(team, box)
    git = (box.bin / "git").resolve()
    partly = "touch .git/index.lock; printf ne > changed; rm deleted; seq 9 > added; echo Mine > edited"
    crash = f"cd {box.repo}; {partly}; touch ~/crashed; kill -9 $PPID; exit 1"
    box.program(
        "git", f'case "$*" in *--ff-only*) test -e ~/crashed || {{ {crash}; }};; esac; exec {git} "$@"'
    )
    box.supervisor("stop", "one")
    until(lambda: not team.json("status")["keeper"])
    box.supervisor("merge", "one", code=3)
    assert box.git("status", "--porcelain").split() == ["M", "mine", "??", "edited"]
    (box.repo / "edited").unlink()
    box.supervisor("resume", "--all", "--wait")
    assert team.tasks()["one"]["state"] == "merged" and (box.repo / "changed").read_text() == "new\n"
    assert (box.repo / "mine").read_text() == "my edit"


def test_a_lock_that_is_not_ours_is_waited_for_and_never_removed(team, box):
    ready_to_land(team, box)
    (lock := box.repo / ".git/index.lock").touch()
    assert "index.lock" in box.supervisor("merge", "one", code=3).stdout and lock.exists()
    lock.touch()
    box.supervisor("resume", "--all")
    team.wait("one", "done", "merging")
    lock.unlink()
    team.wait("one", "merged")


def test_a_wait_that_times_out_during_a_merge_is_no_success(team, box):
    team.start(a={"prompt": work("touch a"), "check": in_merge(team.pause()), "merge": "auto"})
    team.wait("a", "done", "merging into")
    assert "Timed out" in box.supervisor("wait", "--timeout", "1s", code=3).stdout
    from_python = "from supervisor.api import Supervisor; print(Supervisor().wait(timeout=0))"
    assert box.run("python", "-c", from_python).stdout == "False\n"
    team.release()
    box.supervisor("wait")
    assert "a" in files(box)
