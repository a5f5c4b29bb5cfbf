"""`supervisor [PATH]`: scaffold the first time, and from then on start the task file.

`--only NAME` also starts stored drafts and their milestones, which need no task file.
"""

from __future__ import annotations

import shlex
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import click

from supervisor import __version__
from supervisor.board import editing, proposed_settings, reconcile, starting, validation
from supervisor.board.reconcile import BlockChange, Flags, TaskSource
from supervisor.cli import cancelled_merges, commands, launching, options, preflight, terminal
from supervisor.cli.init import first_run
from supervisor.cli.terminal import print_json, say, warn
from supervisor.config import key_sources
from supervisor.config.keys import key_name
from supervisor.config.settings_files import TASK_FILE
from supervisor.git.repository import current_branch
from supervisor.model import Spec, Task
from supervisor.project.project import Project, open_project
from supervisor.tasks import discarded
from supervisor.text import one_line


@click.command()
@options.directory
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.option("-f", "--file", metavar="FILE|-", help="Read this task file, or stdin, instead of tasks.conf.")
@click.option("--pipeline", metavar="NAME", help="Start a pipeline instead: feature, research or your own.")
@click.option("--goal", metavar="TEXT", help="What the pipeline is to achieve.")
@click.option(
    "--only", multiple=True, metavar="NAME", shell_complete=options.complete,
    help="Start only this task, or the tasks of this milestone. May be repeated.",
)  # fmt: skip
@click.option("--model", help="The model of tasks that name none.")
@click.option("--headless", is_flag=True, help="Run the tasks without windows.")
@click.option(
    "--set", "assignments", multiple=True, metavar="KEY=VALUE",
    help="Override a key or a setting for the tasks that this starts. May be repeated.",
)  # fmt: skip
@options.wait
@options.billing
@click.option("--reset", is_flag=True, help="Ignore the saved billing choice.")
@click.option("--dry-run", is_flag=True, help="Show what would start, and change nothing.")
@click.option("--attach", is_flag=True, help="Go to the agents' windows afterwards.")
@click.option("-y", "--yes", is_flag=True, help="Accept the repairs that are offered.")
@options.as_json
@click.version_option(__version__, "-V", "--version", message="supervisor %(version)s")
def start(
    directory: Path, path: Path, file: str | None, pipeline: str | None, goal: str | None,
    only: Sequence[str], model: str | None, headless: bool, assignments: Sequence[str],
    until_settled: bool, billing: str | None,
    reset: bool, dry_run: bool, attach: bool, yes: bool, as_json: bool,
) -> None:  # fmt: skip
    """Start the tasks in tasks.conf. The first time, write that file and .claude/ instead."""
    if (pipeline is None) != (goal is None):
        raise click.UsageError("Give --pipeline and --goal together.")
    if pipeline is not None and file is not None:
        raise click.UsageError("Give either --pipeline or --file.")
    if wrong := [each for each in assignments if "=" not in each]:
        raise click.UsageError(f"--set takes KEY=VALUE, and {wrong[0]} has no value.")
    flags = reconcile.Flags(model, headless, dict(each.split("=", 1) for each in assignments))
    _require_git(dry_run)
    commands.refuse_unknown(str(path), directory)
    project = open_project(directory / path)
    if file is None and pipeline is None:
        preflight.warn_of_unread_task_file(project, directory / path)
    if only and _start_drafts(project, only, flags, billing, until_settled, dry_run, as_json):
        return
    if file is None and pipeline is None and not dry_run and not (project.root / TASK_FILE).exists():
        first_run(project.created())
        return
    location = None if file == "-" else directory / file if file else project.root / TASK_FILE
    if pipeline is None:
        source = reconcile.read(project, location, flags)
    else:
        source = reconcile.read_pipeline(project, pipeline, goal or "", flags)
    for warning in source.file.warnings:
        warn(warning)
    if not dry_run:
        project.catch_up()
    changes = reconcile.compare(project, source, only)
    if not (changes or dry_run or as_json) and file is None and (typed := _ask_for_tasks()):
        source = reconcile.read_bytes(project, typed.encode(errors="replace"), "what you typed", flags)
        changes = reconcile.compare(project, source)
    if dry_run:
        validation.check_roles(project, changes)
        validation.check_sandbox(project, changes)
        for notice in validation.sandbox_notices(project, [c.spec for c in changes if c.action != "dropped"]):
            warn(notice)
        if not (changes or as_json):
            say(f"{source.path or 'The input'} has no tasks.")
        else:
            _show_plan(project, changes, source.file.sources, as_json)
        return
    first_event = project.store.last_event() if until_settled else None
    if not changes:
        label = location.name if location else "The input"
        say(f"Nothing to start: {label} has no tasks. Lines that start with # are comments.")
        say("Add a [task] line with `prompt = ...` below it, and run this again.")
    else:
        validation.check(project, changes, source)
        is_first_use = not project.store.on_disk
        project = project.created()
        changes = _start(project, source, changes, only, billing, reset, yes)
        if is_first_use and not any(change.spec.check for change in changes):
            _suggest_check(project)
    names = [change.spec.name for change in changes if change.launches]
    listed = [change.spec.name for change in changes if change.action not in ("dropped", "typo")]
    launching.follow(project, names, attach=attach, as_json=as_json, wait_from=first_event, wait_for=listed)


