"""No line that an agent reports makes its adapter or the metering raise, and its usage is still counted."""

import json
import math
import os
import tracemalloc

import pytest

from supervisor.model import Spec, State
from supervisor.runtimes.registry import runtime
from supervisor.spend import metering
from supervisor.store import spend
from supervisor.store.layout import Layout
from supervisor.store.store import Store

USED = {"input_tokens": 1000, "output_tokens": 100, "cache_creation": {"ephemeral_1h_input_tokens": 0}}
REQUEST = {
    "type": "assistant", "sessionId": "s", "timestamp": "9",
    "message": {"id": "m", "model": "claude-opus-4-6", "usage": USED},
}  # fmt: skip
EACH = 0.0075
HOOK = {"session_id": "s", "transcript_path": "/t", "tool_name": "Bash", "tool_input": {"command": "ls"}}
HOOK |= {"tool_use_id": "c", "last_assistant_message": "Hi", "prompt_response": "Hi", "home": "/h"}
EVENTS = "UserPromptSubmit PreToolUse PostToolUse Stop BeforeAgent BeforeTool AfterAgent".split()
HOOKS = [HOOK | {"hook_event_name": event, "model": "m"} for event in EVENTS]
PLUGIN = [{"event": e, "tool": "t", "id": "c", "session": "s", "arguments": {}} for e in ("prompted", "call")]
TOTALS = {"modelUsage": {"m": {"inputTokens": 1, "costUSD": 1}}}
QUESTIONS = {"questions": [{"question": "?", "options": [{"label": "a"}]}]}
FAILED = {"name": "E", "message": "No", "data": {"message": "No", "statusCode": 429}}
CODEX_USED = {"total_token_usage": {"input_tokens": 9, "cached_input_tokens": 1, "output_tokens": 1}}
STEP = {"id": "i", "cost": 1, "reason": "stop", "tokens": {"input": 1, "output": 1, "cache": {"read": 1}}}
PI_MESSAGE = {
    "stopReason": "stop", "content": [{"type": "text", "text": "Hi"}], "model": "m",
    "usage": {"input": 1, "cost": {"total": 1}},
}  # fmt: skip
# Well-formed reports of each runtime, which the test damages in one place at a time.
SAMPLES = {
    "claude": [
        *HOOKS,
        REQUEST,
        {"type": "cost-state", "sessionId": "s", "totalCostUSD": 1, **TOTALS},
        {"type": "result", "is_error": False, "result": "Hi", "permission_denials": [], "total_cost_usd": 1},
        {"type": "result", "session_id": "s", "errors": ["No"], "api_error_status": 429, **TOTALS},
        {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": 1}},
        {"session_id": "s", "cost": {"total_cost_usd": 1}, "model": {"id": "m"}},
        {"hook_event_name": "Stop", "background_tasks": [{"status": "running"}], "session_crons": [{}]},
        {"hook_event_name": "StopFailure", "error": "rate_limit", "last_assistant_message": "No"},
        {"hook_event_name": "Notification", "notification_type": "permission_prompt", "message": "Hi"},
        {"hook_event_name": "PreToolUse", "tool_name": "AskUserQuestion", "tool_input": QUESTIONS},
    ],
    "codex": [
        *HOOKS,
        {"type": "event_msg", "payload": {"type": "token_count", "info": CODEX_USED}},
        {"type": "event_msg", "payload": {"type": "task_complete", "error": FAILED}},
        {"type": "item.completed", "item": {"type": "agent_message", "text": "Hi"}},
        {"type": "turn.failed", "error": FAILED},
    ],
    "gemini": [
        *HOOKS,
        {"type": "gemini", "id": "i", "model": "m", "tokens": {"input": 9, "cached": 1, "output": 1}},
        {"type": "message", "role": "assistant", "content": "Hi"},
        {"type": "result", "status": "error", "error": FAILED},
    ],
    "copilot": [
        *HOOKS,
        {"type": "session.usage_record", "id": "i", "data": {"usage": {"inputTokens": 1, "model": "m"}}},
        {"type": "assistant.message", "data": {"content": "Hi"}},
        {"type": "session.error", "data": {"message": "No", "statusCode": 429}},
    ],
    "opencode": [
        *PLUGIN,
        {"event": "ended", "text": "Hi", "error": FAILED},
        {"event": "usage", "step": STEP, "model": "m"},
        {"type": "step_finish", "part": STEP},
        {"type": "text", "part": {"text": "Hi"}},
        {"type": "error", "error": FAILED},
    ],
    "pi": [
        *PLUGIN,
        *({"event": e, "type": "message_end", "message": PI_MESSAGE} for e in ("ended", "usage")),
    ],
    "command": [{"ending": {"kind": "replied", "text": "Hi", "denied": 1}}],
}
ODD = [
    None,
    True,
    -5,
    1.5,
    math.nan,
    math.inf,
    10**400,
    -(10**400),
    "",
    "x\0\ud800",
    [],
    [None],
    {},
    {"a": []},
]


def damaged(value):
    """Each copy of a JSON value that has one part replaced or removed."""
    yield from ODD
    if isinstance(value, dict):
        for key in value:
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: inner} for inner in damaged(value[key]))
    elif isinstance(value, list) and value:
        yield from ([inner] for inner in damaged(value[0]))


