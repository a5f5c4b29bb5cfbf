"""The two pure functions that decide what starts next, and what merges next."""

from dataclasses import replace
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from supervisor.board import scheduler
from supervisor.model import ACTIVE, PENDING, SUCCEEDED, Settings, Spec, State, Task
from supervisor.tasks import merge_queue
from supervisor.tasks.readiness import Board

STATES = [*State, *[State.QUEUED, State.BLOCKED, State.DONE] * 3]
quick = settings(deadline=None, derandomize=True, database=None, max_examples=150)


@st.composite
def graphs(draw):
    tasks = {}
    for number in draw(st.permutations(range(draw(st.integers(1, 8))))):
        name = f"t{number}"
        after = draw(st.lists(st.sampled_from(list(tasks)), unique=True, max_size=2)) if tasks else []
        tasks[name] = Task(
            number, Spec(name, name, "Work.", after=tuple(after), priority=draw(st.integers(1, 3))),
            draw(st.sampled_from(STATES)), "", 0, 0, after=tuple(after), base_commit="base",
            commit=draw(st.sampled_from([name, "base"])),
            merge_into=draw(st.sampled_from(["main", "dev", None])),
        )  # fmt: skip
    return tasks


def rank(task):
    return task.spec.priority, task.id


def ancestors(task, tasks):
    return [each for name in task.spec.after for each in [tasks[name], *ancestors(tasks[name], tasks)]]


@quick
@given(graphs(), st.integers(1, 4), st.sets(st.integers(0, 7), max_size=2))
def test_the_free_slots_go_to_the_first_tasks_that_are_ready(tasks, cap, busy):
    board = Board(list(tasks.values()), [], Settings(max_parallel=cap), busy)
    steps = scheduler.plan(board, 100)
    pending = sorted((task for task in tasks.values() if task.state in PENDING), key=rank)
    ready = [task for task in pending if all(tasks[name].state in SUCCEEDED for name in task.spec.after)]
    free = max(0, cap - sum(task.state in ACTIVE for task in tasks.values()))
    assert [step.task for step in steps] == pending
    assert [s.task for s in steps if s.state is not State.BLOCKED] == ready
    assert [s.task for s in steps if s.state is State.STARTING] == [t for t in ready if t.id not in busy][
        :free
    ]

    tasks |= {step.task.name: replace(step.task, state=step.state, reason=step.reason) for step in steps}
    again = scheduler.plan(replace(board, tasks=list(tasks.values())), 100)
    assert not [step for step in again if step.state is not step.task.state]


@quick
@given(graphs(), st.integers(1, 6))
def test_each_target_takes_its_first_tasks_that_carry_no_unmerged_work(tasks, size):
    def next_to_land(into, landed):
        def is_in(task):
            return task.state is State.MERGED or task.commit == "base" or task in landed

        queued = (t for t in tasks.values() if t.state is State.DONE and t.merge_into == into)
        ready = (t for t in queued if t not in landed and all(map(is_in, ancestors(t, tasks))))
        return sorted(ready, key=rank)[:1]

    while True:
        expected = {"dev": [], "main": []}
        for into, batch in expected.items():
            for _ in range(size):
                batch += next_to_land(into, batch)
        batches = merge_queue.batches(tasks, size)
        assert batches == {into: batch for into, batch in expected.items() if batch}
        if not batches:
            break
        tasks |= {t.name: replace(t, state=State.MERGED) for batch in batches.values() for t in batch}


@given(st.integers(0, 40), st.integers(1, 200), st.integers(1, 8))
def test_split_points_cut_a_range_into_even_parts(first, span, width):
    points = merge_queue.split_points(first, first + span, width)
    parts = [after - before for before, after in pairwise([first - 1, *points, first + span])]
    assert len(points) == min(width, span) and min(parts) >= 1 and max(parts) - min(parts) <= 1
