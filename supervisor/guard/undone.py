"""The rule about undoing work that reached the target after a task began."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

from supervisor.git.diffs import Hunk


def significant(lines: Iterable[str]) -> set[str]:
    """Return the lines that have a word in them, without their indentation."""
    return {line.strip() for line in lines if re.search(r"\w", line)}


def undoes(
    theirs: Sequence[Hunk],
    ours: Sequence[Hunk],
    *,
    at_start: Collection[str],
    now: Collection[str],
    earlier: Collection[str] | None,
) -> bool:
    """Whether a task's change to a file takes back part of the target's change to it.

    `theirs` lead from the file as the task first saw it to the target's version, and `ours` from there to the
    task's. The others are `significant` lines. `at_start` are those of the first version. `now` are those of
    the task's, and all that it added to other files. `earlier` are those of the versions that the task had
    committed before it took in the target, or None if there are none.
    """
    return any(_undoes_hunk(hunk, _replacement(hunk, ours), at_start, now, earlier) for hunk in theirs)


def _replacement(their_hunk: Hunk, ours: Sequence[Hunk]) -> set[str]:
    """Return the lines that the task has put in the place of a hunk of the target's."""
    start, end = their_hunk.new_start, their_hunk.new_start + len(their_hunk.new)
    touching = (hunk for hunk in ours if hunk.old_start <= end and start <= hunk.old_start + len(hunk.old))
    return significant(line for hunk in touching for line in hunk.new)


def _undoes_hunk(
    hunk: Hunk,
    replacement: set[str],
    at_start: Collection[str],
    now: Collection[str],
    earlier: Collection[str] | None,
) -> bool:
    added = {line for line in significant(hunk.new) if line not in at_start}
    removed = significant(hunk.old) - significant(hunk.new)
    if any(line in now for line in added):
        return False
    if removed and removed <= replacement:
        return True
    if not added:
        return False
    if earlier is not None:
        # Lines that neither side had are the work of someone who resolved the conflict.
        return all(line in earlier for line in replacement)
    new_words = _words(added) - _words(removed)
    return 2 * len(new_words & _words(replacement)) <= len(new_words) > 0


def _words(lines: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(lines)))
