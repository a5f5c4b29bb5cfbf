"""`supervisor add`. Its flags are the task keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from supervisor.api import adding, delegation
from supervisor.api.project import open_project
from supervisor.cli import launching, options
from supervisor.cli.output import say
from supervisor.config.keys import TASK_KEYS
from supervisor.config.values import as_texts


def key_flags(*, without: str = "") -> Callable[[options.Command], options.Command]:
    """Return a decorator that gives a command a flag for each task key but `prompt` and `without`."""

    def decorate(command: options.Command) -> options.Command:
        for key in reversed(TASK_KEYS.values()):
            flag = key.name.replace("_", "-")
            if key.switch:
                command = click.option(f"--{flag}/--no-{flag}", key.name, default=None, help=key.help)(
                    command
                )
            elif key.name not in ("prompt", without):
                spellings = dict.fromkeys((f"--{flag}", f"--{key.name}"))
                command = click.option(*spellings, key.name, metavar="VALUE", help=key.help)(command)
        return command

    return decorate


@click.command()
@options.directory
@click.argument("prompt", required=False)
@click.option("--issue", type=click.IntRange(1), metavar="N", help="Make the task from this issue.")
@click.option("--pr", type=click.IntRange(1), metavar="N", help="Work on this pull request.")
@click.option("--replan", metavar="NAME", shell_complete=options.complete, help="Plan this failed task anew.")
@click.option("--draft", is_flag=True, help="Put it on the board, and do not start it.")
@key_flags()
@options.billing
@options.wait
@options.as_json
def add(
    directory: Path, issue: int | None, pr: int | None, replan: str | None, billing: str | None,
    until_settled: bool, draft: bool, as_json: bool, **keys: str | bool | None,
) -> None:  # fmt: skip
    """Start one more task. Any task key is a flag, and your [defaults] apply.

    With --issue or --replan, a PROMPT is optional, and is added to the one that they write. With --pr
    or --branch, a gate and no PROMPT, the existing work goes straight to its gates. A draft with a
    name and no PROMPT is a milestone.
    """
    if sum(given is not None for given in (issue, pr, replan)) > 1:
        raise click.UsageError("Give either --issue, --pr or --replan.")
    project = open_project(directory)
    values = as_texts(keys)
    if project.is_agent and (billing or until_settled):
        raise delegation.cannot_set("billing" if billing else "wait")
    request = adding.Request(
        values, directory, draft, draft and "name" in values, issue, replan, pull_request=pr
    )
    first_event = project.store.last_event()
    task = adding.add(project, request, partial(launching.prepare, billing_flag=billing))
    if project.is_agent:
        say(f"{task.name} is queued. End your turn when all is handed out: you are woken with the results.")
        return
    project = project.reopened()
    tasks = launching.watch(project, [task.name])
    launching.finish(project, tasks, as_json=as_json, wait_from=first_event if until_settled else None)
