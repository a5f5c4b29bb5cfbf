"""Sets up what the demo runs in: a sample repository, a private tmux server and the scripted agent."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from supervisor import process
from supervisor.files import TEMPLATES
from supervisor.git.setup import create_repository


@dataclass(frozen=True)
class DemoEnvironment:
    """The sample repository, and the environment variables that the demo's commands run with."""

    repository: Path
    env: dict[str, str]


def create(folder: Path) -> DemoEnvironment:
    """Set up the demo in an empty folder, which also serves as its HOME.

    Nothing of the user's is read or changed: no key, no git or tmux configuration, no Claude settings.
    """
    repository = folder / "greeter"
    programs = folder / "bin"
    shutil.copytree(TEMPLATES / "demo/project", repository, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(TEMPLATES / "demo/scripts", folder / "scripts")
    _write_programs(programs)
    (folder / ".gitconfig").write_text("[user]\nname = Scripted agent\nemail = demo@example.invalid\n")
    env = {
        name: os.environ[name] for name in ("TERM", "LANG", "NO_COLOR", "PYTHONPATH") if name in os.environ
    }
    env |= {
        "HOME": str(folder),
        "PATH": f"{programs}:{os.environ.get('PATH', os.defpath)}",
        "TMUX_TMPDIR": str(folder),
        "SCRIPTS": str(folder / "scripts"),
    }
    (folder / ".claude.json").write_text(
        json.dumps({"projects": {str(repository): {"hasTrustDialogAccepted": True}}})
    )
    create_repository(repository, "Start the greeter", exclude=["tasks.conf"], env=env)
    return DemoEnvironment(repository, env)


def _write_programs(programs: Path) -> None:
    """Create a folder of commands for the demo's PATH: the scripted agent as `claude`, and our own."""
    programs.mkdir()
    python = shlex.join([sys.executable, "-P", "-X", "utf8"])
    commands = {
        "claude": f"{python} -m supervisor.demo.agent",
        "supervisor": f"{python} -c 'from supervisor.cli.main import supervisor as m; m()'",
        "collect-learnings": f"{python} -c 'from supervisor.cli.main import collect_learnings as m; m()'",
    }
    for name, command in commands.items():
        (programs / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (programs / name).chmod(0o755)


def shut_down(demo: DemoEnvironment) -> None:
    """Stop the demo's agents and its private tmux server."""
    process.run(["supervisor", "stop", "--all"], cwd=demo.repository, env=demo.env)
    process.run(["tmux", "kill-server"], env=demo.env)
