"""Merges two versions of a memory file by keeping what both sides added.

Git reports a conflict whenever both sides add lines at the same spot, which is common in these files.
"""

from supervisor.errors import SupervisorError
from supervisor.learnings.lesson import (
    Lesson,
    additions,
    lesson_fingerprints,
    new_parts,
    with_title_placeholder,
)
from supervisor.learnings.outline import Outline, comparison_key, normalize_newlines, parse
from supervisor.learnings.placement import add_lesson, add_section, find_sections, has_place


def only_added(base: str, changed: str) -> bool:
    """Return whether `changed` still has every line of `base`, in order.

    Blank lines, trailing spaces and the style of line ends do not count.
    """
    remaining = iter(_nonblank_lines(changed))  # each `in` goes on where the one before it stopped
    return all(line in remaining for line in _nonblank_lines(base))


def merge_additions(base: str, ours: str, theirs: str) -> str | None:
    """Return a text with both sides' changes to `base`, or None if someone has to choose between them.

    At least one side must have only added lines. The other may have removed or changed anything
    except the sections, bullets and blocks that the first side added to.
    """
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    merged = _apply_additions(base, theirs, onto=ours)
    return _apply_additions(base, ours, onto=theirs) if merged is None else merged


def _nonblank_lines(text: str) -> list[str]:
    return [line.rstrip() for line in normalize_newlines(text).split("\n") if line.strip()]


def _apply_additions(base: str, grown: str, onto: str) -> str | None:
    """Return `onto` with everything that `grown` added to `base`, or None if that cannot be done safely."""
    old = parse(base)
    new = parse(grown)
    other = parse(onto)
    lessons = additions(old, new)
    if not only_added(base, grown) or _regroups_old_lines(old, new, lessons):
        return None
    if not all(_place_survives(old, other, lesson) for lesson in lessons):
        return None
    # A bullet that both sides added is kept once.
    other_bullets = lesson_fingerprints(lesson for lesson in additions(old, other) if lesson.is_bullet)
    merged = onto
    try:
        for section in new.sections:
            if not old.sections_at(section.path):
                merged = add_section(merged, with_title_placeholder(section.path, old))
        for lesson in lessons:
            parts = new_parts(lesson, other_bullets) if lesson.is_bullet else [lesson]
            for part in parts:
                merged = add_lesson(merged, part)
    except SupervisorError:
        return None
    # Nobody reviews this merge, so make sure that no added line was lost.
    added_lines = set(_nonblank_lines(grown)) - set(_nonblank_lines(base))
    return merged if _contains_all(merged, added_lines) else None


def _regroups_old_lines(old: Outline, new: Outline, lessons: list[Lesson]) -> bool:
    """Return whether an added heading, bullet or code fence has put old lines in another section or block."""
    extended = {comparison_key(lesson.extends) for lesson in lessons if lesson.extends}
    # Compared the other way round, the "additions" are the old blocks that are no longer in their place.
    displaced = [block for lesson in additions(new, old) for block in lesson.blocks]
    if any(block.key not in extended for block in displaced):
        return True
    return not all(new.sections_at(section.path) for section in old.sections)


def _place_survives(old: Outline, other: Outline, lesson: Lesson) -> bool:
    """Return whether the other side has kept the sections, bullets and block that the lesson adds to."""
    for depth in range(len(lesson.path)):
        path = lesson.path[: depth + 1]
        if find_sections(old, path) and not find_sections(other, path):
            return False
    return has_place(other, lesson)


def _contains_all(text: str, lines: set[str]) -> bool:
    """Return whether the words of each line occur in the text, whatever their case, spacing or marker."""
    words = " ".join(text.casefold().split())
    return all(comparison_key(line).lstrip("# ") in words for line in lines)
