import pytest

from supervisor.agents.turns import expects_to_wake
from supervisor.runtimes import claude

COMMAND = {"background_tasks": [{"status": "running", "command": "make test"}]}


@pytest.mark.parametrize(
    ("said", "stop", "expected"),
    [
        ("The tests are running.", COMMAND, True),
        ("I am polling http://localhost/x?id=1.", COMMAND, True),
        ("I will look again.", {"session_crons": [{"recurring": False}]}, True),
        ("I will look again.", {"session_crons": [{"recurring": True}]}, False),
        ("The tests are running.", {"background_tasks": [{"status": "completed", "command": "ls"}]}, False),
        ("Which port?\n\n- 80\n- 8080", COMMAND, False),
        ("It serves.\nOUTCOME: done", COMMAND, False),
        ("I need a key.\nOUTCOME: blocked", COMMAND, False),
    ],
)
def test_whether_a_reply_waits_to_be_woken(said, stop, expected):
    signal = claude.signal({"hook_event_name": "Stop", "last_assistant_message": said} | stop)
    assert expects_to_wake(signal) is expected
