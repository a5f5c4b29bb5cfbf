"""`supervisor demo`: the real commands, keeper, git and tmux, with scripted agents."""

from __future__ import annotations

import subprocess
import tempfile
import time
from pathlib import Path

import click

from supervisor.api import status
from supervisor.api.project import open_project
from supervisor.cli import preflight
from supervisor.cli.output import say
from supervisor.demo import stage
from supervisor.errors import SupervisorError


@click.command()
def demo() -> None:
    """Take a tour with scripted agents. It needs no account, and costs nothing."""
    preflight.require_tools(["git", "tmux"])
    say("The agents in this tour are scripted: no model runs, and nothing is billed.", bold=True)
    say("The rest is real: the keeper, the gatekeeper's rules, git and a tmux server of the tour's own.")
    # In /tmp, as the path of a tmux socket must be short.
    with tempfile.TemporaryDirectory(
        prefix="supervisor-demo-", dir="/tmp", ignore_cleanup_errors=True
    ) as folder:
        scene = stage.build(Path(folder).resolve())
        try:
            _tour(scene)
        finally:
            stage.strike(scene)
    say("\nThat was all scripted, and is cleaned up. For real agents, run `supervisor` in your repository.")


def _tour(scene: stage.Stage) -> None:
    _step(scene, "A sample project gets its templates.", "supervisor init")
    _step(scene, "These are its tasks.", "cat tasks.conf")
    _step(scene, "Each gets a branch, a worktree and a window.", "supervisor --billing pro")
    project = open_project(scene.repository)
    while any(task.state in ("queued", "starting", "working") for task in status.tasks(project)):
        time.sleep(0.1)
    _step(scene, "Two are done, and the planner has a plan.", "supervisor status")
    _step(scene, "Their work is on their branches.", "git --no-pager log --oneline --graph --all")
    _step(scene, "One agent learned something.", "collect-learnings --yes")


def _step(scene: stage.Stage, narration: str, command: str, expected: int = 0) -> None:
    say(f"\n{narration}", fg="cyan")
    say(f"$ {command}", bold=True)
    if subprocess.run(command, shell=True, cwd=scene.repository, env=scene.env).returncode != expected:
        raise SupervisorError(f"The tour stopped, as `{command}` failed.", "Its message is above.")
