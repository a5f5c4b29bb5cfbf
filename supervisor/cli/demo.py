"""`supervisor demo`: a tour that uses the real commands, keeper, git and tmux, with scripted agents."""

from __future__ import annotations

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import click

from supervisor.cli import preflight
from supervisor.cli.output import say
from supervisor.demo import environment
from supervisor.demo.environment import DemoEnvironment
from supervisor.errors import SupervisorError


@click.command()
def demo() -> None:
    """Take a tour with scripted agents. It needs no account, and costs nothing."""
    preflight.require_tools(["git", "tmux"])
    say(
        "The agents and reviewers in this tour are scripted: no model runs, and nothing is billed.", bold=True
    )
    say("The rest is real: the gatekeeper's rules, the checks, the merges and a private tmux server.")
    # In /tmp, as the path of a tmux socket must be short.
    with tempfile.TemporaryDirectory(
        prefix="supervisor-demo-", dir="/tmp", ignore_cleanup_errors=True
    ) as folder:
        sample = environment.create(Path(folder).resolve())
        try:
            _tour(sample)
        finally:
            environment.shut_down(sample)
    say("\nThat was all scripted, and is cleaned up. For real agents, run `supervisor` in your repository.")


def _tour(sample: DemoEnvironment) -> None:
    step = partial(_step, sample)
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


def _step(sample: DemoEnvironment, narration: str, command: str) -> None:
    """Print a sentence and a shell command, and run the command. Raises if it fails."""
    say(f"\n{narration}", fg="cyan")
    say(f"$ {command}", bold=True)
    if subprocess.run(command, shell=True, cwd=sample.repository, env=sample.env).returncode != 0:
        raise SupervisorError(f"The tour stopped, as `{command}` failed.", "Its message is above.")
