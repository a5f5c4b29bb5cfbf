"""`supervisor merge`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import details, merge_prediction, merging, status
from supervisor.api.project import Project, open_project
from supervisor.cli import options, questions, wait
from supervisor.cli.output import on_terminal, print_json, say, warn
from supervisor.model import State, Task
from supervisor.text import some


@click.command()
@options.directory
@options.task_names
@click.option("--into", metavar="BRANCH", help="The target, in place of each task's base.")
@click.option("-m", "--message", metavar="TEXT", help="The message of the commit that lands the task.")
@click.option(
    "--uncommitted", type=click.Choice(merging.UNCOMMITTED_CHOICES),
    help="What to merge of the files changed since the task finished. Unasked, a script takes `edits`.",
)  # fmt: skip
@click.option("--push/--no-push", default=None, help="Land on the remote's branch, as with `push = yes`.")
@click.option("--dry-run", is_flag=True, help="Predict conflicts, and change nothing.")
@options.as_json
def merge(
    directory: Path, names: Sequence[str], everything: bool, into: str | None, message: str | None,
    uncommitted: str | None, push: bool | None, dry_run: bool, as_json: bool,
) -> None:  # fmt: skip
    """Land finished tasks, each only if the merged result passes its checks. Exits 3 if one did not land."""
    project = open_project(directory)
    named = options.chosen(project, names, everything)
    tasks = merging.mergeable(project) if everything else named
    if not tasks:
        say("No task is done and waiting to be merged.")
    if not dry_run:
        project.require_human("merge")
    for task in merging.undone_among(project, tasks, into):
        warn(f"You had undone the merge of {task.name}. This brings its work back.")
    for task in tasks:
        for warning in details.warnings(project.store, task):
            warn(f"{task.name}: {warning}")
    for notice in merging.notices(project, tasks, into, push):
        warn(notice)
    if dry_run:
        _show(merge_prediction.predict(project, tasks, into, push), uncommitted or "edits", as_json)
        return
    first_event = project.store.last_event()
    take = _choose_files(project, tasks, into, uncommitted)
    requested = merging.request(project, tasks, into, message=message, take=take, push=push) if tasks else []
    queued = [task.name for task in requested]
    if queued:
        wait.follow(project, queued, first_event)
    if as_json:
        print_json(status.report(project))
    to_publish = {task.name for task in tasks if merging.awaits_pull_request(task, into, push)}
    for task in map(project.store.named, queued):
        if not (task.pull_request if task.name in to_publish else task.state is State.MERGED):
            sys.exit(3)


def _choose_files(project: Project, tasks: Sequence[Task], into: str | None, given: str | None) -> str:
    """Return which uncommitted files to merge, and say what that means. On a terminal, ask."""
    order = merging.landing_order(project, tasks, into)
    found = {task.name: merging.uncommitted_in(project, task) for task, _ in order}
    found = {name: files for name, files in found.items() if any(files)}
    if found and given is None and on_terminal():
        for name, files in found.items():
            say(f"{name} has uncommitted files, written after it finished: {some(files.taken('all'), 20)}")
        return "all" if questions.confirm("Commit and merge those too?") else "none"
    for name, files in found.items():
        warn(
            f"{name}: {files.describe(given or 'edits')}"
            + ("" if given else " `--uncommitted` changes that.")
        )
    return given or "edits"


def _show(predictions: Sequence[merge_prediction.Prediction], take: str, as_json: bool) -> None:
    if as_json:
        print_json({"tasks": [vars(prediction) for prediction in predictions]})
        return
    for each in predictions:
        clean = f"merges cleanly into {each.into}" if each.changes else f"has nothing new for {each.into}"
        say(
            f"{each.name}: "
            + (f"conflicts with {each.into} in {', '.join(each.conflicts)}" if each.conflicts else clean)
        )
        if each.refusal:
            say(f"  It would not be pushed: {each.refusal}")
        if files := merging.Uncommitted(each.edited, each.untracked).describe(take):
            say(f"  {files}")