def _start_drafts(
    project: Project, only: Sequence[str], flags: reconcile.Flags, billing: str | None, until_settled: bool,
    dry_run: bool, as_json: bool,
) -> bool:  # fmt: skip
    """Start the drafts that `--only` names, and tell whether it names any."""
    named = _named_drafts(project, only)
    if named and dry_run:
        specs = [_drafts_with_flags(project, task, flags) for task in named]
        _show_plan(project, [BlockChange("new", spec) for spec in specs], {}, as_json)
    elif named:
        _start_named_drafts(project, named, flags, billing, until_settled, as_json)
    return bool(named)


def _ask_for_tasks() -> str:
    """On a terminal, offer to type tasks, and return them as a list of bullets."""
    if not terminal.confirm(f"{TASK_FILE} has no tasks. Type some now?"):
        return ""
    say("One task to a line. An empty line starts them.")
    typed = iter(lambda: terminal.ask_text("Task:").strip(), "")
    return "".join(f"- {line.removeprefix('- ')}\n" for line in typed)


def _require_git(dry_run: bool) -> None:
    # Without git we cannot tell whether this is a first run, so name all that a start would need.
    if not shutil.which("git"):
        preflight.require_tools(["git"] if dry_run else ["git", "tmux", "claude"])
    validation.require_git()


def _start(
    project: Project, source: TaskSource, changes: list[BlockChange], only: Sequence[str], flag: str | None,
    reset: bool, yes: bool,
) -> list[BlockChange]:  # fmt: skip
    """Ask what the launch needs to know, start the tasks, and say what became of each."""
    distinct = [change.spec.name for change in changes if change.action == "typo" and _is_distinct(change)]
    specs = [change.spec for change in changes if change.launches or change.spec.name in distinct]
    preflight.require_tools_for(project, specs)
    billing = preflight.choose_billing_for(project, [change.spec for change in changes], flag, reset)
    if any(spec.uses_claude for spec in specs):
        specs = preflight.choose_models(specs, billing, source.file.settings.gatekeeper)
    for notice in validation.runtime_notices(project, specs):
        say(notice)
    # An edited task that has started launches nothing now, but its sandbox changes all the same.
    edited = [change.spec for change in changes if change.action == "updated" and not change.launches]
    for notice in validation.sandbox_notices(project, edited):
        warn(notice)
    preflight.offer_hook_repair(project, yes)
    preflight.require_trust(project, specs, billing)
    models = {spec.name: spec.model for spec in specs}
    with cancelled_merges.reported(project):
        changes = starting.start(project, source, billing, only=only, models=models, distinct=distinct)
    for change in changes:
        if change.action != "new" or change.task:
            say(f"{change.spec.name}: {_describe(change)}")
    if all(change.action == "left" for change in changes):
        say("Nothing new to start. Add a [task], or give one a new prompt.")
    return changes


def _suggest_check(project: Project) -> None:
    """Name the check that the first run would have proposed, to a user who began by writing tasks."""
    if check := proposed_settings.pending(project.root).keys.get("check"):
        say(f"These tasks have no `check`, so nothing tests their work. This project seems to use `{check}`.")
        say("To give it to them, run `supervisor init --detect`, and then `supervisor` again.")


def _is_distinct(change: BlockChange) -> bool:
    """Ask whether a prompt that looks like the correction of a started task is meant as a new task."""
    assert change.task
    return terminal.confirm(
        f"“{one_line(change.spec.prompt, 60)}” is nearly the prompt of {change.task.name}, which has started."
        " Pay for a second agent?"
    )


