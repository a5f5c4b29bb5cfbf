"""`supervisor merge`, `sync` and `pr`."""

import shlex
from collections.abc import Sequence

import click

from supervisor import actions
from supervisor.cli import log, options
from supervisor.cli.terminal import print_json, say, warn
from supervisor.landing import queueing
from supervisor.model import HALTED, State, Task
from supervisor.project.project import Project
from supervisor.remotes import publishing, syncing


@click.command()
@options.with_project
@options.task_names
@click.option("--into", metavar="BRANCH", help="The target, in place of each task's base.")
@click.option("-m", "--message", metavar="TEXT", help="The message of the commit that lands the task.")
@click.option(
    "--uncommitted", type=click.Choice(queueing.UNCOMMITTED_CHOICES),
    help="What to merge of the files changed since the task finished. Unasked, a script takes `edits`.",
)  # fmt: skip
@click.option("--push/--no-push", default=None, help="Land on the remote's branch, as with `push = yes`.")
@click.option("--dry-run", is_flag=True, help="Predict conflicts, and change nothing.")
@options.as_json
def merge(
    project: Project, names: Sequence[str], everything: bool, into: str | None, message: str | None,
    uncommitted: str | None, push: bool | None, dry_run: bool, as_json: bool,
) -> None:  # fmt: skip
    """Land finished tasks, each only if the merged result passes its checks. Exits 3 if one did not land."""
    named = options.chosen(project, names, everything)
    tasks = queueing.mergeable(project) if everything else named
    if not tasks:
        say("No task is done and waiting to be merged.")
    if dry_run:
        _show(queueing.predict(project, tasks, into, push), uncommitted or "edits", as_json)
        return
    requested = actions.merge(project, tasks, into, message=message, take=uncommitted, push=push)
    queued = [task.name for task in requested]
    if queued:
        log.show_until_settled(project, queued)
    to_publish = {task.name for task in tasks if queueing.awaits_pull_request(task, into, push)}
    succeeded = all(
        task.pull_request if task.name in to_publish else task.state is State.MERGED
        for task in map(project.store.named, queued)
    )
    log.finish(project, succeeded, as_json)


def _show(predictions: Sequence[queueing.Prediction], take: str, as_json: bool) -> None:
    if as_json:
        print_json({"tasks": [vars(prediction) for prediction in predictions]})
        return
    for each in predictions:
        clean = f"merges cleanly into {each.into}" if each.changes else f"has nothing new for {each.into}"
        conflict = f"conflicts with {each.into} in {', '.join(each.conflicts)}"
        say(f"{each.name}: {conflict if each.conflicts else clean}")
        if each.refusal:
            say(f"  It would not be pushed: {each.refusal}")
        if files := queueing.Uncommitted(each.edited, each.untracked).describe(take):
            say(f"  {files}")


@click.command()
@options.with_project
@options.task_names
@options.as_json
def sync(project: Project, names: Sequence[str], everything: bool, as_json: bool) -> None:
    """Bring tasks up to date with their target, and run their gates again. Exits 3 if one needs you."""
    tasks = options.chosen(project, names, everything)
    results = actions.sync(project, tasks)
    shown = [each for each in results if each["action"] != "skipped" or not everything]
    for each in shown:
        say(syncing.summarise([each]))
        if each["action"] == "later":
            _say_how_to_continue(project.store.named(each["name"]))
    if not shown:
        say("No task has unmerged work to sync.")
    _follow(project, [each["name"] for each in results if each["action"] == "syncing"], as_json)


def _say_how_to_continue(task: Task) -> None:
    name = shlex.quote(task.name)
    if task.state in HALTED:
        say(f"`supervisor resume {name}` continues it.")
    elif task.state is State.WAITING:
        say(f"See `supervisor inbox`. If its work is complete, `supervisor done {name}` hands it in.")


@click.command()
@options.with_project
@click.argument("names", nargs=-1, required=True, metavar="NAME...", shell_complete=options.complete)
@click.option("--draft", is_flag=True, help="Open it as a draft.")
@click.option("--title", metavar="TEXT", help="Its title, in place of one from the commits.")
@options.as_json
def pr(project: Project, names: Sequence[str], draft: bool, title: str | None, as_json: bool) -> None:
    """Push finished tasks, and open a pull request for each that has none. Exits 3 if one was not pushed."""
    tasks = options.chosen(project, names, False)
    actions.pr(project, tasks, draft=draft, title=title)
    _follow(project, [task.name for task in tasks], as_json)


def _follow(project: Project, names: Sequence[str], as_json: bool) -> None:
    succeeded = not names or log.show_until_settled(project, names)
    for name in names:
        for failure in publishing.failures(project, project.store.named(name)):
            warn(f"{name} was {failure}")
            succeeded = False
    log.finish(project, succeeded, as_json)
