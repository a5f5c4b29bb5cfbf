import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.config.reading import errors, names, only, read


@pytest.mark.parametrize(
    ("written", "prompt"),
    [
        ('prompt = "a" = 100% #1 ; b', '"a" = 100% #1 ; b'),
        ("prompt = “a”", "“a”"),
        ("prompt = see  #12", "see  #12"),
        ("prompt = a\t# note", "a"),
        ("prompt = # Heading", "# Heading"),
        ("prompt: see http://x/?a=b", "see http://x/?a=b"),
        ("prompt\xa0=\xa0a\xa0b\xa0", "a\xa0b"),
        ("prompt = a\u2028mode = plan\x0cb\x85c", "a\u2028mode = plan\x0cb\x85c"),
        ("prompt =  # below\n  a  # kept\n  ; kept", "a  # kept\n; kept"),
        ("prompt =\n\n\ta\n\n\n\t\tb\n        c\n\n", "a\n\n\n\tb\nc"),
        ("prompt =\n\xa0\xa0a\n\xa0\xa0mode = plan\n  [task]", "a\nmode = plan\n[task]"),
        ("prompt =\n    a\n  b", "  a\nb"),
        ("prompt =\n  a\n# dropped\n  b", "a\nb"),
        ("prompt = a\n  # dropped\n\n  b", "a\n\nb"),
        (
            "prompt = a\n  x = 1\n  Note: b\n  [c]\n  models = load()",
            "a\nx = 1\nNote: b\n[c]\nmodels = load()",
        ),
    ],
)
def test_text(written, prompt):
    file = read(f"[task]\n{written}\n")
    assert [(spec.prompt, spec.mode) for spec in file.specs] == [(prompt, "normal")]
    assert file.warnings == ()


@pytest.mark.parametrize(
    "value", ["plan", '"plan"', "'Plan' # x", "“plan”", "„plan“", "\xa0plan\t#x", "« plan »"]
)
def test_other_values_lose_quotes_and_comments(value):
    assert only(f"[task]\nprompt = x\nmode = {value}").mode == "plan"


def test_a_hash_that_is_no_comment():
    assert only('[task]\nprompt = x\nbranch = a#b\nname = "a # b" # c').name == "a # b"
    assert "`fix #12`" in errors("[task]\nprompt = x\nbranch = fix #12")


@pytest.mark.parametrize(
    "header", ["[task a]", "[ TASK\ta ] ; x", '[task "a"]', "[task: a]", "\ufeff[task a]"]
)
def test_headers(header):
    assert names(f"[task b]\nprompt = y\n{header}\nprompt = x\nname =") == ["b", "a"]


def test_an_indented_header_or_key_ends_a_text_that_began_on_its_key_line():
    file = read("[task]\nprompt = a\n  mode = plan\n  [task]\n  prompt = b\n    Files: x")
    assert [(s.prompt, s.mode, s.files) for s in file.specs] == [("a", "plan", ()), ("b", "normal", ("x",))]
    assert len(file.warnings) == 1 and "tasks.conf:6: This is read as the key `files`" in file.warnings[0]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[tasks]\nprompt = a", 1, "Did you mean `[task]`?"),
        ("[DEFAULT]\nmodel = a", 1, "Did you mean `[defaults]`?"),
        ("[login]\nprompt = a", 1, "`[task NAME]`"),
        ("[task\nprompt = a", 1, "not a header"),
        ("[task] prompt = a", 1, "alone on a line"),
        ("[runtime]\ncommand = a", 1, "no name"),
        ("[defaults x]", 1, "takes no name"),
        ("# x\nprompt =\n  - a\nmodel = b", 2, "before any header"),
        ("[task]\nprompt = a\nand more", 3, "indent it"),
        ("[task]\nprompt = a\nthen this: b", 3, "indent it"),
        ("[task]\nprompt = a\nhttps://example.invalid", 3, "indent it"),
        ("[task]\nprompt = a\n- b", 3, "Bullets"),
        ("[task]\nprompt = a\nfiles = b,\n  c", 4, "one line"),
        ("[task]\nprompt = a\n  mdoe = plan", 3, "Did you mean `mode`?"),
        ("[task]\nprompt = a\n  [taks]\n  prompt = b", 3, "Did you mean `[task]`?"),
        ("[task]\rprompt = a\r\rmode = x", 4, "normal or plan"),
        ("[task]\npromt =\n  a\n  b", 2, "Did you mean `prompt`?"),
    ],
)
def test_one_mistake_is_one_error(text, line, words):
    message = errors(text)
    assert message.startswith(f"tasks.conf:{line}: ") and words in message and "\n" not in message


LINE = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n"), min_size=1).filter(str.strip)


@given(
    st.lists(LINE | st.just("")), st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from([" ", "\t", "    "])
)
def test_any_lines_below_an_empty_key_are_the_prompt(lines, end, indent):
    lines = ["first", *lines, "last"]
    text = end.join(["\ufeff[task]", "prompt =", *(indent + line for line in lines), "mode = plan"])
    spec = only(text)
    assert (spec.prompt, spec.mode) == ("\n".join(lines), "plan")
