"""Reads a task file that is a bullet list, such as `- map the API [plan, model: opus]`, into blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from supervisor.config.blocks import Block, Entry, Line, is_header, join_text, split_key, text_value
from supervisor.config.keys import TASK_KEYS, similar_key
from supervisor.config.problems import Problems, closest, quoted
from supervisor.config.values import MODEL_ALIASES, unquote

# A bullet or a number, perhaps followed by a checkbox, whose mark is group 1.
_BULLET = re.compile(r"(?:[-*+•◦▪–—]|[0-9]{1,9}[.)])(?:\s++|$)(?:\[([ xX]?)\](?:\s++|$))?")
_HORIZONTAL_RULE = re.compile(r"[-*_=][-*_=\s]{2,}+")
# Brackets that may hold options, but not `items[0]` or a `[link](url)`. The inner pair is for `sonnet[1m]`.
_BRACKETS = re.compile(r"(?<!\S)\[((?:[^\[\]]|\[\w*+\])*+)\](?!\()")
_LINE_END = re.compile(r"[^\S\n]*+\.?(?=\n|\Z)")
# The options that are a single word, each with the key and value that it stands for.
_FLAGS = {
    **{mode: ("mode", mode) for mode in ("plan", "normal")},
    **{alias: ("model", alias) for alias in MODEL_ALIASES},
    **{key.name: (key.name, "yes") for key in TASK_KEYS.values() if key.switch},
    "review": ("review", "yes"),
}


def is_bullet_list(lines: Sequence[Line]) -> bool:
    """Return whether the file is a bullet list, which it is if a bullet comes before any header or key."""
    for line in lines:
        if _BULLET.match(line.text):
            return True
        if _is_block_syntax(line):
            break
    return False


def _is_block_syntax(line: Line) -> bool:
    key, _, rest = split_key(line.text)
    return is_header(line.text) or key == "prompt" or (key in TASK_KEYS and bool(rest))


def read_bullets(lines: Sequence[Line], problems: Problems) -> Iterator[Block]:
    """Yield a `[task]` block for each bullet that is not ticked off, and report errors to `problems`."""
    return filter(None, (_task_block(item, problems) for item in _list_items(lines, problems)))


def _list_items(lines: Sequence[Line], problems: Problems) -> list[list[Line]]:
    """Group the lines into items: each is a bullet's line and the lines that are indented under it."""
    items: list[list[Line]] = []
    item: list[Line] = []
    for line in _without_html_comments(lines, problems):
        bullet = bool(_BULLET.match(line.text))
        # As in Markdown, one stray space does not nest a bullet.
        tolerance = 1 if bullet else 0
        if item and line.indent > item[0].indent + tolerance:
            item.append(line)
        elif line.is_comment or _HORIZONTAL_RULE.fullmatch(line.text):
            item = []
        elif bullet and items and line.indent > items[-1][0].indent + 1:
            problems.error(line.number, "This nested bullet has no task above it. Unindent it, or remove it.")
        elif bullet:
            item = [line]
            items.append(item)
        else:
            follows_bullet = bool(item) and item[-1].number == line.number - 1
            _report_stray(line, follows_bullet, problems)
            item = []
    return items


def _without_html_comments(lines: Sequence[Line], problems: Problems) -> Iterator[Line]:
    opened = 0  # the line on which the current comment began, or 0 outside a comment
    for line in lines:
        if not opened and line.text.startswith("<!--"):
            opened = line.number
        if not opened:
            yield line
        elif "-->" in line.text:
            opened = 0
    if opened:
        problems.error(opened, "This comment never ends. Close it with `-->`.")


def _report_stray(line: Line, follows_bullet: bool, problems: Problems) -> None:
    """Report a line that belongs to no bullet: as an error if it seems meant as a task, else as a warning."""
    said = f"{quoted(line.text)} is not a bullet"
    if _is_block_syntax(line):
        problems.error(line.number, f"{said}. Use either `[task]` blocks or bullets in one file.")
    elif follows_bullet or re.match(r"[-•]|\*[^*]*$|```", line.text):
        problems.error(line.number, f"{said}. Start it with `- `, or indent it to continue the task above.")
    else:
        problems.warn(line.number, f"{said}, and is ignored. Start it with `- ` to make it a task.")


