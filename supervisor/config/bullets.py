"""Reads a list such as `- map the API [plan, model: opus]` into the blocks that say the same."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from supervisor.config.blocks import Block, Entry, Line, is_header, join_text, split_key, text_value
from supervisor.config.keys import TASK_KEYS, similar_key
from supervisor.config.problems import Problems, closest, quoted
from supervisor.config.values import MODEL_ALIASES, unquote

_BULLET = re.compile(r"(?:[-*+•◦▪–—]|[0-9]{1,9}[.)])(?:\s++|$)(?:\[([ xX]?)\](?:\s++|$))?")
_RULE = re.compile(r"[-*_=][-*_=\s]{2,}+")
# Not `items[0]` or a `[link](url)`. The inner pair is for `sonnet[1m]`.
_BRACKETS = re.compile(r"(?<!\S)\[((?:[^\[\]]|\[\w*+\])*+)\](?!\()")
_LINE_END = re.compile(r"[^\S\n]*+\.?(?=\n|\Z)")
_FLAGS = {
    **{mode: ("mode", mode) for mode in ("plan", "normal")},
    **{alias: ("model", alias) for alias in MODEL_ALIASES},
    **{key.name: (key.name, "yes") for key in TASK_KEYS.values() if key.switch},
    "review": ("review", "yes"),
}


def is_bullet_list(lines: Sequence[Line]) -> bool:
    """Whether a bullet comes before any header or key."""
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
    return filter(None, (_block(item, problems) for item in _items(lines, problems)))


def _items(lines: Sequence[Line], problems: Problems) -> list[list[Line]]:
    """Each bullet's line, with the lines that are indented under it."""
    items: list[list[Line]] = []
    item: list[Line] = []
    for line in _without_html_comments(lines, problems):
        bullet = bool(_BULLET.match(line.text))
        # As in Markdown, one stray space does not nest a bullet.
        if item and line.indent > item[0].indent + bullet:
            item.append(line)
        elif line.is_comment or _RULE.fullmatch(line.text):
            item = []
        elif bullet and items and line.indent > items[-1][0].indent + 1:
            problems.error(line.number, "This nested bullet has no task above it. Unindent it, or remove it.")
        elif bullet:
            items.append(item := [line])
        else:
            _report_stray(line, bool(item) and item[-1].number == line.number - 1, problems)
            item = []
    return items


def _without_html_comments(lines: Sequence[Line], problems: Problems) -> Iterator[Line]:
    opened = 0
    for line in lines:
        if opened or line.text.startswith("<!--"):
            opened = 0 if "-->" in line.text else opened or line.number
        else:
            yield line
    if opened:
        problems.error(opened, "This comment never ends. Close it with `-->`.")


def _report_stray(line: Line, follows_bullet: bool, problems: Problems) -> None:
    said = f"{quoted(line.text)} is not a bullet"
    if _is_block_syntax(line):
        problems.error(line.number, f"{said}. Use either `[task]` blocks or bullets in one file.")
    elif follows_bullet or re.match(r"[-•]|\*[^*]*$|```", line.text):
        problems.error(line.number, f"{said}. Start it with `- `, or indent it to continue the task above.")
    else:
        problems.warn(line.number, f"{said}, and is ignored. Start it with `- ` to make it a task.")


def _block(item: list[Line], problems: Problems) -> Block | None:
    first, number = item[0], item[0].number
    marker = _BULLET.match(first.text)
    assert marker
    if marker[1] in ("x", "X"):
        problems.warn(number, "This task is ticked off, and is skipped.")
        return None
    text = join_text(text_value(first.text[marker.end() :]), number, item[1:])
    # Options under a nested bullet were meant for it, and it is no task.
    nested = next((line.number for line in item[1:] if _BULLET.match(line.text)), None)
    own_end = len(text) if nested is None else len("\n".join(text.split("\n")[: nested - number]))
    prompt, entries = _take_options(text, own_end, number, problems)
    return Block(number, "task", "", [Entry(number, "prompt", prompt), *entries])


def _take_options(text: str, own_end: int, number: int, problems: Problems) -> tuple[str, list[Entry]]:
    """The text without the options that end any of its lines, and those options."""
    pieces, groups, end = [], [], len(text)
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
            groups.append(_entries(parts, number, problems))
            end = match.start()
            while end and text[end - 1].isspace():
                end -= 1
    return text[:end] + "".join(reversed(pieces)), [entry for group in reversed(groups) for entry in group]


def _is_option(part: str) -> bool:
    if key := split_key(part)[0]:
        return key in TASK_KEYS or similar_key(key, "task") is not None
    words = part.lower().split()
    # The colon is missing in `[model opus]`, which must be reported.
    if len(words) == 2 and words[0] in ("model", "mode", "branch", "depends", "plan"):
        return True
    return closest(part.lower(), _FLAGS) is not None


def _entries(parts: list[str], number: int, problems: Problems) -> list[Entry]:
    found: list[tuple[str, list[str]]] = []
    open_key = ""  # the key that a bare word adds to, as in `depends: a, b`
    for part in parts:
        key, _, rest = split_key(part)
        if key:
            found.append((open_key := key, [rest.strip()]))
        elif part.lower() in _FLAGS and not (open_key == "attempts" and part.lower() in MODEL_ALIASES):
            key, value = _FLAGS[part.lower()]
            found.append((key, [value]))
            open_key = ""
        elif open_key:
            found[-1][1].append(part)
        else:
            advice = "Use `plan` or `key: value`; if the brackets are text, put them in backticks."
            problems.error(number, f"{quoted(part)} is not an option. {advice}")
    return [Entry(number, key, _value(key, ", ".join(texts))) for key, texts in found]


def _value(key: str, text: str) -> str:
    return text if key in TASK_KEYS and TASK_KEYS[key].text else unquote(text)
