"""`collect-learnings`: review agents' lessons and add them to CLAUDE.md."""

import textwrap
from itertools import groupby
from pathlib import Path

import click

from supervisor.cli import options
from supervisor.cli.terminal import on_terminal, say, select_many, warn
from supervisor.errors import SupervisorError
from supervisor.learnings import collect
from supervisor.learnings.lesson import Lesson
from supervisor.project.project import open_project
from supervisor.text import count, one_line
from supervisor.views import listing


@click.command()
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.option("-y", "--yes", is_flag=True, help="Add every lesson without asking.")
@options.directory
def collect_learnings(path: Path, yes: bool, directory: Path) -> None:
    """Add what agents have learned to your CLAUDE.md.

    It offers what they wrote in their worktrees' .claude/CLAUDE.md and CLAUDE.md, and their
    LEARNING lines. A lesson that you decline or delete is not offered again. Nothing is committed.
    """
    project = open_project(directory / path)
    project.require_human("collect learnings")
    were_waiting = listing.lessons_notice(project)
    pending = collect.unanswered(project.store, project.repository)
    for warning in pending.warnings:
        warn(warning)
    if not pending.lessons and not pending.worktrees:
        say("No worktrees, and no new lessons.")
        return
    _show(pending.lessons)
    accepted = pending.lessons if yes or not pending.lessons else _choose(pending.lessons)
    declined = [lesson for lesson in pending.lessons if lesson not in accepted]
    # The answers must be kept, even in a repository that has had no store so far.
    gained = collect.apply_answers(project.created().store, project.repository, accepted, declined)
    for name, lessons in gained.items():
        shown = name if Path.cwd() == project.root else project.root / name
        say(f"Added {count(len(lessons), 'lesson')} to {shown}. Nothing was committed.", fg="green")
    if declined:
        say(f"Declined {count(len(declined), 'lesson')}, which will not be offered again.")
    elif not gained:
        say(f"No new lessons in {count(pending.worktrees, 'worktree')}.")
        if were_waiting:
            say("Those that were waiting have landed with their tasks, or their agents took them back.")


def _origin(lesson: Lesson) -> str:
    """Return the heading that a lesson is shown under: who wrote it, where, and what it was added to."""
    place = " > ".join(filter(None, [lesson.file, lesson.section])) if lesson.file else "LEARNING line"
    origin = f"From {lesson.source} ({place})"
    parent = lesson.parents[-1] if lesson.parents else ""
    added_to = lesson.extends or parent
    return f'{origin}, added to "{one_line(added_to, 50)}":' if added_to else f"{origin}:"


def _show(lessons: list[Lesson]) -> None:
    """Print the lessons in full, because the checklist has room for only one line of each."""
    for origin, group in groupby(lessons, _origin):
        say(origin, bold=True)
        for lesson in group:
            say(textwrap.indent(lesson.added, "  "))
        say()


def _choose(lessons: list[Lesson]) -> list[Lesson]:
    """Ask which lessons to add, and return those. Raises if there is no terminal."""
    if not on_terminal():
        raise SupervisorError(
            f"There is no terminal to review {count(len(lessons), 'lesson')} on, so nothing was changed.",
            "Pass --yes to add everything listed, or run this on a terminal to choose.",
        )
    choices = [(one_line(f"[{lesson.source}] {lesson.added.lstrip('-*+ ')}"), lesson) for lesson in lessons]
    return select_many("Add which lessons? Unticked ones are not offered again.", choices)
