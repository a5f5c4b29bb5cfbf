"""`supervisor show`: print the details of one task."""

from __future__ import annotations

import textwrap
import time
from pathlib import Path
from typing import Any

import click

from supervisor.api import details
from supervisor.api.project import open_project
from supervisor.cli import options, output
from supervisor.cli.output import paint, print_json, say
from supervisor.text import clock, count, dollars, duration, exact_line, one_line
from supervisor.theme import COLOURS, SYMBOLS

PROMPT_LINES = 40


@click.command()
@options.task_name()
@options.directory
@options.as_json
def show(name: str, directory: Path, as_json: bool) -> None:
    """Show one task in depth: its prompt, result, runs, recent tool calls and last screen."""
    task = details.detail(open_project(directory), name)
    if as_json:
        print_json(task)
        return
    output.show(_headline(task))
    for label, value in _facts(task).items():
        if value:
            say(f"  {label:10}{value}")
    for title, text in _sections(task).items():
        if text:
            say(f"\n{title}", bold=True)
            say(textwrap.indent(text.strip("\n"), "  "))


def _headline(task: dict[str, Any]) -> str:
    state = task["state"]
    return (
        paint(task["name"], bold=True)
        + paint(f"  {SYMBOLS[state]} {state}", fg=COLOURS[state])
        + paint(f" for {duration(time.time() - task['since'])}: {task['reason']}")
    )


def _facts(task: dict[str, Any]) -> dict[str, str | None]:
    """Return the one-line facts under the headline, by label. An empty one is not printed."""
    agent = [
        task["runtime"],
        task["model"],
        "plan" if task["mode"] == "plan" else None,
        "headless" if task["headless"] else None,
        "confined" if task["sandbox"] else None,
    ]
    return {
        "Branch": task["branch"],
        "Worktree": "cleaned" if task["cleaned"] else task["worktree"],
        "Agent": ", ".join(filter(None, agent)),
        "Cost": None if task["cost_usd"] is None else dollars(task["cost_usd"]),
        "Time": ", ".join(f"{duration(seconds)} {state}" for state, seconds in task["seconds"].items()),
        "Parent": task["parent"],
        "After": ", ".join(task["after"]),
    }


def _sections(task: dict[str, Any]) -> dict[str, str | None]:
    """Return the longer parts of the output, by title. An empty one is not printed."""
    screen = task["screen"] or {}
    return {
        "Prompt": _shortened_prompt(task["prompt"]),
        "Keys": "\n".join(task["keys"]),
        "Plan": task["plan"],
        "Result": task["result"],
        "Warnings": "\n".join(task["warnings"]),
        "Runs": "\n".join(map(_run_line, task["runs"])),
        "Inbox": "\n".join(map(_inbox_line, task["inbox"])),
        "Recent tool calls": "\n".join(
            f"{clock(c['at'])}  {one_line(c['text'])}" for c in task["tool_calls"]
        ),
        f"Last screen (run {screen.get('run')})": screen.get("text"),
    }


def _shortened_prompt(prompt: str) -> str:
    """Return the start of a prompt, with a note of how much was left out."""
    shown = "\n".join(prompt.split("\n")[:PROMPT_LINES])[: PROMPT_LINES * 200]
    left = len(prompt.rstrip()) - len(shown)
    return f"{shown}\n… and {count(left, 'more character')}, which --json has" if left > 0 else shown


def _inbox_line(item: dict[str, Any]) -> str:
    """Return an inbox item on one line, which says so if that is not all of it."""
    line = exact_line(item["text"], 400)
    hint = "" if line == item["text"] else "  (`supervisor inbox` shows it in full)"
    return f"#{item['id']} {item['kind']}: {line}{hint}"


def _run_line(run: dict[str, Any]) -> str:
    if run["ended"] is None:
        end = "live"
    elif run["exit"] is None:
        end = "ended"
    else:
        end = f"exit {run['exit']}"
    when = f"{clock(run['started'])}  {duration(run['seconds']):>4}"
    return f"{run['id']:<4} {run['kind']:7} {when}  {end:8} {one_line(run['summary'])}".rstrip()