def _describe(change: BlockChange) -> str:
    if change.task is None:
        return "new"
    name, state = shlex.quote(change.task.name), "cleaned" if change.task.cleaned else change.task.state
    state = "discarded" if discarded.is_discarded(change.task) else state
    again = f" `supervisor resume {name}` continues it." if state in ("failed", "stopped") else ""
    prompt = change.spec.prompt
    send = f"supervisor send {name} " + (f"-- {shlex.quote(prompt)}" if len(prompt) < 2000 else "TEXT")
    return {
        "new": f"was {state}, so its new prompt starts over from its base",
        "stays": f"unchanged, and still {state}",
        "updated": f"updated ({state}).{again}",
        "dropped": "dropped, as its block is gone and it had not started",
        "left": f"left alone ({state}).{again}",
        "resumed": "resumed, as it was cut off",
        "follow-up": "its new prompt runs as a follow-up on the same branch",
        "reported": f"is {state}, so its new prompt was not sent. To send it: {send}",
        "typo": f"skipped, as it looks like a correction of {name}. Give it a `name` to start it, or: {send}",
    }[change.action]


def _show_plan(
    project: Project, changes: list[BlockChange], where_set: Mapping[str, Mapping[str, str]], as_json: bool
) -> None:
    if as_json:
        listed = [change for change in changes if change.action != "dropped"]
        tasks = [vars(change.spec) | {"action": change.action} for change in listed]
        print_json({"tasks": tasks, "sources": [{"name": n, "keys": dict(k)} for n, k in where_set.items()]})
        return
    say("A dry run: nothing is changed.")
    current = current_branch(project.root)
    for change in changes:
        spec = change.spec
        facts = [f"branch {spec.branch}", f"model {spec.model or 'to be asked'}", f"{spec.mode} mode"]
        facts += ["confined"] if spec.sandbox else []
        facts += [f"after {', '.join(spec.after)}"] if spec.after else []
        say(f"\n{spec.name}: {_describe(change)}", bold=True)
        target = change.task.target if change.task else current
        lines = key_sources.described(spec, where_set.get(spec.name, {}), target)
        say("\n".join(f"  {line}" for line in [", ".join(facts), *lines, one_line(spec.prompt, 100)]))


def _named_drafts(project: Project, names: Sequence[str]) -> list[Task]:
    """Return the drafts that these names stand for, or none unless each name stands for some."""
    found = [
        starting.drafts_of(project, task) if (task := project.store.find(name)) else [] for name in names
    ]
    return list({task.id: task for each in found for task in each}.values()) if all(found) else []


def _drafts_with_flags(project: Project, task: Task, flags: Flags) -> Spec:
    """Return the keys that a draft would start with. This changes nothing."""
    values = _values(flags)
    spec = editing.edited_spec(project, task, values) if values else task.spec
    return replace(spec, model=spec.model or flags.model)


def _start_named_drafts(
    project: Project, tasks: Sequence[Task], flags: Flags, billing: str | None, until_settled: bool,
    as_json: bool,
) -> None:  # fmt: skip
    """Give these drafts what the flags set, ask for what they lack, and start them."""
    first_event, say_once = project.store.last_event(), cache(say)
    # Every question comes before the first change. Drafts that lack only a model share the answer.
    models: dict[tuple[str, str | None], str | None] = {}
    edits = []
    for task in tasks:
        spec = _drafts_with_flags(project, task, flags)
        kind = (spec.runtime, spec.model)
        spec = replace(spec, model=models.get(kind) or spec.model)
        model = models[kind] = preflight.prepare(project, spec, billing, say_once)[0].model
        edits.append(_values(flags) | ({"model": model} if model and model != task.spec.model else {}))
    where_set = {"headless": "--headless"} | {key_name(key): key_sources.SET for key in flags.overrides}
    for task, values in zip(tasks, edits, strict=True):
        if values:
            editing.edit(project, task, values, where_set)
    starting.start_drafts(project, tasks)
    wait_from = first_event if until_settled else None
    launching.follow(project, [task.name for task in tasks], as_json=as_json, wait_from=wait_from)


def _values(flags: Flags) -> dict[str, str]:
    """Return the task keys that `--set` and `--headless` give, as text."""
    return dict(flags.overrides) | ({"headless": "yes"} if flags.headless else {})
