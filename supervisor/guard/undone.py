"""The rule about undoing work that reached the target after a task began."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from supervisor.git.diffs import Hunk


@dataclass(frozen=True)
class Versions:
    """The `significant` lines that a file has had."""

    at_start: Collection[str]  # as the task first saw it
    now: Collection[str]  # in the task's result
    elsewhere: Collection[str]  # what the task has added to other files, to which lines may have moved
    earlier: Collection[str] | None  # in the task's commits from before it took in the target, if any


def significant(lines: Iterable[str]) -> set[str]:
    """Return the lines that have a word in them, without their indentation. Conflict markers do not count."""
    return {line.strip() for line in lines if re.search(r"\w", line) and not re.match(r"<{7} |>{7} ", line)}


def undoes(theirs: Sequence[Hunk], ours: Sequence[Hunk], versions: Versions) -> bool:
    """Whether a task's change to a file takes back part of the target's change to it.

    `theirs` lead from the file as the task first saw it to the target's version, and `ours` from there to the
    task's.
    """
    return any(_undoes_hunk(hunk, _replacement(hunk, ours), versions) for hunk in theirs)


def _replacement(their_hunk: Hunk, ours: Sequence[Hunk]) -> set[str]:
    """Return the lines that the task has put in the place of a hunk of the target's."""
    start, end = their_hunk.new_start, their_hunk.new_start + len(their_hunk.new)
    touching = (hunk for hunk in ours if hunk.old_start <= end and start <= hunk.old_start + len(hunk.old))
    return significant(line for hunk in touching for line in hunk.new)


def _undoes_hunk(hunk: Hunk, replacement: set[str], versions: Versions) -> bool:
    added = {line for line in significant(hunk.new) if line not in versions.at_start}
    removed = significant(hunk.old) - significant(hunk.new)
    if any(line in versions.now or line in versions.elsewhere for line in added):
        return False
    if removed and removed <= replacement:
        return True
    if not added or _is_rewritten_elsewhere(added, versions.elsewhere):
        return False
    if versions.earlier is not None:
        # Lines that neither side had are the work of someone who resolved the conflict.
        return all(line in versions.earlier for line in replacement)
    # With no earlier version of the task's, we go by words: the target's are gone, the old ones back.
    new_words, old_words, present = _words(added) - _words(removed), _words(removed), _words(replacement)
    has_lost_half = bool(new_words) and len(new_words & present) <= len(new_words) / 2
    return has_lost_half and old_words <= present


def _is_rewritten_elsewhere(lines: Collection[str], elsewhere: Collection[str]) -> bool:
    """Whether a longer text has moved to another file in another form, as from reST to Markdown."""
    words = _words(lines)
    return len(words) >= 10 and len(words & _words(elsewhere)) >= 0.9 * len(words)


def _words(lines: Iterable[str]) -> set[str]:
    """Return the words of these lines. A version such as 1.2.3 is one word."""
    return set(re.findall(r"\w+(?:\.\d+)*", " ".join(lines)))