def _task_block(item: list[Line], problems: Problems) -> Block | None:
    """Return the block for one list item, or None if its checkbox is ticked."""
    first = item[0]
    number = first.number
    marker = _BULLET.match(first.text)
    assert marker
    if marker[1] in ("x", "X"):
        problems.warn(number, "This task is ticked off, and is skipped.")
        return None
    text = join_text(text_value(first.text[marker.end() :]), number, item[1:])
    # A nested bullet is only text, so options on or below it must not apply to this task.
    nested = next((line.number for line in item[1:] if _BULLET.match(line.text)), None)
    own_end = len(text) if nested is None else len("\n".join(text.split("\n")[: nested - number]))
    prompt, entries = _take_options(text, own_end, number, problems)
    return Block(number, "task", "", [Entry(number, "prompt", prompt), *entries])


def _take_options(text: str, own_end: int, number: int, problems: Problems) -> tuple[str, list[Entry]]:
    """Split a bullet's text into its prompt, and the entries for the `[options]` that end any of its lines.

    `own_end` is the offset in `text` at which nested bullets begin. `number` is the bullet's line number.
    """
    pieces, groups = [], []
    end = len(text)
    for match in reversed(list(_BRACKETS.finditer(text))):
        parts = [part.strip() for part in match[1].split(",") if part.strip()]
        if not any(map(_is_option, parts)):
            continue
        if not _LINE_END.match(text, match.end(), end):
            # A task that was meant to plan must not run with write access.
            report = problems.error if re.search(r"(?i)(?<![\w-])plan(?![\w-])", match[1]) else problems.warn
            advice = "Move options to the end of the line, or put text in backticks."
            report(number, f"{quoted(match[0])} is read as part of the prompt. {advice}")
        elif match.start() > own_end:
            advice = "Unindent it to make it a task, or move the options up."
            problems.error(number, f"{quoted(match[0])} is on a nested bullet, which is only text. {advice}")
        else:
            pieces.append(text[match.end() : end])
            groups.append(_option_entries(parts, number, problems))
            end = match.start()
            while end and text[end - 1].isspace():
                end -= 1
    return text[:end] + "".join(reversed(pieces)), [entry for group in reversed(groups) for entry in group]


def _is_option(part: str) -> bool:
    """Return whether one comma-separated part of a bracket is an option, or a misspelling of one."""
    if key := split_key(part)[0]:
        return key in TASK_KEYS or similar_key(key, "task") is not None
    words = part.lower().split()
    # The colon is missing in `[model opus]`, which must be reported.
    if len(words) == 2 and words[0] in ("model", "mode", "branch", "depends", "plan"):
        return True
    return closest(part.lower(), _FLAGS) is not None


def _option_entries(parts: list[str], number: int, problems: Problems) -> list[Entry]:
    """Turn the comma-separated parts of one bracket into entries."""
    found: list[tuple[str, list[str]]] = []
    open_key = ""  # the key that a bare word adds to, as in `depends: a, b`
    for part in parts:
        key, _, rest = split_key(part)
        if key:
            found.append((key, [rest.strip()]))
            open_key = key
        elif part.lower() in _FLAGS and not (open_key == "attempts" and part.lower() in MODEL_ALIASES):
            key, value = _FLAGS[part.lower()]
            found.append((key, [value]))
            open_key = ""
        elif open_key:
            found[-1][1].append(part)
        else:
            advice = "Use `plan` or `key: value`; if the brackets are text, put them in backticks."
            problems.error(number, f"{quoted(part)} is not an option. {advice}")
    return [Entry(number, key, _option_value(key, ", ".join(texts))) for key, texts in found]


def _option_value(key: str, text: str) -> str:
    return text if key in TASK_KEYS and TASK_KEYS[key].text else unquote(text)
