"""`supervisor add`, whose flags are the task keys, and `spawn-agent`, with the bash tool's six arguments."""

from collections.abc import Callable
from pathlib import Path

import click

from supervisor import actions
from supervisor.board import adding, adding_by_agents, from_issues, preflight
from supervisor.cli import launching, options
from supervisor.cli.terminal import TerminalUser, say
from supervisor.config.keys import TASK_KEYS
from supervisor.config.values import as_texts
from supervisor.errors import SupervisorError
from supervisor.model import Task
from supervisor.project.project import User
from supervisor.text import one_line


def key_flags(*, without: str = "") -> Callable[[options.Command], options.Command]:
    """Return a decorator that gives a command a flag for each task key but `prompt` and `without`."""

    def decorate(command: options.Command) -> options.Command:
        for key in reversed(TASK_KEYS.values()):
            flag = key.name.replace("_", "-")
            if key.switch:
                switch = f"--{flag}/--no-{flag}"
                command = click.option(switch, key.name, default=None, help=key.help)(command)
            elif key.name not in ("prompt", without):
                spellings = dict.fromkeys((f"--{flag}", f"--{key.name}"))
                command = click.option(*spellings, key.name, metavar="VALUE", help=key.help)(command)
        return command

    return decorate


@click.command()
@options.directory
@click.argument("prompt", required=False)
@click.option("--issue", metavar="ID", help="Make the task from this issue.")
@click.option("--issues", "all_issues", is_flag=True, help="Make a task from each issue that is ready.")
@click.option("--label", metavar="LABEL", help="With --issues: each open issue that has this label instead.")
@click.option(
    "--tracker", type=click.Choice(from_issues.TRACKERS), help="Where the issues are, if there is a choice."
)
@click.option("-y", "--yes", is_flag=True, help="With --issues: do not ask about their number.")
@click.option("--pr", type=click.IntRange(1), metavar="N", help="Work on this pull request.")
@click.option("--replan", metavar="NAME", shell_complete=options.complete, help="Plan this failed task anew.")
@click.option("--draft", is_flag=True, help="Put it on the board, and do not start it.")
@key_flags()
@options.billing
@options.wait
@options.as_json
def add(
    directory: Path, issue: str | None, all_issues: bool, label: str | None, tracker: str | None, yes: bool,
    pr: int | None, replan: str | None, billing: str | None,
    until_settled: bool, draft: bool, as_json: bool, **keys: str | bool | None,
) -> None:  # fmt: skip
    """Start one more task. Any task key is a flag, and your [defaults] apply.

    With --issue or --replan, a PROMPT is optional, and is added to the one that they write. With --pr
    or --branch, a gate and no PROMPT, the existing work goes straight to its gates. A draft with a
    name and no PROMPT is a milestone. With --issues, a new --parent becomes one too.
    """
    if sum(given is not None for given in (issue, pr, replan, all_issues or None)) > 1:
        raise click.UsageError("Give either --issue, --issues, --pr or --replan.")
    if (label is not None and not all_issues) or (tracker and issue is None and not all_issues):
        raise click.UsageError("--label goes with --issues, and --tracker with that or --issue.")
    project = options.project_at(directory, billing=billing)
    values = as_texts(keys)
    if project.is_agent and (billing or until_settled):
        raise adding_by_agents.cannot_set("billing" if billing else "wait")
    request = adding.NewTask(
        values, directory, draft, draft and "name" in values, replan=replan, pull_request=pr
    )
    if issue is None and not all_issues:
        added = [actions.add(project, request)]
    else:
        selection = from_issues.select(project, issue, label, tracker)
        if all_issues:
            _require_agreement(project.user, selection, from_issues.preview(project, selection, request), yes)
        added = actions.add_issues(project, selection, request)
    if project.is_agent:
        _tell_agent(added[0])
        return
    names = [task.name for task in added]
    launching.follow(project.reopened(), names, as_json=as_json, wait=until_settled and bool(names))


def _require_agreement(user: User, selection: from_issues.Selection, question: str, yes: bool) -> None:
    """List the issues, and raise unless the user agrees to so many tasks."""
    if not selection.issues:
        say(f"{selection.tracker.name} has no issue to add.")
        return
    for issue in selection.issues:
        say(f"  {issue.id}  {one_line(issue.title, 100)}")
    if not (yes or user.confirm(question)):
        raise SupervisorError(
            "Nothing was added.", f"With --yes, this would {question[:-1].lower()} without asking."
        )


def _tell_agent(task: Task) -> None:
    if task.needs_approval:
        say(f"{task.name} is proposed to the user, who decides on it later. Go on with your own task.")
    else:
        say(f"{task.name} is queued. End your turn when all is handed out: you are woken with the results.")


# Options end at the first argument, so a prompt may start with a dash.
@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("repo", type=click.Path(path_type=Path))
@click.argument("branch")
@click.argument("model")
@click.argument("mode")
@click.argument("index", type=click.IntRange(0, 10**6))
@click.argument("prompt")
def spawn_agent(repo: Path, branch: str, model: str, mode: str, index: int, prompt: str) -> None:
    """Start one agent on BRANCH. MODE is normal or plan, and INDEX picks the window's colour."""
    preflight.require_tools(TerminalUser(), ["git", "tmux", "claude"])
    project = options.project_at(repo)
    for task in project.store.tasks():
        if (task.spec.branch, task.spec.prompt) == (branch, prompt):
            say(f"{task.name}: left alone ({task.state}).")
            return
    values = {"branch": branch, "model": model, "mode": mode, "prompt": prompt}
    project.require_owner("add a task")
    task = actions.add(project, adding.NewTask(values, Path(), position=index))
    launching.follow(project.reopened(), [task.name])
