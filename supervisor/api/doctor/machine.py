"""Checks the programs that supervisor needs, and how supervisor itself is installed."""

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
from supervisor.config import dependencies, versions
from supervisor.runtimes import claude
from supervisor.text import one_line

TESTED_CLAUDE = claude.PROFILE.tested
_COMMANDS = ("supervisor", "spawn-agent", "collect-learnings")


def git_version() -> Iterator[Finding]:
    """Report whether git is installed and new enough."""
    yield _check_version("git", "--version", versions.OLDEST["git"])


def tmux_version() -> Iterator[Finding]:
    """Report whether tmux is installed and new enough."""
    yield _check_version("tmux", "-V", versions.OLDEST["tmux"])


def claude_version() -> Iterator[Finding]:
    """Report whether Claude Code is installed and new enough, and warn if it is not the tested version."""
    # The version of a wrapper or a stand-in says nothing about Claude Code's.
    real = versions.installed("claude")
    found = _check_version("claude", "--version", versions.OLDEST["claude"] if real else "0")
    if found.level == "ok" and real and versions.numbers(real) < claude.INTERRUPT_HOOK_SINCE:
        found = warning(
            f"{found.text} does not tell us when you interrupt an agent, so its task stays `working`.",
            f"Run `claude install {TESTED_CLAUDE}`.",
        )
    elif found.level == "ok" and found.text != TESTED_CLAUDE:
        found = warning(
            f"{found.text}, and supervisor is tested with {TESTED_CLAUDE}.",
            f"Nothing, unless agents misbehave. Then try `claude install {TESTED_CLAUDE}`.",
        )
    yield found


def _check_version(name: str, flag: str, oldest: str) -> Finding:
    """Run a program with its version flag, and report whether it is new enough."""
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
    if versions.numbers(version[0]) < versions.numbers(oldest):
        return problem(f"{version[0]} is too old.", f"Upgrade {name} to {oldest} or newer.")
    return ok(version[0])


def commands_on_path() -> Iterator[Finding]:
    """Report whether all of supervisor's commands are on PATH."""
    yield off_path() or ok("Our commands are on PATH.")


def off_path() -> Finding | None:
    """Return a warning that names those of our commands that are not on PATH, or None if all are."""
    absent = [name for name in _COMMANDS if not shutil.which(name)]
    if not absent:
        return None
    # Symlinks are not resolved. pipx and uv link our commands into a folder of their own, whereas the real
    # folder also has a `python`, which should not get on the user's PATH.
    folder = shlex.quote(str(Path(sys.argv[0]).absolute().parent))
    return warning(
        f"Not on PATH: {', '.join(absent)}.",
        f'Add this line to your shell\'s start-up file: export PATH={folder}:"$PATH"',
    )


def supervisord_clash() -> Iterator[Finding]:
    """Report whether supervisord, an unrelated program with our package name, shares our environment."""
    if other := next(iter(metadata.distributions(name="supervisor")), None):
        yield problem(
            f"supervisord {other.version} is installed in {other.locate_file('')}. Its package is also named "
            "`supervisor`, so each overwrites or hides the other's files.",
            "Uninstall both there, install supervisord again if you use it, and give supervisor-agents an "
            "environment of its own with `pipx install` or `uv tool install`.",
        )
    else:
        yield ok("Not in our Python environment, where it would clash.")
