"""The rows of the table of tasks: what a narrow row must still tell."""

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from supervisor.dashboard import tables
from supervisor.dashboard.tables import shortened
from supervisor.model import Spec, State
from supervisor.project.project import open_project


def test_a_label_keeps_the_part_that_differs():
    names = [f"migrate-the-billing-service-to-{end}" for end in ("postgres", "sqlite")] + ["short"]
    labels = shortened(names, 24)
    assert [labels[name][-6:] for name in names] == ["stgres", "sqlite", "short"]


@given(st.sets(st.text("ab界", min_size=1, max_size=30), max_size=12), st.integers(10, 20))
def test_no_two_labels_are_alike_or_too_wide(names, width):
    labels = shortened(names, width).values()
    assert len(set(labels)) == len(names) and all(cell_len(label) <= width for label in labels)


def test_a_row_names_a_conflict_before_a_mere_overlap(box):
    overlaps = [
        {"task": "harmless", "files": ["a.py"], "conflict": False},
        {"task": "rival", "files": ["b.py"], "conflict": True},
    ]
    store = open_project(box.repo, create=True).store
    task = store.add_task(Spec("one", "one", "Work."), State.DONE, "finished", "human", overlaps=overlaps)
    _, found = tables.task_rows([(task, 0)], [], [], 80)
    assert found["one"][-1].plain == "CONFLICTS with rival · finished"
