"""Cleaning and restoring worktrees that were made as the keeper makes them, with no agent."""

import os
import shutil
from pathlib import Path

import pytest

from supervisor.archive import removal, saved_work
from supervisor.errors import SupervisorError
from supervisor.git import snapshot, worktrees
from supervisor.model import HUMAN, Spec, State
from supervisor.project.project import open_project
from supervisor.store import messages
from supervisor.workspace import seed


class Finished:
    """A finished task."""

    def __init__(self, box, name="one", **columns):
        self.box, self.path = box, box.folder / f"app-{name}"
        project = open_project(box.repo, create=True)
        self.store, self.repository = project.store, project.repository
        base = box.git("rev-parse", "HEAD")
        given = {"target": "main", "owns_branch": True, "owns_worktree": True, "prepared": True} | columns
        self.task = self.store.add_task(
            Spec(name, name), State.DONE, "done", HUMAN, worktree=str(self.path), base_commit=base, **given
        )
        worktrees.register(self.repository, self.path, name, base)
        worktrees.fill(self.path, box.env)
        worktrees.init_submodules(self.path, box.env)
        seed.place(self.repository, seed.survey(self.repository, ()), self.path, fresh=True)
        seed.remember(self.path, self.store.layout.seeds(self.task.id))

    def sh(self, script):
        return self.box.run("sh", "-ec", script, cwd=self.path).stdout

    def clean(self, force=False):
        return removal.remove(self.store, self.repository, self.task, force=force)

    def restore(self):
        return removal.restore(self.store, self.repository, self.task)

    def refused(self, why, force=False):
        with pytest.raises(SupervisorError, match=why):
            self.clean(force)
        assert not self.cleaned() and not self.removal()

    def cleaned(self):
        return self.store.task(self.task.id).cleaned

    def removal(self):
        return self.store.task(self.task.id).removal

    def picture(self):
        """All that can be seen of the worktree."""
        files = {
            path: os.readlink(path) if path.is_symlink() else (path.stat().st_mode, path.read_bytes())
            for path in self.path.rglob("*")
            if (path.is_symlink() or path.is_file()) and ".git" not in path.parts
        }
        return files, self.sh(
            "git status -uall --ignored; git ls-files -sv; git log --format=%H; git diff --cached;"
            "git submodule foreach git log --branches HEAD --format=%H"
        )

    def survives(self, force=True):
        before = self.picture()
        self.clean(force)
        assert self.cleaned() and not self.path.exists() and not list(self.box.folder.glob(".app*"))
        self.box.run("sh", "-ec", "git reflog expire --expire=now --all; git gc -q --prune=now")
        self.restore()
        assert self.picture() == before and not self.cleaned()


def with_submodule(box):
    box.git("config", "--global", "protocol.file.allow", "always")
    library = box.new_repo("library")
    box.commit({".gitignore": "*.log\n"}, cwd=library)
    box.git("submodule", "add", library, "lib")
    box.git("commit", "-m", "Add the library")


WORK = {
    "commit": ("echo x > x; git add x; git commit -m Mine", "1 commit not merged into main: .* Mine"),
    "untracked though hidden": ("git config status.showUntrackedFiles no; echo x > ':é x'", "file: :é x"),
    "skip-worktree": ("git update-index --skip-worktree README.md; echo x > README.md", "changes: README"),
    "assume-unchanged": ("git update-index --assume-unchanged README.md; echo x > README.md", "README"),
    "detached": ("git switch -d; echo x > x; git add x; git commit -m Adrift", "detached HEAD: .* Adrift"),
    "staged and unstaged": (
        "echo 1 > README.md; echo 1 > new; git add .; git show HEAD:README.md > README.md; rm new;"
        "echo x > soon; git add -N soon",
        "3 files with uncommitted changes",
    ),
    "odd files": (
        "rm README.md; mkdir README.md; printf 'a\\r\\n' > README.md/x; chmod +x README.md/x; ln -s /no link",
        "README.md/x",
    ),
    "conflict": (
        "git switch -c side; echo a > README.md; git commit -am A; git switch one; echo b > README.md;"
        "git commit -am B; git merge side || git branch -D side",
        "changes: README.md",
    ),
    "reverted": ("echo x > x; git add x; git commit -m Try; git revert --no-edit HEAD", "2 commits"),
    "sparse": (
        "mkdir a b; touch a/x b/x; git add .; git commit -m Two; git sparse-checkout set a; echo x > a/x",
        "1 file with uncommitted changes: a/x",
    ),
    "rebase": ("touch x; git add x; git commit -m X; git rebase -x false HEAD~ || echo x > x", "changes: x"),
    "nested": ("git init -q in; cd in; echo x > x; git add x; git commit -m In", "nested checkout: in/"),
}


