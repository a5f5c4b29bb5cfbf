"""From the first run to a merged task in an existing project, with nothing configured by hand."""

import json
import sys
from pathlib import Path

import pytest

from tests.landing.scenes import files
from tests.team import DONE

SUMS_TEST = "import unittest, sums\nclass T(unittest.TestCase):\n    def test(self): assert sums.TWO == 2\n"


@pytest.fixture
def uv_project(box):
    (box.bin / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    box.env |= {"UV_OFFLINE": "1", "UV_PYTHON": sys.executable}
    project = '[project]\nname = "sums"\nversion = "1"\nrequires-python = ">=3.11"\n'
    box.commit({"pyproject.toml": project, "sums.py": "TWO = 2\n", "tests/test_sums.py": SUMS_TEST})
    box.run("uv", "lock")
    box.commit({"uv.lock": (box.repo / "uv.lock").read_text(), ".gitignore": "__pycache__\n"})


def first_run_to_merge(real, box, api, source):
    """The agent first breaks the project's own test, and then passes it."""
    terminal = box.terminal("supervisor")
    terminal.expect("Use these")
    terminal.sendline("y")
    terminal.expect("Run `supervisor` again")
    terminal.wait()
    findings = real.json("doctor", "--deep", code=None)["findings"]
    assert [f["level"] for f in findings if f["check"] == "deep"] == ["ok", "ok"], findings
    api.scripts["tidy"] = ["WRITE: new.txt | x", f"RUN: sed -i s/2/33/ {source}", DONE]
    api.scripts["tidy"] += [f"RUN: sed -i s/33/2/ {source}", DONE]
    box.write({"tasks.conf": "[task]\nprompt = Add a file.\n"})
    box.supervisor("--model", "tidy", "--headless", "--wait")
    box.supervisor("merge", "--all")
    assert "new.txt" in files(box) and real.sql("SELECT passed FROM runs WHERE kind = 'check'") == [
        (0,),
        (1,),
    ]


def test_a_uv_project(real, box, api, uv_project):
    first_run_to_merge(real, box, api, "sums.py")


def test_a_bare_repository_with_sibling_worktrees(real, box, api, uv_project):
    bare = box.folder / "layout/.bare"
    box.git("clone", "-q", "--bare", box.repo, bare)
    box.git("worktree", "add", "-q", "../main", "main", cwd=bare)
    box.repo = bare.parent / "main"
    first_run_to_merge(real, box, api, "sums.py")


def test_an_npm_workspace_with_husky_and_agents_md(real, box, api, npm, husky):
    top = {"name": "top", "workspaces": ["packages/*"]}
    sums = {"name": "@app/sums", "version": "1.0.0", "scripts": {"test": "node test.js"}}
    box.commit(
        {
            "package.json": json.dumps(top),
            "packages/sums/package.json": json.dumps(sums),
            "packages/sums/index.js": "exports.two = 2\n",
            "packages/sums/test.js": "process.exit(require('@app/sums').two - 2)\n",
            ".husky/pre-commit": f"git branch --show-current >> {box.home}/.cache/hooked\n",
            ".gitignore": "node_modules\n",
            "AGENTS.md": "Prices are in whole cents.\n",
        }
    )
    box.env["npm_config_offline"] = "true"
    npm("install")
    box.commit({"package-lock.json": (box.repo / "package-lock.json").read_text()})
    husky()
    first_run_to_merge(real, box, api, "packages/sums/index.js")
    assert "Prices are in whole cents." in json.dumps(api.requests())
    assert set((box.home / ".cache/hooked").read_text().split()) == {"add-a-file", "main"}
