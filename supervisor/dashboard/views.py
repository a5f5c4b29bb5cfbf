"""Tasks as styled text. Nothing here is markup, so users' and agents' text stays text."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from supervisor.api import status
from supervisor.api.talking import Item
from supervisor.model import State, Task
from supervisor.text import dollars, duration, gist, one_line, visible
from supervisor.theme import COLOURS, SYMBOLS, diff_colour


def state(name: State, count: str = "") -> Text:
    return Text(f"{SYMBOLS[name]} {count}{name}", COLOURS[name])


def summary(name: str, tasks: Sequence[Task], spent: float | None, notional: bool) -> Text:
    counts = Counter(task.state for task in tasks)
    cost = [Text(dollars(spent) + (" at API prices" if notional else ""))] if spent else []
    # The urgent ones first, as a narrow terminal cuts the line.
    order = dict.fromkeys([State.WAITING, State.FAILED, State.STOPPED, State.WORKING, *State])
    states = (state(each, f"{counts[each]} ") for each in order if counts[each])
    return Text("  ").join([Text(visible(name), "bold"), *cost, *states])


def columns(tasks: Sequence[tuple[Task, int]], width: int) -> dict[str, int]:
    names = min(max((len(task.name) + 2 * depth for task, depth in tasks), default=4), width // 4)
    models = min(max((len(_model(task)) for task, _ in tasks), default=5), width // 9)
    fixed = {"TASK": max(names, 4), "STATE": 10, "FOR": 4, "MODEL": max(models, 5), "COST": 7}
    return fixed | {"REASON": max(10, width - sum(fixed.values()) - 2 * len(fixed) - 3)}


def _model(task: Task) -> str:
    return task.spec.model or (task.spec.runtime if task.spec.prompt else "")


def task_row(task: Task, depth: int) -> list[Text]:
    name = Text.assemble(("  " * (depth - 1) + "└ " * bool(depth), "bright_black"), visible(task.name))
    reason = Text.assemble(*_overlaps(task.overlaps[:1], " · "), task.reason)
    since = Text(duration(time.time() - task.since))
    cells = [name, state(task.state), since, Text(visible(_model(task))), Text(status.cost_of(task)), reason]
    for cell in cells:
        cell.overflow, cell.no_wrap = "ellipsis", True
    return cells


def _overlaps(overlaps: Sequence[Mapping[str, Any]], end: str, files: bool = False) -> list[Text]:
    return [
        Text(
            visible(
                f"{'CONFLICTS with' if each['conflict'] else 'overlaps'} {each['task']}"
                + (f": {', '.join(each['files'][:10])}" if files else "")
                + end
            ),
            "red" if each["conflict"] else "yellow",
        )
        for each in overlaps
    ]


def item_row(item: Item) -> list[Text]:
    about = Text.assemble((f"? {item.kind}", "yellow"), (f"  {visible(item.task or 'all tasks')}  ", "bold"))
    about.append(gist(item.text, 200) if item.kind == "plan" else one_line(item.text))
    about.overflow, about.no_wrap = "ellipsis", True
    return [about]


def _sections(parts: Mapping[str, str | None]) -> Text:
    shown = (
        Text.assemble((f"{title}\n", "bold"), visible(text.strip())) for title, text in parts.items() if text
    )
    return Text("\n\n").join(shown)


def asked(items: Sequence[Item]) -> Text:
    return _sections({f"#{item.id} {item.kind} ({item.command})": item.text for item in items})


def overview(task: Mapping[str, Any], items: Sequence[Item]) -> Text:
    plan = None if any(item.kind == "plan" for item in items) else task["plan"]
    about = _sections({"Plan": plan, "Result": task["result"], "Prompt": task["prompt"][:20_000]})
    parts = [asked(items), Text("\n").join(_overlaps(task["overlaps"], "", files=True)), about]
    return Text("\n\n").join(part for part in parts if part) or Text(task["reason"])


def output(task: Mapping[str, Any]) -> Text:
    return Text(task["screen"]["text"] if task["screen"] else "It has printed nothing yet.")


def diff(text: str) -> Text:
    return Text("\n").join(Text(line, diff_colour(line)) for line in (text or "No changes yet.").split("\n"))


def rounds(task: Mapping[str, Any]) -> Text:
    lines = []
    for run in reversed(task["runs"]):
        if run["kind"] == "agent" or (run["kind"] == "commit" and run["passed"]):
            continue
        verdict = (
            ("◐ running", "cyan")
            if run["ended"] is None
            else ("✓ passed", "green")
            if run["passed"]
            else ("✗ did not pass", "red")
        )
        lines.append(Text.assemble((f"{run['kind']}  ", "bold"), verdict, f"  {duration(run['seconds'])}"))
        lines += [Text(f"  {line}") for line in run["summary"].split("\n") if line]
    return Text("\n").join(lines) or Text("No check or review has run.")
