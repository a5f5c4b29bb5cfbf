"""Parses the OUTCOME and LEARNING lines of an agent's last message.

Models rarely write those lines exactly as asked, so Markdown, list markers and any letter case are accepted.
"""

import re
from dataclasses import dataclass

# Markdown emphasis or backticks, which may surround any part of a line.
_MARKS = r"[*_`]{0,4}"
# What may come before the label: indentation, a list or heading marker, and a symbol such as an emoji.
_BEFORE_LABEL = rf"^[ \t]{{0,8}}(?:(?:[-*+]|#{{1,6}}|\d{{1,2}}\.) +)?[^\w\s>\"']{{0,2}} ?{_MARKS}"
_OUTCOME = re.compile(
    rf"{_BEFORE_LABEL}outcome{_MARKS} ?[:：]{_MARKS}\s*{_MARKS}(?P<word>[a-z]+){_MARKS}(?P<rest>.*)",
    re.IGNORECASE,
)
# The space before an OUTCOME that follows a sentence on the same line, as in "Fixed it. OUTCOME: done".
_TRAILING = re.compile(rf"(?<=[.!]) {_MARKS}(?=OUTCOME{_MARKS}:[ *_`]+[a-z]+[*_`.]*$)", re.MULTILINE)
_LEARNING = re.compile(rf"{_BEFORE_LABEL}learning{_MARKS} ?[:：][*_]{{0,4}}\s*(?P<text>\S.*)", re.IGNORECASE)
_FENCE = re.compile(r"[ \t]*(`{3,}(?!.*`)|~{3,})")
_WORDS = ("done", "blocked", "approved", "rejected")
# "done or blocked" and "done?" repeat the instruction or ask; they do not answer.
_HEDGE = re.compile(rf"^\s*\?|^\W*(?:or\W+)?(?:outcome\W+)?(?:{'|'.join(_WORDS)})\b", re.IGNORECASE)


@dataclass(frozen=True)
class Outcome:
    """An agent's last message, split into its verdict, its account of the work, and its lessons."""

    # `done`, `blocked`, `approved` or `rejected`. None if no OUTCOME line gives one, or if two disagree.
    word: str | None
    # The rest of the message, including any text that follows the word on an OUTCOME line.
    result: str
    # The text of each LEARNING line, except for placeholders such as "none".
    learnings: tuple[str, ...]


def read(message: str) -> Outcome:
    """Split an agent's last message into its OUTCOME word, its LEARNING lines and the remaining text."""
    words: set[str] = set()
    result = []
    learnings = []
    lines = _TRAILING.sub("\n", message.replace("\r\n", "\n")).split("\n")
    quoted = _quoted(lines)
    for number, line in enumerate(lines):
        if number in quoted:
            result.append(line)
        elif (found := _OUTCOME.match(line)) and found["word"].lower() in _WORDS:
            # A hedged line counts as the empty word, which disagrees with every real one.
            words.add("" if _HEDGE.match(found["rest"]) else found["word"].lower())
            if rest := found["rest"].lstrip(" \t.,:;-–—*_`"):
                result.append(rest)
        elif found := _LEARNING.match(line):
            learnings.append(_without_closing_mark(found["text"].strip()))
        else:
            result.append(line)
    word = words.pop() if len(words) == 1 else None
    lessons = tuple(text for text in learnings if text.lower().strip(".") not in ("", "none", "n/a"))
    return Outcome(word or None, "\n".join(result).strip(), lessons)


def _quoted(lines: list[str]) -> set[int]:
    """Return the numbers of the lines in code fences, which show text and do not say it.

    Models also put their real outcome in a fence. So the last fence counts as said if it ends the message,
    has only OUTCOME and LEARNING lines, and the message asks nothing.
    """
    blocks: list[list[int]] = []
    opening = ""
    for number, line in enumerate(lines):
        fence = _FENCE.match(line)
        if fence and not opening:
            opening = fence[1]
            blocks.append([])
        elif fence and line.strip().startswith(opening) and not line.strip().strip(opening[0]):
            opening = ""
        elif opening:
            blocks[-1].append(number)
    if blocks and blocks[-1] and not "".join(lines[blocks[-1][-1] + 2 :]).strip():
        said = (lines[number] for number in blocks[-1] if lines[number].strip())
        only_labels = all(_OUTCOME.match(line) or _LEARNING.match(line) for line in said)
        if only_labels and not re.search(r"[?？](?!\w)", "\n".join(lines)):
            blocks.pop()
    return {number for block in blocks for number in block}


def _without_closing_mark(text: str) -> str:
    """Remove the unmatched `**` or backtick that is left when a whole line was bold or in backticks."""
    for mark in ("**", "`"):
        if text.count(mark) % 2:
            text = text.removesuffix(mark)
    return text
