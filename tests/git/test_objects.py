import pytest

from supervisor.errors import SupervisorError
from supervisor.git.objects import merge_tree, run_merge_tree


def branch(box, name, files):
    box.git("switch", "-c", name, "main")
    box.commit(files)


def test_a_merge_lists_its_conflicts(box):
    branch(box, "one", {"a": "1\n"})
    branch(box, "two", {"a": "2\n"})
    branch(box, "three", {"b": "3\n"})
    assert merge_tree(box.repo, "one", "two")[1] == ["a"]
    tree, conflicts = merge_tree(box.repo, "one", "three")
    assert not conflicts and box.git("ls-tree", "--name-only", tree).split() == ["README.md", "a", "b"]


def test_a_conflict_that_belongs_to_no_path_is_not_clean(box):
    box.commit({"old/a": "a\n", "old/b": "b\n"})
    branch(box, "adds", {"old/c": "c\n"})
    box.git("switch", "-c", "splits", "main")
    box.git("rm", "-r", "old")
    box.commit({"left/a": "a\n", "right/b": "b\n"})
    merge = run_merge_tree(box.repo, "adds", "splits")
    assert not merge.clean and merge.conflicts == []
    assert merge_tree(box.repo, "adds", "splits") == (merge.tree, ["."])


def test_a_failure_of_git_is_not_a_conflict(box):
    assert run_merge_tree(box.repo, "main", "nowhere").tree is None
    with pytest.raises(SupervisorError, match="cannot merge"):
        merge_tree(box.repo, "main", "nowhere")
