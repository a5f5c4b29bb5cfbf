"""Renders tasks, their changes and inbox items as styled text for the dashboard.

Nothing is parsed as Rich markup, so brackets in users' and agents' text are shown as they are.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.text import Text

from supervisor.gates import task_diff
from supervisor.git.changes import FileChange
from supervisor.inbox.answers import InboxEntry
from supervisor.model import State, Task
from supervisor.project.project import Project
from supervisor.spend import totals
from supervisor.text import clock, count, duration, printable, visible
from supervisor.theme import COLOURS, DIFF_COLOURS, SYMBOLS, overlap_looks
from supervisor.views import digest_text, patches
from supervisor.views.digest import Report
from supervisor.views.outputs import Output

_OUTPUT_LINES = 500
_MOST_LINES = 3000  # changed ones, of all files together; a terminal is slow to draw more
_LONGEST_LINE = 1000  # characters


def state_label(name: State, number: str = "") -> Text:
    """Return a state's symbol and name in its colour, with `number` between them."""
    return Text(f"{SYMBOLS[name]} {number}{name}", COLOURS[name])


def summary(project: Project, tasks: Sequence[Task]) -> Text:
    """Return the top line: the repository's name, the spend, and how many tasks are in each state."""
    counts = Counter(task.state for task in tasks)
    parts = [Text(visible(project.root.name), "bold")]
    if spent := totals.spent(project):
        # A subscription's spend is only what the API would have charged.
        parts.append(Text(spent + (" at API prices" if totals.is_notional(project) else "")))
    # The urgent states come first, because a narrow terminal cuts the line off.
    order = dict.fromkeys([State.WAITING, State.FAILED, State.STOPPED, State.WORKING, *State])
    parts += [state_label(state, f"{counts[state]} ") for state in order if counts[state]]
    return Text("  ").join(parts)


def _sections(parts: Mapping[str, str | None]) -> Text:
    """Return each text under its title in bold, leaving out the empty ones."""
    shown = (
        Text.assemble((f"{title}\n", "bold"), visible(text.strip())) for title, text in parts.items() if text
    )
    return Text("\n\n").join(shown)


def inbox_items(items: Sequence[InboxEntry]) -> Text:
    """Return the full text of these inbox items, each headed by the command that answers it."""
    return _sections({f"#{item.id} {item.kind} ({item.command})": item.text for item in items})


def overview(task: Mapping[str, Any], items: Sequence[InboxEntry]) -> Text:
    """Return the first pane for a task: its inbox items, overlaps, plan, result and prompt.

    Here and in the other panes, `task` is what `Supervisor.show` returns.
    """
    # A plan that awaits approval is already shown as an inbox item.
    plan = None if any(item.kind == "plan" for item in items) else task["plan"]
    result = task["result"] if not any((task["result"] or "") in item.text for item in items) else None
    about = _sections(
        {
            "Plan": plan,
            "Result": result,
            "Warnings": "\n".join(task["warnings"]),
            "Prompt": task["prompt"][:20_000],
        }
    )
    facts = [task["pull_request"], task["port"] and f"port {task['port']}"]
    heading = Text.assemble(
        (visible(task["name"]), "bold"), (visible("".join(f" · {f}" for f in facts if f)), "bright_black")
    )
    overlaps = [
        Text(visible(f"{verb} {each['task']}: {', '.join(each['files'][:10])}"), colour)
        for each, verb, colour in overlap_looks(task["overlaps"])
    ]
    # The table cuts a long reason. That of finished work is only the start of its result.
    reason = Text("" if task["state"] == State.DONE and task["result"] else task["reason"])
    parts = [inbox_items(items) or reason, Text("\n").join(overlaps), about]
    body = Text("\n\n").join(part for part in parts if part)
    return Text.assemble(heading, "\n", body)


def output(task: Mapping[str, Any]) -> Text:
    """Return the pane that shows a task's latest screen."""
    return Text(task["screen"]["text"] if task["screen"] else "It has printed nothing yet.")


def conversation(task: Mapping[str, Any]) -> Text:
    """Return the pane that has all that was said, oldest first."""
    entries = (
        Text.assemble(
            (f"{entry['author']}, {entry['kind']}", "bold cyan" if entry["author"] == "you" else "bold"),
            (f"  {clock(entry['at'])}", "bright_black"),
            entry["text"] and f"\n{entry['text']}",
        )
        for entry in task["conversation"]
    )
    return Text("\n\n").join(entries) or Text("Nothing has been said yet.")


