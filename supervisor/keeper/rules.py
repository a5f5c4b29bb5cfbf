"""Drives the standing rules on each pass, and cleans the firings that changed nothing."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from supervisor.errors import SupervisorError
from supervisor.git.repository import branches
from supervisor.keeper.jobs import Context
from supervisor.model import KEEPER, SUCCEEDED, Task
from supervisor.tasks import rules
from supervisor.tasks.graph import Graph
from supervisor.tasks.limits import limits
from supervisor.tasks.readiness import read_board
from supervisor.worktrees import clean


def tick(context: Context, graph: Graph, now: float) -> None:
    """Bring each standing rule up to date, and fire those that are due."""
    store, tasks = context.store, graph.by_name.values()
    board = replace(
        read_board(store, tasks), spent=[limit for limit in limits(store, tasks) if limit.reached]
    )
    for rule in tasks:
        if not rule.spec.is_rule or rule.cleaned:
            continue
        rules.update(store, rule, board, now, partial(branches, context.repository.root))
        for firing in filter(_can_be_cleaned, graph.children(rule)):
            context.spawn([("task", firing.id)], partial(_clean, context, firing))


def _can_be_cleaned(firing: Task) -> bool:
    """Whether a firing has finished with no commits, and we have not tried to clean it yet."""
    finished = firing.state in SUCCEEDED and not (firing.cleaned or firing.merge_into)
    return finished and firing.commit == firing.base_commit and firing.handled != firing.since


def _clean(context: Context, firing: Task) -> None:
    context.store.change(firing, handled=firing.since)
    try:
        clean.remove(context.store, context.repository, firing, force=False)
    except SupervisorError as error:
        context.store.log(firing.name, KEEPER, "warning", f"not cleaned: {error}")
