"""Checks of the programs that we need, and of how we are installed."""

from __future__ import annotations

import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from supervisor import process
from supervisor.api.doctor.findings import Finding, ok, problem, warning
from supervisor.config import dependencies
from supervisor.runtimes.registry import runtime
from supervisor.text import one_line

TESTED_CLAUDE = runtime("claude").PROFILE.tested
_COMMANDS = ("supervisor", "spawn-agent", "collect-learnings")


def git() -> Iterator[Finding]:
    yield _tool("git", "--version", oldest="2.38")


def tmux() -> Iterator[Finding]:
    yield _tool("tmux", "-V", oldest="3.2")


def claude() -> Iterator[Finding]:
    found = _tool("claude", "--version", oldest="0")
    if found.level == "ok" and found.text != TESTED_CLAUDE:
        found = warning(
            f"{found.text}, and supervisor is tested with {TESTED_CLAUDE}.",
            f"Nothing, unless agents misbehave. Then try `claude install {TESTED_CLAUDE}`.",
        )
    yield found


def _tool(name: str, flag: str, oldest: str) -> Finding:
    if missing := dependencies.missing([name]):
        return problem("Not installed.", f"To get it: {', then '.join(tool.advice for tool in missing)}")
    done = process.run([name, flag], timeout=20)
    if not done.ok:
        return problem(f"`{name} {flag}` failed: {one_line(done.err or done.out)}", f"Install {name} again.")
    version = re.search(r"\d+(?:\.\d+)+[a-z]?", done.out)
    if version is None:
        return warning(
            f"`{name} {flag}` names no version: {one_line(done.out)}",
            f"Check that {shutil.which(name)} is a current {name}.",
        )
    if _numbers(version[0]) < _numbers(oldest):
        return problem(f"{version[0]} is too old.", f"Upgrade {name} to {oldest} or newer.")
    return ok(version[0])


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def commands() -> Iterator[Finding]:
    yield off_path() or ok("Our commands are on PATH.")


def off_path() -> Finding | None:
    absent = [name for name in _COMMANDS if not shutil.which(name)]
    if not absent:
        return None
    # Not resolved: pipx and uv link our commands into a folder that, unlike the target's, holds no python.
    folder = shlex.quote(str(Path(sys.argv[0]).absolute().parent))
    return warning(
        f"Not on PATH: {', '.join(absent)}.",
        f'Add this line to your shell\'s start-up file: export PATH={folder}:"$PATH"',
    )


def supervisord() -> Iterator[Finding]:
    if other := next(iter(metadata.distributions(name="supervisor")), None):
        yield problem(
            f"supervisord {other.version} is installed in {other.locate_file('')}. Its package is also named "
            "`supervisor`, so each overwrites or hides the other's files.",
            "Uninstall both there, install supervisord again if you use it, and give supervisor-agents an "
            "environment of its own with `pipx install` or `uv tool install`.",
        )
    else:
        yield ok("Not in our Python environment, where it would clash.")
