import hashlib
import io
import json
import re

import pytest

from supervisor.config.taskfile import read_taskfile
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.project import scaffold

SETTINGS = ".claude/settings.json"
DEAD = {"type": "prompt", "prompt": "Is this safe?"}
OURS = json.loads(template(SETTINGS))["hooks"]["PermissionRequest"][0]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"dist", b"dist\n.env\ntasks.conf\n"),
        (b"caf\xe9\r\ndist", b"caf\xe9\r\ndist\r\n.env\r\ntasks.conf\r\n"),
        (b".env*\n*.conf\n", b".env*\n*.conf\n"),
        (b"/.env\r\n", b"/.env\r\ntasks.conf\r\n"),
        (b"!tasks.conf\n# .env\n.env/\n", b"!tasks.conf\n# .env\n.env/\n.env\n"),
    ],
)
def test_gitignore_gets_only_what_it_lacks(box, before, after):
    box.write({".gitignore": before})
    for _ in range(2):
        scaffold.scaffold(box.repo, {})
        assert (box.repo / ".gitignore").read_bytes() == after


def test_the_users_files_stay_and_the_rest_is_added(box):
    mine = {"CLAUDE.md": "# Mine\n", SETTINGS: "{}", ".claude/agents/reviewer.md": "mine"}
    box.write(mine)
    done = scaffold.scaffold(box.repo, {}, update=True)
    assert {name: (box.repo / name).read_text() for name in mine} == mine
    assert done.edited == [SETTINGS, ".claude/agents/reviewer.md"]
    assert {".claude/CLAUDE.md", ".claude/agents/debugger.md", "tasks.conf"} <= set(done.added)


def test_an_older_template_is_refreshed_only_by_update(box):
    name = ".claude/commands/learn.md"
    box.write({name: "old\r\n"})
    written = {name: hashlib.sha256(b"old\n").hexdigest()}
    plain = scaffold.scaffold(box.repo, written)
    assert (box.repo / name).read_bytes() == b"old\r\n"
    assert scaffold.scaffold(box.repo, plain.hashes, update=True).updated == [name]
    assert (box.repo / name).read_text() == template(name)


def test_a_file_in_the_way_changes_nothing(box):
    box.commit({".claude/commands": "a file"})
    with pytest.raises(SupervisorError, match="commands is not a folder"):
        scaffold.scaffold(box.repo, {})
    assert box.git("status", "--porcelain", "--ignored") == ""


def test_the_examples_start_nothing_until_they_are_uncommented(box):
    def read(text):
        return read_taskfile(io.BytesIO(text.encode()), "tasks.conf", box.repo)

    assert not read(template("tasks.conf")).specs
    examples = read(re.sub(r"(?m)^# ", "", template("tasks.conf")))
    assert [(spec.model, spec.mode) for spec in examples.specs] == [
        ("sonnet", "normal"),
        ("opus", "plan"),
        ("sonnet", "normal"),
        ("sonnet", "normal"),
    ]
    assert not examples.warnings


def test_the_memory_template_has_no_bullet_to_mistake_for_a_lesson():
    assert "\n## Known Pitfalls\n" in template("CLAUDE.md")
    assert not re.search(r"(?m)^\s*([-*+]|\d+\.) ", template("CLAUDE.md"))


def test_real_claude_loads_the_subagents_and_commands_but_not_the_example(box, api, real_claude):
    scaffold.scaffold(box.repo, {})
    done = box.run("claude", "-p", "--output-format", "stream-json", "--verbose", stdin="/learn rebasing")
    start = next(line for line in map(json.loads, done.stdout.splitlines()) if line.get("subtype") == "init")
    assert {"reviewer", "debugger", "test-writer"} <= set(start["agents"])
    assert not [name for name in start["agents"] if "example" in name]
    assert {"techdebt", "explain", "diagram", "learn"} <= set(start["slash_commands"])
    sent = json.dumps(api.requests())
    assert "Be my tutor for: rebasing" in sent
    assert "does not edit. (Tools: Read, Grep, Glob, Bash)" in sent
    assert "Stay in your own worktree" in sent


@pytest.mark.parametrize("already", [[], [OURS]])
def test_replacing_dead_hooks_keeps_every_other_setting(box, already):
    mine = {"type": "command", "command": "notify"}
    groups = [{"matcher": "", "hooks": [DEAD]}, {"matcher": "Bash", "hooks": [DEAD, mine]}, *already]
    settings = {"env": {"A": "é"}, "hooks": {"Stop": [{"hooks": [DEAD]}], "PermissionRequest": groups}}
    box.write({SETTINGS: json.dumps(settings)})
    assert scaffold.dead_hooks(box.repo) == [SETTINGS]
    scaffold.repair_hooks(box.repo)
    settings["hooks"]["PermissionRequest"] = [{"matcher": "Bash", "hooks": [mine]}, OURS]
    assert json.loads((box.repo / SETTINGS).read_text()) == settings


@pytest.mark.parametrize("text", ["{", "[]", '{"hooks": 1}', '{"hooks": {"PermissionRequest": [1, {}]}}'])
def test_odd_settings_are_left_alone(box, text):
    box.write({SETTINGS: text})
    assert scaffold.dead_hooks(box.repo) == []
    scaffold.repair_hooks(box.repo)
    assert (box.repo / SETTINGS).read_text() == text
