"""`supervisor demo`: a tour that uses the real commands, keeper, git and tmux, with scripted agents.

It runs in a sample repository, on a private tmux server.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from supervisor import process
from supervisor.board import preflight
from supervisor.cli.terminal import TerminalUser, say
from supervisor.errors import SupervisorError
from supervisor.files import TEMPLATES
from supervisor.git.repository import create_repository


@click.command()
def demo() -> None:
    """Take a tour with scripted agents. It needs no account, and costs nothing."""
    preflight.require_tools(TerminalUser(), ["git", "tmux"])
    say(
        "The agents and reviewers in this tour are scripted: no model runs, and nothing is billed.", bold=True
    )
    say("The rest is real: the gatekeeper's rules, the checks, the merges and a private tmux server.")
    # In /tmp, as the path of a tmux socket must be short.
    with tempfile.TemporaryDirectory(
        prefix="supervisor-demo-", dir="/tmp", ignore_cleanup_errors=True
    ) as folder:
        repository, env = _create_sample(Path(folder).resolve())
        try:
            _tour(partial(_step, repository, env))
        finally:
            process.run(["supervisor", "stop", "--all"], cwd=repository, env=env)
            process.run(["tmux", "kill-server"], env=env)  # the demo's private one
    say("\nThat was all scripted, and is cleaned up. For real agents, run `supervisor` in your repository.")


def _tour(step: Callable[[str, str], None]) -> None:
    step("A sample project gets its templates.", "supervisor init")
    step("It has two tasks. Each must pass a check and a review.", "cat tasks.conf")
    step("Each task gets a branch, a worktree and an agent in a tmux window.", "supervisor --billing pro")
    step(
        "You can walk away. When you come back, one report says how things stand.",
        "supervisor wait > /dev/null && supervisor report",
    )
    step("One agent broke the check, was told so, and fixed it.", "supervisor log spanish --kind rejected")
    step("The other tried to push, and the gatekeeper refused.", "supervisor log farewell --kind permission")
    step("You read the work.", "supervisor diff farewell --no-pager")
    step(
        "You comment on a line. The agent's fix is checked and reviewed again.",
        "supervisor send farewell --comment farewell.sh:2 'Say Adios in Spanish.' --wait",
    )
    step(
        "You read only what is new.",
        "supervisor wait > /dev/null && supervisor diff farewell --since-feedback --no-pager",
    )
    step("Both branches land, as the merged result passes the check.", "supervisor merge --all")
    step("Main has it all.", "git --no-pager log --oneline --graph")
    step("And it works.", "export GREET_LANG=es; sh greet.sh Ada; sh farewell.sh Ada")
    step("The lesson of the failed check is kept for the next agents.", "collect-learnings --yes")
    step("The worktrees and branches can go.", "supervisor clean --all")


def _step(repository: Path, env: dict[str, str], narration: str, command: str) -> None:
    """Print a sentence and a shell command, and run the command. Raises if it fails."""
    say(f"\n{narration}", fg="cyan")
    say(f"$ {command}", bold=True)
    if subprocess.run(command, shell=True, cwd=repository, env=env).returncode != 0:
        raise SupervisorError(f"The tour stopped, as `{command}` failed.", "Its message is above.")


def _create_sample(folder: Path) -> tuple[Path, dict[str, str]]:
    """Set up the demo in an empty folder, its HOME, and return its repository and its commands' environment.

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
    return repository, env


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
