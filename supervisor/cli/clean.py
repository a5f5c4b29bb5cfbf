"""`supervisor clean`, `discard` and `redo`, and `restore`, which undoes each of them."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.archive import saved_work
from supervisor.board import cleaning, discarding
from supervisor.cli import launching, options, preflight
from supervisor.cli.terminal import complain, print_json, say
from supervisor.project import task_names
from supervisor.project.project import Project, open_project
from supervisor.text import count, some


@click.command()
@options.directory
@options.task_names
@click.option("--force", is_flag=True, help="Clean unmerged and uncommitted work too. `restore` undoes it.")
@click.option(
    "--history",
    metavar="AGE",
    help="Instead, delete cleaned tasks' events, outputs and archives older than this.",
)
@options.as_json
def clean(
    directory: Path, names: Sequence[str], everything: bool, force: bool, history: str | None, as_json: bool
) -> None:
    """Remove the windows, worktrees and branches of finished tasks."""
    project = open_project(directory)
    if history is not None:
        if names or everything:
            raise click.UsageError("--history takes neither names nor --all. Clean the tasks first.")
        _clean_history(project, history, force, as_json)
        return
    tasks = options.chosen(project, names, everything)
    if everything:
        outcomes = cleaning.clean_all(project, force=force)
    else:
        outcomes = cleaning.clean(project, tasks, force=force)
    show_outcomes(outcomes, "cleaned", as_json)


def show_outcomes(outcomes: Sequence[cleaning.CleanOutcome], verb: str, as_json: bool) -> None:
    """Say what became of each task, and exit with 1 if one was refused."""
    for outcome in outcomes:
        if outcome.result == "refused":
            complain(outcome.reason, outcome.hint)
        elif outcome.result == "skipped":
            say(f"{outcome.name}: skipped, as {outcome.reason}")
        else:
            _tell(outcome.name, verb, "removed", outcome.report)
    if not outcomes:
        say("There are no tasks to clean.")
    elif any(outcome.report.worktree or outcome.report.branch for outcome in outcomes):
        say("`supervisor restore NAME` brings a task back.")
    if as_json:
        rows = [{k: v for k, v in vars(o).items() if k != "report"} | vars(o.report) for o in outcomes]
        print_json({"tasks": rows})
    if any(outcome.result == "refused" for outcome in outcomes):
        sys.exit(1)


def _clean_history(project: Project, age: str, force: bool, as_json: bool) -> None:
    deleted = cleaning.clean_history(project, age, force=force)
    say(f"Deleted {count(deleted.events, 'event')} and the output of {count(deleted.outputs, 'run')}.")
    if deleted.archives:
        say(f"These tasks can no longer be restored: {some(deleted.archives, 10)}")
    if deleted.kept:
        names = some(list(dict.fromkeys(deleted.kept)), 10)  # a redone task has an archive for each try
        say(f"What was saved of these may be unmerged, so only --force deletes it: {names}")
    if as_json:
        print_json(vars(deleted))


@click.command()
@options.directory
@options.task_name()
@options.as_json
def restore(directory: Path, name: str | None, as_json: bool) -> None:
    """Undo `clean`, `discard` or `redo`: bring back a task's branch, worktree and uncommitted work."""
    project = open_project(directory)
    task = task_names.resolve(project, name, prefers_uncleaned=False)
    os.chdir(project.root)  # the folder that we run in may be about to go
    report = discarding.restore(project, task)
    _tell(task.name, "restored", "brought back", report)
    if as_json:
        print_json({"name": task.name} | vars(report))


def _tell(name: str, result: str, verb: str, report: saved_work.ArchiveReport) -> None:
    things = " and ".join(filter(None, [report.worktree, report.branch and f"the branch {report.branch}"]))
    say(f"{name}: {result}" + (f"; {verb} {things}" if things else ""))
    for note in report.notes:
        say(f"  {note}")
    for path, size in report.too_large.items():
        say(f"  not saved, as it is git-ignored and large: {path} ({size / 1e6:.1f} MB)", fg="yellow")


@click.command()
@options.directory
@options.task_name()
@click.argument("prompt", required=False)
@options.wait
@options.as_json
def redo(directory: Path, name: str | None, prompt: str | None, until_settled: bool, as_json: bool) -> None:
    """Start a task over from today's base, with its own prompt or a new one. `restore` undoes it."""
    project = open_project(directory)
    project.catch_up()
    typed, words = options.name_and_text(project, name, [] if prompt is None else [prompt])
    old, first_event = task_names.resolve(project, typed), project.store.last_event()
    os.chdir(project.root)  # the folder that we run in may be about to go
    new = discarding.redo(project, old, words[0] if words else None, preflight.prepare)
    say(f"{new.name} starts over. `supervisor restore {shlex.quote(new.name)}` brings back its earlier work.")
    if new.spec.branch != old.spec.branch:
        say(f"Its branch is now {new.spec.branch}, as {old.spec.branch} still exists, here or on a remote.")
    for note in discarding.what_stays(project, old):
        say(f"Of its earlier work, {note}")
    launching.follow(project, [new.name], as_json=as_json, wait_from=first_event if until_settled else None)


@click.command()
@options.directory
@options.any_names
@options.as_json
def discard(directory: Path, names: Sequence[str], as_json: bool) -> None:
    """Stop tasks, and throw their work away. `restore` undoes it."""
    project = open_project(directory)
    tasks = options.named(project, names)
    os.chdir(project.root)  # the folder that we run in may be about to go
    show_outcomes(discarding.discard(project, tasks), "discarded", as_json)
