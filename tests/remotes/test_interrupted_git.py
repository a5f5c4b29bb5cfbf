"""A git command of the keeper's is cut short, and leaves its locks and its files."""

from tests.keeper.merging.scenes import finished, work


def test_the_lock_of_a_killed_fetch_does_not_stop_later_ones(team, box, colleague):
    finished(team, "push = yes", one=work("touch work"))
    colleague.push({"theirs": "1\n"})
    box.run("touch", "-t", "202001010000", ".git/refs/remotes/origin/main.lock")
    box.supervisor("merge", "one")
    assert colleague.files() == ["README.md", "theirs", "work"]
