"""A git or a Claude Code that cannot work with us is refused before it starts."""

import json

import pytest

from supervisor.board import validation
from supervisor.errors import SupervisorError
from supervisor.model import Spec
from supervisor.project.project import open_project
from supervisor.runtimes import claude_settings
from tests.team import DONE


def claim_version(box, version):
    stand_in = (box.bin / "claude").read_text().splitlines()[-1]
    box.program("claude", f'[ "$1" = --version ] && exec echo "{version} (Claude Code)"\n{stand_in}')


@pytest.mark.parametrize("command", [(), ("add", "Work.", "--model", "opus"), ("resume", "--all")])
def test_an_old_git_is_refused(team, box, command):
    team.write(one=DONE)
    git = (box.bin / "git").resolve()
    box.program("git", f'[ "$1" = --version ] && exec echo git version 2.34.1\nexec {git} "$@"')
    assert "git 2.34.1 is too old. Upgrade it to 2.38" in box.supervisor(*command, code=1).stderr
    assert team.tasks() == {}


def test_an_old_claude_is_refused_at_the_start_and_by_the_keeper(team, box):
    team.start(one={"prompt": DONE, "headless": "yes"})
    box.supervisor("wait")
    claim_version(box, "2.1.240")
    assert "claude 2.1.240 is too old" in team.start(two=DONE, code=1).stderr
    box.supervisor("send", "one", "More.")
    team.wait("one", "failed", "claude 2.1.240 is too old")
    assert len(team.heard("one")) == 1


@pytest.mark.parametrize(("version", "has_hook"), [("2.1.331", False), ("2.1.340", True), ("2.10.0", True)])
def test_a_hook_that_a_version_lacks_is_left_out(team, box, version, has_hook):
    claim_version(box, version)
    team.start(one=DONE)
    team.wait("one", "done")
    settings = json.loads((box.repo / ".git/supervisor/runs/1/settings.json").read_text())
    assert ("Interrupt" in settings["hooks"]) is has_hook


def test_managed_settings_refuse_a_start_without_hooks_and_warn_of_one_without_rules(box, monkeypatch):
    monkeypatch.setattr(claude_settings, "MANAGED", box.folder)
    switches = {"allowManagedHooksOnly": True, "allowManagedPermissionRulesOnly": True}
    box.write({"managed-settings.d/50-lock.json": json.dumps(switches)}, box.folder)
    project, claude = open_project(box.repo), [Spec("a", "a", "Work.")]
    with pytest.raises(SupervisorError, match=r"allowManagedHooksOnly in .*50-lock\.json"):
        validation.require_working_agents(project, claude)
    validation.require_working_agents(project, [Spec("a", "a", "Work.", runtime="codex")])
    assert "switches off our permission rules" in "".join(validation.runtime_notices(project, claude))
