import pytest

from supervisor.git.merged import contains

LANDINGS = {
    "merge": ["merge --no-ff -m Merge topic"],
    "squash": ["merge --squash topic", "commit -m Squash"],
    "rebase": ["cherry-pick main..topic"],
}


@pytest.fixture
def landed(box):
    box.git("switch", "-c", "topic")
    box.commit({"a.py": "one\n"})
    box.commit({"a.py": "one\ntwo\n", "b[1].py": "b\n"})
    box.git("switch", "main")
    box.commit({"other": "x\n"})
    return lambda: contains(box.repo, box.git("rev-parse", "main"), box.git("rev-parse", "topic"))


@pytest.mark.parametrize("way", LANDINGS)
def test_work_has_landed_even_after_the_target_rewrote_it_but_a_later_commit_has_not(box, landed, way):
    assert not landed()
    for command in LANDINGS[way]:
        box.git(*command.split())
    assert landed()
    box.commit({"a.py": "rewritten\n"})
    assert landed()
    box.git("switch", "topic")
    box.commit({"c.py": "later\n"})
    assert not landed()


def test_part_of_the_work_or_other_indentation_is_not_the_work(box, landed):
    box.git("cherry-pick", "topic~")
    assert not landed()
    box.commit({"a.py": "one\n    two\n", "b[1].py": "b\n"})
    assert not landed()


def test_an_unrelated_history_has_not_landed(box):
    box.git("switch", "--orphan", "island")
    box.commit({"x": "x\n"})
    assert not contains(box.repo, "main", box.git("rev-parse", "island"))
