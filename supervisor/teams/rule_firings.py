"""Drives the standing rules on each pass, and cleans the firings that changed nothing."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from supervisor.archive import removal
from supervisor.errors import SupervisorError
from supervisor.git.repository import branches
from supervisor.jobs.context import Context
from supervisor.model import KEEPER, SUCCEEDED, Kind, Task
from supervisor.tasks.graph import Graph
from supervisor.tasks.limits import limits
from supervisor.tasks.readiness import Board, read_board
from supervisor.teams import standing_rules


def tick(context: Context, graph: Graph, now: float) -> None:
    """Bring each standing rule up to date, and fire those that are due. Call it outside a transaction."""
    store, tasks = context.store, graph.by_name.values()
    spent = [limit for limit in limits(store, tasks) if limit.reached]
    board = replace(read_board(store, tasks), spent=spent)
    for rule in tasks:
        if rule.kind is not Kind.RULE or rule.cleaned:
            continue
        with context.faults.catching("firing it", rule.id):
            if _update(context, rule, board, now, None):
                _update(context, rule, board, now, branches(context.repository.root))
        for firing in filter(_can_be_cleaned, graph.children(rule)):
            context.spawn([("task", firing.id)], partial(_clean, context, firing))


def _update(context: Context, rule: Task, board: Board, now: float, names: Iterable[str] | None) -> bool:
    with context.store.transaction():
        present = context.store.find(rule.name)
        if present is None or present.kind is not Kind.RULE:
            return False
        return standing_rules.update(context.store, present, board, now, names)


def _can_be_cleaned(firing: Task) -> bool:
    """Whether a firing has finished with no commits, and we have not tried to clean it yet."""
    finished = firing.state in SUCCEEDED and not (firing.cleaned or firing.merge_into)
    return finished and firing.commit == firing.base_commit and firing.handled != firing.since


def _clean(context: Context, firing: Task) -> None:
    context.store.change(firing, handled=firing.since)
    try:
        removal.remove(context.store, context.repository, firing, force=False)
    except SupervisorError as error:
        context.store.log(firing.name, KEEPER, "warning", f"not cleaned: {error}")