@pytest.mark.parametrize("kind", WORK)
def test_work_is_refused_and_survives_a_forced_clean(box, kind):
    script, named = WORK[kind]
    one = Finished(box)
    one.sh(script)
    one.refused(named)
    one.survives()
    one.refused(named)
    if kind == "conflict":
        assert one.sh("git log -1 --format=%s MERGE_HEAD") == "A\n"
    if kind == "nested":
        assert one.sh("git -C in log --format=%s") == "In\n"


def test_a_commit_left_behind_on_a_detached_head_stays_in_the_repository(box):
    one = Finished(box)
    lost = one.sh(
        "git switch -qd; git commit -q --allow-empty -m Left; git rev-parse HEAD; git switch -q one"
    )
    one.survives(force=False)
    assert box.git("log", "-1", "--format=%s", lost.strip()) == "Left"


def test_small_ignored_files_are_kept_outside_git_and_large_ones_are_named(box, monkeypatch):
    monkeypatch.setattr(saved_work, "EACH", 1000)
    box.commit({".gitignore": "node_modules/\ndata/\n"})
    one = Finished(box)
    box.write({".gitignore": "node_modules/\ndata/\n.env\ncache/\n"})
    files = {f"{folder}/{n}": "x" * 600 for folder in ("node_modules", "cache") for n in "ab"}
    box.write(files | {".env": "KEY=made-up\n", "data/key": "k", "data/dump": "x" * 2000}, one.path)
    one.sh("git init -q node_modules/fork; git -C node_modules/fork commit --allow-empty -m Patch")
    secret = one.sh("git hash-object .env").strip()
    assert one.clean().too_large == {"node_modules/": 1200, "cache/": 1200, "data/dump": 2000}
    box.git("cat-file", "-e", secret, code=1)
    assert "node_modules/" in one.restore().too_large
    assert one.sh("cat .env data/key; ls node_modules") == "KEY=made-up\nkfork\n"
    assert one.sh("git -C node_modules/fork log --format=%s") == "Patch\n"


def test_commits_inside_a_submodule_count_even_after_a_merge(box):
    with_submodule(box)
    one = Finished(box)
    one.sh("cd lib; echo x > x; git add x; git commit -m Inner; cd ..; git commit -am Bump")
    box.git("merge", "one")
    one.refused("1 commit only in its clone of the submodule lib")
    one.sh("echo y > lib/y")
    one.survives()

    one.clean(force=True)
    box.git("worktree", "add", "--detach", box.folder / "elsewhere/app-one")
    one.restore()
    assert one.sh("git -C lib log -1 --format=%s; rm lib/y") == "Inner\n"
    box.git("fetch", one.path / "lib", "HEAD:refs/heads/inner", cwd=box.repo / "lib")
    assert one.clean().branch == "one"


def test_an_untouched_submodule_does_not_block_and_is_not_stored(box):
    with_submodule(box)
    one = Finished(box)
    one.sh("echo x > lib/build.log")
    one.survives(force=False)
    assert not list(one.store.layout.folder.glob("cleaned/*/*/modules"))


def test_a_folder_deleted_by_hand_still_has_its_commits_and_its_index(box):
    with_submodule(box)
    one = Finished(box)
    one.sh("git switch -d; git commit --allow-empty -m Adrift; echo x > x; git add x")
    one.sh("cd lib; git switch -c fix; git commit --allow-empty -m Inner")
    shutil.rmtree(one.path)
    one.refused("(?s)Adrift.*submodule lib.*changes: x")
    one.clean(force=True)
    assert "app-one" not in box.git("worktree", "list")
    box.git("gc", "--prune=now")
    one.restore()
    assert one.sh("git log -1 --format=%s; cat x; git -C lib log -1 --format=%s fix") == "Adrift\nx\nInner\n"


def test_placed_files_are_work_only_if_changed_and_stay_out_of_commits(box):
    box.commit({".claude/settings.json": "{}"})
    box.write({".claude/settings.json": "{ }", ".claude/agents/a.md": "a", "CLAUDE.md": "# Notes\n"})
    one = Finished(box)
    box.write({".claude/agents/a.md": "the owner's later edit"})
    one.sh("printf '\\n- Run make first.\\n' >> CLAUDE.md")
    one.survives(force=False)
    assert [lesson.text for lesson in one.store.learnings()] == ["- Run make first."]
    assert one.sh("git add -A; git status --porcelain") == ""
    one.survives(force=False)
    one.sh("echo x >> .claude/agents/a.md; echo x >> .claude/settings.json")
    one.refused("changes: .claude/agents/a.md, .claude/settings.json")
    one.clean(force=True)
    assert "includeIf" not in (box.repo / ".git/config").read_text()


