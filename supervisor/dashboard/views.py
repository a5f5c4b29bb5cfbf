"""Renders tasks and inbox items as styled text for the dashboard.

Nothing is parsed as Rich markup, so brackets in users' and agents' text are shown as they are.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from supervisor.api import status
from supervisor.api.inbox import Entry
from supervisor.model import State, Task
from supervisor.text import dollars, duration, exact_line, gist, visible
from supervisor.theme import COLOURS, SYMBOLS, diff_colour


def state_label(name: State, count: str = "") -> Text:
    """Return a state's symbol and name in its colour, with `count` between them."""
    return Text(f"{SYMBOLS[name]} {count}{name}", COLOURS[name])


def summary(name: str, tasks: Sequence[Task], spent: float | None, notional: bool) -> Text:
    """Return the top line: the repository's name, the spend, and how many tasks are in each state.

    `notional` means that a subscription covers the spend, which is only what the API would have charged.
    """
    counts = Counter(task.state for task in tasks)
    parts = [Text(visible(name), "bold")]
    if spent:
        parts.append(Text(dollars(spent) + (" at API prices" if notional else "")))
    # The urgent states come first, because a narrow terminal cuts the line off.
    order = dict.fromkeys([State.WAITING, State.FAILED, State.STOPPED, State.WORKING, *State])
    parts += [state_label(state, f"{counts[state]} ") for state in order if counts[state]]
    return Text("  ").join(parts)


def column_widths(tasks: Sequence[tuple[Task, int]], width: int) -> dict[str, int]:
    """Return each column's label and width, to fit these (task, depth) rows in a terminal this wide."""
    names = min(max((len(task.name) + 2 * depth for task, depth in tasks), default=4), width // 4)
    models = min(max((len(_model(task)) for task, _ in tasks), default=5), width // 9)
    fixed = {"TASK": max(names, 4), "STATE": 10, "FOR": 4, "MODEL": max(models, 5), "COST": 7}
    return fixed | {"REASON": max(10, width - sum(fixed.values()) - 2 * len(fixed) - 3)}


def _model(task: Task) -> str:
    """Return the task's model, or else its runtime. A task without a prompt has neither."""
    return task.spec.model or (task.spec.runtime if task.spec.prompt else "")


def task_row(task: Task, depth: int) -> list[Text]:
    """Return the cells of a task's row. `depth` is how far it is nested under parent tasks."""
    tree_prefix = "  " * (depth - 1) + "└ " if depth else ""
    name = Text.assemble((tree_prefix, "bright_black"), visible(task.name))
    first_overlap = [_overlap(overlap, suffix=" · ") for overlap in task.overlaps[:1]]
    confined = ("confined · " if task.spec.sandbox else "", "bright_black")
    reason = Text.assemble(*first_overlap, confined, task.reason)
    since = Text(duration(time.time() - task.since))
    cells = [
        name,
        state_label(task.state),
        since,
        Text(visible(_model(task))),
        Text(status.cost_of(task)),
        reason,
    ]
    for cell in cells:
        cell.overflow, cell.no_wrap = "ellipsis", True
    return cells


def _overlap(overlap: Mapping[str, Any], suffix: str) -> Text:
    """Return a note that another task changes the same files: red if they conflict, and otherwise yellow."""
    verb = "CONFLICTS with" if overlap["conflict"] else "overlaps"
    colour = "red" if overlap["conflict"] else "yellow"
    return Text(visible(f"{verb} {overlap['task']}{suffix}"), colour)


def item_row(item: Entry) -> list[Text]:
    """Return the single cell of an inbox item's row: its kind, its task and the start of its text."""
    about = Text.assemble((f"? {item.kind}", "yellow"), (f"  {visible(item.task or 'all tasks')}  ", "bold"))
    about.append(gist(item.text, 200) if item.kind == "plan" else exact_line(item.text))
    about.overflow, about.no_wrap = "ellipsis", True
    return [about]


def _sections(parts: Mapping[str, str | None]) -> Text:
    """Return each text under its title in bold, leaving out the empty ones."""
    shown = (
        Text.assemble((f"{title}\n", "bold"), visible(text.strip())) for title, text in parts.items() if text
    )
    return Text("\n\n").join(shown)


def inbox_items(items: Sequence[Entry]) -> Text:
    """Return the full text of these inbox items, each headed by the command that answers it."""
    return _sections({f"#{item.id} {item.kind} ({item.command})": item.text for item in items})


def overview(task: Mapping[str, Any], items: Sequence[Entry]) -> Text:
    """Return the first pane for a task: its inbox items, overlaps, plan, result and prompt.

    Here and in the other panes, `task` is what `Supervisor.show` returns.
    """
    # A plan that awaits approval is already shown as an inbox item.
    plan = None if any(item.kind == "plan" for item in items) else task["plan"]
    about = _sections({"Plan": plan, "Result": task["result"], "Prompt": task["prompt"][:20_000]})
    overlaps = [_overlap(each, suffix=f": {', '.join(each['files'][:10])}") for each in task["overlaps"]]
    parts = [inbox_items(items), Text("\n").join(overlaps), about]
    return Text("\n\n").join(part for part in parts if part) or Text(task["reason"])


def output(task: Mapping[str, Any]) -> Text:
    """Return the pane that shows a task's latest screen."""
    return Text(task["screen"]["text"] if task["screen"] else "It has printed nothing yet.")


def diff(text: str) -> Text:
    """Return the pane that shows a diff, in colour."""
    return Text("\n").join(Text(line, diff_colour(line)) for line in (text or "No changes yet.").split("\n"))


def gate_results(task: Mapping[str, Any]) -> Text:
    """Return the pane that lists a task's checks, reviews and other such runs, newest first."""
    lines = []
    for run in reversed(task["runs"]):
        if run["kind"] == "agent" or (run["kind"] == "commit" and run["passed"]):
            continue
        if run["ended"] is None:
            verdict = ("◐ running", "cyan")
        elif run["passed"]:
            verdict = ("✓ passed", "green")
        else:
            verdict = ("✗ did not pass", "red")
        lines.append(Text.assemble((f"{run['kind']}  ", "bold"), verdict, f"  {duration(run['seconds'])}"))
        lines += [Text(f"  {line}") for line in run["summary"].split("\n") if line]
    return Text("\n").join(lines) or Text("No check or review has run.")
