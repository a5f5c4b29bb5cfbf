import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supervisor.learnings.outline import comparison_key
from supervisor.learnings.union import merge_additions, only_added
from tests.learnings.strategies import contents, new_entries, old_entries, render, styles

BASE = "# App\n\n## Pitfalls\n\n- one\n- two\n"


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("- a\n", "- b\n", "- a\n- b\n"),
        ("- Same  thing.\n", "* same thing\n- b\n", "- Same  thing.\n- b\n"),
        ("\n## New\n\n- a\n", "- b\n", "- b\n\n## New\n\n- a\n"),
        ("\n## New\n\n- a\n", "\n## new\n- b\n", "\n## New\n\n- a\n- b\n"),
        ("\n## New\n\n- a\n", "- a\n  - why\n", "\n## New\n\n- a\n  - why\n"),
        ("  - a\n", "  - b\n", "  - a\n  - b\n"),
        ("  more\n", "  - b\n", "  more\n  - b\n"),
        ("  more\n", "  other\n", "  more\n  other\n"),
        ("- a\n", "-\n  - b\n", "- a\n-\n  - b\n"),
        ("- a\n", "\n## Empty\n", "- a\n\n## Empty\n"),
    ],
)
def test_both_append(ours, theirs, merged):
    assert merge_additions(BASE, BASE + ours, BASE + theirs) == BASE + merged


def test_both_create_the_file():
    assert merge_additions("", "# A\n\n- a\n", "# A\n\n- b\n") == "# A\n\n- a\n- b\n"


def test_an_insertion_keeps_its_place():
    theirs = BASE.replace("- two", "- between\n- two")
    assert merge_additions(BASE, BASE + "- a\n", theirs) == theirs + "- a\n"


def test_both_add_to_one_code_block():
    code = "```sh\nmake\n{}```\n".format
    assert merge_additions(code(""), code("a\nb\n"), code("b\nc\n")) == code("a\nb\nc\n")


def test_a_deletion_elsewhere_is_kept():
    trimmed = BASE.replace("- one\n", "")
    assert merge_additions(BASE, trimmed, BASE + "- b\n") == trimmed + "- b\n"
    assert merge_additions(BASE, BASE + "- b\n", trimmed) == trimmed + "- b\n"


def test_a_heading_put_above_older_bullets_keeps_them():
    split = BASE.replace("- two", "\n## Other\n\n- two")
    assert merge_additions(BASE, BASE.replace("App\n", "App\n\nHello\n"), split) == split.replace(
        "App\n", "App\n\nHello\n"
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (BASE.replace("two", "2"), BASE.replace("two", "II")),
        (BASE.replace("- two\n", ""), BASE + "  - detail of two\n"),
        (BASE.replace("two", "2"), BASE + "  more of two\n"),
        ("# App\n", BASE + "- b\n"),
    ],
)
def test_a_choice_is_never_made(ours, theirs):
    assert merge_additions(BASE, ours, theirs) is None
    assert merge_additions(BASE, theirs, ours) is None


def test_only_added():
    assert only_added(BASE, "\ufeff" + BASE.replace("\n", "\r\n") + "- three")
    assert not only_added(BASE, BASE.replace("one", "One"))
    assert not only_added("- a\n- b\n", "- b\n- a\n")
    assert not only_added("- a\n- a\n", "- a\n")


@settings(deadline=None, max_examples=60, database=None)
@given(old_entries, new_entries, new_entries, styles)
def test_additions_are_all_kept_once(old, mine, yours, style):
    base, ours, theirs = (render(old + new, style) for new in ([], mine, yours))
    merged = merge_additions(base, ours, theirs)
    found = contents(merged)
    assert only_added(ours, merged)
    assert len(found) == len(set(found))
    bullets = [name for _, name in found if name.startswith(("note", "inner"))]
    assert len(bullets) == len(set(bullets))
    twins = {name for _, name in contents(ours)} & set(bullets)
    assert set(found) == set(contents(ours)) | {pair for pair in contents(theirs) if pair[1] not in twins}
    assert merge_additions(base, merged, theirs) == merged


LINES = [
    "",
    "# A",
    "## B",
    "- a",
    "- b",
    "  - c",
    "1. d",
    "  e",
    "f",
    "```",
    "---",
    "<!--",
    "-->",
    "-",
    "\t- g",
]
insertions = st.lists(st.tuples(st.integers(0, 8), st.sampled_from(LINES)), max_size=4)


@settings(deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from(LINES), max_size=8), insertions, insertions)
def test_any_lines_are_kept_or_refused(lines, mine, yours):
    def text(inserted):
        grown = list(lines)
        for position, line in inserted:
            grown.insert(position, line)
        return "\n".join(grown) + "\n"

    ours, theirs = text(mine), text(yours)
    merged = merge_additions(text([]), ours, theirs)
    if merged is not None:
        assert only_added(ours, merged) or only_added(theirs, merged)
        assert all(
            comparison_key(line).lstrip("# ") in merged.casefold() for line in (ours + theirs).split("\n")
        )


def test_the_markdown_library_loads_only_when_a_file_is_parsed(box):
    modules = "supervisor.learnings.union, supervisor.learnings.harvest, supervisor.learnings.collect"
    loaded = box.run("python", "-c", f"import sys, {modules}; print(*sys.modules)").stdout.split()
    assert "supervisor.learnings.outline" in loaded
    assert "markdown_it" not in loaded
