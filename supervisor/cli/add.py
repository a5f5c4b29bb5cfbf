"""`supervisor add`. Its flags are the task keys."""

from __future__ import annotations

from pathlib import Path

import click

from supervisor.api import starting
from supervisor.api.project import open_project
from supervisor.cli import launching, options
from supervisor.config.keys import TASK_KEYS


def _key_flags(command: options.Command) -> options.Command:
    for key in reversed(TASK_KEYS.values()):
        flag = key.name.replace("_", "-")
        if key.switch:
            command = click.option(f"--{flag}/--no-{flag}", key.name, default=None, help=key.help)(command)
        elif key.name != "prompt":
            spellings = dict.fromkeys((f"--{flag}", f"--{key.name}"))
            command = click.option(*spellings, key.name, metavar="VALUE", help=key.help)(command)
    return command


def _text(value: str | bool) -> str:
    return value if isinstance(value, str) else "yes" if value else "no"


@click.command()
@options.directory
@click.argument("prompt", required=False)
@_key_flags
@options.billing
@options.wait
@options.as_json
def add(
    directory: Path, billing: str | None, until_settled: bool, as_json: bool, **keys: str | bool | None
) -> None:
    """Start one more task. Any task key is a flag, and the last task file's [defaults] apply."""
    project = open_project(directory)
    project.require_human("add a task")
    project.catch_up()
    values = {key: _text(value) for key, value in keys.items() if value is not None}
    spec = starting.new_spec(project, values, directory)
    project = project.created()
    first_event = project.store.last_event()
    task = starting.add(project, *launching.settle(project, spec, billing))
    tasks = launching.watch(project, [task.name])
    launching.finish(project, tasks, as_json=as_json, wait_from=first_event if until_settled else None)
