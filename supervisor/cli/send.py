"""`supervisor send`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from supervisor.api import talking
from supervisor.api.project import open_project
from supervisor.cli import options
from supervisor.cli.output import complain, print_json, say
from supervisor.files import decode


# Unknown options are words, so that a message may start with a dash.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@options.directory
@options.task_name()
@click.argument("text", nargs=-1, required=True)
@click.option("--note", is_flag=True, help="Wake nobody: the agent reads it with its next turn.")
@click.option("--wait", is_flag=True, help="Wait for the reply, and print it.")
@options.as_json
def send(directory: Path, name: str, text: Sequence[str], note: bool, wait: bool, as_json: bool) -> None:
    """Say something to a task's agent, in any state. TEXT `-` reads stdin."""
    if note and wait:
        raise click.UsageError("A note gets no reply, so --note and --wait do not go together.")
    for word in (word for word in text if len(text) > 1 and word.startswith("--") and " " not in word):
        raise click.UsageError(f"No such option: {word}. Put the whole message in quotes.")
    project = open_project(directory)
    project.catch_up()
    task, words = project.store.named(name), " ".join(text)
    if words == "-":
        words = decode(sys.stdin.buffer.read(talking.MAX_MESSAGE + 4), "stdin")
    message = talking.send(project, task, words, note=note)
    reply = talking.await_reply(project, task, message) if wait else None
    delivered = not note and talking.await_receipt(project, task, message)
    task = project.store.task(task.id)
    if as_json:
        print_json({"id": message, "delivered": delivered, "reply": reply})
    elif reply is not None:
        say(reply)
    elif note:
        say(f"{task.name} will read the note with its next turn.")
    else:
        later = f"{task.name} will get it when it can: it is {task.state} ({task.reason})."
        say(f"{task.name} has the message." if delivered else later)
    if wait and reply is None:
        complain(f"No reply: {task.name} is {task.state} ({task.reason}).", "See `supervisor inbox`.")
        sys.exit(3)
