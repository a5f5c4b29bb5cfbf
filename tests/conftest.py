"""The shared fixtures, and the markers that follow from them."""

import gc
import json
import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial

import pytest

from tests.dask_cluster import DaskCluster
from tests.mocks import other_apis
from tests.mocks.anthropic_api import MockServer
from tests.mocks.github_api import MockGitHub
from tests.mocks.gitlab_api import MockGitLab
from tests.sandbox import KEY, ROOT, Sandbox
from tests.team import Team

REAL_CLAUDE = ROOT / ".tools/node_modules/.bin/claude"
FORGE_CLIS = ROOT / ".tools/forges/bin"
# Looked up at import, as each test has a PATH of its own.
NODE = {name: shutil.which(name) for name in ("node", "npm")}
JJ = shutil.which("jj") or ROOT / ".tools/jj/bin/jj"

# A test gets a marker if it uses one of these fixtures, directly or through another fixture.
# The Makefile selects tests by these markers, and pyproject.toml describes them.
MARKERS = {
    "team": {"team"},
    "tools": {"real_claude", "chromium", "npm"},
    # `make test` does not install the programs that these need.
    "slow": {"other_api", "bubblewrap", "jj", "shell", "husky", "bun_tools", "github", "gitlab", "forge"},
}
# The end-to-end tests that `make test` runs: one pass along each main path. All others are `slow`.
MAIN_PATHS = {
    "acceptance/test_loop.py",
    "acceptance/test_main_job.py",
    "acceptance/test_overnight.py",
    "acceptance/test_walk_away.py",
    "cli/test_demo.py",
    "cli/test_inbox.py",
    "cli/test_reviewing.py",
    "cli/test_start.py",
    "compatibility/test_promises.py",
    "dashboard/test_app.py",
    "agents/test_launch.py",
    "gates/test_gates.py",
    "mcp/test_server.py",
    "remotes/test_pushing.py",
    "test_docs.py",
    "web/test_review.py",
}


@pytest.hookimpl(tryfirst=True)  # before `-m` selects by marker
def pytest_collection_modifyitems(items):
    for item in items:
        for marker, fixtures in MARKERS.items():
            if fixtures.intersection(item.fixturenames):
                item.add_marker(marker)
        is_end_to_end = item.get_closest_marker("team") or item.get_closest_marker("tools")
        if is_end_to_end and str(item.path.relative_to(ROOT / "tests")) not in MAIN_PATHS:
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # or each collection of garbage goes through all the tests and all that they import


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
    """The mock of the other vendors' model APIs. Every test of another vendor's real CLI needs it."""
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
def real_claude(box, api):
    """Put the real Claude Code on the sandbox's PATH, pointed at the mock API."""
    assert REAL_CLAUDE.exists(), "Claude Code is missing: run `make test`"
    (box.bin / "claude").symlink_to(REAL_CLAUDE.resolve())
    box.env |= {"ANTHROPIC_BASE_URL": api.url, "ANTHROPIC_API_KEY": KEY}
    box.trust(box.repo)


@pytest.fixture
def real(box, real_claude):
    """A repository whose agents are the real Claude Code, talking to the mock API."""
    team = Team(box)
    yield team
    team.check_keeper_log()


@pytest.fixture
def chromium(box):
    """`with chromium(url) as page` opens a page in a real Chromium."""
    from tests.browser import browsing  # playwright is slow to import

    return partial(browsing, box)


@pytest.fixture
def jj(box):
    """`jj(*args)` runs the real Jujutsu in the repository, and returns its output."""
    assert os.path.exists(JJ), "jj is missing: run `make slow-tools`"
    author = {"JJ_USER": "Test", "JJ_EMAIL": "test@example.invalid"}
    return lambda *args: box.run(JJ, *args, env=author).stdout


@pytest.fixture
def shell(request, box):
    """The name of a real shell on the sandbox's PATH. Choose it with `parametrize(..., indirect=True)`."""
    program = shutil.which(request.param)
    assert program, f"{request.param} is missing: run `make slow-tools`"
    (box.bin / request.param).symlink_to(program)
    return request.param


@pytest.fixture
def npm(box):
    """`npm(*args)` runs the real npm in the repository. Node and npm are on the sandbox's PATH too."""
    for name, program in NODE.items():
        assert program, f"{name} is missing: run `make test`"
        (box.bin / name).symlink_to(program)
    box.env |= {"npm_config_update_notifier": "false", "npm_config_audit": "false"}
    return partial(box.run, "npm")


@pytest.fixture
def husky(box, npm):
    """`husky()` has the real husky install its hooks in the repository."""
    program = ROOT / ".tools/husky/node_modules/.bin/husky"
    assert program.exists(), "husky is missing: run `make slow-tools`"
    return partial(box.run, program)


@pytest.fixture
def bun_tools(box):
    """The real seeds (`sd`) and Sapling (`sp`) are on the sandbox's PATH, with the bun that they run on."""
    for name in ("bun", "sd", "sp"):
        program = ROOT / ".tools/bun-tools/node_modules/.bin" / name
        assert program.exists(), f"{name} is missing: run `make slow-tools`"
        (box.bin / name).symlink_to(program.resolve())


@pytest.fixture
def bubblewrap():
    """The programs that `sandbox = yes` needs on Linux."""
    for name in ("bwrap", "socat"):
        assert shutil.which(name), f"{name} is missing: run `make slow-tools`"


@pytest.fixture
def cluster(box):
    """A real Dask scheduler. `cluster.add_workers(n)` gives it workers."""
    started = DaskCluster(box)
    yield started
    started.close()


@contextmanager
def _as_origin(box, mock):
    """Start a mock forge, set its real CLI up in the sandbox, and push the repository to it."""
    program = FORGE_CLIS / mock.cli
    assert program.exists(), f"{mock.cli} is missing: run `make slow-tools`"
    (box.bin / mock.cli).symlink_to(program)
    with mock:
        mock.configure(box.home)
        box.git("remote", "remove", "origin", code=None)
        box.git("remote", "add", "origin", mock.url)
        box.git("push", "-qu", "origin", "main")
        yield mock


@pytest.fixture
def github(box):
    """A mock GitHub for the real gh. Its acme/shop is the repository's `origin`."""
    with _as_origin(box, MockGitHub(box.folder / "forges")) as mock:
        yield mock


@pytest.fixture
def gitlab(box):
    """A mock GitLab for the real glab. Its acme/shop is the repository's `origin`."""
    with _as_origin(box, MockGitLab(box.folder / "forges")) as mock:
        yield mock


@pytest.fixture(params=["github", "gitlab"])
def forge(request):
    """Each of the mock forges in turn. `tests/mocks/forge.py` has the methods that control them."""
    return request.getfixturevalue(request.param)
