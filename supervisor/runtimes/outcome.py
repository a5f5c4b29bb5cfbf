"""Reads the OUTCOME and LEARNING lines of an agent's last message, as models really write them."""

from __future__ import annotations

import re
from dataclasses import dataclass

_MARKS = r"[*_`]{0,4}"
_LABEL = rf"^[ \t]{{0,8}}(?:(?:[-*+]|#{{1,6}}|\d{{1,2}}\.) +)?[^\w\s>\"']{{0,2}} ?{_MARKS}"
_OUTCOME = re.compile(
    rf"{_LABEL}outcome{_MARKS} ?[:：]{_MARKS}\s*{_MARKS}(?P<word>[a-z]+){_MARKS}(?P<rest>.*)", re.IGNORECASE
)
_TRAILING = re.compile(rf"(?<=[.!]) {_MARKS}(?=OUTCOME{_MARKS}:[ *_`]+[a-z]+[*_`.]*$)", re.MULTILINE)
_LEARNING = re.compile(rf"{_LABEL}learning{_MARKS} ?[:：][*_]{{0,4}}\s*(?P<text>\S.*)", re.IGNORECASE)
_WORDS = ("done", "blocked", "approved", "rejected")
# "done or blocked" and "done?" repeat the instruction or ask; they do not answer.
_HEDGE = re.compile(rf"^\s*\?|^\W*(?:or\W+)?(?:outcome\W+)?(?:{'|'.join(_WORDS)})\b", re.IGNORECASE)


@dataclass(frozen=True)
class Outcome:
    word: str | None  # None where there is none, or where they disagree
    result: str
    learnings: tuple[str, ...]


def read(message: str) -> Outcome:
    words: set[str] = set()
    result, learnings = [], []
    for line in _TRAILING.sub("\n", message.replace("\r\n", "\n")).split("\n"):
        if (found := _OUTCOME.match(line)) and found["word"].lower() in _WORDS:
            words.add("" if _HEDGE.match(found["rest"]) else found["word"].lower())
            if rest := found["rest"].lstrip(" \t.,:;-–—*_`"):
                result.append(rest)
        elif found := _LEARNING.match(line):
            learnings.append(_unwrapped(found["text"].strip()))
        else:
            result.append(line)
    word = words.pop() if len(words) == 1 else None
    lessons = tuple(text for text in learnings if text.lower().strip(".") not in ("", "none", "n/a"))
    return Outcome(word or None, "\n".join(result).strip(), lessons)


def _unwrapped(text: str) -> str:
    """Without the closing mark of a line that was set in bold or backticks as a whole."""
    for mark in ("**", "`"):
        if text.count(mark) % 2:
            text = text.removesuffix(mark)
    return text
