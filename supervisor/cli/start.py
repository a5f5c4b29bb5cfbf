"""`supervisor [PATH]`: scaffold the first time, and from then on start the task file.

`--only NAME` also starts stored drafts and their milestones, which need no task file.
"""

import os
import shlex
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from supervisor import __version__, actions
from supervisor.board import preflight, proposed_settings, reconcile, starting, validation
from supervisor.board.reconcile import BlockChange
from supervisor.cli import commands, launching, options
from supervisor.cli.init import first_run
from supervisor.cli.terminal import TerminalUser, ask_text, print_json, say, warn
from supervisor.config.key_sources import TASK_FILE, described
from supervisor.git.repository import current_branch
from supervisor.model import Task
from supervisor.project.project import Project, open_project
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
    user = TerminalUser(billing=billing, resets_billing=reset, accepts_repairs=yes)
    # Without git we cannot tell whether this is a first run, so name all that a start would need.
    if not shutil.which("git"):
        preflight.require_tools(user, ["git"] if dry_run else ["git", "tmux", "claude"])
    validation.require_git()
    commands.refuse_unknown(str(path), directory)
    project = open_project(directory / path, user=user)
    if file is None and pipeline is None:
        _warn_of_unread_task_file(project, directory / path)
    if drafts := _named_drafts(project, only):
        if dry_run:
            specs = [starting.with_flags(project, task, flags) for task in drafts]
            _show_plan(project, [BlockChange("new", spec) for spec in specs], {}, as_json)
        else:
            names = [task.name for task in actions.start_drafts(project, drafts, flags)]
            launching.follow(project, names, as_json=as_json, wait=until_settled)
        return
    if file is None and pipeline is None and not dry_run and not (project.root / TASK_FILE).exists():
        first_run(project.created())
        return
    location = None if file == "-" else directory / file if file else project.root / TASK_FILE
    if pipeline is None:
        source = reconcile.read(project, location, flags)
    else:
        source = reconcile.read_pipeline(project, pipeline, goal or "", flags)
    user.warn(*source.file.warnings)
    if not dry_run:
        project.catch_up()
    changes = reconcile.compare(project, source, only)
    if not (changes or dry_run or as_json) and file is None and (typed := _ask_for_tasks(project)):
        source = reconcile.read_bytes(project, typed.encode(errors="replace"), "what you typed", flags)
        changes = reconcile.compare(project, source)
    if dry_run:
        validation.check_roles(project, changes)
        validation.check_sandbox(project, changes)
        user.warn(*validation.sandbox_notices(project, [c.spec for c in changes if c.action != "dropped"]))
        if not (changes or as_json):
            say(f"{source.path or 'The input'} has no tasks.")
        else:
            _show_plan(project, changes, source.file.sources, as_json)
        return
    if not changes:
        label = location.name if location else "The input"
        say(f"Nothing to start: {label} has no tasks. Lines that start with # are comments.")
        say("Add a [task] line with `prompt = ...` below it, and run this again.")
    else:
        is_first_use = not project.store.on_disk
        changes = actions.start_file(project, source, changes, only)
        project = project.reopened()
        if summary := starting.summarise(changes):
            say(summary)
        if is_first_use and not any(change.spec.check for change in changes):
            _suggest_check(project)
    names = [change.spec.name for change in changes if change.launches]
    listed = [change.spec.name for change in changes if change.action not in ("dropped", "typo")]
    launching.follow(project, names, attach=attach, as_json=as_json, wait=until_settled, wait_for=listed)


def _ask_for_tasks(project: Project) -> str:
    """On a terminal, offer to type tasks, and return them as a list of bullets."""
    if not project.user.confirm(f"{TASK_FILE} has no tasks. Type some now?"):
        return ""
    say("One task to a line. An empty line starts them.")
    typed = iter(lambda: ask_text("Task:").strip(), "")
    return "".join(f"- {line.removeprefix('- ')}\n" for line in typed)


def _suggest_check(project: Project) -> None:
    """Name the check that the first run would have proposed, to a user who began by writing tasks."""
    if check := proposed_settings.pending(project.root).keys.get("check"):
        say(f"These tasks have no `check`, so nothing tests their work. This project seems to use `{check}`.")
        say("To give it to them, run `supervisor init --detect`, and then `supervisor` again.")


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
        say(f"\n{spec.name}: {starting.describe(change)}", bold=True)
        target = change.task.target if change.task else current
        lines = described(spec, where_set.get(spec.name, {}), target)
        say("\n".join(f"  {line}" for line in [", ".join(facts), *lines, one_line(spec.prompt, 100)]))


def _named_drafts(project: Project, names: Sequence[str]) -> list[Task]:
    """Return the drafts that these names stand for, or none unless each name stands for some."""
    found = [
        starting.drafts_of(project, task) if (task := project.store.find(name)) else [] for name in names
    ]
    return list({task.id: task for each in found for task in each}.values()) if all(found) else []


def _warn_of_unread_task_file(project: Project, folder: Path) -> None:
    """Warn if the command runs below a tasks.conf that is not the one at the top of the main checkout."""
    folder, top = folder.resolve(), project.repository.opened_in or project.root
    for place in (folder, *folder.parents):
        if place.is_relative_to(top) and place != project.root and (place / TASK_FILE).is_file():
            below = place.relative_to(top)
            start = f" Its tasks start there if you set `folder = {below}`." if place != top else ""
            warn(
                f"{place / TASK_FILE} is not read: the task file is {project.root / TASK_FILE}. "
                f"To use it, run `supervisor -f {shlex.quote(os.path.relpath(place / TASK_FILE))}`.{start}"
            )
            return
