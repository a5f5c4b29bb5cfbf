"""What running agents, users' settings and stores of earlier releases can rely on."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.compatibility import fixtures

HERE = Path(__file__).parent
MODULES = (
    "keeper keeper.control gatekeeper.hook gatekeeper.acp_client hosts.plain mcp.hook demo.agent".split()
)


@pytest.mark.parametrize("name", MODULES)
def test_the_modules_that_running_agents_and_settings_name_can_be_run(name):
    module = find_spec(f"supervisor.{name}")
    if module.submodule_search_locations:
        module = find_spec(f"supervisor.{name}.__main__")
    assert 'if __name__ == "__main__":' in Path(module.origin).read_text()


@pytest.mark.parametrize("dump", sorted(HERE.glob("format-*.sql")), ids=lambda path: path.stem)
def test_a_store_of_an_earlier_release_opens_whole_and_goes_on(team, box, dump):
    for command, then in fixtures.load(box, dump).items():
        assert fixtures.holds(team.json(*command.split()), then), command
    assert [run["kind"] for run in team.json("show", "finished")["runs"]] == [
        "agent",
        "commit",
        "check",
        "review",
    ]
    box.write({"CLAUDE.md": "# App\n"})
    assert "Café needs its accent." in box.run("collect-learnings", "--yes").stdout

    box.supervisor("stop", "blocked")
    box.supervisor("task", "unblock", "blocked")
    box.supervisor("resume", "blocked")
    team.wait("blocked", "done")
    assert all(text in team.heard("blocked")[-1] for text in ("Shared.", "Not yet delivered."))
