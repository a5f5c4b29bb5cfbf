"""`supervisor inbox`, `approve`, `reject` and `send`."""

import sys
import textwrap
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from supervisor import actions
from supervisor.cli import options
from supervisor.cli.terminal import complain, print_json, say
from supervisor.files import decode
from supervisor.inbox import mail
from supervisor.inbox.answers import AlwaysAnswer, InboxEntry, entries
from supervisor.project import lookup
from supervisor.project.project import Project
from supervisor.text import duration, exact_line, visible


@click.command()
@options.directory
@options.everywhere
@options.as_json
def inbox(directory: Path, everywhere: bool, as_json: bool) -> None:
    """List all that needs you, oldest first, each with the command that answers it."""

    def report(project: Project) -> dict[str, Any]:
        return {"items": [vars(item) for item in entries(project, anywhere=everywhere)]}

    options.in_one_or_each(directory, everywhere, as_json, report, partial(_render, anywhere=everywhere))


def _render(project: Project, *, anywhere: bool) -> None:
    items = entries(project, anywhere=anywhere)
    for item in items:
        repeats = f", {item.repeats} times" if item.repeats > 1 else ""
        age = duration(time.time() - item.at)
        say(f"{item.title} ({age} ago{repeats})", bold=True)
        # Whole, as nobody should approve what they have not seen.
        say(textwrap.indent(visible(item.text), "  │ ", lambda line: True))
        always = f"{item.command} --always" if "always" in item.actions else None
        commands = (item.command, always, item.alternative)
        say("".join(f"  {command}\n" for command in commands if command), fg="cyan")
    if not items:
        say("Nothing needs you.")


@click.command()
@options.with_project
@options.task_name(metavar="[NAME|ID]")
@click.argument("answer", nargs=-1)
@click.option(
    "--always", is_flag=True, help="Let the task repeat this request, and add a plain command to its `allow`."
)
def approve(project: Project, name: str | None, answer: Sequence[str], always: bool) -> None:
    """Say yes to an inbox item, or give the ANSWER to a question."""
    name, answer = options.name_and_text(project, name, answer)
    item = actions.answer(project, _item_or_task(project, name), True, " ".join(answer), always=always)
    _report("Approved", item)
    if isinstance(item, AlwaysAnswer):
        say(item.outcome)


@click.command()
@options.with_project
@options.task_name(metavar="[NAME|ID]")
@click.argument("why", nargs=-1, metavar="WHY...")
def reject(project: Project, name: str | None, why: Sequence[str]) -> None:
    """Say no to an inbox item. The agent is told WHY. A failure is just dismissed."""
    name, why = options.name_and_text(project, name, why, needs_text=True)
    _report("Rejected", actions.answer(project, _item_or_task(project, name), False, " ".join(why)))


def _item_or_task(project: Project, typed: str | None) -> str:
    """Return an item's id as it was typed, or else a task's full name."""
    return typed if typed and typed.removeprefix("#").isdigit() else lookup.task(project, typed).name


def _report(verb: str, item: InboxEntry) -> None:
    say(f"{verb} {item.title}: {exact_line(item.text)}")


# Unknown options are words, so that a message may start with a dash.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@options.with_project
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
    project: Project, name: str | None, text: Sequence[str], comments: Sequence[tuple[str, str]],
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
    name, text = options.name_and_text(project, name, text, needs_text=not comments)
    address = name if name and name.startswith("@") else lookup.task(project, name).name
    words = " ".join(text)
    if words == "-":
        words = decode(sys.stdin.buffer.read(mail.MAX_MESSAGE + 4), "stdin")
    if comments:
        remarks = [mail.comment_at(*comment) for comment in comments]
        words = mail.comments_message(project, project.store.named(address), remarks, words)
    messages = actions.send(project, address, words, priority=priority, reply_to=reply)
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
    elif wait and task and sent.wakes:
        complain(f"No reply: {task.name} is {task.state} ({task.reason}).", "See `supervisor inbox`.")
    else:
        say(mail.describe_delivery(project, sent))
    return {"id": sent.id, "to": task.name if task else "@human", "delivered": delivered, "reply": reply}
