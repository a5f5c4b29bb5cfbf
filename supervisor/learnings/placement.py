"""Inserts a lesson at the right place in a memory file's text.

Lines are only ever inserted. The file's own lines stay as they are, byte for byte.
"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.learnings.lesson import TITLE, Lesson, as_bullet
from supervisor.learnings.outline import (
    BULLET_MARKER,
    CODE_FENCE,
    Heading,
    MarkdownBlock,
    Outline,
    Section,
    comparison_key,
    ends_unclosed,
    find_lines,
    parse,
)

_HTML_CLOSERS = ("-->", "</pre>", "?>", "]]>")


def add_lesson(text: str, lesson: Lesson) -> str:
    """Return a file's text with the lesson inserted, and with the lesson's headings if they were missing.

    What is already in that place is not repeated. Raises if an unclosed code fence or comment in the
    file would hide the lesson.
    """
    outline = parse(text)
    if lesson.extends is not None:
        if block := _find_extended_block(outline, lesson):
            return _extend_block(text, block, lesson.extends, lesson.text)
        return add_lesson(text, replace(lesson, text=_added_lines_as_block(lesson), extends=None))
    parent = _find_parent(outline, lesson)
    if not parent and not find_sections(outline, lesson.path):
        text = add_section(text, lesson.path)
        outline = parse(text)
    siblings = parent.children if parent else _blocks_at(outline, lesson.path)
    if len(lesson.blocks) == 1 and any(sibling.key == lesson.blocks[0].key for sibling in siblings):
        # The block itself is already there, but the bullets nested in it may be new.
        (block,) = lesson.blocks
        outer = lesson if parent else replace(lesson, parents=())
        for child in block.children:
            text = add_lesson(text, outer.nested_lesson(block, child))
        return text
    if parent:
        return _insert_in_bullet(outline, parent, lesson)
    return _insert_in_section(outline, find_sections(outline, lesson.path), lesson)


def has_place(outline: Outline, lesson: Lesson) -> bool:
    """Return whether the file still has the block that the lesson extends, or a bullet that it is nested in.

    A lesson that does neither always has a place.
    """
    if lesson.extends is not None:
        return _find_extended_block(outline, lesson) is not None
    return not lesson.parents or _find_parent(outline, lesson) is not None


def find_sections(outline: Outline, path: tuple[Heading, ...]) -> list[Section]:
    """Return the file's sections at a lesson's path, even if the file's title has changed since."""
    return outline.sections_at(_with_current_title(outline, path))


def _with_current_title(outline: Outline, path: tuple[Heading, ...]) -> tuple[Heading, ...]:
    """Adapt a lesson's path to a file whose title may have been changed, added or removed."""
    if path[:1] == (TITLE,):
        return outline.title + path[1:]
    if path and path[0].level > 1 and not outline.sections_at(path[:1]):
        return outline.title + path
    return path


def _blocks_at(outline: Outline, path: tuple[Heading, ...]) -> list[MarkdownBlock]:
    return [block for section in find_sections(outline, path) for block in section.blocks]


def add_section(text: str, path: tuple[Heading, ...]) -> str:
    """Return a file's text with the missing headings of `path` added, each after its last sibling section."""
    path = _with_current_title(parse(text), path)
    for depth, heading in enumerate(path):
        outline = parse(text)
        if outline.sections_at(path[: depth + 1]):
            continue
        candidates = outline.sections_at(path[:depth]) or outline.sections
        enclosing = candidates[-1] if depth else candidates[0]
        enclosing_level = enclosing.path[-1].level if enclosing.path else 0
        level = max(heading.level, enclosing_level + 1)
        later = outline.sections[outline.sections.index(enclosing) + 1 :]
        line = next((s.start for s in later if s.path[-1].level < level), len(outline.lines))
        heading_line = f"{'#' * min(level, 6)} {heading.name}"
        text = _insert(outline, line, heading_line, blank_above=True, blank_below=True)
    return text


