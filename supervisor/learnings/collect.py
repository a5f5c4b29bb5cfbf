"""Decides which lessons to offer the owner, and carries out the answer.

A lesson is offered unless it has been answered before or the owner's files have ever held it,
so what the owner deletes stays deleted however it first arrived.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import write_atomically
from supervisor.git.repository import Repository
from supervisor.learnings import MEMORY_FILES, harvest, versions
from supervisor.learnings.lesson import PITFALLS, Lesson, clean, distinct, marks, marks_of, restore, unseen
from supervisor.learnings.outline import key, parse
from supervisor.learnings.placement import add
from supervisor.model import HUMAN
from supervisor.store.store import Store
from supervisor.text import one_line

# The marks of all that the owner's files held at any collection: git has no history of an untracked file.
_HELD = "memory_held"


@dataclass(frozen=True)
class Offer:
    lessons: list[Lesson]
    warnings: list[str]
    worktrees: int


def offer(store: Store, repository: Repository) -> Offer:
    """This changes nothing."""
    texts = _owners_files(repository.root)
    lessons = _waiting(store)
    sources = harvest.sources(store, repository)
    findings = [harvest.find(store, repository, source) for source in sources]
    lessons = distinct([*lessons, *(new for f in findings for new in f.lessons)], _known(store, texts))
    if lessons:
        lessons = distinct(lessons, _marks(versions.history(repository.root)))
    warnings = [warning for found in findings for warning in found.warnings]
    warnings += [
        f"Nothing records the {name} that {source.name} started from, "
        "so its lessons may include lines that you have deleted since."
        for source, found in zip(sources, findings, strict=True)
        for name in sorted(found.unanchored)
        if any((lesson.source, lesson.file) == (source.name, name) for lesson in lessons)
    ]
    return Offer(lessons, warnings, len(sources))


def settle(
    store: Store, repository: Repository, accepted: Sequence[Lesson], declined: Sequence[Lesson]
) -> dict[str, list[Lesson]]:
    """Write the accepted lessons and remember both kinds. Returns what each file gained."""
    # The transaction is also the lock on the files: another run may have answered since the offer.
    with store.transaction():
        texts = _owners_files(repository.root)
        known = _known(store, texts)
        accepted = distinct(accepted, known)
        declined = distinct(declined, known | marks_of(accepted))
        gained: dict[str, list[Lesson]] = {}
        for lesson in accepted:
            name, placed = _destination(lesson, texts)
            gained.setdefault(name, []).append(placed)
        edits = _edits(repository.root, texts, gained)
        _record(store, _marks(list(texts.values())), accepted, declined)
        for path, text in edits.items():
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, text)
    return gained


def _owners_files(root: Path) -> dict[str, str]:
    texts = {name: text for name in MEMORY_FILES if (text := versions.read(root / name)) is not None}
    if not texts:
        raise SupervisorError(
            f"{root} has no {' and no '.join(MEMORY_FILES)} to collect lessons in.",
            "Run `supervisor init` there to create one.",
        )
    return texts


def _marks(texts: Sequence[str]) -> set[str]:
    return {mark for text in texts for mark in marks(parse(clean(text)).blocks)}


def _known(store: Store, texts: dict[str, str]) -> set[str]:
    answered = marks_of(restore(row) for row in store.learnings() if row.status != "new")
    return answered | set(store.fact(_HELD, [])) | _marks(list(texts.values()))


def _waiting(store: Store) -> list[Lesson]:
    """The saved lessons, less LEARNING lines that repeat what their agent was given."""
    rows = [row for row in store.learnings() if row.status == "new"]
    names = {row.source for row in rows if row.file is None}
    given = {t.name: harvest.inherited(store.layout.seeds(t.id)) for t in store.tasks() if t.name in names}
    return [part for row in rows for part in unseen(restore(row), given.get(row.source, set()))]


def _destination(lesson: Lesson, texts: dict[str, str]) -> tuple[str, Lesson]:
    if lesson.file is not None:
        return lesson.file, lesson
    for name, text in texts.items():
        for section in parse(text).sections[1:]:
            if key(PITFALLS.name) in key(section.path[-1].name):
                return name, replace(lesson, path=section.path)
    return next(iter(texts)), lesson


def _edits(root: Path, texts: dict[str, str], gained: dict[str, list[Lesson]]) -> dict[Path, str]:
    """Each file's new text, by its real path, as one memory file may be a link to the other."""
    edits: dict[Path, str] = {}
    for name, lessons in gained.items():
        path = versions.real(root / name)
        try:
            for lesson in lessons:
                edits[path] = add(edits.get(path, texts.get(name, "")), lesson)
        except SupervisorError as error:
            raise SupervisorError(f"Cannot add to {root / name}. {error.message}", error.hint) from None
    return edits


def _record(store: Store, held: set[str], accepted: list[Lesson], declined: list[Lesson]) -> None:
    earlier = set(store.fact(_HELD, []))
    if not held <= earlier:
        store.set_fact(_HELD, sorted(held | earlier))
    rows = {restore(row): row for row in store.learnings() if row.status == "new"}
    for status, lessons in (("collected", accepted), ("declined", declined)):
        for lesson in lessons:
            if row := rows.get(lesson):
                store.update("learnings", row.id, status=status)
            else:
                harvest.save(store, lesson, status)
            store.log(None, HUMAN, "learning", f"{status} from {lesson.source}: {one_line(lesson.added)}")
    _close_repeats(store, held | earlier)


def _close_repeats(store: Store, held: set[str]) -> None:
    """A saved lesson that says the same as an answered one shares its answer."""
    rows = store.learnings()
    kept = held | marks_of(restore(row) for row in rows if row.status == "collected")
    answered = kept | marks_of(restore(row) for row in rows if row.status == "declined")
    for row in rows:
        if row.status == "new" and not unseen(lesson := restore(row), answered):
            store.update("learnings", row.id, status="declined" if unseen(lesson, kept) else "collected")
