"""The first run, and `supervisor init`."""

from pathlib import Path

import click

from supervisor.board import preflight, proposed_settings
from supervisor.cli import options
from supervisor.cli.terminal import TerminalUser, say, warn
from supervisor.config.key_sources import TASK_FILE, TEAM_FILE
from supervisor.errors import SupervisorError, explained
from supervisor.project import billing, initialize
from supervisor.project.models import Catalogue
from supervisor.project.project import Project, open_project
from supervisor.project.required_programs import off_path
from supervisor.project.scaffold import Scaffolded, dead_hooks

_MEANINGS = {
    "setup": "`setup` prepares a new worktree.",
    "check": "`check` must pass before a task is done.",
    "sandbox": "`sandbox` keeps agents' writes inside their worktree, so their commands run without asking.",
}
_TRY_FIRST = (
    "These commands are a guess. Try them with `supervisor doctor --deep`, which costs nothing, "
    "before an agent is paid to find out."
)


@click.command()
@options.directory
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.option("--update", is_flag=True, help="Also refresh the templates that you have not edited.")
@click.option("--mcp", is_flag=True, help="Register the MCP server with your own Claude Code.")
@click.option("--hooks", is_flag=True, help="Have hooks tell your own Claude Code how the team stands.")
@click.option(
    "--detect", is_flag=True, help="Accept the proposed `setup`, `check`, sandbox and ignored files."
)
@click.option("--remove", is_flag=True, help="Instead, take back what `init` added and nobody has changed.")
def init(
    directory: Path, path: Path, detect: bool, update: bool, mcp: bool, hooks: bool, remove: bool
) -> None:
    """Write tasks.conf and the .claude/ templates that are missing, and start nothing."""
    preflight.require_tools(TerminalUser(), ["git", "claude"] if mcp else ["git"])
    if remove:
        if detect or update or mcp or hooks:
            raise click.UsageError("--remove goes with no other flag.")
        _remove(open_project(directory / path))
        return
    project = open_project(directory / path, create=True, user=TerminalUser())
    done = initialize.scaffold(project, update)
    _report(project, done, says_if_nothing=not detect)
    if detect or TASK_FILE in done.added:
        _propose(project, accepted=detect)
    if update:
        _section("Left alone, as you wrote or edited them:", done.edited)
    if mcp:
        initialize.register_server(project)
        say("Registered the MCP server for your own Claude Code in this repository.")
    if hooks or (
        mcp and project.user.confirm("Also tell that Claude how the team stands, through two hooks?")
    ):
        initialize.add_hooks(project)
        say(f"Added the hooks to {initialize.SETTINGS}.")
    elif mcp:
        say("`supervisor init --hooks` would also tell it how the team stands.")
    if TASK_FILE in done.added:
        _next_steps(project)


def _remove(project: Project) -> None:
    others = {
        f"the hooks in {initialize.SETTINGS}": initialize.remove_hooks(project),
        "the MCP server, from your own Claude Code": initialize.unregister_server(project),
    }
    done = initialize.remove_scaffold(project)
    lines = [f"the line {name} in .gitignore" for name in done.ignored]
    removed = [*done.files, *lines, *(what for what, was_there in others.items() if was_there)]
    _section(f"Removed from {project.root}:", removed)
    _section("Kept, as they have been changed:", done.edited)
    if not removed:
        say(f"Nothing to remove from {project.root}.")
    if project.store.tasks():
        say("Your tasks and their worktrees stay. `supervisor clean --all` removes the finished ones.")


def first_run(project: Project) -> None:
    """Write the files that a new user needs, and list the models and the next steps."""
    _report(project, initialize.scaffold(project))
    _propose(project, accepted=False)
    try:
        found = billing.available_models(project)
    except SupervisorError as error:
        warn(explained(error))
        found = Catalogue()
    preflight.warn_if_not_fetched(project.user, found)
    say()
    heading = "Models for your API key:" if found.live else "Models (each alias is the newest of its kind):"
    _section(heading, preflight.model_lines(found))
    _next_steps(project)


def _propose(project: Project, *, accepted: bool) -> None:
    """Show what the project seems to need, and write it: as comments, unless the user agrees."""
    if not (proposal := proposed_settings.with_sandbox(project, proposed_settings.pending(project.root))):
        if accepted:
            say(f"Nothing to propose. Your own `setup` and `check` go under [defaults] in {TEAM_FILE}.")
        return
    lines = [f"{key} = {command}" for key, command in proposal.keys.items()]
    lines += [f"copy the ignored file {name}, which agents can then read" for name in proposal.ignored_files]
    say()
    _section("Proposed for every task:", lines)
    for key in proposal.keys:
        say(_MEANINGS[key], dim=True)
    if accepted or project.user.confirm("Use these?"):
        written = " and ".join(proposed_settings.accept(project, proposal))
        say(f"Wrote {written}, for you to commit, and to push if you share this repository.")
        if proposal.keys.keys() & {"setup", "check"}:
            say(_TRY_FIRST)
        if proposal.keys and project.store.current_tasks():
            say(f"Run `supervisor` to give these settings to the tasks that {TASK_FILE} has started already.")
    else:
        is_written = proposed_settings.write_commented(project, proposal)
        where = f" {TEAM_FILE} has it as comments." if is_written else ""
        say(f"This is not switched on.{where} `supervisor init --detect` accepts it.")


def _report(project: Project, done: Scaffolded, *, says_if_nothing: bool = True) -> None:
    _section(f"Added to {project.root}:", done.added)
    _section("Updated:", done.updated)
    if done.had_claude_folder and TASK_FILE in done.added:
        say("Kept your existing .claude/: no file in it was changed.")
    if done.ignored:
        say(f"Added {' and '.join(done.ignored)} to .gitignore.")
    if says_if_nothing and not (done.added or done.updated or done.ignored):
        say(f"Nothing to add to {project.root}.")
    if dead := dead_hooks(project.root):
        warn(f"{preflight.describe_dead_hooks(dead)} `supervisor doctor --fix` replaces it.")


def _next_steps(project: Project) -> None:
    hint = off_path()
    say()
    _section(
        "Next:",
        [
            f"1. Write your tasks in {project.root / TASK_FILE}. It has examples.",
            "2. Describe the project in .claude/CLAUDE.md, which every agent reads.",
            "3. Commit these new files and .gitignore, and push them if you have a remote.",
            "4. Run `supervisor` again to start the agents.",
            *([" ".join(hint)] if hint else []),
        ],
    )


def _section(heading: str, lines: list[str]) -> None:
    if lines:
        say(heading, bold=True)
        say("\n".join(f"  {line}" for line in lines))
