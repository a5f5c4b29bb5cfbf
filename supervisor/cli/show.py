"""`supervisor show` and `diff`: print one task's details, or its changes as a coloured patch."""

import textwrap
import time
from typing import Any

import click

from supervisor.cli import options, terminal
from supervisor.cli.terminal import page, paint, print_json, remark, say
from supervisor.gates import task_diff
from supervisor.model import Kind, Task
from supervisor.project.project import Project
from supervisor.text import clock, count, dollars, duration, exact_line, one_line, visible
from supervisor.theme import COLOURS, DIFF_COLOURS, SYMBOLS
from supervisor.views import details, outputs

PROMPT_LINES = 40
CHILDREN = 30
ENTRIES, ENTRY_LINES = 10, 20  # of the conversation
_DIFF_HEADERS = ("index ", "--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null", "new file", "deleted file")


@click.command()
@options.with_task
@click.option("--conversation", is_flag=True, help="Only the conversation, all of it.")
@click.option(
    "--output",
    "run",
    type=click.IntRange(1, 10**15),
    metavar="RUN",
    help="Only all that this run has printed.",
)
@click.option("--brief", is_flag=True, help="Only the exact instructions and prompt that its agent gets.")
@options.as_json
def show(
    project: Project, task: Task, conversation: bool, run: int | None, brief: bool, as_json: bool
) -> None:
    """Show one task in depth: its prompt, result, conversation, runs and last screen."""
    if run is not None:
        _show_output(outputs.of(project, outputs.find_run(project, run, task)), as_json)
        return
    if brief:
        _show_brief(details.brief(project, task), as_json)
        return
    shown = details.detail(project, task.name)
    if as_json:
        print_json(shown)
        return
    if conversation:
        first = {"at": task.created, "author": "task", "kind": "prompt", "text": shown["prompt"]}
        page("\n\n".join(paint(_said(entry)) for entry in [first, *shown["conversation"]]))
        return
    terminal.show(_headline(shown))
    for label, value in _facts(shown).items():
        if value:
            say(f"  {label:10}{value}")
    for title, text in _sections(shown, task.kind is Kind.RULE).items():
        if text:
            say(f"\n{title}", bold=True)
            say(textwrap.indent(text.strip("\n"), "  "))


def _show_output(printed: outputs.Output, as_json: bool) -> None:
    text = "\n".join(printed.lines)
    if as_json:
        print_json({"text": text, "failure_line": None if printed.failure is None else printed.failure + 1})
    else:
        page(text or "It has printed nothing.")


def _show_brief(texts: dict[str, str], as_json: bool) -> None:
    if as_json:
        print_json(texts)
    else:
        parts = {"Its instructions:": texts["brief"], "Its first message:": texts["prompt"]}
        page("\n\n".join(f"{paint(title, bold=True)}\n\n{visible(text)}" for title, text in parts.items()))


def _last_of(texts: list[str], most: int, where: str) -> str:
    """Return the last texts, below a line that counts the earlier ones and says `where` they are."""
    earlier = [f"… {len(texts) - most} earlier, which {where}"] if len(texts) > most else []
    return "\n".join([*earlier, *texts[-most:]])


def _said(entry: dict[str, Any], most_lines: int | None = None) -> str:
    """Return one entry of the conversation under its heading."""
    lines = entry["text"].splitlines()
    if most_lines and (left := len(lines) - most_lines) > 0:
        # More of the end is kept, as that is where a check's output says what failed.
        start = most_lines // 4
        lines[start : start + left] = [f"… {count(left, 'more line')}, which --conversation shows"]
    heading = f"{clock(entry['at'])}  {entry['author']}, {entry['kind']}"
    return "\n".join([heading, *(f"  │ {line}" for line in lines)])


def _latest_said(entries: list[dict[str, Any]]) -> str:
    """Return the end of the conversation, or "" if that is only the reply which the result repeats."""
    if [entry["kind"] for entry in entries] == ["reply"]:
        return ""
    return _last_of([_said(entry, ENTRY_LINES) for entry in entries], ENTRIES, "--conversation shows")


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
        "Port": task["port"] and str(task["port"]),
        "Agent": ", ".join(filter(None, agent)),
        "Cost": None if task["cost_usd"] is None else dollars(task["cost_usd"]),
        "Time": ", ".join(f"{duration(seconds)} {state}" for state, seconds in task["seconds"].items()),
        "Issue": task["issue"],
        "Parent": task["parent"],
        "After": ", ".join(task["after"]),
    }


def _sections(task: dict[str, Any], is_rule: bool) -> dict[str, str | None]:
    """Return the longer parts of the output, by title. An empty one is not printed."""
    screen = task["screen"] or {}
    children = [f"{clock(c['since'])}  {c['name']}  {c['state']}: {c['reason']}" for c in task["children"]]
    calls = [f"{clock(call['at'])}  {one_line(call['text'])}" for call in task["tool_calls"]]
    return {
        "Prompt": _shortened_prompt(task["prompt"]),
        "Context": "\n".join(f"From {each['task']}: {each['text']}" for each in task["context"]),
        "Lessons": "\n".join(f"From {each['task']}: {each['text']}" for each in task["lessons"]),
        "Firings" if is_rule else "Children": _last_of(children, CHILDREN, "--json has"),
        "Keys": "\n".join(task["keys"]),
        "Plan": task["plan"],
        "Result": task["result"],
        "Warnings": "\n".join(task["warnings"]),
        "Conversation": _latest_said(task["conversation"]),
        "Runs": "\n".join(map(_run_line, task["runs"])),
        "Inbox": "\n".join(map(_inbox_line, task["inbox"])),
        "Recent tool calls": "\n".join(calls),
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
    summary = run["summary"]
    if run["kind"] not in ("agent", "review") and "\n" in summary:
        # The rest is a failed command's output, of which one line would say nothing.
        summary = f"{summary.splitlines()[0]}. `--output {run['id']}` shows why"
    return f"{run['id']:<4} {run['kind']:7} {when}  {end:8} {one_line(summary)}".rstrip()


@click.command()
@options.with_task
@click.option("--stat", is_flag=True, help="Only the files, and how much each changed.")
@click.option("--since-feedback", is_flag=True, help="Only what it has changed since you last wrote to it.")
@click.option("--no-pager", is_flag=True, help="On a terminal too, print it all at once.")
@options.as_json
def diff(
    project: Project, task: Task, stat: bool, since_feedback: bool, no_pager: bool, as_json: bool
) -> None:
    """Show all that a task has changed: committed, uncommitted and untracked."""
    changes = task_diff.changes_of(project, task.name, stat=stat, since_feedback=since_feedback)
    if as_json:
        print_json(vars(changes))
    elif changes.diff:
        lines = visible(changes.diff).removesuffix("\n").split("\n")
        (terminal.show if no_pager else page)("\n".join(map(_painted, lines)))
    else:
        remark(f"{task.name} has changed nothing{' since your feedback' if since_feedback else ''}.")


def _painted(line: str) -> str:
    if line.startswith("diff "):
        return paint(line, bold=True)
    colour = "bright_black" if line.startswith(_DIFF_HEADERS) else DIFF_COLOURS.get(line[:1])
    return paint(line, fg=colour) if colour else line