def _find_block(blocks: Sequence[MarkdownBlock], own_text: str) -> MarkdownBlock | None:
    """Return the first block with this text, or else the first that has this text with lines added."""
    wanted = comparison_key(own_text)
    same = next((block for block in blocks if block.key == wanted), None)
    return same or next((block for block in blocks if find_lines(own_text, block.own_text)), None)


def _find_nested(outline: Outline, path: tuple[Heading, ...], texts: Sequence[str]) -> MarkdownBlock | None:
    """Return the block with the last of these texts, where each text's block is nested in the one before."""
    # Look in the section at `path` first, and then everywhere: the user may have moved the bullet.
    block = _find_block(_blocks_at(outline, path) + outline.blocks, texts[0])
    for text in texts[1:]:
        if block is None:
            return None
        block = _find_block(block.children, text)
    return block


def _find_parent(outline: Outline, lesson: Lesson) -> MarkdownBlock | None:
    """Return the bullet in the file that the lesson belongs under, if there is one."""
    # If the user deleted the outer bullets, an inner one may have been collected without them.
    for skipped in range(len(lesson.parents)):
        block = _find_nested(outline, lesson.path, lesson.parents[skipped:])
        if block and block.is_bullet:
            return block
    return None


def _find_extended_block(outline: Outline, lesson: Lesson) -> MarkdownBlock | None:
    """Return the block in the file that the lesson adds lines to, if it still has all its old lines."""
    old = lesson.extends or ""
    block = _find_nested(outline, lesson.path, (*lesson.parents, old))
    return block if block and find_lines(old, block.own_text) else None


def _extend_block(text: str, block: MarkdownBlock, old: str, new: str) -> str:
    """Return a file's text with the lines that `new` adds to `old` inserted into `block`.

    Each group of added lines goes after the old line that it followed, and after any lines that
    others have added there since.
    """
    gaps = zip(_gaps(old, block.own_text), _gaps(old, new), strict=True)
    # From the bottom up, so that an insertion does not shift the line numbers of those still to come.
    for (end, present), (_, added) in reversed(list(gaps)):
        present_keys = {comparison_key(line) for line in present}
        missing = [line for line in added if not line.strip() or comparison_key(line) not in present_keys]
        if any(line.strip() for line in missing):
            # Fences come in pairs, so a group that has one is inserted whole, repeats included.
            lines = added if any(CODE_FENCE.match(line) for line in added) else missing
            number = block.own_lines[end - 1] + 1 if end else block.start
            text = _insert(parse(text), number, textwrap.indent("\n".join(lines), block.indent))
    return text


def _gaps(old: str, new: str) -> list[tuple[int, list[str]]]:
    """Return the groups of lines that `new` has before, between and after the lines of `old`.

    A group may be empty. Each comes with the number of the line in `new` that follows it.
    """
    lines = new.split("\n")
    old_lines = find_lines(old, new) or []
    starts = [0, *(number + 1 for number in old_lines)]
    ends = [*old_lines, len(lines)]
    return [(end, lines[start:end]) for start, end in zip(starts, ends, strict=True)]


def _added_lines_as_block(lesson: Lesson) -> str:
    """Return a lesson's added lines as a block of their own, for when the block that it extended is gone."""
    if lesson.is_bullet:
        return as_bullet(textwrap.dedent(lesson.added))
    if CODE_FENCE.match(lesson.text):
        opening_fence = lesson.text.partition("\n")[0]
        return f"{opening_fence}\n{lesson.added}"
    return lesson.added


def _insert_in_bullet(outline: Outline, parent: MarkdownBlock, lesson: Lesson) -> str:
    """Return the file's text with the lesson nested in `parent`: before the bullet it preceded, or last."""
    for child in parent.children:
        if child.key == lesson.before:
            return _insert(outline, child.start, _styled_like(child, lesson.text))
    if parent.children:
        last = parent.children[-1]
        return _insert(outline, last.end, _styled_like(last, lesson.text))
    marker = BULLET_MARKER.match(parent.own_text)
    indent = parent.indent + " " * len(marker[0].expandtabs(4) if marker else "- ")
    return _insert(outline, parent.end, textwrap.indent(lesson.text, indent))


