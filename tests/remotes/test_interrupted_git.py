"""A git command of the keeper's is cut short, and leaves its locks and its files."""

import pytest

from tests.keeper.merging.scenes import finished, work
from tests.sandbox import until


def test_the_lock_of_a_killed_fetch_does_not_stop_later_ones(team, box, colleague):
    finished(team, "push = yes", one=work("touch work"))
    colleague.push({"theirs": "1\n"})
    box.run("touch", "-t", "202001010000", ".git/refs/remotes/origin/main.lock")
    box.supervisor("merge", "one")
    assert colleague.files() == ["README.md", "theirs", "work"]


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
