"""What a new worktree starts from, where it lies, and what it is given."""

import os

import pytest

from supervisor.git.repository import discover
from supervisor.workspace import prepare
from tests.team import DONE

COMMITS = f"RUN: echo work > work; git add -A; git commit -qm work\n{DONE}"


def files(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return sorted(str(path) for path in found if path.parts[0] != ".git")


def copy_includes(box, base="main"):
    work, repository = box.folder / "work", discover(box.repo)
    box.git("worktree", "add", "-q", "--detach", work, base)
    prepare.copy_included(repository, prepare.included_files(repository), work)
    return work


def test_only_what_is_both_named_and_ignored_is_copied(box):
    box.commit({".gitignore": "*.key\ndeps/\nbuild/\ncache/\n", "tracked.key": "committed"})
    box.write({".worktreeinclude": "# Ours\r\n*.key\r\n!not.key\r\n/deps/\r\nbuild/*/keep\r\nnotes/\r\n"})
    wanted = ["a.key", "new/-b *\n.key", "deps/x/y", "build/z/keep", "cache/c.key", "notes/n.key"]
    box.write(dict.fromkeys([*wanted, "not.key", "build/z/no", "cache/no", "notes/no", "tracked.key"], "x"))
    (box.repo / "a.key").chmod(0o600)
    (box.repo / "deps/link").symlink_to("x/y")
    (box.repo / "dead.key").symlink_to("nowhere")
    work = copy_includes(box)
    assert files(work) == sorted([*wanted, "deps/link", "dead.key", ".gitignore", "README.md", "tracked.key"])
    assert (os.readlink(work / "deps/link"), os.readlink(work / "dead.key")) == ("x/y", "nowhere")
    assert (work / "a.key").stat().st_mode & 0o777 == 0o600
    assert (work / "tracked.key").read_text() == "committed"
    assert box.git("status", "--porcelain", cwd=work) == "" and "includeIf" not in box.git("config", "-l")
    assert "deps" in prepare.included_files(discover(box.repo))


def test_what_the_base_has_is_never_overwritten_or_written_through(box):
    box.git("switch", "-qc", "old")
    (box.repo / "linked").symlink_to(box.home)
    box.git("add", "linked")
    box.commit({"deps/a": "the base's", "plain": "a file"})
    box.git("switch", "-q", "main")
    box.write({".gitignore": "deps/\n*.key\n", ".worktreeinclude": "*\n", "new/a.key": "x"})
    box.write(dict.fromkeys(["deps/a", "deps/b", "linked/c.key", "plain/d.key"], "main's"))
    work = copy_includes(box, "old")
    assert [(work / name).read_text() for name in ("deps/a", "deps/b")] == ["the base's", "main's"]
    assert not (box.home / "c.key").exists()
    box.write({"new/own.py": "the agent's"}, work)
    assert box.git("status", "--porcelain", "-uall", cwd=work) == "?? new/own.py"


def test_copies_are_never_committed_though_their_ignore_rule_is_not_either(team, box):
    box.write({".gitignore": "local*\n", ".worktreeinclude": "local*\n", "CLAUDE.md": "root\n"})
    box.write({"local.json": "1", "local/a": "2", "local\n[x]": "3"})
    before = box.git("status", "--porcelain")
    team.start(one=COMMITS)
    team.wait("one", "done")
    assert {"CLAUDE.md", "local.json", "local/a", "local\n[x]"} < set(files(team.worktree("one")))
    assert box.git("diff", "--name-only", "main", "one") == "work"
    assert box.git("status", "--porcelain") == before


def test_a_copy_that_fails_fails_its_task_and_leaves_nothing(team, box):
    box.write({".worktreeinclude": ".env\n"})
    box.program("cp", "echo 'cp: No space left on device' >&2; exit 1")
    assert "No space left" in team.start(one=DONE, code=3).stdout
    assert not team.worktree("one").exists() and not box.git("branch", "--list", "one")


@pytest.mark.parametrize("folder", ["tmp/my [trees]", ".claude/trees", "."])
def test_worktrees_inside_the_main_checkout_stay_out_of_it_and_of_each_other(team, box, folder):
    box.commit({".worktreeinclude": "*\n", ".gitignore": "tmp/\n"})
    box.write({"tmp/cache": "x"})
    team.start(f"worktrees = {folder}", one=COMMITS, two={"prompt": COMMITS, "after": "one"})
    worktree = box.repo / folder / "app-two"
    assert team.wait("two", "done")["worktree"] == str(worktree)
    assert "tmp/cache" in files(worktree) and not list(worktree.rglob("app-*"))
    box.write({".gitignore": "/tmp/cache\n", f"{folder}/mine": "x"})
    box.git("add", "-A")
    staged = box.git("diff", "--cached", "--name-only").split("\n")
    assert set(staged) == {".gitignore", os.path.normpath(f"{folder}/mine")}


def test_a_folder_elsewhere_is_made_and_one_that_cannot_be_fails_the_task(team, box):
    team.start("worktrees = ~/trees/new", one=DONE)
    assert team.wait("one", "done")["worktree"] == str(box.home / "trees/new/app-one")
    assert "README.md" in team.start("worktrees = README.md", two=DONE, code=3).stdout
    assert not box.git("branch", "--list", "two")


def test_each_kind_of_base(team, box):
    commits = {}
    for name in ("tag", "remote", "branch", "commit", "main"):
        box.commit({"at": name})
        commits[name] = box.git("rev-parse", "HEAD")
    box.git("remote", "add", "origin", box.folder / "nowhere")
    box.git("update-ref", "refs/remotes/origin/dev", commits["remote"])
    box.git("branch", "dev", commits["branch"])
    for tag in ("dev", "main", "from-branch", "v1"):
        box.git("tag", "-am", tag, tag, commits["tag"])
    bases = {"tag": "v1", "remote": "origin/dev", "branch": "dev", "commit": commits["commit"][:10]}
    team.start(**{f"from-{name}": {"base": base} for name, base in bases.items()}, **{"from-main": DONE})
    for name, commit in commits.items():
        assert (team.worktree(f"from-{name}") / "at").read_text() == name
        head = box.git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD", cwd=team.worktree(f"from-{name}"))
        assert head == f"{commit}\nrefs/heads/from-{name}"
    targets = dict(team.sql("SELECT name, target FROM tasks WHERE target IS NOT NULL"))
    assert targets == {"from-remote": "dev", "from-branch": "dev", "from-main": "main"}
    assert "branch.from-remote" not in box.git("config", "-l")
    assert "no branch, tag or commit" in team.start(lost={"base": "nope"}, code=1).stderr


@pytest.mark.parametrize("settings", ["", "worktrees = trees"])
def test_a_repository_colocated_with_jj(team, box, jj, settings):
    jj("git", "init", "--colocate")
    box.write({".worktreeinclude": "*\n"})
    jj("commit", "-m", "Made with jj")
    box.write({"CLAUDE.md": "root\n", "unfinished": "x"})
    before = jj("diff", "--summary")
    assert box.git("branch", "--show-current") == ""
    team.start(settings, one=COMMITS)
    worktree = box.folder / team.wait("one", "done")["worktree"]
    assert files(worktree) == [".env", ".worktreeinclude", "CLAUDE.md", "README.md", "tasks.conf", "work"]
    assert team.json("diff", "one")["files"] == ["work"]
    assert jj("log", "--no-graph", "-r", "@-::one", "-T", "description") == "work\nMade with jj\n"
    assert jj("diff", "--summary") == before
