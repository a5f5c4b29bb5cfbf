"""Settings apply wherever they are written, and the first run proposes them."""

import pytest

from supervisor.api import Supervisor
from supervisor.project import detection
from tests.landing.scenes import files, finished, work
from tests.team import DONE

USERS = ".config/supervisor/config.conf"


def test_each_key_comes_from_the_first_file_that_sets_it(team, box):
    box.write({USERS: "[defaults]\nrounds = 5\nbudget = 9\ncheck = false\nmodel = opus\n"}, box.home)
    box.write({".supervisor.conf": "\ufeff[defaults]\r\ncheck = true\r\nbudget = 3\r\n"})
    box.write({"tasks.conf": f"[defaults]\nbudget = 2\n[task a]\nrole = reviewer\nprompt = {DONE}\n"})
    expected = [
        "base = main  (the main checkout)", "role = reviewer  (tasks.conf)", "budget = 2.0  (tasks.conf)",
        "check = true  (.supervisor.conf)", f"rounds = 5  ({box.home / USERS})",
    ]  # fmt: skip
    dry_run = box.supervisor("--dry-run").stdout
    box.supervisor("--headless", "--wait")
    shown = box.supervisor("show", "a").stdout
    assert all(line in dry_run and line in shown for line in expected), shown
    box.supervisor("task", "edit", "a", "--rounds", "4")
    assert team.json("show", "a")["sources"]["rounds"] == "task edit"


def test_a_file_with_no_tasks_applies_and_is_read_afresh(team, box):
    box.write({"tasks.conf": "[defaults]\nmodel = sonnet\ncheck = one\n"})
    api = Supervisor(box.repo)
    api.add("First.", name="a", draft=True)
    box.write({"tasks.conf": "[defaults]\nmodel = sonnet\ncheck = two\n[supervisor]\nworktrees = .trees\n"})
    api.add("Second.", name="b", draft=True)
    assert "check = one  (tasks.conf)" in api.show("a")["keys"]
    assert "check = two  (tasks.conf)" in api.show("b")["keys"]
    box.supervisor("add", "--name", "c", "--check", "none", "--headless", "--wait", DONE)
    assert team.tasks()["c"]["worktree"].startswith(f"{box.repo}/.trees/")


def test_a_raised_limit_reaches_the_keeper_through_any_command(team, box):
    team.start("max_parallel = 1", a="HANG:", b=DONE)
    team.wait("b", "queued", "free slot")
    team.write("max_parallel = 2", a="HANG:", b=DONE)
    team.wait("b", "done")


@pytest.mark.parametrize("text", ["[defaults]\nchekc = true\n", "[task]\nprompt = Go.\n"])
def test_a_mistake_stops_only_what_would_add_a_task(team, box, text):
    finished(team, a=DONE)
    box.write({".supervisor.conf": text})
    for command in ([], ["add", "More."], ["doctor"]):
        assert ".supervisor.conf:" in box.supervisor(*command, code=1).text
    assert list(team.tasks()) == ["a"]


def test_one_vendors_default_model_is_not_given_to_another(team, box):
    box.write({USERS: "[defaults]\nmodel = opus\n[runtime own]\ncommand = true\n"}, box.home)
    box.write({".supervisor.conf": "[defaults]\nruntime = own\n", "tasks.conf": "- Go.\n"})
    [task] = team.json("--dry-run")["tasks"]
    assert (task["runtime"], task["model"]) == ("own", None)


def test_a_later_setup_runs_before_the_gates_the_next_turn_and_after_a_restore(team, box):
    log = box.folder / "log"
    team.script("a", work(f"touch a; echo turn >> {log}"))
    team.start(a={"check": "./tool", "rounds": 1})
    team.wait("a", "failed", "cannot start")
    box.supervisor("task", "edit", "a", "--setup", f"cp /bin/true tool; echo first >> {log}")
    box.supervisor("resume", "a")
    team.wait("a", "done")
    box.supervisor("task", "edit", "a", "--setup", f"cp /bin/true tool; echo second >> {log}")
    for restored in (False, False, True):
        if restored:
            box.supervisor("clean", "--force", "a")
            box.supervisor("restore", "a")
        box.supervisor("send", "a", "More.")
        box.supervisor("wait", "a")
    assert log.read_text().split() == "turn first second turn turn second turn".split()
    assert files(box, "a") == ["README.md", "a"]


PIP = "python3 -m venv .venv && .venv/bin/pip install -q"
NODE = {"package.json": '{"scripts": {"test": "vitest"}}'}
PACKAGE = '[project]\nname = "app"\n'
EXTRA = '[project.optional-dependencies]\ndev = [\n  "pytest",\n]\n'


