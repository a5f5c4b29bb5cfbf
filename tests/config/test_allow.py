"""The `allow` key."""

import pytest

from supervisor.config.values import command_prefixes


def test_commands_are_listed_with_commas():
    assert command_prefixes("""pytest, "npm run lint", grep -E 'a|b$', ls tests/*.py, pytest""") == (
        "pytest", "npm run lint", "grep -E 'a|b$'", "ls tests/*.py",
    )  # fmt: skip
    assert command_prefixes("none") == command_prefixes("no") == ()


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Bash(npm run lint:*)", "such as `npm run lint`"),
        ("pytest*", "such as `pytest`"),
        ("make, cargo test *", "such as `cargo test`"),
        ("*", "first words"),
        ("Bash", "first words"),
        ("yes", "Name the commands"),
        ("make && make test", "each of its parts"),
        ("pytest > log", "single commands"),
        ('pytest "$ARGS"', "single commands"),
        ("pytest\nmypy", "with commas"),
        ("cut -d ',' -f 1", "even inside quotes"),
        ("git push origin", "never push"),
    ],
)
def test_an_entry_that_could_never_match_says_what_to_write(text, advice):
    with pytest.raises(ValueError, match=advice):
        command_prefixes(text)
