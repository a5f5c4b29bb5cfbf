import pytest

from supervisor.forges.recognition import forge_at


@pytest.fixture
def connect(box):
    """`connect()` returns the adapter for the repository's `origin`."""
    return lambda: forge_at(box.repo, box.git("remote", "get-url", "origin"), box.env)


@pytest.fixture
def push(box):
    """`push(branch)` adds a commit to a branch, pushes that, and returns the commit's id."""

    def push(branch="fix", to="origin"):
        is_new = not box.git("branch", "--list", branch)
        box.git("checkout", "-q", *(["-b", branch, "main"] if is_new else [branch]))
        box.commit({"work.txt": f"After {box.git('rev-parse', 'HEAD')} on {branch}\n"})
        box.git("push", "-q", to, branch)
        return box.git("rev-parse", "HEAD")

    return push
