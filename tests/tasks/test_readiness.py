"""Why a task cannot move, as a pure function."""

import pytest

from supervisor.model import Settings, Spec, State, Task
from supervisor.store.facts import Pause
from supervisor.tasks.readiness import Awaited, Board, any_can_move, claimable, obstacle


def task(name, state, after=(), **fields):
    return Task(ord(name), Spec(name, name, "Work.", after=after), state, "", 0, 0, after=after, **fields)


QUEUED = task("b", State.QUEUED)
AFTER_A = task("b", State.BLOCKED, ("a",))
TO_MERGE = task("b", State.DONE, ("a",), merge_into="main")


@pytest.mark.parametrize(
    ("asked", "others", "board", "awaited", "moves_unaided"),
    [
        (QUEUED, [], {}, None, True),
        (QUEUED, [task("a", State.WORKING)], {}, Awaited.SLOT, True),
        (QUEUED, [task("a", State.WORKING, claimed_by="me")], {}, None, True),
        (QUEUED, [], {"pauses": [Pause("rate limit", 200)]}, Awaited.TIMER, True),
        (QUEUED, [], {"pauses": [Pause("rate limit", 200), Pause("login")]}, Awaited.HUMAN, False),
        (QUEUED, [], {"pauses": [Pause("login", account="codex")]}, None, True),
        (QUEUED, [], {"pauses": [Pause("limit", account="claude", model="opus")]}, None, True),
        (QUEUED, [], {"busy": {QUEUED.id}}, Awaited.OWN_PROCESSES, True),
        (AFTER_A, [task("a", State.WORKING)], {}, Awaited.PREREQUISITES, True),
        (AFTER_A, [task("a", State.FAILED)], {}, Awaited.PREREQUISITES, False),
        (AFTER_A, [], {}, Awaited.PREREQUISITES, False),
        (AFTER_A, [task("a", State.DONE)], {}, None, True),
        (TO_MERGE, [task("a", State.DONE, commit="1")], {}, Awaited.EARLIER_MERGES, False),
        (TO_MERGE, [task("a", State.DONE, commit="1", merge_into="main")], {}, Awaited.EARLIER_MERGES, True),
        (task("b", State.DRAFT), [], {}, Awaited.START, False),
        (task("b", State.DRAFT, needs_approval=True), [], {}, Awaited.HUMAN, False),
        (task("b", State.MERGED), [], {}, Awaited.NOTHING, False),
    ],
)
def test_the_obstacle_and_whether_it_goes_without_the_human(asked, others, board, awaited, moves_unaided):
    board = Board([*others, asked], [], Settings(max_parallel=1), **board)
    found = obstacle(asked, board, 100)
    assert (found and found.awaited) == awaited
    assert any_can_move([asked], board, 100) is moves_unaided


def test_a_person_needs_finished_prerequisites_but_no_slot():
    tasks = [task("a", State.WORKING), QUEUED, task("c", State.DRAFT, ("a",)), task("d", State.DRAFT)]
    board = Board(tasks, [], Settings(max_parallel=1), pauses=[Pause("login")])
    assert [each.name for each in claimable(board, 100)] == ["b", "d"]
