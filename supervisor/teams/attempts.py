"""Competing attempts. Each is an ordinary task, and the task that they compete for takes over the best."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from supervisor.config.names import TakenNames
from supervisor.model import KEEPER, READY, Cause, State, Task
from supervisor.store.store import Store
from supervisor.text import one_line

_TAKEN_OVER = ("commit", "base_commit", "origin", "result", "plan", "session", "transcript")


def create(store: Store, task: Task, branches: Iterable[str]) -> None:
    """Store and queue a task's attempts, under names that no task and none of git's `branches` has."""
    spec = task.spec
    taken = TakenNames((each.spec for each in store.tasks()), branches)
    numbered = ((f"{spec.name}-try{n}", f"{spec.branch}-try{n}") for n in count(1))
    models = [spec.model] * spec.attempts if isinstance(spec.attempts, int) else spec.attempts
    for offset, model in enumerate(models, 1):
        name, branch = taken.first_free(numbered)
        attempt = replace(
            spec,
            name=name,
            branch=branch,
            model=model,
            attempts=1,
            merge="manual",
            approve=False,
            budget=None,
        )
        store.add_task(
            attempt, State.QUEUED, READY, KEEPER, cause=Cause.READY, attempt_of=task.id,
            after=list(task.after), position=task.position + offset, environment=task.environment,
            target=task.target, base_commit=task.base_commit,
        )  # fmt: skip


def take_over(store: Store, task: Task, winner: Task, actor: str, why: str) -> None:
    """Give a task the commit and the conversation of its winning attempt, and queue it."""
    store.log(task.name, actor, "winner", f"{winner.name}: {one_line(why, 400)}")
    store.set_keys(task, {"model": winner.spec.model})
    store.enqueue(
        task, actor=actor, winner=winner.id, **{name: getattr(winner, name) for name in _TAKEN_OVER}
    )