def _insert_in_section(outline: Outline, sections: list[Section], lesson: Lesson) -> str:
    """Return the file's text with the lesson as an outermost block of one of these same-named sections."""
    # A heading may occur twice. Prefer the section that has the block that followed the lesson.
    section = next((s for s in sections if any(b.key == lesson.before for b in s.blocks)), sections[-1])
    index = _index_in_section(section.blocks, lesson)
    above = section.blocks[index - 1] if index > 0 else None
    below = section.blocks[index] if index < len(section.blocks) else None
    # A bullet joins a list that is next to it, with no blank line between them.
    list_above = above if lesson.is_bullet and above and above.is_bullet else None
    list_below = below if lesson.is_bullet and below and below.is_bullet else None

    if list_above:
        line = list_above.end
    elif list_below:
        line = list_below.start
    elif above:
        line = above.end
    elif below:
        line = below.start
    else:
        line = section.body_start
        if section.path and line < len(outline.lines) and not outline.lines[line].strip():
            line += 1  # keep the blank line that follows the heading

    neighbour = list_above or list_below
    text = _styled_like(neighbour, lesson.text) if neighbour else _closed(lesson.text)
    return _insert(outline, line, text, blank_above=not list_above, blank_below=not list_below)


def _index_in_section(blocks: Sequence[MarkdownBlock], lesson: Lesson) -> int:
    """Return how many of a section's blocks should come before the lesson."""
    keys = [block.key for block in blocks]
    if lesson.before in keys:
        return keys.index(lesson.before)
    if lesson.file is not None:
        return len(blocks)
    # A LEARNING line joins the section's list, ahead of any closing remark or horizontal rule.
    bullets = [index for index, block in enumerate(blocks) if block.is_bullet]
    if bullets:
        return bullets[-1] + 1
    ends_with_rule = keys[-1:] == ["---"]
    return len(blocks) - 1 if ends_with_rule else len(blocks)


def _styled_like(neighbour: MarkdownBlock, text: str) -> str:
    """Return a bullet with its neighbour's indent and marker. Another marker would start another list."""
    if neighbour.text[0] in "-*+" and text[0] in "-*+":
        text = neighbour.text[0] + text[1:]
    return textwrap.indent(text, neighbour.indent)


def _closed(text: str) -> str:
    """Close any code fence or HTML block that the text leaves open, so that it cannot hide what follows."""
    if not ends_unclosed(text):
        return text
    fence = CODE_FENCE.match(text)
    for closer in [fence[1]] if fence else _HTML_CLOSERS:
        closed = f"{text}\n{closer}"
        if not ends_unclosed(closed):
            return closed
    return text


def _insert(
    outline: Outline, line: int, text: str, *, blank_above: bool = False, blank_below: bool = False
) -> str:
    """Return the file's text with `text` inserted before line number `line`, using the file's line ends.

    `blank_above` and `blank_below` ask for a blank line on that side, unless there is one already.
    """
    head = list(outline.lines[:line])
    tail = outline.lines[line:]
    if blank_above and ends_unclosed("".join(head)):
        raise SupervisorError(
            "It ends inside a code fence or a comment, which would hide the lessons.",
            "Close that and run this again.",
        )
    first_line_end = re.search(r"\r\n?|\n", "".join(outline.lines[:1]))
    newline = first_line_end[0] if first_line_end else "\n"
    if head and not head[-1].endswith(("\r", "\n")):
        head[-1] += newline
    above = "\n" if blank_above and head and head[-1].strip() else ""
    below = "\n" if blank_below and tail and tail[0].strip() else ""
    inserted = f"{above}{text}\n{below}".replace("\n", newline)
    return "".join([outline.bom, *head, inserted, *tail])
