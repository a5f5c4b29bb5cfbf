"""Reads a task file that is a bullet list, such as `- map the API [plan, model: opus]`, into blocks.

Markdown's comments and fenced code are not part of the list. In a checklist, only the open boxes are tasks,
and its other bullets and its prose explain them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from supervisor.config.blocks import Block, Entry, Line, is_header, join_text, split_key, text_value
from supervisor.config.keys import TASK_KEYS, similar_key
from supervisor.config.problems import Problems, closest, quoted
from supervisor.config.values import MODEL_ALIASES, unquote
from supervisor.text import count

# A bullet or a number, perhaps followed by a checkbox, whose mark is group 1.
_BULLET = re.compile(r"(?:[-*+•◦▪–—]|[0-9]{1,9}[.)])(?:\s++|$)(?:\[([ xX]?)\](?:\s++|$))?")
# A box whose bullet is missing or mistyped, as in `-[ ] task`.
_BARE_BOX = re.compile(r"[-*+]?\[ ?\]")
_HORIZONTAL_RULE = re.compile(r"[-*_=][-*_=\s]{2,}+")
# Brackets that may hold options, but not `items[0]` or a `[link](url)`. The inner pair is for `sonnet[1m]`.
_BRACKETS = re.compile(r"(?<!\S)\[((?>(?:[^\[\]]|\[\w*+\])*))\](?!\()")
_LINE_END = re.compile(r"[^\S\n]*+\.?(?=\n|\Z)")
# The options that are a single word, each with the key and value that it stands for.
_FLAGS = {
    **{mode: ("mode", mode) for mode in ("plan", "normal")},
    **{alias: ("model", alias) for alias in MODEL_ALIASES},
    **{key.name: (key.name, "yes") for key in TASK_KEYS.values() if key.switch},
    "review": ("review", "yes"),
}

# The run of marks that opens a code block is group 1. With more backticks after it, it is inline code.
_FENCE = re.compile(r"(`{3,}+(?!.*`)|~{3,}+)")


def is_bullet_list(lines: Sequence[Line]) -> bool:
    """Return whether the file is a bullet list, which it is if a bullet comes before any header or key."""
    code = _scan(lines).code
    text = [line for line in lines if line.number not in code]
    # A checklist's introduction may have a line such as `Files: see the plan`, which is not meant as a key.
    has_boxes = any(_has_box(line) and not line.indent for line in text)
    is_blocks = _is_assignment if has_boxes else _is_block_syntax
    for line in text:
        if _BULLET.match(line.text):
            return True
        if is_blocks(line):
            break
    return False


def _is_assignment(line: Line) -> bool:
    """Return whether a line is a header or a `key = value`, neither of which occurs in prose."""
    return is_header(line.text) or (_is_block_syntax(line) and split_key(line.text)[1] == "=")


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
    visible, code = _visible_lines(lines, problems)
    checklist = _is_checklist([line for line in visible if line.number not in code])
    notes: list[Line] = []  # a checklist's bullets that have no box
    in_note = False
    for line in visible:
        bullet = bool(_BULLET.match(line.text))
        follows_bullet = bool(item) and item[-1].number == line.number - 1
        # As in Markdown, one stray space does not nest a bullet.
        tolerance = 1 if bullet else 0
        if item and line.indent > item[0].indent + tolerance:
            item.append(line)
            continue
        in_note = in_note and line.indent > notes[-1].indent + tolerance
        follows_task = follows_bullet and not _is_ticked(item[0])
        item = []
        if line.number in code:
            if follows_task:  # it was probably meant as part of the prompt
                _report_stray(line, True, problems)
        elif line.is_comment or _HORIZONTAL_RULE.fullmatch(line.text):
            pass
        elif bullet and checklist and not _has_box(line):
            if not in_note:
                notes.append(line)
                in_note = True
        elif bullet and items and line.indent > items[-1][0].indent + 1 and not in_note:
            problems.error(line.number, "This nested bullet has no task above it. Unindent it, or remove it.")
        elif bullet:
            item = [line]
            items.append(item)
        elif not checklist or follows_task or _is_assignment(line) or _BARE_BOX.match(line.text):
            _report_stray(line, follows_bullet, problems)
    if notes:
        said = f"This is a checklist, so {count(len(notes), 'bullet')} with no box will not run"
        problems.warn(notes[0].number, f"{said}. Start one with `- [ ]` to make it a task.")
    return items


def _is_checklist(lines: Sequence[Line]) -> bool:
    """Return whether any outermost bullet has a box. Nested boxes alone are the steps of a plain bullet."""
    outer: Line | None = None
    for line in lines:
        if outer and line.indent > outer.indent + 1:
            continue
        if _has_box(line):
            return True
        outer = line if _BULLET.match(line.text) else None
    return False


def _has_box(line: Line) -> bool:
    marker = _BULLET.match(line.text)
    return bool(marker and marker[1] is not None)


def _is_ticked(line: Line) -> bool:
    marker = _BULLET.match(line.text)
    return bool(marker and marker[1] in ("x", "X"))


def _is_done(item: Sequence[Line]) -> bool:
    """Return whether an item is ticked off. One with no box is, if it has nested boxes and all are ticked."""
    boxes = item[:1] if _has_box(item[0]) else [line for line in item if _has_box(line)]
    return bool(boxes) and all(map(_is_ticked, boxes))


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
    """Return the block for one list item, or None if it is ticked off."""
    first = item[0]
    number = first.number
    marker = _BULLET.match(first.text)
    assert marker
    if _is_done(item):
        has_open_box = any(re.match(r"\s*\S+\s+\[ \]", line.text) for line in item[1:])
        warning = "This task is ticked off, and is skipped."
        if has_open_box:
            warning += " So is the open box below it, unless you make that an outermost bullet."
        problems.warn(number, warning)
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


@dataclass
class _Scan:
    """The line numbers of code blocks, fences included, and of comments, and where an endless one opens."""

    code: set[int] = field(default_factory=set)
    comments: set[int] = field(default_factory=set)
    unclosed: Line | None = None


def _visible_lines(lines: Sequence[Line], problems: Problems) -> tuple[list[Line], set[int]]:
    """Return the lines outside HTML comments, and the numbers of those that are code.

    A comment or a code block that never ends is an error, as it would hide the tasks after it.
    """
    found = _scan(lines)
    if found.unclosed and found.unclosed.number in found.comments:
        problems.error(found.unclosed.number, "This comment never ends. Close it with `-->`.")
    elif found.unclosed and not found.unclosed.indent:
        problems.error(found.unclosed.number, "This code block never ends. Close it as it was opened.")
    return [line for line in lines if line.number not in found.comments], found.code


def _scan(lines: Sequence[Line]) -> _Scan:
    found = _Scan()
    fence = ""  # the marks that opened the current code block
    for line in lines:
        # As in Markdown, a code block inside a bullet ends with that bullet.
        if fence and found.unclosed and found.unclosed.indent > 1 and not line.indent:
            fence, found.unclosed = "", None
        if fence:
            found.code.add(line.number)
            if line.text.startswith(fence) and not line.text.strip(fence[0]):
                fence, found.unclosed = "", None
        elif found.unclosed or line.text.startswith("<!--"):
            found.comments.add(line.number)
            found.unclosed = None if "-->" in line.text else found.unclosed or line
        elif opening := _FENCE.match(line.text):
            found.code.add(line.number)
            fence, found.unclosed = opening[1], line
    return found
