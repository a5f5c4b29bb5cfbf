"""The demo's own little machine: a sample repository, a private tmux server and the scripted agent."""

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
from supervisor.git.command import git


@dataclass(frozen=True)
class Stage:
    repository: Path
    env: dict[str, str]


def build(folder: Path) -> Stage:
    """Nothing of the user's is read or changed: no key, no git or tmux configuration, no Claude settings."""
    repository, programs = folder / "greeter", folder / "bin"
    shutil.copytree(TEMPLATES / "demo/project", repository, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(TEMPLATES / "demo/scripts", folder / "scripts")
    programs.mkdir()
    python = shlex.join([sys.executable, "-P", "-X", "utf8"])
    for name, command in {
        "claude": f"{python} -m supervisor.demo.agent",
        "supervisor": f"{python} -c 'from supervisor.cli.main import supervisor as m; m()'",
        "collect-learnings": f"{python} -c 'from supervisor.cli.main import collect_learnings as m; m()'",
    }.items():
        (programs / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (programs / name).chmod(0o755)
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
    git(repository, "init", "--quiet", "--initial-branch=main", env=env)
    git(repository, "add", "--", ".", ":!tasks.conf", env=env)
    git(repository, "commit", "--quiet", "--message", "Start the greeter", env=env)
    return Stage(repository, env)


def strike(stage: Stage) -> None:
    """End the agents and the demo's own tmux server."""
    process.run(["supervisor", "stop", "--all"], cwd=stage.repository, env=stage.env)
    process.run(["tmux", "kill-server"], env=stage.env)
