"""From an agent's version of a file to the owner's, without git or the store."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supervisor.errors import SupervisorError
from supervisor.learnings.lesson import Lesson, additions, block_fingerprints, without_repeats
from supervisor.learnings.outline import parse
from supervisor.learnings.placement import add_lesson
from supervisor.learnings.union import only_added
from tests.learnings.strategies import contents, new_entries, old_entries, render, styles

SEED = "# App\n\n## Style\n\n- tabs\n\n## Pitfalls\n\n- old\n"


def bring(seed, agent, owner):
    known = block_fingerprints(parse(seed).blocks + parse(owner).blocks)
    for lesson in without_repeats(additions(parse(seed), parse(agent)), known):
        owner = add_lesson(owner, replace(lesson, file="CLAUDE.md"))
    return owner


@pytest.mark.parametrize(
    "agent",
    [
        SEED + "- new\n  wrapped\n  - nested\n\n  ```sh\n  # comment\n\n  - flag\n  ```\n",
        SEED.replace("- tabs\n", "- first\n- tabs\n- last\n"),
        SEED.replace("- tabs\n", "- tabs\n  - not in YAML\n"),
        SEED.replace("- tabs\n", "- tabs\n  except in YAML\n"),
        SEED.replace("- tabs\n", "- tabs\n\n### Pitfalls\n\n- deep\n"),
        SEED.replace("- tabs\n", "Intro.\n\n- tabs\n"),
        SEED + "\nA paragraph.\n\n```\n# code\n```\n\n| a |\n|---|\n| b |\n",
        SEED + "\n## New\n\n1. one\n2. two\n\n# Appendix\n\n- more\n",
        "@AGENTS.md\n\n" + SEED,
    ],
)
def test_an_untouched_file_becomes_the_agents(agent):
    assert bring(SEED, agent, SEED) == agent


@pytest.mark.parametrize(
    "agent",
    [
        SEED + "*   OLD.\n+ Tabs\n",
        SEED.replace("## Pitfalls", "## Traps"),
        SEED.replace("- tabs\n", "") + "- tabs\n",
        SEED + "-\n\n---\n",
        "",
    ],
)
def test_respelling_moving_and_deleting_are_not_lessons(agent):
    assert bring(SEED, agent, SEED) == SEED


@pytest.mark.parametrize(
    ("added", "arrives"),
    [("  - detail\n", "- detail\n"), ("  more\n", "- more\n"), ("- new\n", "- new\n")],
)
def test_adding_to_a_deleted_bullet_does_not_revive_it(added, arrives):
    owner = SEED.replace("- old\n", "")
    assert bring(SEED, SEED + added, owner) == owner + arrives


def test_a_line_for_a_deleted_code_block_is_still_code():
    code = "# App\n\n```sh\nmake\n{}```\n".format
    assert bring(code(""), code("lint\n"), "# App\n") == "# App\n\n```sh\nlint\n```\n"


def test_a_sub_bullet_follows_its_bullet_to_another_section():
    owner = "# App\n\n## Moved\n\n* old\n    * mine\n"
    assert bring(SEED, SEED + "  - detail\n", owner) == owner + "    * detail\n"


def test_one_sub_bullet_may_belong_to_two_bullets():
    seed = "- a\n  - test it\n- b\n"
    assert bring(seed, seed + "  - test it\n", seed) == seed + "  - test it\n"


@pytest.mark.parametrize("title", ["# Renamed\n\n", "", "---\nname: x\n---\nApp\n===\n\n"])
def test_the_title_may_have_changed(title):
    owner = SEED.replace("# App\n\n", title)
    assert bring(SEED, SEED + "- new\n", owner) == owner + "- new\n"


def test_a_heading_in_a_fence_is_not_one():
    owner = "```\n## Known Pitfalls\n```\n"
    assert add_lesson(owner, Lesson("- new")) == owner + "\n## Known Pitfalls\n\n- new\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- a\n\nThanks.\n", "- a\n- new\n\nThanks.\n"),
        ("<!-- add below -->\n\n---\n", "<!-- add below -->\n\n- new\n\n---\n"),
        ("## Next\n", "\n- new\n\n## Next\n"),
        ("\n## Next\n", "\n- new\n\n## Next\n"),
    ],
)
def test_a_learning_line_joins_the_list(before, after):
    assert add_lesson("## Known Pitfalls\n" + before, Lesson("- new")) == "## Known Pitfalls\n" + after


@pytest.mark.parametrize(("opened", "closer"), [("````sh\nmake\n", "````\n"), ("<!-- note\n", "-->\n")])
def test_what_an_agent_left_open_is_closed(opened, closer):
    owner = SEED + "\n## Later\n"
    assert bring(SEED, f"{SEED}\n{opened}", owner) == f"{SEED}\n{opened}{closer}\n## Later\n"


def test_nothing_is_hidden_in_what_the_owner_left_open():
    with pytest.raises(SupervisorError, match="code fence"):
        add_lesson("# App\n\n```\ncode\n", Lesson("- new"))


@settings(deadline=None, max_examples=60, database=None)
@given(old_entries, st.lists(st.tuples(new_entries, styles), max_size=3), st.integers(0, 6), styles)
def test_every_lesson_arrives_once_and_deleted_lines_stay_out(old, agents, deleted, style):
    seed, owner = render(old), render(old[deleted:], style)
    copies = [render(old + new, own_style) for new, own_style in agents]
    merged = owner
    for copy in copies:
        merged = bring(seed, copy, merged)
    expected = {name: path for path, name in contents(owner)}
    for path, name in (pair for copy in copies for pair in contents(copy) if pair not in contents(seed)):
        expected.setdefault(name, path)
    assert sorted(contents(merged)) == sorted((path, name) for name, path in expected.items())
    assert only_added(owner, merged)
    assert merged.startswith("\ufeff") == owner.startswith("\ufeff")
    assert merged.count("\r\n") == (merged.count("\n") if "\r" in owner else 0)
    assert all(bring(seed, copy, merged) == merged for copy in copies)
