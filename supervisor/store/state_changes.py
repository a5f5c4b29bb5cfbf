"""The legal changes of a task's state. `Store.move` refuses any other."""

from typing import NamedTuple

from supervisor.model import HALTED, LIVE, PENDING, SUCCEEDED, State

_ANY = frozenset(State)
# An agent's window stays open when its task ends, so the end of a turn can be reported in most states.
_AFTER_A_TURN = _ANY - {State.DRAFT, State.STOPPED}


class Move(NamedTuple):
    sources: frozenset[State]
    target: State
    when: str


MOVES = (
    Move(SUCCEEDED | HALTED, State.DRAFT, "`task reopen`"),
    Move(PENDING, State.DRAFT, "A standing rule is new or edited, and needs approval"),
    Move(_ANY, State.QUEUED, "It is started, resumed, retried or unblocked, or a message needs a new agent"),
    Move(_AFTER_A_TURN, State.BLOCKED, "A prerequisite, a child or a competing attempt is unfinished"),
    Move(PENDING, State.STARTING, "A slot is free"),
    Move(frozenset({State.DRAFT, State.QUEUED}), State.STARTING, "`task claim`"),
    Move(_ANY, State.WORKING, "Its agent begins a turn: on its task, on feedback, or on what you type"),
    Move(_ANY, State.CHECKING, "`OUTCOME: done`, a plan, `done`, an approval, or new commits before a merge"),
    Move(_AFTER_A_TURN, State.WAITING, "It needs the human"),
    Move(frozenset({State.CHECKING}), State.DONE, "The gates pass"),
    Move(frozenset({State.WORKING, State.WAITING}), State.DONE, "You approve its plan in its window"),
    Move(PENDING, State.DONE, "All children of a milestone are done"),
    Move(
        frozenset({State.WAITING, State.MERGED}),
        State.DONE,
        "It enters the merge queue again, or its merge is undone",
    ),
    Move(frozenset({State.DONE}), State.MERGED, "Its target has its work"),
    Move(frozenset({State.CHECKING}), State.MERGED, "Its agent has answered a message, with no new commit"),
    Move(_AFTER_A_TURN, State.FAILED, "It cannot start, or has used up its rounds, retries or time"),
    Move(LIVE | PENDING, State.STOPPED, "`stop`, a closed window, a reboot, or a spent budget"),
    Move(frozenset({State.DRAFT, State.DONE}), State.STOPPED, "`discard`"),
    Move(frozenset({State.STOPPED}), State.DONE, "`restore` after `discard`"),
)
_LEGAL = frozenset((source, move.target) for move in MOVES for source in move.sources)


class IllegalMove(ValueError):
    """Our own code asked for a change of state that `MOVES` does not list."""


def require_legal(name: str, source: State, target: State) -> None:
    """Raise unless a task may go from `source` to `target`. Staying in a state is always legal."""
    if source is not target and (source, target) not in _LEGAL:
        raise IllegalMove(f"{name} cannot go from {source} to {target}")
