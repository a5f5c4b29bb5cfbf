"""`supervisor clean`, `discard` and `redo`, and `restore`, which undoes each of them."""

import os
import shlex
import sys
from collections.abc import Sequence

import click

from supervisor import actions
from supervisor.board import cleaning
from supervisor.cli import launching, options
from supervisor.cli.terminal import complain, print_json, say
from supervisor.project import lookup
from supervisor.project.project import Project


@click.command()
@options.with_project
@options.task_names
@click.option("--force", is_flag=True, help="Clean unmerged and uncommitted work too. `restore` undoes it.")
@click.option(
    "--history",
    metavar="AGE",
    help="Instead, delete cleaned tasks' events, outputs and archives older than this.",
)
@options.as_json
def clean(
    project: Project, names: Sequence[str], everything: bool, force: bool, history: str | None, as_json: bool
) -> None:
    """Remove the windows, worktrees and branches of finished tasks."""
    if history is not None:
        if names or everything:
            raise click.UsageError("--history takes neither names nor --all. Clean the tasks first.")
        deleted = actions.clean_history(project, history, force=force)
        say(project.user.summary)
        if as_json:
            print_json(vars(deleted))
        return
    tasks = options.chosen(project, names, everything)
    if everything:
        outcomes = actions.clean_all(project, force=force)
    else:
        outcomes = actions.clean(project, tasks, force=force)
    _show(project, outcomes, as_json)


def _show(project: Project, outcomes: Sequence[cleaning.CleanOutcome], as_json: bool) -> None:
    """Say what became of each task, and exit with 1 if one was refused."""
    if project.user.summary:
        say(project.user.summary)
    for outcome in outcomes:
        if outcome.result == "refused":
            complain(outcome.reason, outcome.hint)
    if not outcomes:
        say("There are no tasks to clean.")
    elif any(outcome.report.worktree or outcome.report.branch for outcome in outcomes):
        say("`supervisor restore NAME` brings a task back.")
    if as_json:
        rows = [{k: v for k, v in vars(o).items() if k != "report"} | vars(o.report) for o in outcomes]
        print_json({"tasks": rows})
    if any(outcome.result == "refused" for outcome in outcomes):
        sys.exit(1)


@click.command()
@options.with_project
@options.task_name()
@options.as_json
def restore(project: Project, name: str | None, as_json: bool) -> None:
    """Undo `clean`, `discard` or `redo`: bring back a task's branch, worktree and uncommitted work."""
    task = lookup.task(project, name, prefers_uncleaned=False)
    os.chdir(project.root)  # the folder that we run in may be about to go
    report = actions.restore(project, task)
    say(f"{task.name}: {project.user.summary}")
    if as_json:
        print_json({"name": task.name} | vars(report))


@click.command()
@options.with_project
@options.task_name()
@click.argument("prompt", required=False)
@options.wait
@options.as_json
def redo(project: Project, name: str | None, prompt: str | None, until_settled: bool, as_json: bool) -> None:
    """Start a task over from today's base, with its own prompt or a new one. `restore` undoes it."""
    typed, words = options.name_and_text(project, name, [] if prompt is None else [prompt])
    old = lookup.task(project, typed)
    os.chdir(project.root)  # the folder that we run in may be about to go
    new = actions.redo(project, old, words[0] if words else None)
    say(f"{new.name} starts over. `supervisor restore {shlex.quote(new.name)}` brings back its earlier work.")
    launching.follow(project, [new.name], as_json=as_json, wait=until_settled)


@click.command()
@options.with_project
@options.any_names
@options.as_json
def discard(project: Project, names: Sequence[str], as_json: bool) -> None:
    """Stop tasks, and throw their work away. `restore` undoes it."""
    tasks = options.named(project, names)
    os.chdir(project.root)  # the folder that we run in may be about to go
    _show(project, actions.discard(project, tasks), as_json)
