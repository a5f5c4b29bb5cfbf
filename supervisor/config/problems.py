"""Collects what is wrong with a task file, so that it can all be shown at once."""

from __future__ import annotations

from collections.abc import Iterable

from supervisor.errors import SupervisorError
from supervisor.text import one_line

SHOWN = 20
# Past this it is some other kind of file, and reading on would only keep the user waiting.
_HOPELESS = 200


class Problems:
    def __init__(self, label: str = "") -> None:
        """Without a label the keys came from a command line, which has no line numbers."""
        self._label = label
        self._errors: list[tuple[int, str]] = []
        self._warnings: list[tuple[int, str]] = []

    @property
    def error_count(self) -> int:
        return len(self._errors)

    def error(self, line: int, text: str) -> None:
        self._errors.append((line, text))
        if len(self._errors) >= _HOPELESS:
            self.raise_errors()

    def warn(self, line: int, text: str) -> None:
        self._warnings.append((line, text))

    def warnings(self) -> tuple[str, ...]:
        return tuple(self._listed(self._warnings, "{} more warnings"))

    def raise_errors(self) -> None:
        if self._errors:
            rest = "many more errors" if len(self._errors) >= _HOPELESS else "{} more errors"
            hint = f"Correct {self._label or 'that'} and run this again."
            raise SupervisorError("\n".join(self._listed(self._errors, rest)), hint)

    def _listed(self, found: list[tuple[int, str]], rest: str) -> list[str]:
        # A bad value in [defaults] is found once for every task.
        found = sorted(dict.fromkeys(found), key=lambda problem: problem[0])
        lines = [f"{self._place(line)}: {text}" if self._label else text for line, text in found[:SHOWN]]
        return lines + ([f"... and {rest.format(len(found) - SHOWN)}."] if len(found) > SHOWN else [])

    def _place(self, line: int) -> str:
        # Only a key that came from another file has no line in this one.
        return f"{self._label}:{line}" if line else f"{self._label}, by the [defaults] of tasks.conf"


def quoted(text: str) -> str:
    """The user's words for a message: short, and with invisible characters spelled out."""
    visible = (c if c.isprintable() or c in "\t\n" else ascii(c)[1:-1] for c in text[:1000])
    return f"`{one_line(''.join(visible), 80)}`"


def closest(word: str, known: Iterable[str]) -> str | None:
    """What `word` may be a misspelling of."""
    import difflib

    matches = difflib.get_close_matches(word[:200], list(known), n=1, cutoff=0.75)
    return matches[0] if matches else None
