"""Computes the coordinates for the dependency graph and the charts, which the templates draw as SVG."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from supervisor.model import Task

# In pixels: the size of a task's box, and the distance from one box's corner to the next one's.
WIDTH = 200
HEIGHT = 56
COLUMN_STEP = 264
ROW_STEP = 72
MARGIN = 2


@dataclass(frozen=True)
class Graph:
    """A dependency graph that is ready to draw."""

    nodes: list[tuple[Task, int, int]]  # each task, with the x and y of its box's top left corner
    edges: list[tuple[str, bool]]  # each SVG path, and whether it leads from a child to its parent
    width: int
    height: int


def graph(tasks: Sequence[Task]) -> Graph:
    """Lay out the tasks as boxes, with an edge from each prerequisite to the task that waits for it."""
    by_name = {task.name: task for task in tasks}
    prerequisites = {task.name: [name for name in task.after if name in by_name] for task in tasks}
    corners = _corners(prerequisites)
    nodes = [(by_name[name], x, y) for name, (x, y) in corners.items()]
    edges = [
        (_edge_path(corners[other], corners[name]), by_name[other].spec.parent == name)
        for name, others in prerequisites.items()
        for other in others
    ]
    width = max((x for x, _ in corners.values()), default=0) + WIDTH + MARGIN
    height = max((y for _, y in corners.values()), default=0) + HEIGHT + MARGIN
    return Graph(nodes, edges, width, height)


def _corners(prerequisites: dict[str, list[str]]) -> dict[str, tuple[int, int]]:
    """Return the top left corner of each task's box, by the task's name.

    A task goes in the column after its rightmost prerequisite. Tasks with no edges fill a grid below.
    """
    linked = {name for task, names in prerequisites.items() if names for name in (task, *names)}
    corners: dict[str, tuple[int, int]] = {}
    columns: dict[str, int] = {}
    rows_in_column = Counter[int]()
    for name in TopologicalSorter(prerequisites).static_order():
        if name in linked:
            column = max((columns[other] + 1 for other in prerequisites[name]), default=0)
            columns[name] = column
            corners[name] = (MARGIN + column * COLUMN_STEP, MARGIN + rows_in_column[column] * ROW_STEP)
            rows_in_column[column] += 1

    grid_top = MARGIN
    if linked:
        grid_top += max(rows_in_column.values()) * ROW_STEP + ROW_STEP // 2
    grid_columns = max(len(rows_in_column), 3)
    unlinked = [name for name in prerequisites if name not in linked]
    for index, name in enumerate(unlinked):
        row, column = divmod(index, grid_columns)
        corners[name] = (MARGIN + column * COLUMN_STEP, grid_top + row * ROW_STEP)
    return corners


def _edge_path(start: tuple[int, int], end: tuple[int, int]) -> str:
    """Return the SVG path from the right side of the box at `start` to the left side of the box at `end`."""
    x1, y1 = start[0] + WIDTH, start[1] + HEIGHT // 2
    x2, y2 = end[0] - 2, end[1] + HEIGHT // 2
    bend = (COLUMN_STEP - WIDTH) // 2
    lane = y1
    detour = ""
    if x2 - x1 > COLUMN_STEP:
        # An edge that skips a column runs between two rows, so that it does not pass behind other boxes.
        lane = y1 + ROW_STEP // 2
        detour = f"C{x1 + bend},{y1} {x1 + bend},{lane} {x1 + 2 * bend},{lane} H{x2 - 2 * bend}"
    return f"M{x1},{y1} {detour} C{x2 - bend},{lane} {x2 - bend},{y2} {x2},{y2}"


def ceiling(value: float) -> float:
    """Return a round number that is at least `value`, for the top of a chart's axis."""
    unit: float = 10 ** math.floor(math.log10(max(value, 0.01)))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= value)
