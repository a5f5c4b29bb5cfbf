"""The parts of the sandbox that need no agent."""

import json
from pathlib import Path

import pytest

from supervisor import process
from supervisor.gatekeeper.allowed import Allowed
from supervisor.gatekeeper.rules import decide
from supervisor.gatekeeper.scope import PermissionRequest, Scope
from supervisor.jobs import sandboxing
from supervisor.runtimes import claude_sandbox
from supervisor.sandbox import confine


@pytest.mark.parametrize(
    ("command", "leaves", "decision"),
    [
        ("rm -rf build && ./run.sh $(ls)", False, "allow"),
        ("supervisor add --role builder 'Do it'", False, "allow"),
        ("supervisor add x > ~/.bashrc", False, None),
        ("make && git push", False, "deny"),
        ("docker run x", False, None),
        ("pytest", True, None),
        ("npm test", True, None),
        ("git commit -m x", True, None),
        ("git push", True, "deny"),
    ],
)
def test_a_confined_command_is_judged_only_if_it_may_run_outside(tmp_path, command, leaves, decision):
    scope = Scope(tmp_path, (), False, confined=True, unconfined=("docker:*",))
    request = PermissionRequest("Bash", {"command": command, "dangerouslyDisableSandbox": leaves}, tmp_path)
    verdict = decide(request, scope, Allowed(("npm",), "pytest"))
    assert (verdict and verdict.decision) == decision


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (".bashrc", True),
        ("a/b/.claude/agents", True),
        ("a/.mcp.json", True),
        ("c/.bashrc", False),
        ("x", False),
    ],
)
def test_placeholders_are_in_the_start_folder_and_above_it(name, expected):
    assert claude_sandbox.may_be_placeholder(name, "a/b") == expected


def test_a_git_setting_of_ours_is_added_to_the_users_and_not_inherited(box):
    users = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "a.theirs", "GIT_CONFIG_VALUE_0": "x"}
    env = users | process.git_setting(users, "a.ours", "y")
    assert box.git("config", "--get-regexp", "^a\\.", env=env) == "a.theirs x\na.ours y"
    assert box.git("config", "--get-regexp", "^a\\.", env=process.inheritable(env)) == "a.theirs x"


def test_registries_come_from_the_package_managers_own_settings(box, npm):
    box.write(
        {".npmrc": "registry=https://user:pw@npm.example.invalid/\n@us:registry=https://us.example.invalid"}
    )
    box.write(
        {".config/pip/pip.conf": "[global]\nextra-index-url = https://pip.example.invalid/simple"}, box.home
    )
    index = ".cargo/registry/index/index.example.invalid-0123abcd/config.json"
    box.write({index: json.dumps({"dl": "https://dl.example.invalid/crates"})}, box.home)
    found = sandboxing.registry_hosts(
        box.repo, box.env | {"UV_DEFAULT_INDEX": "https://uv.example.invalid:8443/simple"}
    )
    named = {host.removesuffix(".example.invalid") for host in found if host.endswith(".invalid")}
    assert named == {"npm", "us", "pip", "index", "dl", "uv"}
    assert len(found) == len(named) + 2  # pip's default index, and the host of its files


def test_a_seatbelt_profile_quotes_its_paths():
    profile = confine.seatbelt_profile([(Path('/a "b"'), "write"), (Path("/a/é"), "none")])
    assert profile.endswith(
        '(allow file-write* (subpath "/a \\"b\\""))\n(deny file-read* file-write* (subpath "/a/é"))'
    )
