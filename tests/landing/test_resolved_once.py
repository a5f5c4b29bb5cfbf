"""A conflict that an agent has resolved stays resolved, even if earlier work landed in other commits."""

import pytest

from tests.landing.scenes import finished, work

RESOLVE = work("sed -i.old '/^[<=>]/d' list; rm list.old; git commit -qam Resolved")


@pytest.mark.parametrize("strategy", ["squash", "rebase"])
@pytest.mark.parametrize("first", ["merge", "sync"])
def test_a_task_that_builds_on_a_landed_prerequisite(team, box, strategy, first):
    box.commit({"list": "start\n"})
    team.script("b", work("echo b >> list"), RESOLVE, RESOLVE)
    finished(team, f"merge_strategy = {strategy}", a=work("echo a >> list"), b={"after": "a"})
    box.commit({"other": "1\n"})
    box.supervisor("merge", "a")
    box.commit({"list": "start\na\nowner\n"})
    box.supervisor(first, "b")
    box.supervisor("merge", "b")
    assert len(team.heard("b")) == 2 and box.git("show", "main:list").split() == ["start", "a", "b", "owner"]


@pytest.mark.parametrize("strategy", ["squash", "rebase"])
def test_a_task_that_goes_on_after_it_has_landed(team, box, strategy):
    box.commit({"list": "start\n"})
    team.script("a", work("echo a >> list"), work("echo more >> list"), RESOLVE, RESOLVE)
    finished(team, f"merge_strategy = {strategy}", a={})
    box.commit({"other": "1\n"})
    box.supervisor("merge", "a")
    box.commit({"list": "start\na\nowner\n"})
    box.supervisor("send", "a", "More.")
    box.supervisor("wait")
    box.supervisor("merge", "a")
    assert len(team.heard("a")) == 3
    assert box.git("show", "main:list").split() == ["start", "a", "more", "owner"]
