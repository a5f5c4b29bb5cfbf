"""`supervisor redo` and `supervisor discard`."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import discarding, names
from supervisor.api.project import open_project
from supervisor.cli import clean, launching, options, preflight
from supervisor.cli.output import say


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
    old, first_event = names.resolve(project, typed), project.store.last_event()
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
    clean.show_outcomes(discarding.discard(project, tasks), "discarded", as_json)
