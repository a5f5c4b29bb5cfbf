"""Makes commands.md from the commands' own help."""

import inspect

import click

from supervisor.cli.add import spawn_agent
from supervisor.cli.collect_learnings import collect_learnings
from supervisor.cli.main import cli

INTRO = """# Commands

`make snapshots` writes this page from the commands' `--help`. `-C PATH` has a command act as if run in
that folder, and `--json` prints [data](reference.md#json).
The [reference](reference.md#exit-codes) has the exit codes.
"""


def commands(command=None, path="supervisor"):
    """Each command with its name as typed."""
    if command is None:
        yield from commands(cli)
        yield from (("collect-learnings", collect_learnings), ("spawn-agent", spawn_agent))
    elif isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), f"{path} {name}")
    else:
        yield path, command


def page():
    sections = [INTRO]
    for path, command in commands():
        context = click.Context(command)
        options = [p for p in command.params if isinstance(p, click.Option)]
        shared = [f"[{p.get_help_record(context)[0]}]" for p in options if p.name in ("directory", "as_json")]
        own = [p.get_help_record(context) for p in options if p.name not in ("directory", "as_json")]
        usage = " ".join([path, *shared, *command.collect_usage_pieces(context)[not own :]])
        about = inspect.cleandoc(command.help).replace("\n\b\n", "\n").replace("\n  ", "\n    ")
        rows = ["| `{}` | {} |".format(*(cell.replace("|", "\\|") for cell in row)) for row in own]
        table = "\n".join(["\n| Option | Means |", "|---|---|", *rows, ""]) if rows else ""
        sections.append(f"## {path}\n\n    {usage}\n\n{about}\n{table}")
    return "\n".join(sections)
