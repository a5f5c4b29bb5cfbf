import pytest

from supervisor.model import Spec
from tests.config.reading import errors, only, read


def blocks(**keys):
    return "".join(f"[task {name}]\nprompt = x\n{lines}\n" for name, lines in keys.items())


def test_a_task_is_found_in_any_case_or_by_its_branch():
    file = read(
        blocks(c='after = "API", f/docs, Api, OLD', Api="", docs="branch = f/docs"), stored=[Spec("old", "o")]
    )
    assert file.specs[0].after == ("Api", "docs", "old")


def test_a_name_wins_over_a_branch():
    assert read(blocks(a="branch = b", b="branch = c", d="after = b")).specs[2].after == ("b",)


def test_an_unknown_task_gets_a_suggestion():
    message = errors(blocks(login="", b="after = logni\nparent = zzz"))
    assert ":6: `after` names `logni`" in message and "Did you mean `login`?" in message
    assert ":7: `parent` names `zzz`" in message


def test_links_in_defaults_skip_their_own_target_and_can_be_switched_off():
    file = read("[defaults]\nafter = first\n" + blocks(first="", b="", c="after = none\nparent = none"))
    assert [(spec.after, spec.parent) for spec in file.specs] == [((), None), (("first",), None), ((), None)]


def test_a_parent_needs_no_prompt():
    file = read("[task Goal]\n" + blocks(a="parent = goal", b="parent = goal\nafter = a", c="after = goal"))
    assert (file.specs[0].prompt, file.specs[1].parent, file.warnings) == ("", "Goal", ())
    assert only("[task goal]", stored=[Spec("a", "a", parent="goal")]).name == "goal"


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ({"a": "after = a"}, "`a` -> `a`."),
        ({"a": "parent = a"}, "`a` -> `a`."),
        ({"a": "after = b", "b": "after = c", "c": "after = a"}, "`a` -> `b` -> `c` -> `a`."),
        ({"a": "parent = b", "b": "parent = a"}, "`a` -> `b` -> `a`."),
        ({"a": "", "b": "parent = a\nafter = a"}, "`a` -> `b` -> `a`."),
        ({"a": "after = c", "b": "parent = a", "c": "after = b"}, "`a` -> `c` -> `b` -> `a`."),
    ],
)
def test_cycles(keys, path):
    message = errors(blocks(**keys))
    assert f"finish: {path}" in message and "\n" not in message


def test_separate_cycles_are_all_reported():
    assert errors(blocks(a="after = b", b="after = a", c="after = c")).count("cycle") == 2


def test_stored_tasks_count_for_cycles_unless_the_file_redefines_them():
    stored = [Spec("a", "a"), Spec("b", "b", after=("a",))]
    assert "cycle" in errors(blocks(a="after = b"), stored=stored)
    assert read(blocks(a="after = b", b=""), stored=stored).specs[0].after == ("b",)


@pytest.mark.parametrize("key", ["after", "parent"])
def test_the_longest_chain(key):
    chain = blocks(**{f"t{number}": f"{key} = t{number + 1}" for number in range(1999)})
    assert len(read(chain + blocks(t1999="")).specs) == 2000
    message = errors(chain + blocks(t1999=f"{key} = t0"))
    assert "cycle" in message and len(message) < 300
