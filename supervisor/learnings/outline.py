"""Parses a memory file's Markdown into sections and blocks, each of which knows its line numbers.

Line numbers start at 0, and an `end` is the line after the last one, as in a slice.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode


BOM = "\ufeff"
BULLET_MARKER = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])(?:\s+|$)")
CODE_FENCE = re.compile(r"\s*(`{3,}|~{3,})")

_FRONT_MATTER = r"(?s)---\n[\w-]+:.*?\n---\n"
_LINE_WITH_END = r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+"


class Heading(NamedTuple):
    level: int  # 1 for `#`, 2 for `##`, and so on
    name: str


@dataclass(frozen=True)
class MarkdownBlock:
    """A bullet with everything nested in it, or a paragraph, table, comment or piece of code."""

    start: int
    end: int
    text: str  # without its indent
    own_text: str  # the same, without its nested bullets
    own_lines: tuple[int, ...]  # the line numbers of `own_text`
    indent: str = ""
    is_bullet: bool = False
    children: tuple[MarkdownBlock, ...] = ()  # its nested bullets

    @cached_property
    def key(self) -> str:
        """The form in which this block is compared with others. Its nested bullets do not count."""
        return comparison_key(self.own_text)


@dataclass(frozen=True)
class Section:
    """A heading and the blocks between it and the next heading of any level."""

    path: tuple[Heading, ...]  # the enclosing headings, then its own; empty for the text above all headings
    start: int
    body_start: int  # the line after the heading
    blocks: list[MarkdownBlock] = field(default_factory=list)


@dataclass(frozen=True)
class Outline:
    """A parsed file. Joining `bom` and `lines` gives the original text back exactly."""

    bom: str
    lines: tuple[str, ...]  # with their line ends
    sections: tuple[Section, ...]  # the first is always the text above all headings, which may be empty

    @property
    def blocks(self) -> list[MarkdownBlock]:
        """The outermost blocks of all sections, in order."""
        return [block for section in self.sections for block in section.blocks]

    @property
    def title(self) -> tuple[Heading, ...]:
        """The path of the file's first heading if that is a level-1 heading, and otherwise an empty path."""
        if len(self.sections) > 1 and self.sections[1].path[0].level == 1:
            return self.sections[1].path[:1]
        return ()

    def sections_at(self, path: Sequence[Heading]) -> list[Section]:
        """Return the sections whose headings have these names, whatever their levels. Headings may repeat."""
        wanted = _heading_keys(path)
        return [section for section in self.sections if _heading_keys(section.path) == wanted]


def _heading_keys(path: Sequence[Heading]) -> list[str]:
    return [comparison_key(heading.name) for heading in path]


def comparison_key(text: str) -> str:
    """Normalize a text for comparison: case, spacing, the bullet marker and a final full stop are dropped."""
    return " ".join(without_marker(text).casefold().split()).removesuffix(".")


def without_marker(text: str) -> str:
    """Return the text without its leading bullet marker, such as `- ` or `1. `, if it has one."""
    marker = BULLET_MARKER.match(text)
    return text[marker.end() :] if marker else text


def normalize_newlines(text: str) -> str:
    """Return the text with LF line ends, and without a byte order mark."""
    return re.sub(r"\r\n?", "\n", text.removeprefix(BOM))


@cache
def _markdown() -> MarkdownIt:
    """Return a parser of block structure only. The library is slow to import, so it loads on first use."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 100}).disable(["inline", "reference"])


def parse(text: str) -> Outline:
    """Split Markdown text into sections and blocks. YAML front matter becomes one block."""
    from markdown_it.tree import SyntaxTreeNode

    source = normalize_newlines(text)
    lines = source.split("\n")
    sections = [Section((), 0, 0)]
    if front_matter := re.match(_FRONT_MATTER, source):
        # Blank it out, because Markdown would read its closing `---` as the underline of a heading.
        length = front_matter[0].count("\n")
        sections[0].blocks.append(_prose_block(lines, 0, length))
        source = "\n" * length + source[front_matter.end() :]
    for node in SyntaxTreeNode(_markdown().parse(source)).children:
        start, end = _line_range(node, lines)
        if node.type == "heading":
            heading = Heading(int(node.tag[1]), " ".join(node.children[0].content.split()))
            enclosing = [outer for outer in sections[-1].path if outer.level < heading.level]
            sections.append(Section((*enclosing, heading), start, end))
        else:
            sections[-1].blocks.extend(_bullet_blocks(node, lines) or [_prose_block(lines, start, end)])
    return Outline(
        bom=BOM if text.startswith(BOM) else "",
        lines=tuple(re.findall(_LINE_WITH_END, text.removeprefix(BOM))),
        sections=tuple(sections),
    )


def _line_range(node: SyntaxTreeNode, lines: list[str]) -> tuple[int, int]:
    """Return where a node starts and ends, leaving out any blank lines at its end."""
    start, end = node.map or (0, 0)
    while end > start + 1 and not lines[end - 1].strip():
        end -= 1
    return start, end


def _prose_block(lines: list[str], start: int, end: int) -> MarkdownBlock:
    text = "\n".join(lines[start:end])
    return MarkdownBlock(start, end, text, own_text=text, own_lines=tuple(range(start, end)))


def _bullet_blocks(node: SyntaxTreeNode, lines: list[str]) -> list[MarkdownBlock]:
    """Return a block for each item of a list, and nothing for a node that is not a list."""
    return [_bullet_block(item, lines) for item in node.children if item.type == "list_item"]


def _bullet_block(node: SyntaxTreeNode, lines: list[str]) -> MarkdownBlock:
    start, end = _line_range(node, lines)
    # In `- - text`, the inner bullet has no line to itself, so it is not a child.
    children = tuple(
        child for part in node.children for child in _bullet_blocks(part, lines) if child.start > start
    )
    nested_lines = {number for child in children for number in range(child.start, child.end)}
    own_lines = tuple(number for number in range(start, end) if number not in nested_lines)
    indent = lines[start].removesuffix(lines[start].lstrip())

    def text_of(numbers: Iterable[int]) -> str:
        return "\n".join(lines[number].removeprefix(indent) for number in numbers)

    text = text_of(range(start, end))
    return MarkdownBlock(
        start, end, text, text_of(own_lines), own_lines, indent, is_bullet=True, children=children
    )


def ends_unclosed(text: str) -> bool:
    """Return whether the text ends inside a code fence or a comment, which would hide whatever follows."""
    tokens = _markdown().parse(normalize_newlines(text) + "\n\n# end")
    return tokens[-1].type != "heading_close"


def find_lines(old: str, new: str) -> list[int] | None:
    """Return the line number in `new` of each non-blank line of `old`.

    Returns None unless all of them are there in the same order, that is, unless lines were only added.
    """
    remaining = enumerate(new.split("\n"))  # each search goes on where the one before it stopped
    numbers = []
    for wanted in (comparison_key(line) for line in old.split("\n") if line.strip()):
        for number, line in remaining:
            if line.strip() and comparison_key(line) == wanted:
                numbers.append(number)
                break
        else:
            return None
    return numbers
