"""The guard tells a prerequisite's work from the target's."""

import pytest

from tests.landing.scenes import files, finished, work


@pytest.mark.parametrize("strategy", ["merge", "squash", "rebase"])
def test_deleting_a_file_that_the_target_never_kept_undoes_nothing(team, box, strategy):
    second = {"prompt": work("rm draft; touch second"), "after": "first"}
    finished(team, f"merge_strategy = {strategy}", first=work("echo 1 > draft; touch first"), second=second)
    box.supervisor("send", "first", work("rm draft"))
    box.supervisor("wait")
    box.commit({"earlier": "1\n"})
    box.supervisor("sync", "second")
    box.supervisor("merge", "--all")
    box.commit({"theirs": "1\n"})
    box.supervisor("send", "second", work("git merge --no-edit main; touch more"))
    box.supervisor("wait")
    box.supervisor("merge", "second")
    assert files(box) == ["README.md", "earlier", "first", "more", "second", "theirs"]
    assert len(team.heard("second")) == 2
