"""A mistyped command is reported as one, and not as a mistake in the arguments of `start`."""

import pytest


@pytest.mark.parametrize(
    ("typed", "word", "meant"),
    [
        ("stauts", "stauts", "status"),
        ("stauts --watch", "stauts", "status"),
        ("shwo login", "shwo", "show"),
        ("-C . mrege --all", "mrege", "merge"),
        ("--json Status", "Status", "status"),
        ("frobnicate now", "frobnicate", None),
    ],
)
def test_it_is_named_with_the_nearest_command(box, typed, word, meant):
    said = box.supervisor(*typed.split(), code=1).stderr
    assert f"Unknown command `{word}`" in said and "`supervisor --help` lists" in said
    assert f"Did you mean `{meant}`?" in said if meant else "Did you mean" not in said
    assert not (box.repo / "tasks.conf").exists()


def test_a_command_after_an_option_is_told_to_come_first(box):
    assert "`status` must come first" in box.supervisor("--json", "status", code=1).stderr


@pytest.mark.parametrize("typed", ["stats", "-C .. app", "app -C .."])
def test_a_folder_is_still_a_folder(box, typed):
    box.write({"stats/a": "", "tasks.conf": "- Go.\n"})
    assert "A dry run" in box.supervisor(*typed.split(), "--dry-run").stdout
