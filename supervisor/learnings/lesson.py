"""What a lesson is, how one is found by comparing two versions of a file, and when two are the same."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from supervisor.learnings.outline import MARKER, Block, Heading, Outline, align, key, parse, plain
from supervisor.model import Learning
from supervisor.text import printable, redact

# Stands for a file's title, which the owner may have changed since.
TITLE = Heading(1, "")
PITFALLS = Heading(2, "Known Pitfalls")


@dataclass(frozen=True)
class Lesson:
    """A block that an agent added or lengthened, and where."""

    text: str
    source: str = ""
    file: str | None = None  # None for a LEARNING line
    path: tuple[Heading, ...] = (TITLE, PITFALLS)
    parents: tuple[str, ...] = ()  # the older bullets that it is nested in, outermost first
    before: str | None = None  # the key of the older block that followed it
    extends: str | None = None  # what the block was before lines were added to it

    @cached_property
    def blocks(self) -> list[Block]:
        return parse(self.text).blocks

    @property
    def bullet(self) -> bool:
        return any(block.bullet for block in self.blocks)

    @property
    def added(self) -> str:
        """The part of its text that is new."""
        old = align(self.extends or "", self.text) or []
        return "\n".join(line for n, line in enumerate(self.text.split("\n")) if n not in old).strip("\n")

    @property
    def section(self) -> str:
        return " > ".join(heading.name for heading in self.path if heading.name)

    def below(self, parent: Block, child: Block) -> Lesson:
        """One of its nested bullets, as a lesson in its own right."""
        return replace(self, text=child.text, parents=(*self.parents, parent.own), before=None, extends=None)


def clean(text: str) -> str:
    """An agent's text, fit for the terminal, the store and the owner's file."""
    return redact(printable(plain(text)))


def place_of(lesson: Lesson) -> str:
    """The value of the store's `section` column."""
    return json.dumps({name: getattr(lesson, name) for name in ("path", "parents", "before", "extends")})


def restore(row: Learning) -> Lesson:
    if row.section is None:
        return Lesson(as_bullet(clean(row.text)), row.source, row.file)
    place = json.loads(row.section)
    path = tuple(Heading(*heading) for heading in place["path"])
    parents = tuple(place["parents"])
    return Lesson(row.text, row.source, row.file, path, parents, place["before"], place["extends"])


def as_bullet(text: str) -> str:
    text = text.strip()
    marker = MARKER.match(text)
    return "- " + text[marker.end() if marker else 0 :].replace("\n", "\n  ")


def additions(base: Outline, changed: Outline) -> list[Lesson]:
    """Each block that is new to its section, in the file's order."""
    kept = {block.key for block in changed.blocks}
    gone = [block for block in base.blocks if block.key not in kept]
    found: list[Lesson] = []
    for section in changed.sections:
        old = [block for same in base.at(section.path) for block in same.blocks]
        place = Lesson("", path=portable(section.path, base))
        found += _compare(old, section.blocks, gone, place)
    return found


def portable(path: tuple[Heading, ...], base: Outline) -> tuple[Heading, ...]:
    tops = tuple(s.path[0] for s in base.sections if s.path and s.path[-1].level == 1)
    return (TITLE, *path[1:]) if path and path[:1] == base.title == tops else path


def _compare(
    old: Sequence[Block], new: Sequence[Block], gone: Sequence[Block], place: Lesson
) -> Iterator[Lesson]:
    known = {block.key for block in old}
    for index, block in enumerate(new):
        before = next((later.key for later in new[index + 1 :] if later.key in known), None)
        was = [same for same in old if same.key == block.key]
        if not was and (was := _shorter(block, gone)):
            yield replace(place, text=block.own, before=before, extends=was[0].own)
        if was:
            children = [child for same in was for child in same.children]
            kept = {child.key for child in block.children}
            missing = [child for child in children if child.key not in kept]
            inside = replace(place, parents=(*place.parents, was[0].own))
            yield from _compare(children, block.children, missing, inside)
        elif key(block.text):
            yield replace(place, text=block.text, before=before)


def _shorter(block: Block, gone: Sequence[Block]) -> list[Block]:
    """The block that this one grew from, if there is one."""
    return [old for old in gone if old.key and old.bullet == block.bullet and align(old.own, block.own)][:1]


def marks(blocks: Iterable[Block], parents: Sequence[str] = ()) -> set[str]:
    """What to remember of some blocks so as to know them again, in any section of either file."""
    found = set()
    for block in blocks:
        found |= {_mark(block, parents), _anywhere(block)} | marks(block.children, (*parents, block.own))
    return found


def marks_of(lessons: Iterable[Lesson]) -> set[str]:
    return {mark for lesson in lessons for mark in marks(lesson.blocks, lesson.parents)}


def _mark(block: Block, parents: Sequence[str]) -> str:
    # `- Run the tests first` can rightly be nested in two different bullets.
    return "\n".join([*map(key, parents), block.key])


def _anywhere(block: Block) -> str:
    return f"\n{block.key}"


def unseen(lesson: Lesson, known: Set[str]) -> list[Lesson]:
    """The lesson if it is new; otherwise those of its nested bullets that are."""
    found = []
    for block in lesson.blocks:
        names = {_mark(block, lesson.parents), block.key if lesson.parents else _anywhere(block)}
        if names.isdisjoint(known):
            return [lesson]
        found += [part for child in block.children for part in unseen(lesson.below(block, child), known)]
    return found


def distinct(lessons: Iterable[Lesson], known: Set[str]) -> list[Lesson]:
    """What is new in them, each thing once. A rule or an empty bullet teaches nothing."""
    seen = set(known)
    found: list[Lesson] = []
    for lesson in lessons:
        parts = [part for part in unseen(lesson, seen) if part.text.strip("-*+_ \t\n")]
        seen |= marks_of(parts)
        found += parts
    return found
