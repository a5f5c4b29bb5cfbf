"""Computes the coordinates for the dependency graph and the charts, which the templates draw as SVG."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from rich.cells import cell_len

from supervisor.model import Task

# In pixels.
WIDTH = 224  # of a task's box
COLUMN_STEP = 280  # from one box's left side to the next one's
LINE_HEIGHT = 18
GAP = 14  # between two boxes in a column
GROUP_GAP = 36  # between two groups of tasks that have no edge between them
MARGIN = 2
_LABEL_COLUMNS = 25  # characters to a line


@dataclass(eq=False)
class Node:
    """A task's box or, without a task, the room that an edge takes where it crosses a column."""

    task: Task | None
    column: int = 0
    label: Sequence[str] = ()  # the lines of the task's whole name
    before: list[Node] = field(default_factory=list)
    y: int = 0

    @property
    def x(self) -> int:
        return MARGIN + self.column * COLUMN_STEP

    @property
    def height(self) -> int:
        return (len(self.label) + 1) * LINE_HEIGHT + 18 if self.task else 0

    @property
    def middle(self) -> int:
        return self.y + self.height // 2


@dataclass(frozen=True)
class Edge:
    """An arrow from a prerequisite to the task that waits for it."""

    source: Task
    target: Task
    path: str  # for SVG

    @property
    def is_to_parent(self) -> bool:
        return self.source.spec.parent == self.target.name


@dataclass(frozen=True)
class GraphDrawing:
    """A dependency graph that is ready to draw."""

    nodes: list[Node]
    edges: list[Edge]
    width: int
    height: int


def graph(tasks: Sequence[Task]) -> GraphDrawing:
    """Lay out each group of linked tasks below the last, and then the tasks with no edges in a grid."""
    boxes = {task.name: Node(task, label=_wrapped(task.name)) for task in tasks}
    prerequisites = {task.name: [name for name in task.after if name in boxes] for task in tasks}
    by_name, groups = {task.name: task for task in tasks}, list(_groups(prerequisites))
    top, edges = MARGIN, []
    for group in (group for group in groups if len(group) > 1):
        routes = _link(boxes, {name: prerequisites[name] for name in group})
        top = _place([node for route in routes.values() for node in route], top) + GROUP_GAP
        edges += [Edge(by_name[one], by_name[other], _path(route)) for (one, other), route in routes.items()]
    alone = [boxes[group[0]] for group in groups if len(group) == 1]
    columns = max([3, *(box.column + 1 for box in boxes.values())])
    for start in range(0, len(alone), columns):
        row = alone[start : start + columns]
        for column, box in enumerate(row):
            box.column, box.y = column, top
        top += max(box.height for box in row) + GAP
    width = max((box.x for box in boxes.values()), default=0) + WIDTH + MARGIN
    return GraphDrawing(list(boxes.values()), edges, width, top)


def _wrapped(name: str) -> list[str]:
    has_wide_letters = cell_len(name) > len(name)
    return textwrap.wrap(name, _LABEL_COLUMNS // 2 if has_wide_letters else _LABEL_COLUMNS)


def _groups(prerequisites: dict[str, list[str]]) -> Iterator[list[str]]:
    """Yield the names in each group of tasks that edges connect, with neighbours close together."""
    neighbours = {name: list(others) for name, others in prerequisites.items()}
    for name, others in prerequisites.items():
        for other in others:
            neighbours[other].append(name)
    seen: set[str] = set()
    for first in prerequisites:
        group, left = [], [first]
        while left:
            if (name := left.pop()) not in seen:
                seen.add(name)
                group.append(name)
                left += reversed(neighbours[name])
        if group:
            yield group


def _link(boxes: dict[str, Node], prerequisites: dict[str, list[str]]) -> dict[tuple[str, str], list[Node]]:
    """Put each task in the column after its rightmost prerequisite, and return the nodes along each edge."""
    for name in TopologicalSorter(prerequisites).static_order():
        boxes[name].column = max((boxes[other].column + 1 for other in prerequisites[name]), default=0)
    routes = {}
    for name, others in prerequisites.items():
        for other in others:
            crossings = (Node(None, column) for column in range(boxes[other].column + 1, boxes[name].column))
            routes[other, name] = [boxes[other], *crossings, boxes[name]]
            for left, right in pairwise(routes[other, name]):
                right.before.append(left)
    return routes


def _place(nodes: Sequence[Node], top: int) -> int:
    """Put each node as nearly level with those before it as there is room, and return the group's bottom."""
    nodes = list(dict.fromkeys(nodes))
    for column in range(max(node.column for node in nodes) + 1):
        levels = {n: fmean([each.middle for each in n.before] or [top]) for n in nodes if n.column == column}
        free = top
        for node in sorted(levels, key=levels.__getitem__):
            node.y = max(free, round(levels[node]) - node.height // 2)
            free = node.y + node.height + GAP
    return max(node.y + node.height for node in nodes)


def _path(route: Sequence[Node]) -> str:
    """Return the SVG path through these nodes, from the first one's right side to the last one's left."""
    bend, target = (COLUMN_STEP - WIDTH) // 2, route[-1]
    # Each arrow gets a place of its own on the box that it points to.
    arrivals = sorted(target.before, key=lambda node: node.middle)
    arrival = target.y + target.height * (arrivals.index(route[-2]) + 1) // (len(arrivals) + 1)
    steps = [f"M{route[0].x + WIDTH},{route[0].middle}"]
    for left, right in pairwise(route):
        y = arrival if right is target else right.middle
        steps.append(f"C{right.x - bend},{left.middle} {right.x - bend},{y} {right.x - 2},{y}")
        steps += [] if right is target else [f"H{right.x + WIDTH}"]
    return " ".join(steps)


def ceiling(value: float) -> float:
    """Return a round number that is at least `value`, for the top of a chart's axis."""
    unit: float = 10 ** math.floor(math.log10(max(value, 0.01)))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= value)
