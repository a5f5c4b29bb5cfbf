import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from supervisor.gatekeeper import effects, shell

HERE = Path("/nowhere")
PIECES = [
    *" \n;&|()<>'\"\\$`#{}~=-",
    "<<",
    "$(",
    "EOF",
    "git",
    "cd",
    "sh -c",
    "cp",
    "-t",
    "find",
    "-delete",
    "a",
]


def test_commands_are_listed_with_their_folders_and_outputs():
    script = shell.parse('cd a && (cd ../b; X=1 make 2>&1 >log) | tee "x y"; echo $(pwd)', HERE)
    assert [(c.words, c.cwd.name, c.outputs) for c in script.commands] == [
        (("cd", "a"), "nowhere", ()),
        (("cd", "../b"), "a", ()),
        (("make",), "b", ("log",)),
        (("tee", "x y"), "a", ()),
        (("pwd",), "a", ()),
        (("echo", shell.UNKNOWN), "a", ()),
    ]
    assert not script.plain


def test_deep_nesting_is_not_plain_and_does_not_raise():
    assert not shell.parse("$(" * 5000, HERE).plain


@settings(deadline=None, database=None)
@given(st.lists(st.text(st.characters(exclude_characters="\0", codec="utf-8"))))
def test_quoted_words_come_back_as_they_were(words):
    script = shell.parse(shlex.join(["echo", *words]), HERE)
    assert [command.args for command in script.commands] == [tuple(words)]


@settings(deadline=None, database=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_to_an_end(text):
    script = shell.parse(text, HERE)
    paths = [write.path for command in script.commands for write in effects.writes(command)]
    assert all(path is None or path.is_absolute() for path in paths)
    assert not (script.plain and any(shell.UNKNOWN in "".join(c.words) for c in script.commands))


def calls_in_bash(box, text):
    """Run a command line in the real bash, and return the arguments of each call of its function `p`."""
    log = box.folder / "calls"
    log.touch()
    record = f"p() {{ printf '%s\\0' \"$@\" >> {log}; printf '\\1' >> {log}; }}"
    box.run("bash", "-c", f"{record}\n{text}")
    return [tuple(call.split("\0")[:-1]) for call in log.read_bytes().decode().split("\1")[:-1]]


def calls_in(script):
    return [command.args for command in script.commands if command.program == "p"]


@pytest.mark.parametrize(
    "text",
    [
        "p a\\\nb \\\n c",
        "p a\n\\p b",
        "p a \\  b",
        "p a#b #c\np d",
        "p a # b \\\np c",
        "p a\rb \f \v c\xa0d",
        "p a > out b 2>&1 c",
        "p a 2&>out",
        "p a \u0662>out",
        "p a '2'>out",
        "p a >&- b",
        "p a >\\\n out b",
        "p a - 2>out",
        "p {} stash@{1} '.*'",
        "p a | cat | cat\np b > out",
        "p - <<'EOF'\nEOFError\nit's\nEOF\np b",
        "p a <<'EOF'\n  EOF\nit's\nEOF\np b # it's done",
        "p a <<'EOF'\n  EOF\np text\nEOF",
        "p a <<EOF; p b\ntext\nEOF",
        "p a <<ONE <<TWO\np text\nONE\np text\nTWO\np b",
    ],
)
def test_a_plain_line_has_the_commands_and_words_that_bash_finds(box, text):
    script = shell.parse(text, box.repo)
    assert script.plain
    assert calls_in(script) == calls_in_bash(box, text)


def test_only_ascii_digits_name_a_descriptor():
    assert [command.outputs for command in shell.parse("a >&2; a >&\u0662", HERE).commands] == [
        (),
        ("\u0662",),
    ]


def test_commands_in_neighbouring_backticks_are_found(box):
    text = "echo `p a` `p b`"
    script = shell.parse(text, box.repo)
    assert not script.plain
    assert calls_in(script) == calls_in_bash(box, text) == [("a",), ("b",)]


@pytest.mark.parametrize(
    "text",
    [
        "cat {a},/etc/passwd}",
        "git add . >&--f",
        "pytest >&'$(make)'",
        "echo {PATH}>/dev/null; git add .",
        "echo {PA\\\nTH}>/dev/null; git add .",
        "cat 2\\\n>out",
        "cat '.'*/a",
        "cat \\.?/a",
        "cat ..*/a",
        "cat a\\",
        "cd /tmp |\\\n| true; git add .",
        "cat >\\\n|out",
        "cat <<EOF\nE\\\nOF\nmake\nEOF",
    ],
)
def test_a_line_in_which_bash_finds_more_than_its_words_is_not_plain(text):
    assert not shell.parse(text, HERE).plain
