"""Notices that a change deletes or skips tests. That stops nothing, but reviewers are told."""

from __future__ import annotations

import re
from collections.abc import Sequence

from supervisor.guard.work import File
from supervisor.text import count, some

_TEST_FILE = re.compile(r"(?:^|/)(?:tests?|__tests__|spec)/|(?:^|[/._])(?:test|spec)s?[._]|Tests?\.|\.rs$")
# The name of a test in Python, Go, JavaScript, Ruby, Rust or Java.
_TEST_NAME = re.compile(
    r"(?m)^[ \t]*(?:(?:async )?def (test\w*)|func (Test\w*)"
    r"|(?:x?it|x?test)(?:\.\w+)?[( ]['\"`](.{1,200}?)['\"`]"
    r"|(?:#\[(?:\w+::)?test\]|@Test)\s[^(]{0,200}?(\w+)\()"
)
_SKIP = re.compile(
    r"\bmark\.(?:skip|xfail)|\b(?:pytest|unittest)\.(?:skip|xfail)|\bskipTest\(|\bt\.Skip|#\[ignore|@Disabled"
    r"|\b(?:it|test|describe)\.(?:skip|only|todo)\b|\bx(?:it|test|describe)\("
)


def warnings(files: Sequence[File]) -> list[str]:
    """Return a sentence about the tests that are deleted, and one about those that are skipped, if any."""
    tests = [
        file for file in files if _TEST_FILE.search(file.change.old_path) or _TEST_FILE.search(file.path)
    ]
    kept = {name for file in tests if _TEST_FILE.search(file.path) for name in _names(file.text)}
    deleted = [
        f"{n} ({file.change.old_path})" for file in tests for n in _names(file.old_text) if n not in kept
    ]
    skipping = [
        file.path for file in tests if len(_SKIP.findall(file.text)) > len(_SKIP.findall(file.old_text))
    ]
    return [
        *([f"It deletes or renames {count(len(deleted), 'test')}: {some(deleted, 10)}."] if deleted else []),
        *([f"It skips tests in {some(skipping, 10)}."] if skipping else []),
    ]


def _names(text: str) -> list[str]:
    return ["".join(groups) for groups in _TEST_NAME.findall(text)]
