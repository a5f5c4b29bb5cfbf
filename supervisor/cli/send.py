"""`supervisor send`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from supervisor.api import line_comments, mail, names
from supervisor.api.project import Project, open_project
from supervisor.cli import cancelled_merges, options
from supervisor.cli.output import complain, print_json, say
from supervisor.files import decode


# Unknown options are words, so that a message may start with a dash.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@options.directory
@options.task_name()
@click.argument("text", nargs=-1, metavar="TEXT...")
@click.option(
    "--comment",
    "comments",
    nargs=2,
    multiple=True,
    metavar="FILE:LINE TEXT",
    help="A comment on a line, which is quoted. May be repeated.",
)
@click.option("--note", is_flag=True, help="Wake nobody: the agent reads it with its next turn.")
@click.option("--wait", is_flag=True, help="Wait for the reply, and print it.")
@click.option("--priority", type=click.Choice(mail.PRIORITIES), default="normal", help="`low` is a note.")
@click.option("--reply", type=int, metavar="ID", help="The message that this answers.")
@options.as_json
def send(
    directory: Path, name: str | None, text: Sequence[str], comments: Sequence[tuple[str, str]],
    note: bool, wait: bool, priority: str, reply: int | None,
    as_json: bool,
) -> None:  # fmt: skip
    """Say something to a task's agent, in any state, or to @all, @ROLE, @parent or @human.

    TEXT `-` reads stdin.
    """
    priority = "low" if note else priority
    if priority == "low" and wait:
        raise click.UsageError("A note gets no reply, so --note and --wait do not go together.")
    like_options = [word for word in text if word.startswith("--") and " " not in word]
    if like_options and len(text) > 1:
        raise click.UsageError(f"No such option: {like_options[0]}. Put the whole message in quotes.")
    project = open_project(directory)
    project.catch_up()
    name, text = options.name_and_text(project, name, text, needs_text=not comments)
    address = name if name and name.startswith("@") else names.resolve(project, name).name
    words = " ".join(text)
    if words == "-":
        words = decode(sys.stdin.buffer.read(mail.MAX_MESSAGE + 4), "stdin")
    if comments:
        project.require_owner("comment on lines")
        remarks = [line_comments.at(*comment) for comment in comments]
        words = line_comments.message(project.store.named(address), remarks, words)
    with cancelled_merges.reported(project):
        messages = mail.send(project, address, words, priority=priority, reply_to=reply)
    reports = [_follow(project, sent, wait) for sent in messages]
    if as_json:
        print_json({"messages": reports})
    if wait and any(report["reply"] is None for report in reports):
        sys.exit(3)


def _follow(project: Project, sent: mail.Sent, wait: bool) -> dict[str, Any]:
    reply = mail.await_reply(project, sent) if wait and (sent.wakes or not sent.task) else None
    delivered = mail.await_receipt(project, sent)
    task = sent.task and project.store.task(sent.task.id)
    if reply is not None:
        say(reply)
    elif task is None:
        say(f"Message #{sent.id} is in the user's inbox.")
    elif not sent.wakes:
        say(f"{task.name} will read the note with its next turn.")
    elif wait:
        complain(f"No reply: {task.name} is {task.state} ({task.reason}).", "See `supervisor inbox`.")
    else:
        later = f"{task.name} will get it when it can: it is {task.state} ({task.reason})."
        say(f"{task.name} has the message." if delivered else later)
    return {"id": sent.id, "to": task.name if task else "@human", "delivered": delivered, "reply": reply}
