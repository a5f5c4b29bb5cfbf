"""Finds the lessons that agents added to the memory files of their worktrees, and saves them in the store."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.files import real_path
from supervisor.git.refs import merge_base
from supervisor.git.repository import Repository, commit_of, worktrees
from supervisor.git.worktrees import is_scratch
from supervisor.learnings import CLAUDE_FILES, memory_files
from supervisor.learnings.lesson import (
    Lesson,
    additions,
    block_fingerprints,
    encode_place,
    file_fingerprints,
    from_row,
    lesson_fingerprints,
    sanitize,
    without_repeats,
)
from supervisor.learnings.outline import parse
from supervisor.learnings.placement import add_lesson
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.store.store import Store


@dataclass(frozen=True)
class LessonSource:
    """A worktree to look for lessons in."""

    name: str  # the name of its task, or else of its branch or folder
    folder: Path
    seeds: Path | None = None  # the folder with copies of the memory files that it started with, if any


@dataclass(frozen=True)
class Harvest:
    """The lessons found in one worktree, and a warning for each memory file that could not be read."""

    lessons: list[Lesson] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The memory files whose starting text is unknown, so that they were compared with the user's file.
    unknown_start: set[str] = field(default_factory=set)


def harvest(store: Store, repository: Repository, task: Task) -> None:
    """Save the new lessons in a task's worktree to the store, so that they outlive the worktree.

    A memory file that cannot be read is skipped, with a warning in the log.
    """
    if not task.worktree:
        return
    found = find_lessons(store, repository, _task_source(store, task))
    with store.transaction():
        saved = lesson_fingerprints(map(from_row, store.learnings()))
        for lesson in without_repeats(found.lessons, saved):
            save(store, lesson, "new")
            _flag_in_status(store, task.name)
        for warning in found.warnings:
            store.log(task.name, KEEPER, "warning", warning)


def flag_new_lessons(store: Store, repository: Repository, task: Task) -> None:
    """Have `status` say that a task has lessons, if its memory files have gained any."""
    if find_lessons(store, repository, _task_source(store, task)).lessons:
        _flag_in_status(store, task.name)


def _flag_in_status(store: Store, name: str) -> None:
    """Have `status` say that this task has lessons."""
    with store.transaction():
        if name not in (sources := facts.LESSON_SOURCES.read(store)):
            facts.LESSON_SOURCES.write(store, [*sources, name])


def save(store: Store, lesson: Lesson, status: str) -> None:
    """Add a lesson to the store with the status `new`, `collected` or `declined`."""
    section = encode_place(lesson)
    store.add_learning(lesson.source, lesson.text, file=lesson.file, section=section, status=status)


def sources(store: Store, repository: Repository) -> list[LessonSource]:
    """Return every worktree except the main checkout: the tasks' worktrees in task order, then the rest."""
    linked = worktrees(repository.root)[1:]
    remaining = {real_path(w.path): w for w in linked if w.path.is_dir() and not is_scratch(w.path)}
    of_tasks = []
    for task in store.tasks():
        if not task.worktree or task.cleaned:
            continue
        path = real_path(Path(task.worktree))
        if path in remaining:
            del remaining[path]
            of_tasks.append(_task_source(store, task))
    return of_tasks + [
        LessonSource(worktree.branch or path.name, path) for path, worktree in remaining.items()
    ]


def _task_source(store: Store, task: Task) -> LessonSource:
    seeds = store.layout.seeds(task.id)
    return LessonSource(task.name, Path(task.worktree or ""), seeds if seeds.is_dir() else None)


def find_lessons(store: Store, repository: Repository, source: LessonSource) -> Harvest:
    """Return what one worktree's memory files have gained since it started. This changes nothing."""
    found = Harvest()
    texts = {}  # for each memory file, its starting text and its current text
    users_files = {real_path(repository.root / name) for name in memory_files.memory_files(repository.root)}
    for name in _distinct_memory_files(repository, source):
        try:
            current = _current_text(source, name, users_files)
            if current is None:
                continue
            start = _starting_text(repository, source, name)
            if start is None:
                start = memory_files.read(repository.root / name)
                if start:
                    found.unknown_start.add(name)
            texts[name] = (sanitize(start or ""), sanitize(current))
        except (SupervisorError, OSError) as error:
            found.warnings.append(f"Skipped {name} of {source.name}: {error}")
    # All files count as known, because a line that the agent moved from one to another is not new.
    known = seed_fingerprints(source.seeds) if source.seeds else set()
    for start, _ in texts.values():
        known |= block_fingerprints(parse(start).blocks)
    if found.unknown_start:
        # The tasks' starting copies are the best record of what the user's file used to contain.
        for task in store.tasks():
            known |= seed_fingerprints(store.layout.seeds(task.id))
    for name, (start, current) in texts.items():
        added = additions(parse(_with_saved_lessons(store, source, name, start)), parse(current))
        for lesson in without_repeats(added, known):
            found.lessons.append(replace(lesson, source=source.name, file=name))
    return found


def _distinct_memory_files(repository: Repository, source: LessonSource) -> list[str]:
    """Return the names of a worktree's memory files. One that links give several names is listed once."""
    by_path: dict[Path, str] = {}
    for name in memory_files.task_memory_files(repository.root, source.seeds):
        by_path.setdefault(real_path(source.folder / name), name)
    return list(by_path.values())


def seed_fingerprints(seeds: Path) -> set[str]:
    """Return the fingerprints of the memory files that a task started with, which are copied in `seeds`."""
    paths = [seeds / name for name in memory_files.saved_names(seeds)]
    return file_fingerprints(path.read_text("utf-8", "replace") for path in paths)


def _current_text(source: LessonSource, name: str, users_files: set[Path]) -> str | None:
    """Return a worktree's memory file, or None if it is missing or is a link to one of `users_files`.

    Raises if it is a link to any other place outside the worktree.
    """
    target = real_path(source.folder / name)
    if target in users_files:
        return None
    if not target.is_relative_to(real_path(source.folder)):
        raise SupervisorError(f"it is a link to {target}, outside the worktree.")
    return memory_files.read(source.folder / name)


def _starting_text(repository: Repository, source: LessonSource, name: str) -> str | None:
    """Return a memory file as the worktree first had it, or None if neither we nor git have a record."""
    # Any other file may have become a memory file since the task started, and then has no copy.
    if source.seeds and (name in CLAUDE_FILES or (source.seeds / name).exists()):
        return memory_files.read(source.seeds / name) or ""
    main_head = commit_of(repository.root, "HEAD")
    fork = merge_base(source.folder, "HEAD", main_head) if main_head else None
    return memory_files.read_committed(source.folder, fork, name) if fork else None


def _with_saved_lessons(store: Store, source: LessonSource, name: str, start: str) -> str:
    """Return a file's starting text plus the lessons already saved from that file.

    Compared with this, a line that the agent has since added to a saved lesson is all that is new.
    """
    for row in store.learnings():
        if row.source == source.name and row.file == name:
            try:
                start = add_lesson(start, from_row(row))
            except SupervisorError:
                break
    return start
