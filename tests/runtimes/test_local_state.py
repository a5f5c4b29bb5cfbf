import json

import pytest

from supervisor.runtimes import claude_settings
from supervisor.runtimes.registry import is_acp, is_command, local_state
from supervisor.runtimes.runtime import UserSettings


@pytest.fixture
def env(box, tmp_path, monkeypatch):
    """A home in which Claude has settings, trusts `repo`, and is busy with the conversation `s`."""
    files = {
        ".claude/settings.json": {"permissions": {"allow": ["Read"]}, "statusLine": {"command": "mine"}},
        "repo/.claude/settings.json": {"permissions": {"allow": ["Bash"]}, "hooks": {"Stop": [{}]}},
        ".claude.json": {"projects": {str(tmp_path / "repo"): {"hasTrustDialogAccepted": True}}},
        ".claude/sessions/1.json": {"sessionId": "s", "startedAt": 1, "status": "waiting"},
        ".claude/sessions/2.json": {"sessionId": "s", "startedAt": 2, "status": "busy"},
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / ".claude"))
    monkeypatch.setattr(claude_settings, "MANAGED", tmp_path / "managed")
    return {"HOME": str(tmp_path)}


def test_claudes_files_are_read_for_claude(tmp_path, env):
    state = local_state("claude")
    project = {"permissions": {"allow": ["Bash"]}, "hooks": {"Stop": [{}]}}
    expected = UserSettings(("Read", "Bash"), {"command": "mine"}, True, project=project)
    assert state.user_settings(tmp_path / "repo") == expected
    assert state.trusted(tmp_path / "repo", env) is True
    assert state.trusted(tmp_path / "other", env) is False
    assert state.trusted(tmp_path / "repo", {"HOME": str(tmp_path / "empty")}) is None
    assert state.is_busy("s", env) and not state.is_busy("other", env)


@pytest.mark.parametrize("allow", [True, 1, "Bash(ls)", {"Bash": True}])
def test_allow_rules_that_are_no_list_count_as_none(tmp_path, env, allow):
    (tmp_path / "repo/.claude/settings.json").write_text(json.dumps({"permissions": {"allow": allow}}))
    assert local_state("claude").user_settings(tmp_path / "repo").allowed == ("Read",)


@pytest.mark.parametrize("name", ["codex", "aider", "acp:agent"])
def test_claudes_files_mean_nothing_for_other_runtimes(tmp_path, env, name):
    state = local_state(name)
    assert state.user_settings(tmp_path / "repo") == UserSettings()
    assert state.trusted(tmp_path / "repo", env) is None
    assert not state.is_busy("s", env)


@pytest.mark.parametrize(("pid", "closed"), [("1", False), ("2", True), ("3", False)])
def test_a_dialog_is_closed_only_if_claudes_status_file_says_so(env, pid, closed):
    assert claude_settings.dialog_is_closed(env | {"CLAUDE_PID": pid}) is closed


def test_a_runtime_is_built_in_or_acp_or_a_command():
    names = ["claude", "acp:agent", "aider", "acp"]
    assert [name for name in names if is_acp(name)] == ["acp:agent"]
    assert [name for name in names if is_command(name)] == ["aider", "acp"]
