"""The executables' entry points, and the one place where an error becomes a message and an exit code."""

import os
import sqlite3
import sys
import tempfile
import traceback
from importlib import import_module

import click
from click.shell_completion import CompletionItem

from supervisor.cli.commands import ALIASES, COMMANDS, GROUPS, refuse_unknown_first
from supervisor.cli.terminal import complain
from supervisor.errors import SupervisorError
from supervisor.redaction import redact

_IN_SANDBOX = (
    "It is read-only in the sandbox. Run this as a command of its own, with no `cd`, pipe or `$(...)`."
)


def supervisor() -> None:
    """Run `supervisor`."""
    _run("supervisor", cli)


def spawn_agent() -> None:
    """Run `spawn-agent`."""
    _run("spawn-agent", _load("add", "spawn_agent"))


def collect_learnings() -> None:
    """Run `collect-learnings`."""
    _run("collect-learnings", _load("collect_learnings", "collect_learnings"))


def _load(module: str, name: str) -> click.Command:
    """Import `supervisor.cli.MODULE`, and return its command called `name`."""
    command: click.Command = getattr(import_module(f"supervisor.cli.{module}"), name)
    return command


class Commands(click.Group):
    """A click group that imports a command only when it is needed, and runs `start` if none is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(COMMANDS[cmd_name], cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in GROUPS.items():
            with formatter.section(title):
                helps = {
                    name: _load(module, name).get_short_help_str(200) for name, module in commands.items()
                }
                formatter.write_dl([(name.ljust(width), text) for name, text in helps.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = 2 if args[:1] == ["-C"] else 0
        if args[first:] and args[first] in ALIASES:
            args = [*args[:first], *ALIASES[args[first]], *args[first + 1 :]]
        # `-C PATH COMMAND` becomes `COMMAND -C PATH`, as the option belongs to each command.
        if args[:1] == ["-C"] and args[2:3] and args[2] in COMMANDS:
            args = [args[2], *args[:2], *args[3:]]
        if ctx.resilient_parsing and (not args or (args[0] == "-C" and len(args) == 2)):
            return super().parse_args(ctx, [])  # the word being completed may be a command
        if not (args and args[0] in (*COMMANDS, *ctx.help_option_names)):
            if not ctx.resilient_parsing:
                refuse_unknown_first(args)
            args = ["start", *args]
        if args[1:] == ["-h"]:  # otherwise a command whose text may start with a dash would take it for text
            args = [args[0], "--help"]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Complete the first word: a command, or else one of `start`'s flags or its folder."""
        if incomplete.startswith("-"):
            start = _load("start", "start")
            return start.shell_complete(click.Context(start, parent=ctx), incomplete)
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="dir")]


@click.group(cls=Commands)
def cli() -> None:
    """Run many coding agents on one repository.

    `supervisor [PATH]` alone is `supervisor start`: the first time it writes tasks.conf, and from
    then on it starts the tasks in that file. `supervisor start --help` lists its options.

    The start of a task's name is enough, and inside its worktree a command needs none. `ls` and `list`
    stand for `status`, and `watch` for `status --watch`.
    """


def _run(name: str, command: click.Command) -> None:
    """Run the executable called `name` with the process's arguments, report any error, and exit."""
    if sys.getfilesystemencoding() != "utf-8":
        # Restart in UTF-8 mode, as paths and prompts are UTF-8 whatever the locale says.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    try:
        sys.exit(command.main(prog_name=name, standalone_mode=False, help_option_names=["-h", "--help"]))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
    except SupervisorError as error:
        complain(error.message, error.hint)
    except OSError as error:
        complain(str(error), "Check the path, its permissions and the free disk space, and run this again.")
    except sqlite3.Error as error:
        # Claude Code sets this variable for the commands in its sandbox.
        hint = _IN_SANDBOX if "SANDBOX_RUNTIME" in os.environ else "`supervisor doctor` says what to do."
        complain(f"The store cannot be used: {error}.", hint)
    except Exception as error:
        complain(f"This is a fault in supervisor: {error!r}", f"Please report it with {_write_crash_log()}.")
    sys.exit(1)


def _write_crash_log() -> str:
    """Write the current exception's traceback, with secrets redacted, to a new file, and return its path."""
    with tempfile.NamedTemporaryFile("w", prefix="supervisor-crash-", suffix=".log", delete=False) as log:
        log.write(redact(traceback.format_exc()))
    return log.name
