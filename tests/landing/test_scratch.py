"""The scratch worktree stays between merges, and nothing in it decides a later verdict."""

import shutil

import pytest

from tests.landing.scenes import files, finished, hook, in_merge, lines, touching, work
from tests.sandbox import until


def counted(box, setup="true"):
    return in_merge(f"echo >> {box.folder}/set-up") + f"; {setup}"


def setups(box):
    return len(lines(box.folder / "set-up"))


def test_setup_runs_again_only_for_what_it_depends_on(team, box):
    box.commit({"deps": "1\n", ".gitignore": "installed\nlocal\n", ".worktreeinclude": "local\n"})
    box.write({"local": "old"})
    tasks = touching("abcd", setup=counted(box, "cp deps installed"), check="cmp deps installed")
    tasks["c"] |= {"prompt": work("echo 2 > deps; cp deps installed")}
    finished(team, **tasks)
    for name, expected in (("a", 1), ("b", 1), ("c", 2)):
        box.supervisor("merge", name)
        assert setups(box) == expected
    box.write({"local": "newer"})
    box.supervisor("merge", "d")
    assert setups(box) == 3 and (box.folder / "app-.merge-into-main/local").read_text() == "newer"
    assert "merge-into" not in box.supervisor("doctor", code=None).text
    box.supervisor("clean", "a")
    assert (box.folder / "app-.merge-into-main").exists()
    box.supervisor("clean", "--all")
    assert len(box.git("worktree", "list").splitlines()) == 1


@pytest.mark.parametrize("built_by", ["setup", "check"])
def test_an_earlier_build_never_hides_a_deleted_source(team, box, built_by):
    box.commit({"lib.c": "", ".gitignore": "*.o\n"})
    build = "for each in *.c; do touch ${each%.c}.o; done"
    keys = (
        {"setup": build, "check": "test -e lib.o"}
        if built_by == "setup"
        else {"check": f"{build}; test -e lib.o"}
    )
    finished(team, **touching("a", **keys), b={"prompt": work("rm lib.c"), "rounds": 1})
    box.supervisor("merge", "a")
    box.supervisor("merge", "b", code=3)
    assert "lib.c" in files(box)


def test_a_service_of_setup_is_there_for_every_merge_and_for_nothing_else(team, box):
    serve = in_merge("sleep 600 > /dev/null 2>&1 & echo $! > pid")
    finished(
        team,
        **touching("ab", setup=counted(box, serve), check=in_merge("grep -q sleep /proc/$(cat pid)/cmdline")),
    )
    box.supervisor("merge", "a")
    box.supervisor("merge", "b")
    assert setups(box) == 2
    until(lambda: not box.processes())


@pytest.mark.parametrize("damage", ["deleted", "pruned", "no .git", "locked index", "moved repository"])
def test_a_damaged_scratch_worktree_is_replaced(team, box, damage):
    finished(team, **touching("ab", check="test -e README.md"))
    box.supervisor("merge", "a")
    until(lambda: not box.processes())
    scratch = box.folder / "app-.merge-into-main"
    if damage == "deleted":
        shutil.rmtree(scratch)
    elif damage == "pruned":
        shutil.rmtree(box.git("rev-parse", "--absolute-git-dir", cwd=scratch))
    elif damage == "no .git":
        (scratch / ".git").unlink()
    elif damage == "locked index":
        box.run("sh", "-c", 'rm README.md; touch "$(git rev-parse --git-dir)/index.lock"', cwd=scratch)
    else:
        box.repo = box.repo.rename(box.folder / "shop")
    box.supervisor("merge", "b")
    assert files(box) == ["README.md", "a", "b"] and len(list(box.folder.glob("*.merge-*"))) == 1


def test_a_submodule_follows_the_merged_result(team, box):
    library = box.new_repo("library")
    box.git("config", "--global", "protocol.file.allow", "always")
    box.git("submodule", "add", "-q", library, "lib")
    box.git("commit", "-qm", "Add lib")
    check = in_merge(f"ls lib | xargs >> {box.folder}/seen; touch lib/left")
    finished(team, **touching("abc", check=check))
    box.supervisor("merge", "a")
    box.supervisor("merge", "b")
    box.commit({"new": ""}, library)
    box.git("submodule", "update", "-q", "--remote")
    box.git("commit", "-qam", "Update lib")
    box.supervisor("merge", "c")
    assert lines(box.folder / "seen") == ["README.md", "README.md", "README.md new"]


def test_a_changed_checkout_hook_runs_again(team, box):
    finished(team, **touching("ab", check=in_merge(f"cat made >> {box.folder}/seen")))
    for name in "ab":
        hook(box, "post-checkout", f"echo for-{name} > made")
        box.supervisor("merge", name)
    assert lines(box.folder / "seen") == ["for-a", "for-b"]
