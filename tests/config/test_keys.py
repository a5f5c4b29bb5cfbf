import re
from dataclasses import fields

import pytest

from supervisor.config import values
from supervisor.config.keys import RUNTIME_KEYS, SETTING_KEYS, TASK_KEYS, AfterStart, Key, MaySet, similar_key
from supervisor.model import Settings, Spec
from tests.config.reading import read
from tests.sandbox import ROOT

KEYS = TASK_KEYS | SETTING_KEYS
PAGE = (ROOT / "docs/tasks.md").read_text(encoding="utf-8")
ARN = "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc"


def test_the_keys_are_the_fields():
    assert set(TASK_KEYS) == {field.name for field in fields(Spec)} | {"prompt_file"}
    assert set(SETTING_KEYS) == {field.name for field in fields(Settings)}
    assert {n for n, key in KEYS.items() if key.text} == {"prompt", "context", "setup", "check", "notify"}
    switches = {field.name for field in fields(Spec) + fields(Settings) if field.type == "bool"}
    assert {name for name, key in KEYS.items() if key.switch} == switches


@pytest.mark.parametrize(
    ("flag", "value", "expected"),
    [
        (
            "after_start",
            AfterStart.GATE,
            "files protect needs produces check check_timeout review review_model review_runtime "
            "review_effort approve merge",
        ),
        (
            "after_start",
            AfterStart.LIMIT,
            "rounds budget timeout retries priority setup allow sandbox sandbox_write sandbox_hosts follow",
        ),
        ("after_start", AfterStart.EDIT_ONLY, "context parent model effort delegate"),
        (
            "assistant",
            MaySet.NEVER,
            "check setup folder merge follow permissions allow sandbox sandbox_write sandbox_hosts",
        ),
        ("assistant", MaySet.IF_UNSET, "budget timeout rounds retries approve review files protect"),
        ("assistant_edits", True, "prompt priority after parent context model effort role"),
        (
            "lead",
            MaySet.ALWAYS,
            "prompt name role delegate model effort priority after context needs produces budget",
        ),
        ("lead", MaySet.IF_UNSET, "files protect review timeout"),
        (
            "inherited",
            True,
            "model effort runtime permissions headless setup files check check_timeout review review_model "
            "review_runtime review_effort protect approve rounds timeout retries priority folder "
            "allow sandbox sandbox_write sandbox_hosts",
        ),
        ("names_program", True, "runtime review_runtime"),
        ("names_task", True, "name branch"),
        ("links_tasks", True, "after parent"),
        ("takes_goal", True, "prompt context"),
        ("vendor_specific", True, "model effort permissions"),
        ("paths", True, "files protect needs produces"),
        ("duration", True, "check_timeout timeout every screen"),
    ],
)
def test_the_task_keys_with_each_flag(flag, value, expected):
    assert {key.name for key in TASK_KEYS.values() if getattr(key, flag) is value} == set(expected.split())


def test_the_keys_that_are_shell_commands():
    commands = {name for name, key in (KEYS | RUNTIME_KEYS).items() if key.command}
    assert commands == {"check", "setup", "notify", "command"}


def test_a_key_that_sets_no_flag_is_the_most_restricted():
    key = Key("x", "", str)
    assert key.after_start is AfterStart.FIXED
    assert key.assistant is MaySet.NEVER and not key.assistant_edits
    assert key.lead is MaySet.NEVER and key.inherited


def test_the_task_files_in_the_manual_are_read_as_it_says():
    files = [read(example) for example in re.findall(r"```(?:ini|markdown)\n(.*?)```", PAGE, re.S)]
    assert [(len(file.specs), file.warnings) for file in files] == [(2, ()), (3, ())]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        ("30M", 1800),
        ("1.5h", 5400),
        ("1h 30m", 5400),
        ("2 days", 172800),
        ("500ms", 0.5),
        ("7", 7),
    ],
)
def test_durations(text, seconds):
    assert values.seconds(text) == seconds


@pytest.mark.parametrize("text", ["", "-1s", "nan", "inf", "1e9", "1h30", "3 months", "1,5h", "9" * 400, "m"])
def test_bad_durations(text):
    with pytest.raises(ValueError, match="90s"):
        values.seconds(text)


@pytest.mark.parametrize("model", ["sonnet[1m]", "us.anthropic.claude-x:0", ARN, "Prov/Model", "m@2026"])
def test_model_ids_are_kept(model):
    assert TASK_KEYS["model"].parse(model) == model


@pytest.mark.parametrize(
    "key", ["model", "review_model", "gatekeeper", "attempts", "runtime", "role", "effort"]
)
@pytest.mark.parametrize("text", ["$(id)", "`id`", "a;b", "a b", "--help", "a|b", "a'b", "a\nb", "../x"])
def test_shell_syntax_is_refused(key, text):
    with pytest.raises(ValueError):
        KEYS[key].parse(text)


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("model", "Sonnet", "sonnet"),
        ("model", "None", None),
        ("permissions", "BYPASSpermissions", "bypassPermissions"),
        ("permissions", "accept-edits", "acceptEdits"),
        ("review", "Yes", ("reviewer",)),
        ("review", "no", ()),
        ("review", "reviewer, 'security',", ("reviewer", "security")),
        ("on", "Task_Failed", "task-failed"),
        ("budget", "$5", 5.0),
        ("budget", "2.50 USD", 2.5),
        ("attempts", "3", 3),
        ("attempts", "opus, opus", ("opus", "opus")),
        ("runtime", "Codex", "codex"),
        ("runtime", "acp:My-agent --stdio", "acp:My-agent --stdio"),
        ("base", "origin/main~2", "origin/main~2"),
        ("base", "HEAD", "HEAD"),
        ("files", "src/**, [ab]*.py", ("src/**", "[ab]*.py")),
        ("files", "none", ()),
        ("check", "none", None),
        ("prompt", "none", "none"),
        ("gatekeeper", "OFF", "off"),
        ("stagger", "0", 0),
        ("retries", "0", 0),
        ("spend_breaker", "4x", 4),
    ],
)
def test_values(key, text, value):
    assert KEYS[key].parse(text) == value


@pytest.mark.parametrize(
    ("key", "text", "advice"),
    [
        ("permissions", "Plan", "mode = plan"),
        ("permissions", "all", "acceptEdits"),
        *(("budget", text, "dollars") for text in ("nan", "inf", "-1", "0", "1,500", "€5")),
        *(("attempts", text, "whole number") for text in ("0", "-2", "2.5", "2, opus", ",")),
        ("priority", "6", "1 to 5"),
        ("max_parallel", "0", "1 or more"),
        ("timeout", "0s", "above 0"),
        ("headless", "maybe", "yes or no"),
        ("gatekeeper", "on", "model"),
        ("delegate", "yes", "roles"),
        ("review", "2", "roles"),
        ("base", "--force", "start with"),
        ("files", "src/{a,b}.py", "Braces"),
        ("files", '["a", "b"]', "brackets"),
        ("needs", "../secret", "inside"),
    ],
)
def test_bad_values_say_what_to_write(key, text, advice):
    with pytest.raises(ValueError, match=advice):
        KEYS[key].parse(text)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *{"mdoe": "mode", "promt": "prompt", "reviewer": "review", "model_name": "model"}.items(),
        *{"requires": "after", "depnds": "after", "plan": "mode", "max_paralel": "max_parallel"}.items(),
        *((word, None) for word in ("owner", "note", "title", "description", "ticket", "created_on", "tags")),
    ],
)
def test_resemblance(written, meant):
    assert similar_key(written, "task") == meant
