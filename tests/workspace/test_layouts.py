"""Repositories whose git directory is not the `.git` folder of one main checkout."""

import errno
import os
import shutil

import pytest

from supervisor.errors import SupervisorError
from supervisor.keeper import control
from supervisor.runtimes import claude_settings
from supervisor.store.layout import Layout
from tests.landing.scenes import files, finished, work
from tests.sandbox import until
from tests.team import DONE


def submodule(box):
    outer = box.new_repo("outer")
    box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", box.repo, "lib", cwd=outer)
    return outer / "lib"


def separate(box, git_dir="elsewhere/app.git"):
    (box.folder / git_dir).parent.mkdir()
    box.git("clone", "-q", "--separate-git-dir", box.folder / git_dir, ".", "../copy")
    return box.folder / "copy"


def bare(box, git_dir="project/.bare", checkout="project/main"):
    box.git("clone", "-q", "--bare", ".", box.folder / git_dir)
    box.git("worktree", "add", "-q", box.folder / checkout, "main", cwd=box.folder / git_dir)
    return box.folder / checkout


def sparse_and_bare(box):
    checkout = bare(box, "project/.git")
    box.git("sparse-checkout", "set", "src", cwd=checkout)
    return checkout


LAYOUTS = {
    "submodule": submodule,
    "separate": separate,
    "separate, named .git": lambda box: separate(box, "elsewhere/.git"),
    "bare": bare,
    "bare, around its worktrees": lambda box: bare(box, "app.git", "app.git/main"),
    "bare, named .git, and sparse": sparse_and_bare,
}


def move_to(box, checkout):
    """Make this the folder in which the test's commands run, and return its git directory."""
    shutil.copy(box.repo / ".env", checkout)
    box.repo = checkout
    common = checkout / box.git("rev-parse", "--git-common-dir")
    box.write({"info/exclude": ".env\ntasks.conf\n"}, common)
    return common


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_task_is_merged_cleaned_and_restored(team, box, layout):
    common = move_to(box, LAYOUTS[layout](box))
    box.write({"hooks/pre-commit": f"#!/bin/sh\ngit status && pwd >> {box.folder}/hooked\n"}, common)
    (common / "hooks/pre-commit").chmod(0o755)
    box.write({"CLAUDE.md": "Mine.\n"})
    prompt = work("cat CLAUDE.md > one.txt && supervisor status > seen.txt")
    finished(team, one={"prompt": prompt, "check": "test -e one.txt"})
    worktree = box.repo.with_name(f"{box.repo.name}-one")
    assert "one" in box.supervisor("--dry-run", cwd=worktree).stdout  # from the main checkout's tasks.conf
    box.supervisor("merge", "one", cwd=worktree)
    assert (box.repo / "one.txt").read_text() == "Mine.\n" and "one" in (box.repo / "seen.txt").read_text()
    assert box.git("status", "--porcelain") == "?? CLAUDE.md"
    assert ".merge-" in (box.folder / "hooked").read_text()
    assert "moved" not in box.supervisor("log").stdout
    assert str(box.repo) in box.supervisor("doctor", cwd=worktree, code=None).stdout.split()
    box.supervisor("clean", "one")
    assert not worktree.exists()
    box.supervisor("restore", "one")
    assert (worktree / "one.txt").exists()
    assert "most recent call" not in (common / "supervisor/keeper.log").read_text()


@pytest.mark.parametrize(
    ("layout", "key"),
    [
        ("submodule", "outer/.git/modules/lib"),
        ("bare", "project/.bare"),
        ("separate, named .git", "elsewhere"),
    ],
)
def test_trust_is_looked_up_where_claude_records_it_for_worktrees(real_claude, box, layout, key):
    checkout, linked = LAYOUTS[layout](box), box.folder / "linked"
    box.git("worktree", "add", "-q", linked, cwd=checkout)
    box.write({".claude/settings.json": '{"permissions": {"allow": ["Bash(ls)"]}}'}, linked)
    assert claude_settings.trusted(checkout, box.env) is False
    box.trust(box.folder / key)
    assert claude_settings.trusted(checkout, box.env)
    assert "not been trusted" not in box.run("claude", "-p", "Hello", cwd=linked).stderr


