"""`spawn-agent`: one task from six arguments, as the bash tool took them."""

from __future__ import annotations

from pathlib import Path

import click

from supervisor.api import adding
from supervisor.api.project import open_project
from supervisor.cli import launching, preflight
from supervisor.cli.output import say


# Options end at the first argument, so a prompt may start with a dash.
@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("repo", type=click.Path(path_type=Path))
@click.argument("branch")
@click.argument("model")
@click.argument("mode")
@click.argument("index", type=click.IntRange(0, 10**6))
@click.argument("prompt")
def spawn_agent(repo: Path, branch: str, model: str, mode: str, index: int, prompt: str) -> None:
    """Start one agent on BRANCH. MODE is normal or plan, and INDEX picks the window's colour."""
    preflight.require_tools(["git", "tmux", "claude"])
    project = open_project(repo)
    project.catch_up()
    for task in project.store.tasks():
        if (task.spec.branch, task.spec.prompt) == (branch, prompt):
            say(f"{task.name}: left alone ({task.state}).")
            return
    values = {"branch": branch, "model": model, "mode": mode, "prompt": prompt}
    project.require_owner("add a task")
    task = adding.add(project, adding.Request(values, Path(), position=index), preflight.prepare)
    launching.follow(project.reopened(), [task.name])
