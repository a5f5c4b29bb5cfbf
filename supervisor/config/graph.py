"""Resolves the references in `after` and `parent`, and finds cycles of tasks that could never finish."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import groupby

from supervisor.config.names import folded
from supervisor.model import Spec


def spellings(specs: Sequence[Spec]) -> dict[str, str]:
    """Map each way to refer to a task (its name, or its case-folded name or branch) to the task's name.

    A name wins over a branch, and a later task over an earlier one.
    """
    found = {folded(spec.branch): spec.name for spec in specs}
    found |= {folded(spec.name): spec.name for spec in specs}
    return found | {spec.name: spec.name for spec in specs}


def find_task(reference: str, known: dict[str, str]) -> str | None:
    """Return the name of the task that `reference` means, or None. `known` comes from `spellings`."""
    return known.get(reference) or known.get(folded(reference))


def cycles(specs: Sequence[Spec]) -> Iterator[list[str]]:
    """Yield each cycle as a list of names: each task waits for the next, and the last for the first."""
    waits = _waits(specs)
    while True:
        try:
            TopologicalSorter(waits).prepare()
        except CycleError as error:
            # graphlib lists the cycle in the opposite direction, and with its first step twice.
            steps = error.args[1][:0:-1]
        else:
            return
        names = [name for name, _ in groupby(name for name, _ in steps)]
        yield names[:-1] if len(names) > 1 and names[0] == names[-1] else names
        # Break this cycle, so that the next search finds another.
        for name in set(names):
            waits[name, "start"] = waits[name, "end"] = []


def _waits(specs: Sequence[Spec]) -> dict[tuple[str, str], list[tuple[str, str]]]:
    """Map each step to the steps that it waits for. A task has two steps, its "start" and its "end".

    Two are needed because a child may start once its parent may, while the parent ends after the child.
    """
    waits = defaultdict(list)
    for spec in specs:
        waits[spec.name, "end"].append((spec.name, "start"))
        waits[spec.name, "start"] += [(name, "end") for name in spec.after]
        if spec.parent:
            waits[spec.name, "start"].append((spec.parent, "start"))
            waits[spec.parent, "end"].append((spec.name, "end"))
    return waits