def report(found: Report, width: int) -> Text:
    lines = digest_text.lines(found, width)
    styled = (
        Text(printable(line.text), f"{'bold' if line.is_bold else ''} {line.colour or ''}".strip())
        for line in lines
    )
    return Text("\n").join(styled)


def gate_results(task: Mapping[str, Any], failed: Output | None) -> Text:
    """Return the pane that lists a task's checks, reviews and other such runs, newest first.

    If the latest command has failed, its output comes first, from the failure on.
    """
    lines = _from_failure(failed) if failed else []
    for run in reversed(task["runs"]):
        if run["kind"] == "agent" or (run["kind"] == "commit" and run["passed"]):
            continue
        if run["ended"] is None:
            verdict = ("◐ running", "cyan")
        elif run["passed"]:
            verdict = ("✓ passed", "green")
        else:
            verdict = ("✗ did not pass", "red")
        lines.append(
            Text.assemble(
                (f"{run['kind']}  ", "bold"), verdict, f"  {duration(run['seconds'])}  run {run['id']}"
            )
        )
        lines += [Text(f"  {line}") for line in run["summary"].split("\n") if line]
    return Text("\n").join(lines) or Text("No check or review has run.")


def _from_failure(output: Output) -> list[Text]:
    """Return a command's output from just above the line of its failure, or nothing if none was found."""
    if output.failure is None:
        return []
    start = max(0, output.failure - 2)
    shown = output.lines[start : start + _OUTPUT_LINES]
    where = f"Lines {start + 1} to {start + len(shown)} of {len(output.lines)}; `show --output RUN` has all"
    lines = (Text(line[:1000], "red" if n == output.failure else "") for n, line in enumerate(shown, start))
    return [Text(where, "bright_black"), *lines, Text()]


def changes_pane(project: Project, task: Task, *, since_feedback: bool) -> Text:
    """Return the pane that lists all changed files, and then their lines. A file left out says so."""
    has_feedback = task_diff.has_feedback(project, task)
    since_feedback = since_feedback and has_feedback
    comparison = task_diff.comparison(project, task, since_feedback=since_feedback)
    files = comparison.files() if comparison else []
    if not (comparison and files):
        nothing_new = "Nothing has changed since your last feedback. f shows all."
        return Text(nothing_new if since_feedback else "No changes yet.")
    shown = _within_limit(files)
    if since_feedback:
        hint = " since your last feedback · f shows all"
    else:
        hint = " · f shows those since your last feedback" if has_feedback else ""
    lines = [Text.assemble((f"{count(len(files), 'file')} changed", "bold"), (hint, "bright_black"))]
    lines += [_listed(file, is_left_out=file not in shown) for file in files]
    for file, hunks in zip(shown, patches.hunks_by_file(comparison, shown), strict=True):
        if hunks:
            lines += [Text(), Text(visible(file.path), "bold"), *_lines(hunks)]
    return Text("\n").join(lines)


def _within_limit(files: Sequence[FileChange]) -> list[FileChange]:
    shown, left = [], _MOST_LINES
    for file in files:
        if not patches.why_folded(file) and (size := max(1, file.added + file.removed)) <= left:
            shown.append(file)
            left -= size
    return shown


def _listed(file: FileChange, *, is_left_out: bool) -> Text:
    notes = [*patches.notes(file), "not shown here: p shows all" if is_left_out else ""]
    return Text.assemble(
        (f"{f'+{file.added}':>6}", "green"),
        (f"{f'-{file.removed}':>6}", "red"),
        f"  {visible(file.path)}  ",
        (visible(" · ".join(filter(None, notes))), "yellow" if is_left_out else "bright_black"),
    )


def _lines(hunks: Sequence[patches.PatchHunk]) -> Iterator[Text]:
    for hunk in hunks:
        yield Text(hunk.header, "cyan")
        for line in hunk.lines:
            text = line.text if len(line.text) <= _LONGEST_LINE else line.text[:_LONGEST_LINE] + "…"
            number = (f"{line.new or '':>5} ", "bright_black")
            note = (f"  {line.note}".rstrip(), "bright_black")
            yield Text.assemble(number, (line.sign + text, DIFF_COLOURS.get(line.sign, "default")), note)
