"""`supervisor stop`, `resume` and `done`."""

import sys
from collections.abc import Sequence

import click

from supervisor import actions
from supervisor.board import claims, stopping
from supervisor.cli import launching, options
from supervisor.cli.terminal import say
from supervisor.config.keys import TASK_KEYS
from supervisor.model import State, Task
from supervisor.project.project import Project


@click.command()
@options.with_project
@options.task_names
@click.option("--reason", default="", metavar="TEXT", help="Why, for the log. An agent must give it.")
def stop(project: Project, names: Sequence[str], everything: bool, reason: str) -> None:
    """End tasks' agents and all that they started. Worktrees and conversations stay."""
    actions.stop(project, options.chosen(project, names, everything), reason)
    say(project.user.summary)


@click.command()
@options.with_project
@options.task_names
@click.option("--fresh", is_flag=True, help="Start a new conversation, in the same worktree.")
@click.option("--budget", type=TASK_KEYS["budget"].parse, metavar="DOLLARS", help="Their new budget.")
@click.option("--reason", default="", metavar="TEXT", help="Why, for the log. An agent must give it.")
@options.wait
def resume(
    project: Project,
    names: Sequence[str],
    everything: bool,
    fresh: bool,
    budget: float | None,
    reason: str,
    until_settled: bool,
) -> None:
    """Continue stopped or failed tasks, in the same worktree and conversation."""
    tasks = options.chosen(project, names, everything)
    if everything:
        tasks = stopping.without_questions(project, tasks)
    resumed = [
        task.name for task in actions.resume(project, tasks, fresh=fresh, budget=budget, reason=reason)
    ]
    for task in tasks:
        if task.name not in resumed and not everything:
            how = "start --only` starts it" if task.state is State.DRAFT else "send` gives it more to do"
            say(f"{task.name}: left alone ({task.state}). `supervisor {how}.")
    if everything and not resumed:
        say("No task is stopped or failed.")
    launching.follow(project, resumed, wait=until_settled)


@click.command()
@options.with_task
@click.option("--result", metavar="TEXT", help="What was done, for the tasks that come after it.")
@click.option("--learning", multiple=True, metavar="TEXT", help="A lesson. May be repeated.")
def done(project: Project, task: Task, result: str | None, learning: Sequence[str]) -> None:
    """Send a task to its gates, whatever its agent last said."""
    task = actions.done(project, task, result=result, learnings=learning)
    say(project.user.summary)
    if task.claimed_by and task.state in (State.WORKING, State.FAILED):
        say(f"\n{claims.feedback(project, task)}")
        sys.exit(3)