def test_each_worktree_of_a_bare_repository_can_be_the_main_checkout(team, box):
    main = bare(box)
    common, feature = move_to(box, main), box.folder / "project/topics/feature"
    box.git("worktree", "add", "-q", "-b", "feature", feature)
    team.write(slow=work(f"{team.pause()}; touch slow.txt"))
    box.supervisor("--headless")
    move_to(box, feature)
    box.write({"CLAUDE.md": "Of feature.\n"})
    assert "base: feature" in finished(team, two=work("cat CLAUDE.md > two.txt")).stdout
    box.supervisor("merge", "two")
    assert (feature / "two.txt").read_text() == "Of feature.\n" and "two.txt" not in files(box)

    box.repo = main
    box.git("worktree", "remove", "--force", feature)
    assert team.tasks(cwd=common)["slow"]["state"] == "working"
    team.release()
    team.wait("slow", "done")
    box.supervisor("merge", "slow")
    assert (main / "slow.txt").exists() and len(team.heard("slow")) == 1
    assert "moved" not in box.supervisor("log").stdout


def test_a_moved_bare_repository_keeps_its_tasks(team, box):
    move_to(box, bare(box))
    finished(team, one=work("touch one.txt"))
    until(lambda: not team.json("status")["keeper"], "the keeper to exit")
    team.expects_faults = True  # the old keeper may be in the middle of a pass
    box.repo = (box.folder / "project").rename(box.folder / "moved") / "main"
    box.git("worktree", "repair", box.repo, cwd=box.folder / "moved/.bare")
    box.supervisor("merge", "one")
    assert (box.repo / "one.txt").exists()
    assert team.tasks()["one"]["worktree"] == str(box.folder / "moved/main-one")


def test_a_main_checkout_that_nothing_names_is_asked_for(box):
    box.git("worktree", "add", "-q", "../linked", cwd=separate(box))
    assert "Run this in the main checkout" in box.supervisor(cwd=box.folder / "linked", code=1).stderr
    bare(box)
    assert "one of its worktrees" in box.supervisor(cwd=box.folder / "project/.bare", code=1).stderr


@pytest.mark.parametrize("patterns", [["src"], ["--sparse-index", "src"], ["--no-cone", "/src/"]], ids=str)
def test_a_sparse_checkout_keeps_its_files_and_takes_new_folders(team, box, patterns):
    tracked = [".claude/CLAUDE.md", ".claude/settings.json", ".gitignore", "src/a", "web/b", "huge/c"]
    box.commit(dict.fromkeys(tracked, "{}\n"))
    box.git("sparse-checkout", "set", *patterns)
    box.write({".git/info/exclude": ""})
    box.supervisor()
    assert set(box.git("diff", "--name-only").split()) <= {".gitignore"} and "{}" in box.git(
        "show", ":.gitignore"
    )
    assert "tasks.conf" not in box.git("status", "--porcelain")
    check = "test -e b && test -e '../new one/d' && test ! -e ../huge"
    prompt = work("mkdir '../new one' && cat ../.claude/CLAUDE.md > '../new one/d'")
    finished(team, one={"prompt": prompt, "folder": "web", "check": check})
    box.supervisor("merge", "one")
    assert box.git("diff", "--name-only", "main^", "main") == "new one/d"
    assert box.git("show", "main:new one/d") == "{}" and not (box.repo / "web").exists()
    box.supervisor("clean", "one")
    box.supervisor("restore", "one")
    assert (team.worktree("one") / "new one/d").exists()


def test_a_sparse_task_sees_the_new_folder_of_its_prerequisite(team, box):
    box.commit({"src/a": ""})
    box.git("sparse-checkout", "set", "src")
    second = {"prompt": work("cp new/b src/a"), "after": "one", "check": "cmp new/b src/a"}
    finished(team, one=work("mkdir new && echo first > new/b"), two=second)
    box.supervisor("merge", "--all")
    assert (box.repo / "src/a").read_text() == "first\n"


def test_the_owners_edits_stay_out_of_a_sparse_tasks_commits(team, box):
    box.commit({"CLAUDE.md": "Shared.\n", "src/a": "", "web/b": ""})
    box.git("sparse-checkout", "set", "src")
    box.write({"CLAUDE.md": "Shared.\nPrivate.\n"})
    prompt = work("cp CLAUDE.md src/a && git commit -qam Copy && git sparse-checkout add web")
    finished(team, one={"prompt": prompt, "check": "test -e web/b"})
    box.supervisor("merge", "one")
    assert box.git("diff", "--name-only", "main^", "main") == "src/a"
    assert "Private" in box.git("show", "main:src/a")


