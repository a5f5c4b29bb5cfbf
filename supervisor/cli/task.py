"""`supervisor task`: the task graph."""

import getpass
import shlex
from collections.abc import Sequence

import click

from supervisor import actions
from supervisor.board import claims
from supervisor.cli import add, options
from supervisor.cli.status import table
from supervisor.cli.terminal import print_json, say, show
from supervisor.config import taskfile
from supervisor.config.values import as_texts
from supervisor.model import Task
from supervisor.project import lookup
from supervisor.project.project import Project
from supervisor.text import dollars
from supervisor.views import details, listing, overview


@click.group()
def task() -> None:
    """Edit, search, claim and export the tasks on the board."""


def _named_if_given(project: Project, name: str | None) -> Task | None:
    return lookup.task(project, name) if name else None


@task.command()
@options.with_task
@click.option("--prompt", metavar="VALUE", help="The job.")
@add.key_flags(without="name")
def edit(project: Project, task: Task, **keys: str | bool | None) -> None:
    """Change a task's keys. Once it has started, only its gates, limits and model can change."""
    if not (values := as_texts(keys)):
        raise click.UsageError("Give at least one key to change, such as --priority 1.")
    edited = actions.edit(project, task, values)
    say(f"{edited.name}: changed {', '.join(values)}")


@task.command()
@options.with_task
def delete(project: Project, task: Task) -> None:
    """Remove a task that has not started, or that was cleaned."""
    actions.delete(project, task)
    say(f"{task.name}: deleted" + (". Remove its block too, or it comes back." if task.source else ""))


@task.command()
@options.with_task
@click.argument("blockers", nargs=-1, metavar="BLOCKER...", shell_complete=options.complete)
@click.option("--by", multiple=True, metavar="BLOCKER", help="The same as naming it.")
def block(project: Project, task: Task, blockers: Sequence[str], by: Sequence[str]) -> None:
    """Have a task come after others."""
    if not (blockers or by):
        raise click.UsageError("Name the tasks that it is to come after.")
    actions.block(project, task, options.named(project, [*blockers, *by]))
    say(project.user.summary)


@task.command()
@options.with_task
@click.argument("blockers", nargs=-1, metavar="[BLOCKER]...", shell_complete=options.complete)
@click.option("--by", multiple=True, metavar="BLOCKER", help="The same as naming it.")
def unblock(project: Project, task: Task, blockers: Sequence[str], by: Sequence[str]) -> None:
    """Free a task from these blockers, or from all of its own."""
    full_names = [lookup.task(project, each).name for each in (*blockers, *by)]
    actions.unblock(project, task, full_names)
    say(project.user.summary)


@task.command()
@options.with_task
def reopen(project: Project, task: Task) -> None:
    """Put an ended task back on the board, as a draft."""
    reopened = actions.reopen(project, task)
    say(f"{project.user.summary} `supervisor start --only {shlex.quote(reopened.name)}` starts it.")


@task.command()
@options.with_project
@options.task_name()
@click.option("--as", "who", default=getpass.getuser, metavar="WHO", help="Who takes it. By default, you.")
@options.as_json
def claim(project: Project, name: str | None, who: str, as_json: bool) -> None:
    """Take a ready task, or the next of all or of a milestone, to do yourself. `done` finishes it."""
    claimed = actions.claim(project, _named_if_given(project, name), who)
    described = details.claimed(project, claimed)
    if as_json:
        print_json(described)
        return
    say(f"{claimed.name} is yours, on the branch {claimed.spec.branch}:")
    say(f"  cd {shlex.quote(str(claimed.workspace.path))}")
    say(f"\n{described['prompt']}\n\nThen: supervisor done {shlex.quote(claimed.name)} --result TEXT")


def _list(project: Project, tasks: Sequence[Task], as_json: bool, nothing: str) -> None:
    if as_json:
        print_json({"tasks": [dict(listing.describe(each)) | {"prompt": each.spec.prompt} for each in tasks]})
    else:
        show(table(project, tasks) if tasks else nothing)


@task.command("next")
@options.with_project
@options.task_name(metavar="[MILESTONE]")
@click.option("-n", "number", type=click.IntRange(1), default=1, help="How many.")
@options.as_json
def next_(project: Project, name: str | None, number: int, as_json: bool) -> None:
    """Show the most urgent task that is ready, of all or of a milestone."""
    ready = claims.claimable(project, _named_if_given(project, name))
    _list(project, ready[:number], as_json, "No task is ready.")


@task.command()
@options.with_project
@click.argument("words", nargs=-1, required=True)
@options.as_json
def search(project: Project, words: Sequence[str], as_json: bool) -> None:
    """Find the tasks with all the WORDS in their name, reason, model, prompt, context, plan or result."""
    _list(project, overview.search(project, " ".join(words)), as_json, "No task matches.")


@task.command()
@options.with_project
@options.task_name()
@options.as_json
def progress(project: Project, name: str | None, as_json: bool) -> None:
    """Show how far a milestone has come, or all work."""
    found = overview.progress(project, _named_if_given(project, name))
    if as_json:
        print_json(found)
        return
    states = ", ".join(f"{number} {state}" for state, number in found["states"].items())
    say(f"{found['finished']} of {found['total']} finished ({states or 'no tasks'}).")
    say(f"Cost: {dollars(found['cost_usd'])}")


@task.command()
@options.with_project
@options.task_name()
def export(project: Project, name: str | None) -> None:
    """Print the tasks, or one with all below it, as a file that `supervisor -f` reads."""
    specs = overview.specs_to_export(project, _named_if_given(project, name))
    click.echo(taskfile.export(specs), nl=False)
