import json
import os
import threading

import pytest

from tests.mocks import other_apis
from tests.mocks.anthropic_api import MockServer
from tests.sandbox import Sandbox
from tests.team import Team


@pytest.fixture
def box(monkeypatch):
    """A sandbox with one repository. Code called in this process sees its environment too."""
    sandbox = Sandbox()
    for name in list(os.environ):
        if not name.startswith("PYTEST_"):
            monkeypatch.delenv(name)
    for name, value in sandbox.env.items():
        monkeypatch.setenv(name, value)
    yield sandbox
    sandbox.close()


@pytest.fixture
def api(box):
    """The mock model API. `api.requests()` is all that it has received."""
    log = box.folder / "requests.jsonl"
    log.touch()
    with MockServer(log_path=str(log)) as server:
        server.requests = lambda: [json.loads(line) for line in log.read_text().split("\n")[:-1]]
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def other_api():
    """The mock of the other vendors' model APIs."""
    with other_apis.MockServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def team(box, monkeypatch):
    """A repository whose agents are the scripted stand-in."""
    team = Team(box)
    team.use_stand_in()
    monkeypatch.setenv("SCRIPTS", box.env["SCRIPTS"])
    yield team
    team.check_keeper_log()


@pytest.fixture
def real(box, api):
    """A repository whose agents are the real Claude Code, talking to the mock API."""
    box.use_real_claude(api)
    team = Team(box)
    yield team
    team.check_keeper_log()
