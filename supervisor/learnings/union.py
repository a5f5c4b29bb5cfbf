"""Merges two versions of a memory file, which git sees as a conflict whenever both added at one spot."""

from __future__ import annotations

from supervisor.errors import SupervisorError
from supervisor.learnings.lesson import Lesson, additions, marks_of, portable, unseen
from supervisor.learnings.outline import Outline, key, parse, plain
from supervisor.learnings.placement import add, add_section, has_place, sections_at


def only_added(base: str, changed: str) -> bool:
    """Whether every line of `base` is still there, in order. Blank lines and line ends do not count."""
    remaining = iter(_lines(changed))
    return all(line in remaining for line in _lines(base))


def merge_additions(base: str, ours: str, theirs: str) -> str | None:
    """Both sides' changes, or None where that would take a choice.

    At least one side must have only added. The other may have removed or changed anything
    but the sections, bullets and blocks that were added to.
    """
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    merged = _carry(base, theirs, onto=ours)
    return _carry(base, ours, onto=theirs) if merged is None else merged


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in plain(text).split("\n") if line.strip()]


def _carry(base: str, grown: str, onto: str) -> str | None:
    old, new, other = parse(base), parse(grown), parse(onto)
    lessons = additions(old, new)
    if not only_added(base, grown) or _regrouped(old, new, lessons):
        return None
    if not all(_fits(old, other, lesson) for lesson in lessons):
        return None
    twins = marks_of(lesson for lesson in additions(old, other) if lesson.bullet)
    merged = onto
    try:
        for section in new.sections:
            if not old.at(section.path):
                merged = add_section(merged, portable(section.path, old))
        for lesson in lessons:
            for part in unseen(lesson, twins) if lesson.bullet else [lesson]:
                merged = add(merged, part)
    except SupervisorError:
        return None
    return merged if _holds(merged, set(_lines(grown)) - set(_lines(base))) else None


def _regrouped(old: Outline, new: Outline, lessons: list[Lesson]) -> bool:
    """Whether an added heading, bullet or fence has captured older lines."""
    lengthened = {key(lesson.extends) for lesson in lessons if lesson.extends}
    moved = any(block.key not in lengthened for lost in additions(new, old) for block in lost.blocks)
    return moved or not all(new.at(section.path) for section in old.sections)


def _fits(old: Outline, other: Outline, lesson: Lesson) -> bool:
    paths = (lesson.path[: depth + 1] for depth in range(len(lesson.path)))
    removed = any(sections_at(old, path) and not sections_at(other, path) for path in paths)
    return not removed and has_place(other, lesson)


def _holds(merged: str, lines: set[str]) -> bool:
    """A last check, as nobody reviews this merge."""
    words = " ".join(merged.casefold().split())
    return all(key(line).lstrip("# ") in words for line in lines)
