"""Defines a lesson, finds lessons by comparing two versions of a memory file, and recognizes repeats.

Repeats are recognized by fingerprints: strings that identify a block's text, whichever section or
memory file the block is in. The store keeps fingerprints, so their format must not change.
"""

import json
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from supervisor.learnings import outline
from supervisor.model import Learning
from supervisor.redaction import redact
from supervisor.text import printable

# In a lesson's path, this is a placeholder for the file's title, which the user may change at any time.
TITLE = outline.Heading(1, "")
# The section for lessons that an agent reported in a `LEARNING:` line instead of writing them in a file.
PITFALLS = outline.Heading(2, "Known Pitfalls")


@dataclass(frozen=True)
class Lesson:
    """A Markdown block that an agent added to a memory file, or added lines to, with its place there."""

    text: str
    source: str = ""  # the name of the task or worktree that it came from
    file: str | None = None  # the memory file; None for a LEARNING line
    path: tuple[outline.Heading, ...] = (TITLE, PITFALLS)  # the headings that it is under
    parents: tuple[str, ...] = ()  # the texts of the older bullets that it is nested in, outermost first
    before: str | None = None  # the comparison key of the older block that followed it
    extends: str | None = None  # if lines were added to an older block, that block's earlier text

    @cached_property
    def blocks(self) -> list[outline.MarkdownBlock]:
        """The lesson's text, parsed."""
        return outline.parse(self.text).blocks

    @property
    def is_bullet(self) -> bool:
        return any(block.is_bullet for block in self.blocks)

    @property
    def added(self) -> str:
        """The lines that the agent wrote: the whole text, unless the lesson extends an older block."""
        old_lines = outline.find_lines(self.extends or "", self.text) or []
        new_lines = [line for number, line in enumerate(self.text.split("\n")) if number not in old_lines]
        return "\n".join(new_lines).strip("\n")

    @property
    def section(self) -> str:
        """The headings that the lesson is under, for display, such as `Testing > Fixtures`."""
        return " > ".join(heading.name for heading in self.path if heading.name)

    def nested_lesson(self, parent: outline.MarkdownBlock, child: outline.MarkdownBlock) -> Self:
        """Return `child`, a bullet nested in this lesson's block `parent`, as a lesson of its own."""
        parents = (*self.parents, parent.own_text)
        return replace(self, text=child.text, parents=parents, before=None, extends=None)


def sanitize(text: str) -> str:
    """Make an agent's text safe to print, store and write to a file: no secrets or control characters."""
    return redact(printable(outline.normalize_newlines(text)))


def encode_place(lesson: Lesson) -> str:
    """Return a lesson's place in its file as JSON, for the store's `section` column."""
    return json.dumps({name: getattr(lesson, name) for name in ("path", "parents", "before", "extends")})


def from_row(row: Learning) -> Lesson:
    """Rebuild a lesson from its row in the store. A row with no place is a LEARNING line."""
    if row.section is None:
        return Lesson(as_bullet(sanitize(row.text)), row.source, row.file)
    place = json.loads(row.section)
    path = tuple(outline.Heading(*heading) for heading in place["path"])
    parents = tuple(place["parents"])
    return Lesson(row.text, row.source, row.file, path, parents, place["before"], place["extends"])


def as_bullet(text: str) -> str:
    """Format the text as one `- ` bullet, replacing any marker that it has."""
    return "- " + outline.without_marker(text.strip()).replace("\n", "\n  ")


def additions(base: outline.Outline, changed: outline.Outline) -> list[Lesson]:
    """Return a lesson for each block of `changed` that is new to its section or has grown, in file order."""
    kept = {block.key for block in changed.blocks}
    gone = [block for block in base.blocks if block.key not in kept]
    lessons: list[Lesson] = []
    for section in changed.sections:
        old = [block for old_section in base.sections_at(section.path) for block in old_section.blocks]
        place = Lesson("", path=with_title_placeholder(section.path, base))
        lessons += _added_blocks(old, section.blocks, gone, place)
    return lessons


def with_title_placeholder(
    path: tuple[outline.Heading, ...], base: outline.Outline
) -> tuple[outline.Heading, ...]:
    """Return the path with the title of `base` replaced by `TITLE`, so that it survives a change of title.

    A file with several level-1 headings has no single title, so there the path is returned unchanged.
    """
    top_headings = tuple(s.path[0] for s in base.sections if s.path and s.path[-1].level == 1)
    if path and path[:1] == base.title == top_headings:
        return (TITLE, *path[1:])
    return path


