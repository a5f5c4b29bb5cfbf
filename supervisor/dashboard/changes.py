"""The dashboard's pane of a task's changes: the list of all its files, and then their lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.text import Text

from supervisor.api import diffs, patches
from supervisor.api.patches import FileChange, Hunk
from supervisor.api.project import Project
from supervisor.model import Task
from supervisor.text import count, visible
from supervisor.theme import diff_colour

_MOST_LINES = 3000  # changed ones, of all files together; a terminal is slow to draw more
_LONGEST_LINE = 1000  # characters


def pane(project: Project, task: Task, *, since_feedback: bool) -> Text:
    """Return the pane. Every file is listed, and each one whose lines are left out says so."""
    has_feedback = diffs.has_feedback(project, task)
    since_feedback = since_feedback and has_feedback
    comparison = diffs.comparison(project, task, since_feedback=since_feedback)
    files = comparison.files() if comparison else []
    if not (comparison and files):
        return Text(
            "Nothing has changed since your last feedback. f shows all."
            if since_feedback
            else "No changes yet."
        )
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


def _lines(hunks: Sequence[Hunk]) -> Iterator[Text]:
    for hunk in hunks:
        yield Text(hunk.header, "cyan")
        for line in hunk.lines:
            text = line.text if len(line.text) <= _LONGEST_LINE else line.text[:_LONGEST_LINE] + "…"
            number = (f"{line.new or '':>5} ", "bright_black")
            note = (f"  {line.note}".rstrip(), "bright_black")
            yield Text.assemble(number, (line.sign + text, diff_colour(line.sign)), note)
