"""`supervisor run`."""

from __future__ import annotations

import os
import shlex
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import names, trying
from supervisor.api.project import open_project
from supervisor.cli import options
from supervisor.cli.output import complain, remark, warn

_AFTER_DASHES = "supervisor.run.command"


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
    project = open_project(directory)
    task, argv = names.resolve(project, name), [*words, *context.meta[_AFTER_DASHES]]
    command = trying.command(project, task, argv, directory.resolve())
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
