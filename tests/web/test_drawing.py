"""The layout of the dependency graph."""

from itertools import combinations

from supervisor.model import Spec, State, Task
from supervisor.web import drawing


def test_chains_lie_apart_and_names_are_whole():
    def name(chain, step):
        return f"migrate-the-billing-service-to-the-new-queue-{chain}-{step}"

    tasks = [
        Task(
            3 * step + chain,
            Spec(name(chain, step), "b"),
            State.DRAFT,
            "",
            0,
            0,
            after=tuple(name(chain, n) for n in range(step)),
        )
        for step in range(3)
        for chain in range(3)
    ]
    graph = drawing.graph([*tasks, Task(99, Spec("alone", "b"), State.DRAFT, "", 0, 0)])
    assert all("".join(node.label) == node.task.name for node in graph.nodes)
    for one, other in combinations(graph.nodes, 2):
        are_apart = one.y + one.height < other.y or other.y + other.height < one.y
        assert are_apart or (one.task.name[:-1] == other.task.name[:-1] and one.column != other.column)
    assert len({edge.path.split()[-1] for edge in graph.edges}) == len(graph.edges) == 9
