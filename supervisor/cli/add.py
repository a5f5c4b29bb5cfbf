"""`supervisor add`. Its flags are the task keys."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path

import click

from supervisor.api import authority, starting
from supervisor.api.project import Project, open_project
from supervisor.cli import launching, options
from supervisor.cli.output import say
from supervisor.config.keys import TASK_KEYS
from supervisor.model import Spec


def key_flags(*, without: str = "") -> Callable[[options.Command], options.Command]:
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


def key_texts(keys: Mapping[str, str | bool | None]) -> dict[str, str]:
    given = {key: value for key, value in keys.items() if value is not None}
    return {
        key: value if isinstance(value, str) else "yes" if value else "no" for key, value in given.items()
    }


def _spec(
    project: Project, values: dict[str, str], folder: Path, issue: int | None, replan: str | None
) -> Spec:
    if issue is None and replan is None:
        return starting.new_spec(project, values, folder)
    from supervisor.api import drafting

    if issue:
        return drafting.from_issue(project, issue, values, folder)
    return drafting.replan(project, replan or "", values, folder)


@click.command()
@options.directory
@click.argument("prompt", required=False)
@click.option("--issue", type=click.IntRange(1), metavar="N", help="Make the task from this GitHub issue.")
@click.option("--replan", metavar="NAME", shell_complete=options.complete, help="Plan this failed task anew.")
@click.option("--draft", is_flag=True, help="Put it on the board, and do not start it.")
@key_flags()
@options.billing
@options.wait
@options.as_json
def add(
    directory: Path, issue: int | None, replan: str | None, billing: str | None, until_settled: bool,
    draft: bool, as_json: bool, **keys: str | bool | None,
) -> None:  # fmt: skip
    """Start one more task. Any task key is a flag, and the last task file's [defaults] apply.

    With --issue or --replan, a PROMPT is optional, and is added to the one that they write. A draft
    with a name and no PROMPT is a milestone.
    """
    if issue and replan is not None:
        raise click.UsageError("Give either --issue or --replan.")
    project = open_project(directory)
    project.catch_up()
    values = key_texts(keys)
    if lead := authority.caller(project):
        from supervisor.api import delegation

        flags = {"issue": issue, "replan": replan, "draft": draft, "billing": billing, "wait": until_settled}
        task = delegation.delegate(
            project, lead, values | {flag: "" for flag, given in flags.items() if given}
        )
        say(f"{task.name} is queued. End your turn when all is handed out: you are woken with the results.")
        return
    if (
        draft
        and "prompt" not in values
        and "name" in values
        and not (issue or replan or "prompt_file" in values)
    ):
        spec = starting.new_spec(project, values, directory, milestone=True)
    else:
        spec = _spec(project, values, directory, issue, replan)
    project = project.created()
    first_event = project.store.last_event()
    task = starting.add(
        project, *((spec, None) if draft else launching.settle(project, spec, billing)), draft=draft
    )
    tasks = launching.watch(project, [task.name])
    launching.finish(project, tasks, as_json=as_json, wait_from=first_event if until_settled else None)