def _added_blocks(
    old: Sequence[outline.MarkdownBlock],
    new: Sequence[outline.MarkdownBlock],
    gone: Sequence[outline.MarkdownBlock],
    place: Lesson,
) -> Iterator[Lesson]:
    """Yield what the sibling blocks `new` add to `old`, looking inside the bullets that both have.

    `gone` are the old blocks whose text no longer occurs: a new block may be one of them with more lines.
    `place` is an empty lesson that gives the section and the parent bullets.
    """
    old_keys = {block.key for block in old}
    for index, block in enumerate(new):
        before = next((later.key for later in new[index + 1 :] if later.key in old_keys), None)
        originals = [same for same in old if same.key == block.key]
        if not originals:
            shorter = _grown_from(block, gone)
            if shorter:
                originals = [shorter]
                yield replace(place, text=block.own_text, before=before, extends=shorter.own_text)
        if originals:
            old_children = [child for original in originals for child in original.children]
            kept = {child.key for child in block.children}
            gone_children = [child for child in old_children if child.key not in kept]
            inside = replace(place, parents=(*place.parents, originals[0].own_text))
            yield from _added_blocks(old_children, block.children, gone_children, inside)
        elif outline.comparison_key(block.text):
            yield replace(place, text=block.text, before=before)


def _grown_from(
    block: outline.MarkdownBlock, gone: Sequence[outline.MarkdownBlock]
) -> outline.MarkdownBlock | None:
    """Return the first block in `gone` that became `block` by gaining lines, if there is one."""
    for old in gone:
        if old.key and old.is_bullet == block.is_bullet and outline.find_lines(old.own_text, block.own_text):
            return old
    return None


def block_fingerprints(blocks: Iterable[outline.MarkdownBlock], parents: Sequence[str] = ()) -> set[str]:
    """Return the fingerprints of these blocks and of all bullets nested in them.

    `parents` are the texts of the bullets that the blocks are themselves nested in.
    """
    found = set()
    for block in blocks:
        found.add(_fingerprint_under(parents, block))
        found.add(_fingerprint_at_any_depth(block))
        found |= block_fingerprints(block.children, (*parents, block.own_text))
    return found


def lesson_fingerprints(lessons: Iterable[Lesson]) -> set[str]:
    """Return the fingerprints of all blocks in these lessons."""
    return {each for lesson in lessons for each in block_fingerprints(lesson.blocks, lesson.parents)}


def file_fingerprints(texts: Iterable[str]) -> set[str]:
    """Return the fingerprints of all blocks in these texts of memory files."""
    return {each for text in texts for each in block_fingerprints(outline.parse(sanitize(text)).blocks)}


def _fingerprint_under(parents: Sequence[str], block: outline.MarkdownBlock) -> str:
    # The parents count, because `- Run the tests first` can rightly be nested in two different bullets.
    return "\n".join([*map(outline.comparison_key, parents), block.key])


def _fingerprint_at_any_depth(block: outline.MarkdownBlock) -> str:
    return f"\n{block.key}"


def _is_known(block: outline.MarkdownBlock, parents: Sequence[str], known: Set[str]) -> bool:
    """Return whether a block that is nested in `parents` repeats one whose fingerprints are in `known`.

    A nested block repeats one under the same parents, or an outermost one.
    An outermost block repeats one at any depth.
    """
    elsewhere = _fingerprint_under((), block) if parents else _fingerprint_at_any_depth(block)
    return _fingerprint_under(parents, block) in known or elsewhere in known


def new_parts(lesson: Lesson, known: Set[str]) -> list[Lesson]:
    """Return what a lesson adds to the `known` fingerprints: the lesson itself, or its new nested bullets."""
    parts = []
    for block in lesson.blocks:
        if not _is_known(block, lesson.parents, known):
            return [lesson]
        for child in block.children:
            parts += new_parts(lesson.nested_lesson(block, child), known)
    return parts


def without_repeats(lessons: Iterable[Lesson], known: Set[str]) -> list[Lesson]:
    """Return the parts of the lessons that repeat neither the `known` fingerprints nor an earlier lesson.

    Horizontal rules and empty bullets are dropped too, as they teach nothing.
    """
    seen = set(known)
    found: list[Lesson] = []
    for lesson in lessons:
        parts = [part for part in new_parts(lesson, seen) if part.text.strip("-*+_ \t\n")]
        seen |= lesson_fingerprints(parts)
        found += parts
    return found
