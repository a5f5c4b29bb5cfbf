from pathlib import Path

import pytest

from tests.config.reading import errors, names, only, read


@pytest.mark.parametrize("marker", ["-", "*", "+", "•", "–", "1.", "12)", "- [ ]", "  -", "-\t"])
def test_markers(marker):
    file = read(f"{marker} one [plan]\r\n{marker} two")
    assert [(spec.prompt, spec.mode) for spec in file.specs] == [("one", "plan"), ("two", "normal")]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("- a [Model: sonnet[1m], PLAN]", {"prompt": "a", "model": "sonnet[1m]", "mode": "plan"}),
        ("- a [haiku] [headless]", {"prompt": "a", "model": "haiku", "headless": True}),
        ("- a [plan]  # later", {"prompt": "a", "mode": "plan"}),
        ("- a [plan].", {"prompt": "a.", "mode": "plan"}),
        ("- a[plan]", {"prompt": "a[plan]", "mode": "normal"}),
        ("- a [files: x, y, plan, branch = “b”]", {"files": ("x", "y"), "mode": "plan", "branch": "b"}),
        ("- a [attempts: opus, haiku]", {"attempts": ("opus", "haiku"), "model": None}),
        ("- a\n  b [model: opus,\n  plan]", {"prompt": "a\nb", "model": "opus", "mode": "plan"}),
        ("- a [plan]\n  - b\n    - c\n\n  d", {"prompt": "a\n- b\n  - c\n\nd", "mode": "plan"}),
        ("- a\n  [plan]\n  - b", {"prompt": "a\n- b", "mode": "plan"}),
    ],
)
def test_options(text, keys):
    spec = only(text)
    assert {key: getattr(spec, key) for key in keys} == keys


@pytest.mark.parametrize("prompt", ["sort [3, 1]", "[WIP] a [see: b]", "read [plan](x.md)", "fix x[0][name]"])
def test_other_brackets_are_text(prompt):
    file = read(f"- {prompt}")
    assert (file.specs[0].prompt, file.warnings) == (prompt, ())


def test_several_prerequisites():
    assert read("- a\n- b [branch: f/b]\n- c [depends: A, f/b]").specs[2].after == ("a", "f/b")


def test_markdown_around_the_list_is_passed_over():
    file = read("# Day\n---\n- a\n - b\n\n* * *\n<!--\n- hidden\n-->\n## More\n- c\n<!-- - d -->")
    assert ([spec.name for spec in file.specs], file.warnings) == (["a", "b", "c"], ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- [x] old\n  more\n- [ ] a", ":1: This task is ticked"),
        ("- [ ] a\n- b\n- c", ":2: This is a checklist, so 2 bullets with no box will not run"),
        ("To do:\n- a", ":1: `To do:` is not a bullet"),
        ("- a\n-", ":2: This task is empty"),
        ("- [opus] a [name: a]", ":1: `[opus]` is read as part of the prompt"),
    ],
)
def test_warnings(text, words):
    (warning,) = read(text).warnings
    assert words in warning and names(text) == ["a"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- a [paln]", ":1: `paln` is not an option"),
        ("- a [mdoe: plan]", "Did you mean `mode`?"),
        ("- a [model: opus, paln]", "`opus, paln`"),
        ("- a [plan model: opus]", "Unknown key"),
        ("- a [model opus]", "not an option"),
        ("- [plan] a", "end of the line"),
        ("- a\nwrapped", ":2: `wrapped` is not a bullet"),
        ("- a\n\n-b", ":3: `-b` is not a bullet"),
        ("- a\n\n[task]", "either"),
        ("- a\n  - b [plan]", "nested bullet"),
        ("- a\n# - b\n  - detail", ":3: This nested bullet"),
        ("- a\n<!--\n- b", ":2: This comment never ends"),
        ("- [ ] a\n\n```\n- [ ] b", ":3: This code block never ends"),
        ("- [ ] a\n```\ntrace\n```", ":2: "),
        ("- [ ] a\nwrapped", ":2: `wrapped` is not a bullet"),
        ("- [ ] a\n\n-[ ] b", ":3: `-[ ] b` is not a bullet"),
        ("- [ ] a\n\ncheck = make", "either"),
    ],
)
def test_errors(text, words):
    assert words in errors(text)


def test_a_bullet_with_only_options_is_skipped_with_a_warning():
    file = read("- [plan]\n- a")
    assert [spec.name for spec in file.specs] == ["a"]
    assert "has no prompt, and is skipped" in file.warnings[0]


CHECKLIST = (Path(__file__).parent.parent / "inputs/checklist.md").read_text()


def test_a_checklist_gives_its_open_boxes():
    assert [spec.prompt for spec in read(CHECKLIST).specs] == [
        "T002 [P] Add the watering model in src/watering.py",
        "T003 [P] Add the reminder page in src/reminders.py",
    ]


def test_a_finished_checklist_starts_nothing():
    assert not read(CHECKLIST.replace("[ ]", "[x]")).specs


@pytest.mark.parametrize(
    ("text", "prompts"),
    [
        ("~~~\n- [ ] example\n~~~\n- [ ] a", ["a"]),
        ("````md\n```\n- [ ] example\n```\n<!--\n````\n1. [ ] a", ["a"]),
        ("```ini\n[task]\nprompt = example\n```\n- a", ["a"]),
        ("- a\n\n```\n- [ ] example\n```\n- b", ["a", "b"]),
        ("- [ ] a\n  ```\n  <!-- x -->\n  ```\n- [ ] b", ["a\n```\n<!-- x -->\n```", "b"]),
        ("---\nname: plan\n---\nFiles: see below\n\n- [ ] a\n\n*Note: later\n> - [ ] quoted", ["a"]),
        ("- [ ] a\n- Later\n  - why\n  - [ ] b\n  - [x] c\n- [-] dropped", ["a", "b"]),
        ("- [x] a\n**Checkpoint**: done\n- [ ] b\n  - [x] step", ["b\n- [x] step"]),
        ("- a\n  - [ ] step\n- b\n  - [x] step\n- c", ["a\n- [ ] step", "c"]),
    ],
)
def test_what_a_document_explains_is_no_task(text, prompts):
    assert [spec.prompt for spec in read(text).specs] == prompts