def test_the_start_names_the_base_and_warns_in_a_linked_worktree(team, box):
    box.git("worktree", "add", "-q", "../feature")
    box.git("switch", "-qc", "my-wip")
    started = finished(team, one=DONE, two={"prompt": DONE, "base": "main"})
    assert "base: my-wip" in started.stdout and "base: main" in started.stdout
    assert "You are in" not in started.text
    added = box.supervisor("add", DONE, "--headless", "--model", "sonnet", cwd=box.folder / "feature")
    assert "main checkout's my-wip" in added.stderr and "base = feature" in added.stderr


def test_a_worktree_that_the_user_made_elsewhere_is_adopted_and_stays_theirs(team, box):
    mine = box.folder / "some where/mine"
    box.git("worktree", "add", "-q", "-b", "feature", mine)
    box.commit({"begun.txt": "x"}, mine)
    box.write({"notes.txt": "private"}, mine)
    finished(team, one={"prompt": work("touch one.txt"), "branch": "feature"})
    box.supervisor("merge", "one")
    assert files(box) == ["README.md", "begun.txt", "one.txt"]
    box.supervisor("clean", "--force", "one")
    assert (mine / "notes.txt").exists() and box.git("branch", "--show-current", cwd=mine) == "feature"


def test_the_main_checkout_is_never_adopted(team, box):
    move_to(box, bare(box))
    box.git("branch", "dev")
    team.write(one={"prompt": work("touch one.txt"), "branch": "main", "base": "dev"})
    assert box.supervisor("--headless", "--wait", code=None).returncode
    assert not (box.repo / "one.txt").exists()


def test_a_commit_inside_a_submodule_must_be_pushed_before_the_merge(team, box):
    box.git("config", "--global", "protocol.file.allow", "always")
    box.git("submodule", "add", "-q", box.new_repo("lib"), "vendor/lib")
    box.git("commit", "-qm", "Add lib")
    finished(team, one=work("cd vendor/lib && touch new && git add new && git commit -qm New"))
    refusal = box.supervisor("merge", "one", code=None).text
    assert "exists only in its worktree" in refusal and "not our ref" not in refusal
    box.run("sh", "-c", refusal.partition("merge again: ")[2].splitlines()[0])
    box.supervisor("merge", "one")
    assert box.git("rev-parse", "main:vendor/lib") == box.git("rev-parse", "one", cwd=box.folder / "lib")


def test_a_checkout_that_verifies_signatures_says_what_to_set(team, box):
    box.git("config", "merge.verifySignatures", "true")
    finished(team, one=work("touch one.txt"))
    refusal = box.supervisor("merge", "one", code=None).text
    assert "commit.gpgSign" in refusal and "in the way" not in refusal and "one.txt" not in files(box)
    # A signing program that makes one signature, and trusts it.
    signed = r"printf '\n[GNUPG:] SIG_CREATED \n' >&2; printf -- '-----BEGIN PGP SIGNATURE-----\nx\n'"
    good = r"printf '\n[GNUPG:] GOODSIG 1 Test\n[GNUPG:] TRUST_FULLY\n'"
    box.program("gpg", f'cat > /dev/null; case "$*" in *--verify*) {good};; *) {signed};; esac')
    box.git("config", "commit.gpgSign", "true")
    box.supervisor("merge", "one")
    assert "one.txt" in files(box)


def refuse_pipes(monkeypatch, within):
    make = os.mkfifo

    def mkfifo(path, mode):
        if path.is_relative_to(within):
            raise OSError(errno.EOPNOTSUPP, "Operation not supported")
        make(path, mode)

    monkeypatch.setattr(os, "mkfifo", mkfifo)
    monkeypatch.setattr("tempfile.tempdir", os.environ["TMPDIR"])


def test_without_named_pipes_the_bell_is_elsewhere(team, box, monkeypatch):
    box.supervisor("init")
    layout = Layout.of(box.repo / ".git")
    refuse_pipes(monkeypatch, box.repo)
    control.make_bell(layout)
    shutil.rmtree(layout.bell.resolve().parent)  # as a reboot does
    control.make_bell(layout)
    team.start(one=work(team.pause()))
    until(lambda: control.ring(layout), "the keeper to listen")
    team.release()
    team.wait("one", "done")
    assert layout.bell.is_symlink()


def test_without_named_pipes_anywhere_the_error_says_so(box, monkeypatch):
    refuse_pipes(monkeypatch, box.folder)
    with pytest.raises(SupervisorError, match="needs a named pipe"):
        control.wake(Layout(box.repo))
