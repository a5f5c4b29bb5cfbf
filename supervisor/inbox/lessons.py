"""Offers agents' lessons to the user, and adds the accepted ones to the project's memory files."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import closing

from supervisor.learnings.collect import Pending, apply_answers, unanswered
from supervisor.learnings.lesson import Lesson
from supervisor.project.project import Project
from supervisor.store import facts
from supervisor.store.store import Store


def pending(project: Project) -> Pending:
    """Return the lessons that await the owner's answer. It writes no memory file."""
    project.require_human("collect learnings")
    # Afresh, as `collect` may have created the store since the project was opened.
    with closing(Store(project.store.layout, create=False)) as store:
        found = unanswered(store, project.repository)
        _keep_sources(store, {lesson.source for lesson in found.lessons})
        return found


def _keep_sources(store: Store, names: Collection[str]) -> None:
    """Have `status` name only these tasks as having lessons."""
    sources = facts.LESSON_SOURCES.read(store)
    if (kept := [name for name in sources if name in names]) != sources:
        facts.LESSON_SOURCES.write(store, kept)


def collect(
    project: Project, accepted: Sequence[Lesson], declined: Sequence[Lesson] = ()
) -> dict[str, list[Lesson]]:
    """Add the accepted lessons, and offer neither kind again. Returns what each memory file gained."""
    project.require_human("collect learnings")
    # The answers must be kept, even in a repository that has had no store so far.
    with closing(Store(project.store.layout)) as store:
        gained = apply_answers(store, project.repository, accepted, declined)
        _keep_sources(store, ())
        return gained
