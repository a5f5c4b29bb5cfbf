import os

import pytest

from supervisor.errors import SupervisorError
from supervisor.git.changes import Comparison, changed_paths


@pytest.fixture
def work(box):
    box.commit({"old": "moved\n" * 9, "gone": "x\n", ".gitignore": "*.log\n"})
    box.git("worktree", "add", "-q", "-b", "work", "../work")
    return box.folder / "work"


def test_every_kind_of_change_is_there(box, work):
    box.commit({"committed": "1\n"}, work)
    box.git("mv", "old", "new", cwd=work)
    box.git("init", "-q", "nested", cwd=work)
    (work / "gone").unlink()
    box.write({"README.md": "edited\n", "a/é\n*": "untracked\n", "empty": "", "x.log": "ignored"}, work)
    assert changed_paths(work, "main") == ["README.md", "a/é\n*", "committed", "empty", "gone", "new", "old"]
    assert {"+1", "+edited", "+untracked", "-x", "rename to new"} <= set(
        Comparison(work, "main").patch().split("\n")
    )
    assert changed_paths(box.repo, "main", tip="work") == ["committed"]


def test_nothing_is_locked_written_or_run(box, work):
    box.program("spy", f"touch {box.folder}/ran")
    box.write({".gitattributes": "* diff=spy\n", "README.md": "edited\n"}, work)
    (box.repo / ".git/hooks/post-index-change").symlink_to(box.bin / "spy")
    for pair in ("diff.external spy", "diff.spy.textconv spy", "core.splitIndex true", "color.ui always"):
        box.git("config", *pair.split())
    os.utime(work / "old", (1, 1))
    private = box.repo / ".git/worktrees/work"

    def state():
        return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in private.glob("*index*")}

    before = state()
    assert "\n+edited\n" in Comparison(work, "main").patch() and state() == before
    (private / "index.lock").touch()
    assert changed_paths(work, "main") == [".gitattributes", "README.md"]
    assert not (box.folder / "ran").exists() and not list((box.folder / "tmp").iterdir())


def test_a_base_that_is_gone_is_an_error(work):
    with pytest.raises(SupervisorError, match="cannot list the changes"):
        Comparison(work, "1" * 40).patch()
