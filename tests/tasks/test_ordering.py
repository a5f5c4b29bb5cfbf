"""The two pure functions that decide what starts next, and what merges next."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from supervisor.model import ACTIVE, PENDING, SUCCEEDED, Settings, Spec, State, Task
from supervisor.tasks import merge_queue, scheduler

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
    board = scheduler.Board(list(tasks.values()), [], Settings(max_parallel=cap), busy)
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
@given(graphs())
def test_each_target_takes_its_first_task_that_carries_no_unmerged_work(tasks):
    def may_land(task):
        return all(each.state is State.MERGED or each.commit == "base" for each in ancestors(task, tasks))

    while True:
        ready = sorted((t for t in tasks.values() if t.state is State.DONE and may_land(t)), key=rank)
        expected = [t for into in ("dev", "main") for t in [t for t in ready if t.merge_into == into][:1]]
        assert sorted(merge_queue.heads(tasks), key=lambda task: task.merge_into) == expected
        if not expected:
            break
        tasks |= {task.name: replace(task, state=State.MERGED) for task in expected}
