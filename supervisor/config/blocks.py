"""Splits a task file into blocks of keys. What the keys mean is not decided here."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from supervisor.config.keys import BLOCK_KEYS, TASK_KEYS, key_name, similar_key
from supervisor.config.problems import Problems, closest, quoted
from supervisor.config.values import QUOTES, unquote

_KEY = re.compile(r"(\w[\w-]*+(?:[^\S\n]\w++){0,2}+)\s*+([=:])")
_HEADER = re.compile(r"\[\s*+([\w.-]++)[\s:]*+([^\]]*+)\]\s*+(?:[#;].*+)?")
_TEXT_COMMENT = re.compile(r"(?:\s\s|\t)#(?!\S)")
_VALUE_COMMENT = re.compile(r"\s#(?![0-9])")  # `fix #12` is a mistake to report, not `fix`


class Line(NamedTuple):
    number: int
    raw: str
    text: str  # without the space around it
    indent: int

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("#", ";"))


class Entry(NamedTuple):
    line: int
    key: str
    value: str


@dataclass(frozen=True)
class Block:
    line: int
    kind: str
    title: str  # NAME in `[task NAME]`
    entries: list[Entry]


def split_lines(text: str) -> list[Line]:
    # Not `splitlines`, which also cuts a prompt at a form feed or U+2028.
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    # Files that were joined with `cat` have a BOM each.
    rows = [row.removeprefix("\ufeff") for row in rows]
    return [
        Line(number, row, row.strip(), len(row[: len(row) - len(row.lstrip())].expandtabs()))
        for number, row in enumerate(rows, 1)
        if row.strip()
    ]


def split_key(text: str) -> tuple[str, str, str]:
    """The key, `=` or `:`, and the rest. All are empty for any other line."""
    match = _KEY.match(text)
    return (key_name(match[1]), match[2], text[match.end() :]) if match else ("", "", "")


def is_header(text: str) -> bool:
    """Also for a misspelled one, which must be reported and not taken for text."""
    match = _HEADER.fullmatch(text)
    return bool(match and (match[1].lower() in BLOCK_KEYS or closest(match[1].lower(), BLOCK_KEYS)))


def text_value(rest: str) -> str:
    return _TEXT_COMMENT.split(rest, maxsplit=1)[0].strip()


def join_text(first: str, start: int, more: Sequence[Line], skipped: Sequence[Line] = ()) -> str:
    """The text on line `start` and its dedented continuation, with the blank lines between them."""
    margin = min((line.indent for line in more), default=0)
    pieces, left_out = [first], {line.number for line in skipped}
    for line in more:
        breaks = sum(number not in left_out for number in range(start, line.number))
        pieces.append("\n" * breaks + _dedent(line.raw, margin))
        start = line.number
    return "".join(pieces).lstrip("\n").rstrip()


def _dedent(raw: str, margin: int) -> str:
    # By columns, so that lines indented with a tab and with spaces can be mixed.
    column = cut = 0
    while column < margin:
        column += 8 - column % 8 if raw[cut] == "\t" else 1
        cut += 1
    return " " * (column - margin) + raw[cut:]


def read_blocks(lines: Sequence[Line], problems: Problems) -> Iterator[Block]:
    block: Block | None = None
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if line.is_comment:
            continue
        key, _, rest = split_key(line.text)
        if line.text.startswith("["):
            if block and block.kind:
                yield block
            block = _open_block(line, problems)
        elif not key or _is_prose(line.text):
            problems.error(line.number, _stray(line))
        else:
            if not block:
                advice = "Put `[task]`, `[defaults]` or `[supervisor]` above it."
                problems.error(line.number, f"{quoted(line.text)} comes before any header. {advice}")
                block = Block(line.number, "", "", [])
            keys = BLOCK_KEYS.get(block.kind, TASK_KEYS)
            if key in keys and not keys[key].text:
                value = _plain_value(rest)
            else:
                # An unknown key takes its lines with it, so that they are not each reported too.
                value, index = _read_text(lines, index, text_value(rest), block.kind or "task", problems)
            block.entries.append(Entry(line.number, key, value))
    if block and block.kind:
        yield block


def _open_block(line: Line, problems: Problems) -> Block:
    """After a bad header the block has no kind, and its keys are passed over."""
    match = _HEADER.fullmatch(line.text)
    kind, title = (match[1].lower(), unquote(match[2].strip())) if match else ("", "")
    if kind not in BLOCK_KEYS:
        similar = closest(kind, BLOCK_KEYS)
        advice = (
            "Use `[task]`, `[task NAME]`, `[defaults]`, `[supervisor]` or `[runtime NAME]`, alone on a line."
        )
        advice = f"Did you mean `[{similar}]`?" if similar else advice
        problems.error(line.number, f"{quoted(line.text)} is not a header. {advice}")
    elif kind == "runtime" and not title:
        problems.error(line.number, "This runtime has no name. Write `[runtime NAME]`.")
    elif kind in ("defaults", "supervisor") and title:
        problems.error(line.number, f"`[{kind}]` takes no name. Remove {quoted(title)}.")
    else:
        return Block(line.number, kind, title, [])
    return Block(line.number, "", "", [])


def _is_prose(text: str) -> bool:
    """`Then do this: ...` or a URL. As an unknown key it would be dropped with only a warning."""
    key, separator, rest = split_key(text)
    if separator != ":" or any(key in keys for keys in BLOCK_KEYS.values()):
        return False
    return rest.startswith("//") or len(text.partition(":")[0].split()) > 1


def _stray(line: Line) -> str:
    advice = (
        "To continue a prompt or other text, indent it deeper than its key; for a comment, start with `#`."
    )
    if line.indent:
        advice = f"Other values take one line. {advice}"
    elif line.text.startswith(("- ", "* ")):
        advice = f"Bullets cannot be mixed with blocks. {advice}"
    return f"{quoted(line.text)} is not `key = value`. {advice}"


def _plain_value(rest: str) -> str:
    start = len(rest) - len(rest.lstrip())
    # A `#` between quotes is no comment.
    closed = max((rest.find(mark, start + 1) for mark in QUOTES.get(rest[start : start + 1], "")), default=0)
    comment = _VALUE_COMMENT.search(rest, max(closed, 0))
    return unquote(rest[: comment.start() if comment else None].strip())


def _read_text(
    lines: Sequence[Line], index: int, first: str, kind: str, problems: Problems
) -> tuple[str, int]:
    """The text of the key just before `index`, and the index after it."""
    opening = lines[index - 1]
    more, comments = [], []
    while index < len(lines):
        line = lines[index]
        deeper = line.indent > opening.indent
        if line.is_comment and (first or not deeper):
            comments.append(line)
        elif not deeper or (first and _keeps_its_meaning(line, kind, problems)):
            break
        else:
            more.append(line)
        index += 1
    return join_text(first, opening.number, more, comments), index


def _keeps_its_meaning(line: Line, kind: str, problems: Problems) -> bool:
    key, separator, rest = split_key(line.text)
    if key in BLOCK_KEYS[kind]:
        if separator == ":":
            # Prose has such lines too: "Files: the two in src", "Check: that it builds".
            advice = "If it is text, start that text on the line below its key."
            problems.warn(line.number, f"This is read as the key `{key}`, not as more text. {advice}")
        return True
    # An indented `mdoe = plan` must not vanish into the prompt.
    if separator == "=" and re.fullmatch(r"[\w./-]+", _plain_value(rest)):
        return similar_key(key, kind) is not None
    return is_header(line.text)
