"""Reads the `Bash(...)` permission rules in the user's Claude settings, and matches commands against them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from supervisor.runtimes import claude_settings, fields


@dataclass(frozen=True)
class ShellRules:
    """The user's permission rules as they are written, such as `Bash(npm test:*)`."""

    allowed: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()  # `ask` and `deny` rules, which override the others

    def allow(self, words: Sequence[str]) -> bool:
        """Return whether a rule names this command, and none overrides that.

        A rule that allows every command does not count, as it says nothing about this one.
        """
        specific = [rule for rule in self.allowed if _pattern(rule) not in (None, ".*")]
        return _any_matches(specific, words) and not _any_matches(self.asked, words)


def shell_rules(root: Path) -> ShellRules:
    """Return the rules that apply in the repository whose main checkout is `root`."""
    if claude_settings.rules_are_off():
        return ShellRules()
    blocks = [
        fields.mapping(claude_settings.read(path), "permissions") for path in claude_settings.files(root)
    ]
    asked = [str(rule) for block in blocks for kind in ("ask", "deny") for rule in fields.items(block, kind)]
    return ShellRules(claude_settings.user_settings(root).allowed, tuple(asked))


def _any_matches(rules: Sequence[str], words: Sequence[str]) -> bool:
    spellings = (" ".join(words), shlex.join(words))
    patterns = filter(None, map(_pattern, rules))
    return any(re.fullmatch(pattern, text, re.S) for pattern in patterns for text in spellings)


def _pattern(rule: str) -> str | None:
    """Return a regular expression for the commands that a rule names, or None if it is about another tool."""
    match = re.fullmatch(r"Bash(?:\((.*)\))?", rule.strip(), re.S)
    if not match:
        return None
    text = re.sub(r"\\([()\\])", r"\1", match[1] or "").strip()
    if not text.strip("*: "):
        return ".*"
    # A final `:*` or ` *` stands for any further words, or none. Any other `*` stands for any text.
    ending = "( .*)?" if text.endswith((":*", " *")) else ""
    start = text[:-2] if ending else text
    return ".*".join(map(re.escape, start.split("*"))) + ending
