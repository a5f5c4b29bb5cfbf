"""`supervisor attach` and `run`: go to a task's window, or run a command in its worktree."""

import os
import shlex
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.agents import windows
from supervisor.board import run_in_worktree
from supervisor.cli import options
from supervisor.cli.terminal import complain, on_terminal, remark, warn
from supervisor.errors import SupervisorError
from supervisor.hosts import tmux
from supervisor.project import lookup
from supervisor.project.project import Project

_AFTER_DASHES = "supervisor.run.command"


@click.command()
@options.with_project
@options.task_name()
@click.option("--dashboard/--no-dashboard", default=None, help="Go to the dashboard's window, or open none.")
def attach(project: Project, name: str | None, dashboard: bool | None) -> None:
    """Go to a task's window; with no name, to whoever has waited longest.

    The dashboard is opened as the session's last window.
    """
    if name and dashboard:
        raise click.UsageError("Give either a task's name or --dashboard.")
    go_to(project, name, dashboard)


def go_to(project: Project, name: str | None, dashboard: bool | None = None) -> None:
    """Show a task's window or the dashboard's. Unless `dashboard` says which, the latter is opened too."""
    task = None
    if not dashboard:
        task = lookup.task(project, name) if name else windows.longest_waiting(project)
    if not on_terminal() and not os.environ.get("TMUX"):
        instead = f"show {shlex.quote(task.name)}" if task else "status"
        raise SupervisorError("Attaching needs a terminal.", f"Without one: supervisor {instead}")
    pane = windows.pane_of(project, task) if task else windows.dashboard_pane(project)
    if dashboard is None and on_terminal():
        windows.dashboard_pane(project)
    tmux.show_pane(pane)


class _SplitAtDashes(click.Command):
    """Keeps the words after `--` apart, so that the first of them is never taken for a task's name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta[_AFTER_DASHES] = args[end + 1 :]
        return super().parse_args(ctx, args[:end])


@click.command(cls=_SplitAtDashes)
@options.directory
@options.task_name()
@click.argument("words", nargs=-1, metavar="[-- COMMAND...]")
@click.pass_context
def run(context: click.Context, directory: Path, name: str | None, words: Sequence[str]) -> None:
    """Run a command in a task's worktree, with its environment and port; with no command, a shell."""
    project = options.project_at(directory)
    task, argv = lookup.task(project, name), [*words, *context.meta[_AFTER_DASHES]]
    command = run_in_worktree.command(project, task, argv, directory.resolve())
    if task.spec.sandbox:
        warn(f"This runs outside the sandbox of {task.name}, with all your rights.")
    if not argv and sys.stderr.isatty():
        remark(f"A shell in {command.folder}, with SUPERVISOR_PORT={task.port}. `exit` leaves it.")
    os.chdir(command.folder)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the command would inherit that
    try:
        os.execvpe(command.argv[0], command.argv, command.env)
    except (OSError, ValueError) as error:
        as_shell = shlex.join(["supervisor", "run", task.name, "--", "sh", "-c", command.argv[0]])
        hint = f"For a line of shell: {as_shell}" if " " in command.argv[0] else "Check its name."
        complain(
            f"{command.argv[0]} cannot be run in {command.folder}: {getattr(error, 'strerror', error)}.", hint
        )
        sys.exit(127 if isinstance(error, FileNotFoundError) else 126)
