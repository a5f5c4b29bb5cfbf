"""`supervisor stop`, `resume` and `done`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import actions
from supervisor.board import claims, stopping
from supervisor.cli import launching, options
from supervisor.cli.terminal import say
from supervisor.config.keys import TASK_KEYS
from supervisor.model import State
from supervisor.project import task_names


@click.command()
@options.directory
@options.task_names
@click.option("--reason", default="", metavar="TEXT", help="Why, for the log. An agent must give it.")
def stop(directory: Path, names: Sequence[str], everything: bool, reason: str) -> None:
    """End tasks' agents and all that they started. Worktrees and conversations stay."""
    project = options.project_at(directory)
    actions.stop(project, options.chosen(project, names, everything), reason)
    say(project.user.summary)


@click.command()
@options.directory
@options.task_names
@click.option("--fresh", is_flag=True, help="Start a new conversation, in the same worktree.")
@click.option("--budget", type=TASK_KEYS["budget"].parse, metavar="DOLLARS", help="Their new budget.")
@click.option("--reason", default="", metavar="TEXT", help="Why, for the log. An agent must give it.")
@options.wait
def resume(
    directory: Path,
    names: Sequence[str],
    everything: bool,
    fresh: bool,
    budget: float | None,
    reason: str,
    until_settled: bool,
) -> None:
    """Continue stopped or failed tasks, in the same worktree and conversation."""
    project = options.project_at(directory)
    tasks = options.chosen(project, names, everything)
    if everything:
        tasks = stopping.without_questions(project, tasks)
    first_event = project.store.last_event()
    resumed = [
        task.name for task in actions.resume(project, tasks, fresh=fresh, budget=budget, reason=reason)
    ]
    for task in tasks:
        if task.name not in resumed and not everything:
            say(f"{task.name}: left alone ({task.state}). `supervisor send` gives it more to do.")
    if everything and not resumed:
        say("No task is stopped or failed.")
    launching.follow(project, resumed, wait_from=first_event if until_settled else None)


@click.command()
@options.directory
@options.task_name()
@click.option("--result", metavar="TEXT", help="What was done, for the tasks that come after it.")
@click.option("--learning", multiple=True, metavar="TEXT", help="A lesson. May be repeated.")
def done(directory: Path, name: str | None, result: str | None, learning: Sequence[str]) -> None:
    """Send a task to its gates, whatever its agent last said."""
    project = options.project_at(directory)
    task = actions.done(project, task_names.resolve(project, name), result=result, learnings=learning)
    say(project.user.summary)
    if task.claimed_by and task.state in (State.WORKING, State.FAILED):
        say(f"\n{claims.feedback(project, task)}")
        sys.exit(3)
