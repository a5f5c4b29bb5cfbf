"""Puts a lesson into a file's text. Lines are only ever inserted: the file's own stay byte for byte."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.learnings.lesson import TITLE, Lesson, as_bullet
from supervisor.learnings.outline import (
    FENCE,
    MARKER,
    Block,
    Heading,
    Outline,
    Section,
    align,
    is_open,
    key,
    parse,
)

_HTML_CLOSERS = ("-->", "</pre>", "?>", "]]>")


def add(text: str, lesson: Lesson) -> str:
    """The text with the lesson in it. What is already in that place is not repeated."""
    outline = parse(text)
    parent = _parent(outline, lesson)
    if lesson.extends is not None:
        if block := _lengthened(outline, lesson):
            return _lengthen(text, block, lesson.extends, lesson.text)
        return add(text, replace(lesson, text=_standalone(lesson), extends=None))
    if not parent and not sections_at(outline, lesson.path):
        text = add_section(text, lesson.path)
        outline = parse(text)
    siblings = parent.children if parent else _blocks_at(outline, lesson.path)
    if len(lesson.blocks) == 1 and any(sibling.key == lesson.blocks[0].key for sibling in siblings):
        holder = lesson if parent else replace(lesson, parents=())
        for child in lesson.blocks[0].children:
            text = add(text, holder.below(lesson.blocks[0], child))
        return text
    if parent:
        return _nest(outline, parent, lesson)
    return _append(outline, sections_at(outline, lesson.path), lesson)


def has_place(outline: Outline, lesson: Lesson) -> bool:
    """Whether the bullets and the block that the lesson adds to are still there."""
    if lesson.extends is not None:
        return _lengthened(outline, lesson) is not None
    return not lesson.parents or _parent(outline, lesson) is not None


def sections_at(outline: Outline, path: tuple[Heading, ...]) -> list[Section]:
    return outline.at(_local(outline, path))


def _local(outline: Outline, path: tuple[Heading, ...]) -> tuple[Heading, ...]:
    """The path in a file whose title may have been changed, added or removed."""
    if path[:1] == (TITLE,):
        return outline.title + path[1:]
    if path and path[0].level > 1 and not outline.at(path[:1]):
        return outline.title + path
    return path


def _blocks_at(outline: Outline, path: tuple[Heading, ...]) -> list[Block]:
    return [block for section in sections_at(outline, path) for block in section.blocks]


def add_section(text: str, path: tuple[Heading, ...]) -> str:
    """The text with whichever of these headings it lacks, each after the last of its rank."""
    path = _local(parse(text), path)
    for depth, heading in enumerate(path):
        outline = parse(text)
        if outline.at(path[: depth + 1]):
            continue
        outer = (outline.at(path[:depth]) or outline.sections)[-1 if depth else 0]
        level = max(heading.level, outer.path[-1].level + 1 if outer.path else 1)
        later = outline.sections[outline.sections.index(outer) + 1 :]
        line = next((s.start for s in later if s.path[-1].level < level), len(outline.lines))
        text = _insert(outline, line, f"{'#' * min(level, 6)} {heading.name}", apart=(True, True))
    return text


def _find(blocks: Sequence[Block], own: str) -> Block | None:
    """The block with this text, or else one that has grown from it."""
    wanted = key(own)
    same = next((block for block in blocks if block.key == wanted), None)
    return same or next((block for block in blocks if align(own, block.own)), None)


def _follow(outline: Outline, path: tuple[Heading, ...], trail: Sequence[str]) -> Block | None:
    # The owner may have moved the bullet to another section.
    block = _find(_blocks_at(outline, path) + outline.blocks, trail[0])
    for own in trail[1:]:
        block = block and _find(block.children, own)
    return block


def _parent(outline: Outline, lesson: Lesson) -> Block | None:
    # Where outer bullets were deleted, an inner one may have been collected without them.
    trails = (lesson.parents[skipped:] for skipped in range(len(lesson.parents)))
    found = (_follow(outline, lesson.path, trail) for trail in trails)
    return next((block for block in found if block and block.bullet), None)


def _lengthened(outline: Outline, lesson: Lesson) -> Block | None:
    old = lesson.extends or ""
    block = _follow(outline, lesson.path, (*lesson.parents, old))
    return block if block and align(old, block.own) else None


def _lengthen(text: str, block: Block, old: str, new: str) -> str:
    """Insert each run of added lines after the line that it followed, and after what others put there."""
    here, there = _runs(old, block.own), _runs(old, new)
    for (end, present), (_, run) in reversed(list(zip(here, there, strict=True))):
        keys = {key(line) for line in present}
        fresh = [line for line in run if not line.strip() or key(line) not in keys]
        if any(line.strip() for line in fresh):
            # Fences come in pairs, so a run that has one is never thinned.
            lines = run if any(FENCE.match(line) for line in run) else fresh
            line = block.own_lines[end - 1] + 1 if end else block.start
            text = _insert(parse(text), line, textwrap.indent("\n".join(lines), block.indent))
    return text


def _runs(old: str, new: str) -> list[tuple[int, list[str]]]:
    """The lines of `new` before, between and after those of `old`, each run with where it ends."""
    lines, kept = new.split("\n"), align(old, new) or []
    return [(end, lines[last + 1 : end]) for last, end in zip([-1, *kept], [*kept, len(lines)], strict=True)]


def _standalone(lesson: Lesson) -> str:
    """The added lines alone, as the block that they were added to has been deleted or rewritten."""
    if lesson.bullet:
        return as_bullet(textwrap.dedent(lesson.added))
    if FENCE.match(lesson.text):
        return lesson.text.partition("\n")[0] + "\n" + lesson.added
    return lesson.added


def _nest(outline: Outline, parent: Block, lesson: Lesson) -> str:
    if following := next((child for child in parent.children if child.key == lesson.before), None):
        return _insert(outline, following.start, _like(following, lesson.text))
    if parent.children:
        return _insert(outline, parent.children[-1].end, _like(parent.children[-1], lesson.text))
    marker = MARKER.match(parent.own)
    indent = parent.indent + " " * len(marker[0].expandtabs(4) if marker else "- ")
    return _insert(outline, parent.end, textwrap.indent(lesson.text, indent))


def _append(outline: Outline, sections: list[Section], lesson: Lesson) -> str:
    # A heading may occur twice.
    section = next((s for s in sections if any(b.key == lesson.before for b in s.blocks)), sections[-1])
    index = _position(section.blocks, lesson)
    above, below = section.blocks[:index][-1:], section.blocks[index : index + 1]
    joins = [lesson.bullet and any(block.bullet for block in side) for side in (above, below)]
    text = _like((above if joins[0] else below)[0], lesson.text) if any(joins) else _closed(lesson.text)
    if below and (joins[1] or not above) and not joins[0]:
        line = below[0].start
    else:
        line = above[0].end if above else section.body
    if not above and not below and section.path and line < len(outline.lines):
        line += not outline.lines[line].strip()
    return _insert(outline, line, text, apart=(not joins[0], not joins[1]))


def _position(blocks: Sequence[Block], lesson: Lesson) -> int:
    """How many of its section's blocks come before the lesson."""
    keys = [block.key for block in blocks]
    if lesson.before in keys:
        return keys.index(lesson.before)
    if lesson.file is not None:
        return len(blocks)
    # A LEARNING line joins the list, ahead of any closing remark or rule.
    ends = [n + 1 for n, block in enumerate(blocks) if block.bullet]
    return ends[-1] if ends else len(blocks) - (keys[-1:] == ["---"])


