"""Finds what agents added to the memory files of their worktrees."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git.command import git_or_none
from supervisor.git.repository import Repository, commit_of, worktrees
from supervisor.learnings import MEMORY_FILES, versions
from supervisor.learnings.lesson import (
    Lesson,
    additions,
    clean,
    distinct,
    marks,
    marks_of,
    place_of,
    restore,
)
from supervisor.learnings.outline import parse
from supervisor.learnings.placement import add
from supervisor.model import KEEPER, Task
from supervisor.store.store import Store


@dataclass(frozen=True)
class Source:
    name: str
    folder: Path
    seeds: Path | None = None  # None where we did not see it start


@dataclass(frozen=True)
class Findings:
    lessons: list[Lesson] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unanchored: set[str] = field(default_factory=set)  # the files whose starting copy is unknown


def harvest(store: Store, repository: Repository, task: Task) -> None:
    """Save the task's lessons, so that they outlive its worktree. An unreadable file is logged."""
    if not task.worktree:
        return
    found = find(store, repository, _source(store, task))
    with store.transaction():
        for lesson in distinct(found.lessons, marks_of(map(restore, store.learnings()))):
            save(store, lesson, "new")
        for warning in found.warnings:
            store.log(task.name, KEEPER, "warning", warning)


def save(store: Store, lesson: Lesson, status: str) -> None:
    store.add_learning(lesson.source, lesson.text, file=lesson.file, section=place_of(lesson), status=status)


def sources(store: Store, repository: Repository) -> list[Source]:
    """Every worktree but the main checkout: tasks' first, in their order."""
    others = {versions.real(w.path): w for w in worktrees(repository.root)[1:] if w.path.is_dir()}
    found = []
    for task in store.tasks():
        if task.worktree and not task.cleaned and others.pop(versions.real(Path(task.worktree)), None):
            found.append(_source(store, task))
    return found + [Source(worktree.branch or path.name, path) for path, worktree in others.items()]


def _source(store: Store, task: Task) -> Source:
    seeds = store.layout.seeds(task.id)
    return Source(task.name, Path(task.worktree or ""), seeds if seeds.is_dir() else None)


def find(store: Store, repository: Repository, source: Source) -> Findings:
    """What one worktree has gained since it started. This changes nothing."""
    found = Findings()
    pairs = {}
    for name in MEMORY_FILES:
        try:
            if (text := _current(repository, source, name)) is not None:
                start = _start(repository, source, name)
                if start is None and (start := versions.read(repository.root / name)):
                    found.unanchored.add(name)
                pairs[name] = (clean(start or ""), clean(text))
        except (SupervisorError, OSError) as error:
            found.warnings.append(f"Skipped {name} of {source.name}: {error}")
    # A line that the agent moved from one file to the other is not new either.
    known = inherited(source.seeds) if source.seeds else set()
    for start, _ in pairs.values():
        known |= marks(parse(start).blocks)
    if found.unanchored:
        # Our tasks' starting copies show what the owner's file has held.
        known = known.union(*(inherited(store.layout.seeds(task.id)) for task in store.tasks()))
    for name, (start, text) in pairs.items():
        added = additions(parse(_with_earlier(store, source, name, start)), parse(text))
        found.lessons.extend(replace(new, source=source.name, file=name) for new in distinct(added, known))
    return found


def inherited(seeds: Path) -> set[str]:
    """The marks of all that a task started with."""
    texts = (path.read_text("utf-8", "replace") for name in MEMORY_FILES if (path := seeds / name).is_file())
    return {mark for text in texts for mark in marks(parse(clean(text)).blocks)}


def _current(repository: Repository, source: Source, name: str) -> str | None:
    target = versions.real(source.folder / name)
    if any(target == versions.real(repository.root / own) for own in MEMORY_FILES):
        return None
    if not target.is_relative_to(versions.real(source.folder)):
        raise SupervisorError(f"it is a link to {target}, outside the worktree.")
    return versions.read(source.folder / name)


def _start(repository: Repository, source: Source, name: str) -> str | None:
    """The file as the worktree first had it, or None if there is no telling."""
    if source.seeds:
        return versions.read(source.seeds / name) or ""
    head = commit_of(repository.root, "HEAD")
    base = head and git_or_none(source.folder, "merge-base", "HEAD", head)
    return versions.committed(source.folder, base, name) if base else None


def _with_earlier(store: Store, source: Source, name: str, start: str) -> str:
    """With the lessons already taken from this file, so that a line added to one is all that is new."""
    for row in store.learnings():
        if (row.source, row.file) == (source.name, name):
            try:
                start = add(start, restore(row))
            except SupervisorError:
                break
    return start
