import pytest
from hypothesis import given
from hypothesis import strategies as st

from supervisor.runtimes.outcome import read


@pytest.mark.parametrize(
    "line",
    [
        "OUTCOME: done",
        "**OUTCOME: done**",
        "**Outcome:** Done.",
        "`OUTCOME: done`",
        "- outcome: `done`",
        "## OUTCOME: DONE",
        "✅ OUTCOME: done",
        "OUTCOME: done - all tests pass",
        "Tests pass. OUTCOME: done",
        "OUTCOME: done\r\n\r\nThanks!",
    ],
)
def test_an_outcome_as_models_write_it(line):
    assert read(f"I fixed it.\n{line}").word == "done"


@pytest.mark.parametrize(
    "message",
    [
        "",
        "Done.",
        "OUTCOME: done\nOUTCOME: blocked",
        "I will write OUTCOME: done when finished",
        "OUTCOME: not done",
        "OUTCOME: done or blocked",
        "OUTCOME: done | blocked",
        "OUTCOME: done?",
        "> OUTCOME: done",
        "OUTCOME: doneish",
    ],
)
def test_anything_else_unlocks_nothing(message):
    assert read(message).word is None


def test_the_rest_is_the_result_and_the_lessons():
    said = read("Fixed.\n**LEARNING: Run `make gen` first.**\nLearning: none\nOUTCOME: blocked - need a key")
    assert (said.word, said.result, said.learnings) == (
        "blocked",
        "Fixed.\nneed a key",
        ("Run `make gen` first.",),
    )


@given(st.text().filter(lambda text: "outcome" not in text.lower()))
def test_other_text_neither_makes_nor_hides_an_outcome(text):
    assert read(text).word is None
    assert read(f"{text}\nOUTCOME: blocked").word == "blocked"


@pytest.mark.parametrize(
    ("message", "word"),
    [
        ("Shall I end with this?\n```\nOUTCOME: done\n```", None),
        ("I will end with\n~~~text\nOUTCOME: done\n~~~\nonce you name the port.", None),
        ("The log:\n````\n```\nOUTCOME: done\n```\n````\nOUTCOME: blocked", "blocked"),
        ("It is fixed.\n```\nOUTCOME: done\n```", "done"),
    ],
)
def test_an_outcome_that_a_code_fence_only_quotes_does_not_count(message, word):
    assert read(message).word == word