@pytest.mark.parametrize(
    ("project", "setup", "check"),
    [
        ({"uv.lock": "", "pyproject.toml": 'dev = ["pytest"]'}, "uv sync", "uv run pytest"),
        ({"uv.lock": "", "pyproject.toml": EXTRA}, "uv sync --all-extras", "uv run pytest"),
        ({"uv.lock": "", "tests/test_a.py": ""}, "uv sync", "uv run python -m unittest discover -s tests"),
        (
            {"poetry.lock": "", "pytest.ini": ""},
            "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install",
            "poetry run pytest",
        ),
        ({"requirements.txt": "pytest"}, f"{PIP} -r requirements.txt pytest", ".venv/bin/pytest"),
        (
            {"pyproject.toml": PACKAGE, "requirements/tests.txt": "pytest", "requirements/dev.txt": "tox"},
            f"{PIP} -r requirements/tests.txt -e . pytest",
            ".venv/bin/pytest",
        ),
        (
            {"requirements.txt": "flask", "requirements-test.txt": "pytest"},
            f"{PIP} -r requirements.txt -r requirements-test.txt pytest",
            ".venv/bin/pytest",
        ),
        ({"pyproject.toml": PACKAGE + EXTRA}, f"{PIP} -e '.[dev]' pytest", ".venv/bin/pytest"),
        (
            {"setup.py": "", "requirements-dev.txt": "pytest", "pyproject.toml": "not = = TOML"},
            f"{PIP} -r requirements-dev.txt -e '.[tests,test,testing,dev]' pytest",
            ".venv/bin/pytest",
        ),
        (
            {"pyproject.toml": f'{PACKAGE}[dependency-groups]\ndev = ["ruff"]\ntest = ["pytest"]'},
            f"{PIP} 'pip>=25.1' && .venv/bin/pip install -q --group test -e . pytest",
            ".venv/bin/pytest",
        ),
        (NODE | {"package-lock.json": ""}, "npm ci", "npm test"),
        (NODE | {"pnpm-lock.yaml": ""}, "pnpm install --frozen-lockfile", "pnpm test"),
        (NODE | {"yarn.lock": ""}, "yarn install --frozen-lockfile", "yarn test"),
        ({"package.json": '{"scripts": {"test": "echo no test"}}', "package-lock.json": ""}, "npm ci", None),
        (
            NODE | {"package-lock.json": "", "Cargo.toml": ""},
            "npm ci && cargo fetch",
            "npm test && cargo test",
        ),
        ({"go.mod": "", "Makefile": "test:\n"}, "go mod download", "go test ./..."),
        ({"Makefile": b"# caf\xe9\r\ntest: all\r\n"}, None, "make test"),
        ({"pyproject.toml": "[tool.ruff]"}, None, None),
    ],
)
def test_the_proposal(box, project, setup, check):
    box.write(project | {".gitignore": ".venv/\n"})
    keys = detection.propose(box.repo).keys
    assert (keys.get("setup"), keys.get("check")) == (setup, check)


def test_the_proposed_environment_is_ignored_even_if_the_project_does_not_ignore_it(box):
    box.commit({"requirements.txt": "", ".gitignore": "venv/\n"})
    before_pip = detection.propose(box.repo).keys["setup"].partition(" && .venv/bin/pip")[0]
    box.run("sh", "-c", before_pip.replace("-m venv", "-m venv --without-pip"))
    assert (box.repo / ".venv/pyvenv.cfg").exists() and not box.git("status", "--porcelain")


@pytest.mark.parametrize(("dotenv", "proposed"), [("PORT=1", [".env"]), ("A=1\nANTHROPIC_API_KEY=x", [])])
def test_only_ignored_files_without_our_key_are_proposed(box, dotenv, proposed):
    box.write({".gitignore": ".env\n*.local\n", ".env": dotenv, ".env.local": "A=1", ".npmrc": ""})
    assert detection.propose(box.repo).ignored_files == [*proposed, ".env.local"]


def test_without_a_terminal_the_proposal_is_off_until_it_is_accepted(team, box):
    box.commit({"go.mod": ""})
    assert "not switched on" in box.supervisor().stdout
    assert "# setup = go mod download" in (box.repo / ".supervisor.conf").read_text()
    assert "No `setup` is set" in box.supervisor("doctor", code=None).stdout
    box.write({"tasks.conf": "[defaults]\ncheck = mine\n[task]\nprompt = Go.\n"})
    first, second = (box.supervisor("init", "--detect").stdout for _ in range(2))
    assert "Try them with `supervisor doctor --deep`" in first and "Nothing to add" not in first
    assert "Nothing to propose" in second
    [task] = team.json("--dry-run")["tasks"]
    assert (task["setup"], task["check"]) == ("go mod download", "mine")
    assert (box.repo / ".supervisor.conf").read_text().count("\nsetup =") == 1


@pytest.mark.parametrize(
    ("setup", "levels"),
    [("cp /bin/true tool", ["ok", "ok"]), ("true", ["ok", "problem"]), ("false", ["problem"])],
)
def test_doctor_deep_tries_the_commands_in_a_scratch_worktree(team, box, setup, levels):
    box.run("cp", "/bin/true", "tool")
    box.write({".supervisor.conf": f"[defaults]\nsetup = {setup}\ncheck = ./tool\n"})
    findings = team.json("doctor", "--deep", code=None)["findings"]
    assert [finding["level"] for finding in findings if finding["check"] == "deep"] == levels
    assert len(box.git("worktree", "list").splitlines()) == 1 and not team.heard("doctor")


def test_a_new_default_setup_reaches_a_task_that_has_no_file(team, box):
    for name, flags in (("a", []), ("own", ["--setup", "true"])):
        options = ["--name", name, "--model", "sonnet", "--check", "test -e ready", "--rounds", "1", *flags]
        team.script(name, DONE)
        box.supervisor("add", *options, "--headless", "--wait", "Go.", code=3)
    box.write({".supervisor.conf": "[defaults]\nsetup = touch ready\n"})
    box.supervisor("resume", "a")
    team.wait("a", "done")
    assert "setup = true  (add)" in team.json("show", "own")["keys"]


def test_a_failing_default_check_is_a_problem_although_a_task_inherits_it(team, box):
    box.write({".supervisor.conf": "[defaults]\ncheck = false\n"})
    team.write(one="Do it.")
    [tried] = [each for each in team.json("doctor", "--deep", code=1)["findings"] if each["check"] == "deep"]
    assert tried["level"] == "problem" and "of one" not in tried["text"]
