import shlex
from pathlib import Path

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
