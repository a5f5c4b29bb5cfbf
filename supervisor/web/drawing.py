"""Where things go in the dependency graph and the charts. The templates draw them as SVG."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from supervisor.model import Task

WIDTH, HEIGHT, ACROSS, DOWN = 200, 56, 264, 72


@dataclass(frozen=True)
class Graph:
    nodes: list[tuple[Task, int, int]]
    edges: list[tuple[str, bool]]  # a path, and whether it leads from a child to its parent
    width: int
    height: int


def graph(tasks: Sequence[Task]) -> Graph:
    """A column for each step from a task with no prerequisite. Tasks with no edge come below."""
    by_name = {task.name: task for task in tasks}
    before = {task.name: [name for name in task.after if name in by_name] for task in tasks}
    linked = {name for task, names in before.items() if names for name in (task, *names)}
    places: dict[str, tuple[int, int]] = {}
    filled = Counter[int]()
    for name in filter(linked.__contains__, TopologicalSorter(before).static_order()):
        column = max((places[other][0] + 1 for other in before[name]), default=0)
        places[name] = column, filled[column]
        filled[column] += 1
    top, across = max(filled.values(), default=0), max(len(filled), 3)
    for number, name in enumerate(name for name in by_name if name not in linked):
        places[name] = number % across, top + number // across
    gap = DOWN // 2 if top else 0
    at = {
        name: (2 + column * ACROSS, 2 + row * DOWN + gap * (row >= top))
        for name, (column, row) in places.items()
    }
    edges = [
        (_curve(at[other], at[name]), by_name[other].spec.parent == name)
        for name, others in before.items()
        for other in others
    ]
    width, height = (max((point[axis] for point in at.values()), default=0) for axis in (0, 1))
    return Graph([(by_name[name], *at[name]) for name in at], edges, width + WIDTH + 2, height + HEIGHT + 2)


def _curve(start: tuple[int, int], end: tuple[int, int]) -> str:
    (x1, y1), (x2, y2) = (start[0] + WIDTH, start[1] + HEIGHT // 2), (end[0] - 2, end[1] + HEIGHT // 2)
    bend = (ACROSS - WIDTH) // 2
    # A long edge runs between the rows, and not behind the tasks on its way.
    lane = y1 + DOWN // 2 if x2 - x1 > ACROSS else y1
    detour = (
        f"C{x1 + bend},{y1} {x1 + bend},{lane} {x1 + 2 * bend},{lane} H{x2 - 2 * bend}" if lane != y1 else ""
    )
    return f"M{x1},{y1} {detour} C{x2 - bend},{lane} {x2 - bend},{y2} {x2},{y2}"


def ceiling(value: float) -> float:
    """A round number for the top of an axis."""
    unit: float = 10 ** math.floor(math.log10(max(value, 0.01)))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= value)
