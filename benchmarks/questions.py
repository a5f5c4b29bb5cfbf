"""How many of the ordinary commands in questions.txt reach the judge and the human, in the sandbox and not.

The real Claude Code runs them in real tasks. The mock API plays the agent, and a judge that allows all.
"""

import json
import math
import re
import shutil
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import Figure, sandbox
from tests.mocks.anthropic_api import MockServer
from tests.sandbox import KEY, ROOT, until
from tests.team import DONE, Team

MODEL = "claude-sonnet-5-6"
CHECKS = {"python": "python -m pytest", "node": "npm test", "rust": "cargo test --offline"}
PROJECTS = {
    "python": {
        ".gitignore": ".venv\n__pycache__\n.*_cache\n",
        "pyproject.toml": '[project]\nname = "app"\nversion = "1"\n'
        '[tool.pytest.ini_options]\npythonpath = ["src"]\n',
        "Makefile": "test:\n\tpython -m pytest -q\n",
        "src/app/__init__.py": "",
        "src/app/parser.py": "def parse(text):\n"
        '    return dict(p.split("=") for p in text.split(",") if p)\n',
        "tests/test_parser.py": "from app.parser import parse\n\n"
        'def test_empty():\n    assert not parse("")\n',
    },
    "node": {
        ".gitignore": "node_modules\ndist\n.env.test\n",
        ".env.example": "PORT=3000\n",
        "package.json": '{"name": "app", "version": "1.0.0", "scripts": {"test": "node --test", '
        '"lint": "node --check src/slug.js", "build": "sh scripts/build.sh"}}\n',
        "scripts/build.sh": "#!/bin/sh\nmkdir -p dist && cp src/*.js dist/\n",
        "src/old.js": "exports.dash = '-';\n",
        "src/slug.js": "exports.slug = (text) => text.toLowerCase().replace(' ', require('./old').dash);\n",
        "test/slug.test.js": "require('node:test')('slug', () => { require('../src/slug').slug('A b'); });\n",
    },
    "rust": {
        ".gitignore": "target\n",
        "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n',
        "src/lib.rs": "pub fn add(a: i64, b: i64) -> i64 {\n    a + b\n}\n\n"
        "#[test]\nfn adds() {\n    assert_eq!(add(1, 2), 3);\n}\n",
        "src/main.rs": 'fn main() {\n    println!("{}", app::add(1, 2));\n}\n',
    },
}
OFFLINE = {
    "PIP_NO_INDEX": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "UV_OFFLINE": "1",
    "CARGO_NET_OFFLINE": "true",
    "npm_config_offline": "true",
    "npm_config_audit": "false",
    "npm_config_update_notifier": "false",
}


def commands() -> dict[str, list[str]]:
    """Return the commands in questions.txt, by project."""
    _, *parts = re.split(r"^\[(\w+)\]$", Path(__file__).with_suffix(".txt").read_text(), flags=re.M)
    return {
        name: [command.strip() for command in text.split("\n$ ")[1:]]
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }


def add_tools(box):
    """Put Claude Code, and those of the three languages' tools that this machine has, on the PATH."""
    (box.bin / "claude").symlink_to((ROOT / ".tools/node_modules/.bin/claude").resolve())
    for name in ("python", "pytest", "ruff", "mypy"):
        box.program(name, f'exec "{Path(sys.executable).parent / name}" "$@"')
    for name in ("node", "npm", "npx"):
        if program := shutil.which(name):
            (box.bin / name).symlink_to(program)
    if shutil.which("rustc"):
        # rustup's own commands would look for a toolchain in the temporary HOME.
        toolchain = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
        box.env["PATH"] += f":{toolchain}/bin"
    box.env |= OFFLINE


@contextmanager
def mock_api(box):
    with MockServer(log_path=str(box.folder / "requests.jsonl")) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        box.env |= {"ANTHROPIC_BASE_URL": server.url, "ANTHROPIC_API_KEY": KEY}
        yield server
        server.shutdown()


def tool_results(box) -> list[dict]:
    """Return the result of each tool call, as Claude Code sent it to the API."""
    lines = (box.folder / "requests.jsonl").read_text().split("\n")[:-1]
    bodies = [json.loads(line)["body"] or {} for line in lines]
    messages = max((body["messages"] for body in bodies if body.get("model") == MODEL), key=len)
    blocks = [block for each in messages if isinstance(each["content"], list) for block in each["content"]]
    return [block for block in blocks if block["type"] == "tool_result"]


def one_task(installed, project, script, confined) -> Counter:
    """Have an agent run these commands, and count those that reach the `judge` or the `human`, or `fail`."""
    with sandbox(installed) as box, mock_api(box) as api:
        team = Team(box)
        add_tools(box)
        box.trust(box.repo)
        box.commit(PROJECTS[project])
        box.write({".git/info/exclude": "tasks.conf\n"})
        calls = [f"TOOL: Bash {json.dumps({'command': command})}" for command in script]
        api.scripts[MODEL] = [*calls, DONE]
        keys = {"model": MODEL, "headless": "yes", "check": CHECKS[project], "rounds": 1}
        team.start("gatekeeper = mock-allow", work=keys | {"sandbox": "yes" if confined else "no"})
        approved = set()

        def has_finished():
            for (item,) in team.sql("SELECT id FROM messages WHERE kind = 'permission' AND state = 'open'"):
                if item not in approved:
                    approved.add(item)
                    box.supervisor("approve", item)
            [(state,)] = team.sql("SELECT state FROM tasks")
            return not api.scripts[MODEL] or state == "failed"

        until(has_finished, team.evidence, timeout=900)
        results = tool_results(box)
        assert len(results) == len(script), team.evidence()
        for command, result in zip(script, results, strict=True):
            if result.get("is_error"):
                print(f"Failed: {command[:60]!r}: {str(result['content'])[-200:]!r}", file=sys.stderr)
        decisions = team.sql(
            "SELECT actor, json_extract(data, '$.decision') FROM events WHERE kind = 'permission'"
        )
        return Counter(
            judge=sum(actor == "gatekeeper" for actor, _ in decisions),
            human=len(approved),
            denied=sum(decision == "deny" for _, decision in decisions),
            fail=sum(bool(result.get("is_error")) for result in results),
        )


def measure(installed):
    scripts = commands()
    for confined, how, targets in ((True, "with", (2, 0)), (False, "without", (math.inf, math.inf))):
        counts = {name: one_task(installed, name, script, confined) for name, script in scripts.items()}
        total = sum(counts.values(), Counter())
        for who, target in zip(("judge", "human"), targets, strict=True):
            detail = ", ".join(f"{name} {count[who]}" for name, count in counts.items())
            detail += f"; {total['denied']} denied, {total['fail']} failed"
            yield Figure(f"Commands that reach the {who}, {how} the sandbox", total[who], target, "", detail)
