"""`supervisor merge`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import merging, status
from supervisor.api.project import open_project
from supervisor.cli import options, wait
from supervisor.cli.output import print_json, say
from supervisor.model import State


@click.command()
@options.directory
@options.task_names
@click.option("--into", metavar="BRANCH", help="The target, in place of each task's base.")
@click.option("--dry-run", is_flag=True, help="Predict conflicts, and change nothing.")
@options.as_json
def merge(
    directory: Path, names: Sequence[str], everything: bool, into: str | None, dry_run: bool, as_json: bool
) -> None:
    """Land finished tasks, each only if the merged result passes its checks. Exits 3 if one did not land."""
    project = open_project(directory)
    named = options.chosen(project, names, everything)
    tasks = merging.mergeable(project) if everything else named
    if not tasks:
        say("No task is done and waiting to be merged.")
    if dry_run:
        _show(merging.predict(project, tasks, into), as_json)
        return
    first_event = project.store.last_event()
    queued = [task.name for task in merging.request(project, tasks, into)] if tasks else []
    if queued:
        wait.follow(project, queued, first_event)
    if as_json:
        print_json(status.report(project))
    if any(project.store.named(name).state is not State.MERGED for name in queued):
        sys.exit(3)


def _show(predictions: Sequence[merging.Prediction], as_json: bool) -> None:
    if as_json:
        print_json({"tasks": [vars(prediction) for prediction in predictions]})
        return
    for each in predictions:
        clean = f"merges cleanly into {each.into}" if each.changes else f"has nothing new for {each.into}"
        say(
            f"{each.name}: "
            + (f"conflicts with {each.into} in {', '.join(each.conflicts)}" if each.conflicts else clean)
        )
