"""Collects what is wrong with a task file, so that it can all be shown at once."""

import difflib
from collections.abc import Iterable

from supervisor.errors import SupervisorError
from supervisor.text import one_line

MAX_SHOWN = 20
# A file with this many errors is no task file, and reading on would only keep the user waiting.
_MAX_ERRORS = 200


class Problems:
    """The errors and warnings found so far in one task file, each with its line number."""

    def __init__(self, label: str = "") -> None:
        """`label` names the file in messages. It is empty for a command line, which has no line numbers."""
        self._label = label
        self._errors: list[tuple[int, str]] = []
        self._warnings: list[tuple[int, str]] = []

    @property
    def error_count(self) -> int:
        return len(self._errors)

    def error(self, line: int, text: str) -> None:
        """Record an error. Raises at once if there are now too many to be worth reading on."""
        self._errors.append((line, text))
        if len(self._errors) >= _MAX_ERRORS:
            self.raise_errors()

    def warn(self, line: int, text: str) -> None:
        self._warnings.append((line, text))

    def warnings(self) -> tuple[str, ...]:
        """Return the warnings as lines to show, in the order of the file."""
        return tuple(self._listed(self._warnings, "{} more warnings"))

    def raise_errors(self) -> None:
        """Raise one SupervisorError that lists the errors, if there are any."""
        if self._errors:
            rest = "many more errors" if len(self._errors) >= _MAX_ERRORS else "{} more errors"
            hint = f"Correct {self._label or 'that'} and run this again."
            raise SupervisorError("\n".join(self._listed(self._errors, rest)), hint)

    def _listed(self, found: list[tuple[int, str]], rest: str) -> list[str]:
        """Format the first MAX_SHOWN problems. `rest` is the template that counts the others."""
        # A bad value in [defaults] is found once for every task.
        found = sorted(dict.fromkeys(found), key=lambda problem: problem[0])
        lines = [f"{self._place(line)}: {text}" if self._label else text for line, text in found[:MAX_SHOWN]]
        if len(found) > MAX_SHOWN:
            lines.append(f"... and {rest.format(len(found) - MAX_SHOWN)}.")
        return lines

    def _place(self, line: int) -> str:
        # Only a key that came from another file has no line in this one.
        if not line:
            return f"{self._label}, by the [defaults] of tasks.conf or another settings file"
        return f"{self._label}:{line}"


def quoted(text: str) -> str:
    """Return the user's text in backticks for a message: shortened, and with invisible characters escaped."""
    visible = (c if c.isprintable() or c in "\t\n" else ascii(c)[1:-1] for c in text[:1000])
    return f"`{one_line(''.join(visible), 80)}`"


def closest(word: str, known: Iterable[str]) -> str | None:
    """Return the word in `known` that `word` is probably a misspelling of, or None."""
    matches = difflib.get_close_matches(word[:200], list(known), n=1, cutoff=0.75)
    return matches[0] if matches else None