@pytest.mark.parametrize("target", ["main", None])
def test_a_squashed_branch_goes_with_its_messages(box, target):
    one = Finished(box, target=target)
    box.commit({"x": "x\n"}, one.path)
    messages.to_human(one.store, one.task, "failure", "Look.")
    messages.to_agent(one.store, one.task, HUMAN, "note", "Later.")
    one.refused("1 commit not merged")
    box.run("sh", "-ec", "git merge --squash one; git commit -m Squash")
    assert one.clean() == saved_work.ArchiveReport(str(one.path), "one")
    assert box.git("branch") == "* main"
    assert messages.inbox(one.store) == messages.undelivered(one.store) == []


def test_what_we_did_not_make_stays(box):
    theirs = Finished(box, "theirs", owns_branch=False, owns_worktree=False)
    assert len(theirs.clean().notes) == 2 and theirs.path.exists()

    reused = Finished(box, "reused", owns_branch=False)
    assert reused.clean().branch is None and not reused.path.exists()
    box.git("switch", "reused")
    box.commit({"newer": "x"})
    with pytest.raises(SupervisorError, match="is checked out in"):
        reused.restore()
    box.git("switch", "main")
    reused.restore()
    assert reused.sh("git status -sb; cat newer") == "## reused\nx"

    moved = Finished(box, "moved")
    box.git("worktree", "move", moved.path, box.folder / "mine")
    box.write({"diary": "mine"}, moved.path)
    assert "checked out in" in moved.clean(force=True).notes[1]
    assert (moved.path / "diary").exists() and box.git("branch", "--list", "moved")

    replaced = Finished(box, "replaced")
    box.git("worktree", "remove", replaced.path)
    box.git("worktree", "add", "-b", "own", replaced.path)
    assert replaced.clean(force=True).worktree is None and replaced.path.exists()


def test_force_takes_no_live_task_no_locked_worktree_and_no_worktree_inside(box):
    one = Finished(box)
    one.store.move(one.task, State.BLOCKED, "waits")
    one.refused("one is blocked", force=True)
    one.store.move(one.task, State.DONE, "done")
    one.sh("git worktree lock .")
    one.refused("locked", force=True)
    one.sh("git worktree unlock .; git worktree add -d inner")
    one.refused("holds another worktree", force=True)


def test_restore_overwrites_no_new_branch_or_folder(box):
    one = Finished(box)
    box.commit({"x": "x"}, one.path)
    one.clean(force=True)
    box.git("branch", "one")
    with pytest.raises(SupervisorError, match="new branch named one"):
        one.restore()
    box.git("branch", "-m", "one", "two")
    box.write({"diary": "mine"}, one.path)
    with pytest.raises(SupervisorError, match="exists again"):
        one.restore()
    assert one.cleaned() and box.git("branch", "--list", "one") == ""
    shutil.rmtree(one.path)
    assert one.clean().notes == ["it was cleaned before"]
    one.restore()
    assert (one.path / "x").exists()


def test_a_task_that_is_resumed_while_it_is_saved_keeps_its_worktree(box, monkeypatch):
    one = Finished(box)
    monkeypatch.setattr(snapshot, "pin", lambda *_: one.store.move(one.task, State.QUEUED, "ready"))
    one.refused("one is queued")
    assert one.path.exists()


@pytest.mark.parametrize("then", ["clean", "restore"])
@pytest.mark.parametrize(
    "step", [(Path, "rename"), (worktrees, "remove"), (worktrees, "fill")], ids=lambda s: s[1]
)
def test_either_command_recovers_from_a_crash_halfway(box, monkeypatch, step, then):
    def crash(*_):
        raise KeyboardInterrupt

    one = Finished(box)
    one.sh("git commit --allow-empty -m Mine; echo x > x")
    before = one.picture()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*step, crash)
        one.clean(force=True)
        one.restore()
    assert one.removal()
    if then == "clean":
        one.clean(force=True)
        assert not list(box.folder.glob("*app-one*")) and box.git("branch") == "* main"
    one.restore()
    assert one.picture() == before and not one.cleaned() and not one.removal()
