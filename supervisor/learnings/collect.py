"""Decides which lessons to offer the user, and writes those that the user accepts.

A lesson is not offered if the user has answered it before, or if the user's memory files have ever
contained it. So a line that the user deletes stays deleted, however it first got there.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import real_path, write_atomically
from supervisor.git.repository import Repository
from supervisor.learnings import CLAUDE_FILES, harvest, memory_files
from supervisor.learnings.lesson import (
    PITFALLS,
    Lesson,
    file_fingerprints,
    from_row,
    lesson_fingerprints,
    new_parts,
    without_repeats,
)
from supervisor.learnings.outline import comparison_key, parse
from supervisor.learnings.placement import add_lesson
from supervisor.model import HUMAN
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.text import one_line


@dataclass(frozen=True)
class Pending:
    """The lessons that await the user's answer."""

    lessons: list[Lesson]
    warnings: list[str]
    worktrees: int  # how many were searched


def unanswered(store: Store, repository: Repository) -> Pending:
    """Return the unanswered lessons, both saved ones and those still in worktrees. It writes no file."""
    texts = _read_users_files(repository.root)
    lessons = _saved_unanswered(store)
    sources = harvest.sources(store, repository)
    harvests = [harvest.find_lessons(store, repository, source) for source in sources]
    lessons += [lesson for found in harvests for lesson in found.lessons]
    lessons = without_repeats(lessons, _known_fingerprints(store, texts))
    if lessons:  # reading git's history is slow
        lessons = without_repeats(lessons, file_fingerprints(memory_files.past_versions(repository.root)))
    warnings = [warning for found in harvests for warning in found.warnings]
    offered_files = {(lesson.source, lesson.file) for lesson in lessons}
    for source, found in zip(sources, harvests, strict=True):
        for name in sorted(found.unknown_start):
            if (source.name, name) in offered_files:
                warnings.append(
                    f"Nothing records the {name} that {source.name} started from, "
                    "so its lessons may include lines that you have deleted since."
                )
    _keep_sources(store, {lesson.source for lesson in lessons})
    return Pending(lessons, warnings, len(sources))


def apply_answers(
    store: Store, repository: Repository, accepted: Sequence[Lesson], declined: Sequence[Lesson]
) -> dict[str, list[Lesson]]:
    """Write the accepted lessons to the memory files, and record every answer so that none is asked again.

    Returns the lessons that each file gained, by the file's name.
    """
    # The transaction also locks the files. Another command may have answered these lessons since the offer.
    with store.transaction():
        texts = _read_users_files(repository.root)
        known = _known_fingerprints(store, texts)
        accepted = without_repeats(accepted, known)
        declined = without_repeats(declined, known | lesson_fingerprints(accepted))
        gained: dict[str, list[Lesson]] = {}
        for lesson in accepted:
            name, placed = _destination(lesson, texts)
            gained.setdefault(name, []).append(placed)
        new_texts = _new_texts(repository.root, texts, gained)
        _record_answers(store, file_fingerprints(texts.values()), accepted, declined)
        for path, text in new_texts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
        _keep_sources(store, ())
    return gained


def _read_users_files(root: Path) -> dict[str, str]:
    """Return the text of each memory file in the main checkout, by name. Raises if there is none."""
    names = memory_files.memory_files(root)
    texts = {name: text for name in names if (text := memory_files.read(root / name)) is not None}
    if not texts:
        raise SupervisorError(
            f"{root} has no {' and no '.join(CLAUDE_FILES)} to collect lessons in.",
            "Run `supervisor init` there to create one.",
        )
    return texts


def _known_fingerprints(store: Store, texts: dict[str, str]) -> set[str]:
    """Return the fingerprints of answered lessons, and of the user's files now and at past collections."""
    answered = lesson_fingerprints(from_row(row) for row in store.learnings() if row.status != "new")
    past_contents = set(facts.MEMORY_SEEN.read(store))
    return answered | past_contents | file_fingerprints(texts.values())


def _saved_unanswered(store: Store) -> list[Lesson]:
    """Return the store's unanswered lessons, except LEARNING lines that repeat what their agent was given."""
    rows = [row for row in store.learnings() if row.status == "new"]
    with_learning_lines = {row.source for row in rows if row.file is None}
    given = {
        task.name: harvest.seed_fingerprints(store.layout.seeds(task.id))
        for task in store.tasks()
        if task.name in with_learning_lines
    }
    return [part for row in rows for part in new_parts(from_row(row), given.get(row.source, set()))]


def _destination(lesson: Lesson, texts: dict[str, str]) -> tuple[str, Lesson]:
    """Return the name of the memory file that a lesson goes in, and the lesson with its section there.

    A LEARNING line goes under the first heading that mentions known pitfalls, or else in the first file
    that does more than import others.
    """
    if lesson.file is not None:
        return lesson.file, lesson
    for name, text in texts.items():
        for section in parse(text).sections[1:]:
            if comparison_key(PITFALLS.name) in comparison_key(section.path[-1].name):
                return name, replace(lesson, path=section.path)
    with_content = [name for name, text in texts.items() if not memory_files.only_imports(text)]
    return (with_content or list(texts))[0], lesson


def _new_texts(root: Path, texts: dict[str, str], gained: dict[str, list[Lesson]]) -> dict[Path, str]:
    """Return each file's text with its lessons added, by real path: one file may be a link to another."""
    new_texts: dict[Path, str] = {}
    for name, lessons in gained.items():
        path = real_path(root / name)
        text = new_texts.get(path, texts.get(name, ""))
        try:
            for lesson in lessons:
                text = add_lesson(text, lesson)
        except SupervisorError as error:
            raise SupervisorError(f"Cannot add to {root / name}. {error.message}", error.hint) from None
        new_texts[path] = text
    return new_texts


def _record_answers(store: Store, contents: set[str], accepted: list[Lesson], declined: list[Lesson]) -> None:
    """Store and log the answers, and remember `contents`, the fingerprints of the user's files."""
    past_contents = set(facts.MEMORY_SEEN.read(store))
    if not contents <= past_contents:
        facts.MEMORY_SEEN.write(store, sorted(contents | past_contents))
    open_rows = {from_row(row): row for row in store.learnings() if row.status == "new"}
    for status, lessons in (("collected", accepted), ("declined", declined)):
        for lesson in lessons:
            if row := open_rows.get(lesson):
                store.set_learning_status(row, status)
            else:
                harvest.save(store, lesson, status)
            store.log(None, HUMAN, "learning", f"{status} from {lesson.source}: {one_line(lesson.added)}")
    _answer_repeats(store, contents | past_contents)


def _answer_repeats(store: Store, contents: set[str]) -> None:
    """Mark a new lesson as collected or declined if it only repeats lessons that the user has decided on.

    `contents` has a fingerprint of each entry that the user's memory files have ever had. Those entries count
    as collected.
    """
    rows = store.learnings()
    collected = contents | lesson_fingerprints(from_row(row) for row in rows if row.status == "collected")
    answered = collected | lesson_fingerprints(from_row(row) for row in rows if row.status == "declined")
    for row in rows:
        if row.status != "new":
            continue
        lesson = from_row(row)
        if not new_parts(lesson, answered):
            status = "declined" if new_parts(lesson, collected) else "collected"
            store.set_learning_status(row, status)


def _keep_sources(store: Store, names: Collection[str]) -> None:
    """Have `status` name only these tasks as having lessons."""
    sources = facts.LESSON_SOURCES.read(store)
    if (kept := [name for name in sources if name in names]) != sources:
        facts.LESSON_SOURCES.write(store, kept)
