"""Reads a memory file as sections of blocks, each tied to its lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

BOM = "\ufeff"
MARKER = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])(?:\s+|$)")
FENCE = re.compile(r"\s*(`{3,}|~{3,})")

_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*?\n---\n", re.DOTALL)
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 100}).disable(["inline", "reference"])


class Heading(NamedTuple):
    level: int
    name: str


@dataclass(frozen=True)
class Block:
    """A bullet with all that is nested in it, or a paragraph, table, comment or piece of code."""

    start: int
    end: int
    text: str  # without its indent
    own: str  # its text less its nested bullets
    own_lines: tuple[int, ...]
    indent: str = ""
    bullet: bool = False
    children: tuple[Block, ...] = ()

    @cached_property
    def key(self) -> str:
        return key(self.own)


@dataclass(frozen=True)
class Section:
    """What lies between one heading and the next. The text above all headings has an empty path."""

    path: tuple[Heading, ...]
    start: int
    body: int  # the line after the heading
    blocks: tuple[Block, ...] = ()


@dataclass(frozen=True)
class Outline:
    bom: str
    lines: tuple[str, ...]  # with their line ends
    sections: tuple[Section, ...]

    @property
    def blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]

    @property
    def title(self) -> tuple[Heading, ...]:
        """The first heading, if it is a top-level one."""
        return tuple(s.path[0] for s in self.sections[1:2] if s.path[0].level == 1)

    def at(self, path: Sequence[Heading]) -> list[Section]:
        wanted = [key(heading.name) for heading in path]
        return [s for s in self.sections if [key(heading.name) for heading in s.path] == wanted]


def key(text: str) -> str:
    """Equal for texts that differ only in case, spacing, bullet marker or a final full stop."""
    marker = MARKER.match(text)
    return " ".join(text[marker.end() if marker else 0 :].casefold().split()).removesuffix(".")


def plain(text: str) -> str:
    """With plain newlines and no BOM."""
    return re.sub(r"\r\n?", "\n", text.removeprefix(BOM))


def parse(text: str) -> Outline:
    source = plain(text)
    lines = source.split("\n")
    sections = [Section((), 0, 0)]
    blocks: list[list[Block]] = [[]]
    if front := _FRONT_MATTER.match(source):
        # Markdown would read its last line as the underline of a heading.
        length = front[0].count("\n")
        blocks[0].append(_prose(lines, 0, length))
        source = "\n" * length + source[front.end() :]
    for node in SyntaxTreeNode(_MARKDOWN.parse(source)).children:
        start, end = _span(node, lines)
        if node.type == "heading":
            heading = Heading(int(node.tag[1]), " ".join(node.children[0].content.split()))
            above = [outer for outer in sections[-1].path if outer.level < heading.level]
            sections.append(Section((*above, heading), start, end))
            blocks.append([])
        else:
            blocks[-1] += _bullets(node, lines) or [_prose(lines, start, end)]
    return Outline(
        BOM if text.startswith(BOM) else "",
        tuple(re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text.removeprefix(BOM))),
        tuple(replace(section, blocks=tuple(own)) for section, own in zip(sections, blocks, strict=True)),
    )


def _span(node: SyntaxTreeNode, lines: list[str]) -> tuple[int, int]:
    start, end = node.map or (0, 0)
    while end > start + 1 and not lines[end - 1].strip():
        end -= 1
    return start, end


def _prose(lines: list[str], start: int, end: int) -> Block:
    text = "\n".join(lines[start:end])
    return Block(start, end, text, text, tuple(range(start, end)))


def _bullets(node: SyntaxTreeNode, lines: list[str]) -> list[Block]:
    return [_bullet(item, lines) for item in node.children if item.type == "list_item"]


def _bullet(node: SyntaxTreeNode, lines: list[str]) -> Block:
    start, end = _span(node, lines)
    # In `- - text`, the inner bullet has no line to itself.
    children = tuple(
        child for part in node.children for child in _bullets(part, lines) if child.start > start
    )
    nested = {number for child in children for number in range(child.start, child.end)}
    own = tuple(number for number in range(start, end) if number not in nested)
    indent = lines[start].removesuffix(lines[start].lstrip())

    def text(numbers: Iterable[int]) -> str:
        return "\n".join(lines[number].removeprefix(indent) for number in numbers)

    return Block(start, end, text(range(start, end)), text(own), own, indent, True, children)


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.children)


def is_open(text: str) -> bool:
    """Whether it ends inside a code fence or a comment, which would swallow whatever follows."""
    return _MARKDOWN.parse(plain(text) + "\n\n# end")[-1].type != "heading_close"


def align(old: str, new: str) -> list[int] | None:
    """Which lines of `new` are those of `old`, blank ones aside. None unless all are there, in order."""
    remaining = enumerate(new.split("\n"))
    found = []
    for wanted in (key(line) for line in old.split("\n") if line.strip()):
        number = next((n for n, line in remaining if line.strip() and key(line) == wanted), None)
        if number is None:
            return None
        found.append(number)
    return found
