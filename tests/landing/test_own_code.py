"""A task's agent and its checks use the code of its worktree, however the project is installed."""

import json
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.landing.scenes import files, finished, work

BIN = Path(sys.executable).parent
SETUPTOOLS = '[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n'
HATCHLING = '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
PROJECT = '[project]\nname = "calc"\nversion = "1"\n'
IGNORED = ".venv\n__pycache__\n*.egg-info\n.pytest_cache\nbuild\nnode_modules\n"
OFFLINE = "--no-build-isolation --no-index --no-deps"
# The tests reach no index, so a new venv borrows pytest and the build tools from ours.
NEW_VENV = (
    f"{sys.executable} -m venv --without-pip .venv && "
    f"echo {sysconfig.get_path('purelib')} > $(echo .venv/lib/*/site-packages)/tools.pth"
)
INSTALL = {"pip": f"{BIN}/pip --python .venv/bin/python install", "uv": f"{BIN}/uv pip install"}


def python_project(box, folder="src/", backend=SETUPTOOLS, installer="pip", how="-e"):
    """Commit a package, install it in the main checkout's venv, and activate that."""
    box.commit(
        {
            "pyproject.toml": backend + PROJECT,
            ".gitignore": IGNORED,
            f"{folder}calc/__init__.py": "",
            f"{folder}calc/sums.py": "TWO = 2\n",
            "tests/test_sums.py": "from calc.sums import TWO\n\ndef test_two():\n    assert TWO == 2\n",
        }
    )
    box.run("sh", "-c", f"{NEW_VENV} && {INSTALL[installer]} {OFFLINE} {how} .")
    venv = box.repo / ".venv"
    (venv / "bin/pytest").write_text(f"#!{venv}/bin/python\nimport pytest\nexit(pytest.main())\n")
    (venv / "bin/pytest").chmod(0o755)
    box.env |= {"VIRTUAL_ENV": str(venv), "PATH": f"{venv}/bin:{box.env['PATH']}"}


@pytest.mark.parametrize(
    ("folder", "backend", "installer", "settings"),
    [
        ("src/", SETUPTOOLS, "pip", ""),
        ("", SETUPTOOLS, "pip", ""),
        ("src/", HATCHLING, "uv", "worktrees = .worktrees"),
    ],
    ids=["pip-src", "pip-flat", "uv-hatchling-inside"],
)
def test_an_editable_install_leads_into_the_worktree(team, box, folder, backend, installer, settings):
    python_project(box, folder, backend, installer)
    where = f"cd tests; python -c 'import calc; print(calc.__file__)' > {box.folder}/where"
    team.script("broken", work(f"echo 'TWO = 3' > {folder}calc/sums.py"))
    team.script("deleted", work(f"rm {folder}calc/sums.py"))
    team.script("good", work(f"echo 'SIX = 6' >> {folder}calc/sums.py; {where}"))
    keys = {"check": "pytest -q", "rounds": 1, "merge": "auto"}
    started = finished(team, settings, code=3, broken=keys, deleted=keys, good=keys)
    states = {name: task["state"] for name, task in team.tasks().items()}
    assert states == {"broken": "failed", "deleted": "failed", "good": "merged"}
    assert (box.folder / "where").read_text().startswith(team.tasks()["good"]["worktree"])
    assert "main checkout" not in started.text
    box.run("pytest", "-q")


def test_the_merges_check_imports_the_merged_code(team, box):
    python_project(box)
    team.script("uses", work("echo 'from calc.sums import TWO' > src/calc/__init__.py"))
    finished(team, uses={"check": "pytest -q", "rounds": 1})
    box.commit({"src/calc/sums.py": "PAIR = 2\n", "tests/test_sums.py": "import calc\ndef test(): pass\n"})
    box.supervisor("merge", "uses", code=3)
    box.run("pytest", "-q")


def test_a_venv_that_setup_builds_comes_first_and_the_owners_stays_as_it_was(team, box):
    python_project(box, installer="uv")
    setup = f"{NEW_VENV} && {INSTALL['uv']} {OFFLINE} -e ."
    check = 'test "$(command -v python)" = "$PWD/.venv/bin/python" && python -m pytest -q'
    finished(team, a={"prompt": work("touch a"), "setup": setup, "check": check, "merge": "auto"})
    assert "a" in files(box)
    imported = box.run("python", "-c", "import calc; print(calc.__file__)").stdout
    assert imported.startswith(f"{box.repo}/src/")


def test_variables_that_name_the_projects_folders_name_the_worktrees(team, box):
    box.commit({"bin/answer": "#!/bin/sh\necho 1\n", "lib/value": "1\n"})
    (box.repo / "bin/answer").chmod(0o755)
    box.git("commit", "-qam", "Make it executable")
    box.env |= {"PATH": f"{box.repo}/bin:{box.env['PATH']}", "APP_LIB": f"{box.repo}/lib"}
    prompt = work("sed -i s/1/2/ bin/answer lib/value")
    check = 'test "$(answer) $(cat "$APP_LIB/value")" = "2 2"'
    finished(team, a={"prompt": prompt, "check": check, "merge": "auto", "rounds": 1})
    assert team.tasks()["a"]["state"] == "merged"


@pytest.mark.parametrize(
    ("how", "keys", "warning"),
    [
        ("", {}, "installed as a copy"),
        ("-e", {"check": "PYTHONPATH=tests pytest"}, "replaces or ignores PYTHONPATH"),
        ("-e", {"setup": "true || pip install -e ."}, "that all tasks share"),
        ("-e", {"check": "pytest {root}/tests"}, "Use a relative path"),
    ],
)
def test_what_cannot_be_corrected_is_said_at_the_start_and_by_doctor(team, box, how, keys, warning):
    python_project(box, how=how)
    keys = {"check": "pytest"} | {key: value.format(root=box.repo) for key, value in keys.items()}
    assert warning in finished(team, a={"prompt": work("touch a")} | keys).text
    assert warning in " ".join(box.supervisor("doctor", code=None).text.split())


@pytest.mark.parametrize(
    ("settings", "include", "setup"),
    [
        ("worktrees = .worktrees", "", "true"),
        ("", "/node_modules/", "true"),
        ("", "", "ln -s {root}/node_modules node_modules"),
        ("", "", "npm install --offline"),
    ],
    ids=["inside", "copied", "linked", "installed"],
)
def test_npm_workspaces_lead_into_the_worktree(team, box, npm, settings, include, setup):
    top = {"name": "top", "workspaces": ["packages/*"], "scripts": {"test": "node test.js"}}
    box.commit(
        {
            "package.json": json.dumps(top),
            "packages/sums/package.json": json.dumps({"name": "@app/sums", "version": "1.0.0"}),
            "packages/sums/index.js": "exports.two = 2\n",
            "test.js": "process.exit(require('@app/sums').two - 2)\n",
            ".gitignore": IGNORED,
            ".worktreeinclude": include,
        }
    )
    npm("install", "--offline")
    box.commit({"package-lock.json": (box.repo / "package-lock.json").read_text()})
    team.script("broken", work("echo 'exports.two = 3' > packages/sums/index.js"))
    team.script("good", work("echo 'exports.six = 6' >> packages/sums/index.js"))
    keys = {"check": "npm test", "setup": setup.format(root=box.repo), "rounds": 1, "merge": "auto"}
    finished(team, settings, code=3, broken=keys, good=keys)
    assert {n: task["state"] for n, task in team.tasks().items()} == {"broken": "failed", "good": "merged"}
    assert (box.repo / "node_modules/@app/sums").resolve() == box.repo / "packages/sums"
    npm("test")