def _like(neighbour: Block, text: str) -> str:
    """With its neighbour's indent and marker: another marker would start another list."""
    if neighbour.text[0] in "-*+" and text[0] in "-*+":
        text = neighbour.text[0] + text[1:]
    return textwrap.indent(text, neighbour.indent)


def _closed(text: str) -> str:
    """An agent's unclosed fence or comment must not swallow the rest of the owner's file."""
    fence = FENCE.match(text)
    tries = [text, *(f"{text}\n{closer}" for closer in ([fence[1]] if fence else _HTML_CLOSERS))]
    return next((attempt for attempt in tries if not is_open(attempt)), text)


def _insert(outline: Outline, line: int, text: str, apart: tuple[bool, bool] = (False, False)) -> str:
    """`apart` says whether it needs a blank line above it, and below it."""
    head, tail = list(outline.lines[:line]), outline.lines[line:]
    if apart[0] and is_open("".join(head)):
        raise SupervisorError(
            "It ends inside a code fence or a comment, which would hide the lessons.",
            "Close that and run this again.",
        )
    first_end = re.search(r"\r\n?|\n", "".join(outline.lines[:1]))
    newline = first_end[0] if first_end else "\n"
    if head and not head[-1].endswith(("\r", "\n")):
        head[-1] += newline
    above = "\n" if apart[0] and head and head[-1].strip() else ""
    below = "\n" if apart[1] and tail and tail[0].strip() else ""
    return "".join([outline.bom, *head, f"{above}{text}\n{below}".replace("\n", newline), *tail])
