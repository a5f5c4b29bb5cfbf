import json

import pytest

from supervisor.runtimes.registry import NAMES, runtime


def lines(*entries):
    return "\n".join(entry if isinstance(entry, str) else json.dumps(entry) for entry in entries)


def test_claudes_reply_shows_once_among_the_lines_of_stderr():
    output = lines(
        'half": "of an event"}',
        {"type": "system"},
        "warning",
        "warning",
        {"type": "assistant", "message": {"content": [{"type": "text", "text": "Done."}]}},
        {"type": "result", "result": "Done.", "errors": ["Too late."]},
    )
    rest = "warning\nwarning\nDone.\nToo late."
    assert runtime("claude").readable_output(output, truncated=True) == rest
    assert runtime("claude").readable_output(output, truncated=False) == f'half": "of an event"}}\n{rest}'


@pytest.mark.parametrize("name", ["aider", "acp:agent"])
def test_a_commands_reply_follows_its_other_output(name):
    output = lines("warning", {"ending": {"kind": "replied", "text": "Done."}})
    assert runtime(name).readable_output(output, truncated=False) == "warning\nDone."


@pytest.mark.parametrize("name", NAMES)
def test_every_runtime_shows_stderr_and_hides_its_events(name):
    output = lines({"type": "system"}, "no such flag")
    assert runtime(name).readable_output(output, truncated=False).strip() == "no such flag"
