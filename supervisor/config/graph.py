"""What `after` and `parent` point to, and whether the tasks could ever all finish."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import groupby

from supervisor.config.names import folded
from supervisor.model import Spec


def spellings(specs: Sequence[Spec]) -> dict[str, str]:
    """The ways to refer to each task. A name wins over a branch, and a later task over an earlier one."""
    found = {folded(spec.branch): spec.name for spec in specs}
    found |= {folded(spec.name): spec.name for spec in specs}
    return found | {spec.name: spec.name for spec in specs}


def find_task(reference: str, known: dict[str, str]) -> str | None:
    return known.get(reference) or known.get(folded(reference))


def cycles(specs: Sequence[Spec]) -> Iterator[list[str]]:
    """Groups of tasks in which each waits for the next, and the last for the first."""
    waits = _waits(specs)
    while True:
        try:
            TopologicalSorter(waits).prepare()
        except CycleError as error:
            steps = error.args[1][:0:-1]
        else:
            return
        names = [name for name, _ in groupby(name for name, _ in steps)]
        yield names[:-1] if len(names) > 1 and names[0] == names[-1] else names
        for name in set(names):
            waits[name, "start"] = waits[name, "end"] = []


def _waits(specs: Sequence[Spec]) -> dict[tuple[str, str], list[tuple[str, str]]]:
    # A task is two steps: a child may start once its parent may, and the parent ends after the child.
    waits = defaultdict(list)
    for spec in specs:
        waits[spec.name, "end"].append((spec.name, "start"))
        waits[spec.name, "start"] += [(name, "end") for name in spec.after]
        if spec.parent:
            waits[spec.name, "start"].append((spec.parent, "start"))
            waits[spec.parent, "end"].append((spec.name, "end"))
    return waits