@pytest.fixture
def books(tmp_path):
    store = Store(Layout(tmp_path / "s"))
    return store, store.add_task(Spec("a", "a"), State.WORKING, "", "human")


@pytest.mark.parametrize("name", SAMPLES)
def test_a_report_of_any_shape_is_read_and_can_be_stored(books, name):
    (store, task), agent = books, runtime(name)
    run = store.add_run(task, "agent", runtime=name)
    with store.transaction():
        for entry in (each for sample in SAMPLES[name] for each in damaged(sample)):
            signals = [agent.ending(json.dumps(entry))]
            assert isinstance(agent.readable_output(json.dumps(entry), truncated=False), str)
            if isinstance(entry, dict):
                signals.append(agent.signal(entry))
                readings = list(agent.usage(entry))
                assert all(min(each.input, each.output, each.cost_usd or 0) >= 0 for each in readings)
                metering.take(store, task, run, readings)
            for signal in filter(None, signals):
                store.change(task, result=signal.text, session=signal.session, transcript=signal.transcript)
    assert 0 <= (spend.sums_in_all(store)["cost_usd"] or 0) < math.inf


@pytest.fixture
def cost_after(books, tmp_path):
    """`cost_after(*lines)` adds to a Claude transcript, has that read, and returns the task's cost."""
    (store, task), path = books, tmp_path / "t.jsonl"
    run = store.add_run(task, "agent", transcript=str(path), busy=True)

    def add(*lines, end="\n", to=path):
        to.parent.mkdir(parents=True, exist_ok=True)
        with to.open("a") as file:
            file.writelines((each if isinstance(each, str) else json.dumps(each)) + end for each in lines)
        metering.read_usage_files(store, task, run)
        return store.task(task.id).cost_usd

    return add


def request(**message):
    return REQUEST | {"message": REQUEST["message"] | message}


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        (request(id=None), EACH),
        (request(id=["m"]), EACH),
        ({key: value for key, value in REQUEST.items() if key != "sessionId"}, EACH),
        (request(usage=USED | {"input_tokens": "1000"}), EACH),
        (request(usage=USED | {"input_tokens": -(10**6)}), 0.0025),
        (request(usage=USED | {"input_tokens": math.nan}), 0.0025),
        (request(usage=USED | {"output_tokens": [1]}), 0.005),
        (json.dumps(REQUEST).replace(" 100,", f" {'9' * 5000},"), 25e6),
    ],
    ids=range(8),
)
def test_the_usage_in_an_odd_line_is_counted(cost_after, line, cost):
    garbage = ["[1]", "null", "{", "\0", '{"a":' * 100_000, '{"type": "assistant", "message": 3}']
    assert cost_after(*garbage, line, *garbage) == pytest.approx(cost)


def test_two_requests_without_an_id_are_two(cost_after):
    assert cost_after(*(request(id=None) | {"uuid": each} for each in "ab")) == pytest.approx(2 * EACH)


def test_a_line_that_arrives_in_parts_counts_once(cost_after):
    line = json.dumps(request(id=None))
    assert cost_after(line[:50], end="") is None
    assert cost_after(line[50:], end="") == cost_after("") == pytest.approx(EACH)


@pytest.mark.parametrize("filler", ["x", '"', "\\", "é", '\\"x\n'])
@pytest.mark.parametrize("shift", range(6))
def test_a_huge_line_still_gives_its_usage(cost_after, monkeypatch, filler, shift):
    monkeypatch.setattr(metering, "PIECE", 1000 + shift)
    huge = {"content": filler * 5000} | REQUEST
    assert cost_after(huge, request(id="next")) == pytest.approx(2 * EACH)


def test_a_large_file_is_read_in_pieces(tmp_path):
    path = tmp_path / "t.jsonl"
    path.write_text(json.dumps({"image": "x" * 40_000_000}) + "\n" + f'{{"a": "{"x" * 9999}"}}\n' * 3000)
    tracemalloc.start()
    count = sum(entry is not None for entry, _ in metering.read_new_lines(str(path), 0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3001 and peak < 15_000_000


def test_a_pipe_a_folder_or_a_dead_link_among_the_transcripts_is_passed_over(cost_after, tmp_path):
    folder = tmp_path / "t/subagents"
    (folder / "a.jsonl").mkdir(parents=True)
    os.mkfifo(folder / "b.jsonl")
    (folder / "c.jsonl").symlink_to("gone")
    assert cost_after(REQUEST, to=folder / "d.jsonl") == pytest.approx(EACH)
