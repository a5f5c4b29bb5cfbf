"""Splits a task file into blocks of `key = value` entries. `entries.py` decides what the values mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from supervisor.config.keys import BLOCK_KEYS, TASK_KEYS, key_name, similar_key
from supervisor.config.problems import Problems, closest, quoted
from supervisor.config.values import QUOTES, unquote

# A key of up to three words, followed by `=` or `:`.
_KEY = re.compile(r"(\w[\w-]*+(?:[^\S\n]\w++){0,2}+)\s*+([=:])")
# `[kind]` or `[kind title]`, perhaps followed by a comment.
_HEADER = re.compile(r"\[\s*+([\w.-]++)[\s:]*+([^\]]*+)\]\s*+(?:[#;].*+)?")
# In free text, a comment needs two spaces or a tab before its `#`, and no word right after.
_TEXT_COMMENT = re.compile(r"(?:\s\s|\t)#(?!\S)")
# In other values one space is enough. `#12` is no comment, so that `fix #12` is reported, not cut to `fix`.
_VALUE_COMMENT = re.compile(r"\s#(?![0-9])")


class Line(NamedTuple):
    """One line of a task file that is not blank."""

    number: int
    raw: str
    text: str  # without the space around it
    indent: int  # in columns, with tabs expanded

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("#", ";"))


class Entry(NamedTuple):
    """One `key = value` of a block, with the value still as text."""

    line: int
    key: str
    value: str


@dataclass(frozen=True)
class Block:
    """A header such as `[task NAME]`, with the entries below it."""

    line: int
    kind: str  # a key of BLOCK_KEYS, or empty after a bad or missing header
    title: str  # NAME in `[task NAME]`
    entries: list[Entry]


def split_lines(text: str) -> list[Line]:
    """Return the lines of `text` that are not blank, each with its line number."""
    # Not `splitlines`, which also cuts a prompt at a form feed or U+2028.
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    # Files that were joined with `cat` have a BOM each.
    rows = [row.removeprefix("\ufeff") for row in rows]
    return [Line(number, row, row.strip(), _indent(row)) for number, row in enumerate(rows, 1) if row.strip()]


def _indent(row: str) -> int:
    leading_space = row.removesuffix(row.lstrip())
    return len(leading_space.expandtabs())


def split_key(text: str) -> tuple[str, str, str]:
    """Split a line into its key, its `=` or `:`, and the rest. All three are empty if it has no key."""
    match = _KEY.match(text)
    return (key_name(match[1]), match[2], text[match.end() :]) if match else ("", "", "")


def is_header(text: str) -> bool:
    """Return whether a line is a block's header.

    A misspelled header counts too, because it must be reported and not taken for text.
    """
    match = _HEADER.fullmatch(text)
    return bool(match and (match[1].lower() in BLOCK_KEYS or closest(match[1].lower(), BLOCK_KEYS)))


def text_value(rest: str) -> str:
    """Return the first line of a free-text value, given what follows its `=`, without any comment."""
    return _TEXT_COMMENT.split(rest, maxsplit=1)[0].strip()


def join_text(first: str, start: int, more: Sequence[Line], skipped: Sequence[Line] = ()) -> str:
    """Join `first`, the text on line number `start`, with its dedented continuation lines `more`.

    Blank lines between them are kept. The `skipped` lines, which are comments, leave no blank line behind.
    """
    margin = min((line.indent for line in more), default=0)
    left_out = {line.number for line in skipped}
    pieces = [first]
    for line in more:
        breaks = sum(number not in left_out for number in range(start, line.number))
        pieces.append("\n" * breaks + _dedent(line.raw, margin))
        start = line.number
    return "".join(pieces).lstrip("\n").rstrip()


def _dedent(raw: str, margin: int) -> str:
    """Remove `margin` columns of indentation. It counts columns, so that tabs and spaces can be mixed."""
    column = cut = 0
    while column < margin:
        column += 8 - column % 8 if raw[cut] == "\t" else 1
        cut += 1
    return " " * (column - margin) + raw[cut:]


def read_blocks(lines: Sequence[Line], problems: Problems) -> Iterator[Block]:
    """Yield the blocks of a file in the `[task]` format, and report its syntax errors to `problems`."""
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
            problems.error(line.number, _stray_line_error(line))
        else:
            if not block:
                advice = "Put `[task]`, `[defaults]` or `[supervisor]` above it."
                problems.error(line.number, f"{quoted(line.text)} comes before any header. {advice}")
                block = Block(line.number, "", "", [])
            keys = BLOCK_KEYS.get(block.kind, TASK_KEYS)
            if key in keys and not keys[key].text:
                value = _plain_value(rest)
            else:
                # An unknown key is read as text too, so that its indented lines are not each an error.
                value, index = _read_text(lines, index, text_value(rest), block.kind or "task", problems)
            block.entries.append(Entry(line.number, key, value))
    if block and block.kind:
        yield block


def _open_block(line: Line, problems: Problems) -> Block:
    """Return the empty block that a header line starts.

    A bad header is reported and gives a block with no kind, whose keys are then ignored.
    """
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
    """Return whether a line only looks like `key: value`, as `Then do this: ...` or a URL does.

    Such a line must be an error. Read as an unknown key, it would be dropped with only a warning.
    """
    key, separator, rest = split_key(text)
    if separator != ":" or any(key in keys for keys in BLOCK_KEYS.values()):
        return False
    return rest.startswith("//") or len(text.partition(":")[0].split()) > 1


def _stray_line_error(line: Line) -> str:
    """Return the error message for a line that is not a header, a key or a continuation."""
    advice = (
        "To continue a prompt or other text, indent it deeper than its key; for a comment, start with `#`."
    )
    if line.indent:
        advice = f"Other values take one line. {advice}"
    elif line.text.startswith(("- ", "* ")):
        advice = f"Bullets cannot be mixed with blocks. {advice}"
    return f"{quoted(line.text)} is not `key = value`. {advice}"


def _plain_value(rest: str) -> str:
    """Return a one-line value, given what follows its `=`, without its comment and its quotes."""
    start = len(rest) - len(rest.lstrip())
    closing_quotes = QUOTES.get(rest[start : start + 1], "")
    # A `#` between quotes is no comment, so the search starts where they close.
    quotes_end = max([0, *(rest.find(mark, start + 1) for mark in closing_quotes)])
    if comment := _VALUE_COMMENT.search(rest, quotes_end):
        rest = rest[: comment.start()]
    return unquote(rest.strip())


def _read_text(
    lines: Sequence[Line], index: int, first: str, kind: str, problems: Problems
) -> tuple[str, int]:
    """Read the free text of the key at `lines[index - 1]`, whose own line holds `first`.

    Returns the whole text, and the index of the first line after it.
    """
    opening = lines[index - 1]
    more, comments = [], []
    while index < len(lines):
        line = lines[index]
        deeper = line.indent > opening.indent
        if line.is_comment and (first or not deeper):
            comments.append(line)
        elif not deeper or (first and _is_key_or_header(line, kind, problems)):
            break
        else:
            more.append(line)
        index += 1
    return join_text(first, opening.number, more, comments), index


def _is_key_or_header(line: Line, kind: str, problems: Problems) -> bool:
    """Return whether a line that is indented under some text is a key or a header, and not more text.

    Warns about a `key: value` line, which may have been meant as text.
    """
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
