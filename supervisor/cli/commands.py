"""The names of `supervisor`'s subcommands: their list, the refusal of a mistyped one, and `completion`."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

import click
from click.shell_completion import shell_complete

from supervisor.errors import SupervisorError

# The sections of `--help`, with each command and the module in `supervisor.cli` that defines it.
# That module is imported only when the command is needed.
GROUPS = {
    "Every day": {
        "start": "start",
        "add": "add",
        "status": "status",
        "report": "report",
        "inbox": "inbox",
        "approve": "inbox",
        "reject": "inbox",
        "diff": "show",
        "send": "inbox",
        "merge": "merge",
    },
    "Look closer": {
        "show": "show",
        "run": "attach",
        "attach": "attach",
        "ui": "interfaces",
        "dashboard": "interfaces",
        "log": "log",
        "costs": "report",
        "wait": "log",
    },
    "Change course": {
        "stop": "stop_resume",
        "resume": "stop_resume",
        "done": "stop_resume",
        "redo": "clean",
        "discard": "clean",
        "restore": "clean",
        "task": "task",
    },
    "Share and tidy up": {"sync": "merge", "pr": "merge", "clean": "clean"},
    "Set up": {
        "init": "init",
        "doctor": "doctor",
        "roles": "roles",
        "pipelines": "roles",
        "demo": "tour",
        "mcp": "interfaces",
        "completion": "commands",
    },
}
COMMANDS = {name: module for group in GROUPS.values() for name, module in group.items()}
# Other words for a command, each with the words that it stands for.
ALIASES = {"ls": ["status"], "list": ["status"], "watch": ["status", "--watch"]}


def refuse_unknown(word: str, directory: Path) -> None:
    """Raise if `word` names nothing in `directory` and does not look like a path or an option."""
    if not re.fullmatch(r"\w[\w-]*", word) or os.path.exists(directory / word):
        return
    known = [*COMMANDS, *ALIASES]
    if word in known:
        raise SupervisorError(f"The command `{word}` must come first.", "Put its options after it.")
    guess = "".join(f"Did you mean `{command}`? " for command in get_close_matches(word.lower(), known, 1))
    raise SupervisorError(
        f"Unknown command `{word}`, and no folder has that name.",
        f"{guess}`supervisor --help` lists the commands.",
    )


def refuse_unknown_first(args: list[str]) -> None:
    """Apply `refuse_unknown` to the first argument, before `start` can complain of those that follow it."""
    directory = "."
    if "-C" in args[:-1]:
        at = args.index("-C")
        directory, args = args[at + 1], [*args[:at], *args[at + 2 :]]
    if args:
        refuse_unknown(args[0], Path(directory))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, flags and task names in a shell.

    Add your shell's line to its start-up file:

    \b
      ~/.bashrc                   eval "$(supervisor completion bash)"
      ~/.zshrc, after compinit    eval "$(supervisor completion zsh)"
      ~/.config/fish/config.fish  supervisor completion fish | source
    """
    shell_complete(context.find_root().command, {}, "supervisor", "_SUPERVISOR_COMPLETE", f"{shell}_source")
