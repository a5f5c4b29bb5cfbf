"""`supervisor demo`: a tour that uses the real commands, keeper, git and tmux, with scripted agents."""

from __future__ import annotations

import subprocess
import tempfile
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
    say("The agents in this tour are scripted: no model runs, and nothing is billed.", bold=True)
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
    _step(sample, "A sample project gets its templates.", "supervisor init")
    _step(sample, "Its tasks are a plan, and two jobs that wait for it.", "cat tasks.conf")
    _step(sample, "Each task gets a branch, a worktree and a window.", "supervisor --billing pro")
    _step(sample, "The scripted planner works until it needs you.", "supervisor wait", expected_code=3)
    _step(sample, "You approve its plan.", "supervisor approve plan")
    _step(
        sample,
        "Two scripted agents build it side by side.",
        "supervisor wait > /dev/null && supervisor status",
    )
    _step(sample, "One broke the check, was told so, and fixed it.", "supervisor log spanish --kind message")
    _step(
        sample,
        "The other tried to push, and the gatekeeper refused.",
        "supervisor log farewell --kind permission",
    )
    _step(sample, "Each branch lands only if the merged result passes the check.", "supervisor merge --all")
    _step(sample, "Main has it all.", "git --no-pager log --oneline --graph")
    _step(sample, "And it works.", "export GREET_LANG=es; sh greet.sh Ada; sh farewell.sh Ada")
    _step(sample, "The lesson of the failed check is kept for the next agents.", "collect-learnings --yes")


def _step(sample: DemoEnvironment, narration: str, command: str, expected_code: int = 0) -> None:
    """Print a sentence and a shell command, and run the command. Raises on an unexpected exit code."""
    say(f"\n{narration}", fg="cyan")
    say(f"$ {command}", bold=True)
    if subprocess.run(command, shell=True, cwd=sample.repository, env=sample.env).returncode != expected_code:
        raise SupervisorError(f"The tour stopped, as `{command}` failed.", "Its message is above.")
