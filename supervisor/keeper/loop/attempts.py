"""Competing tries. Each is an ordinary task, and the task that they are tries at takes over the best."""

from __future__ import annotations

import re
from dataclasses import replace

from supervisor.config.names import TakenNames
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.git.repository import branches
from supervisor.keeper import prerequisites
from supervisor.keeper.context import Context
from supervisor.keeper.loop import review
from supervisor.model import KEEPER, READY, SUCCEEDED, Run, State, Task
from supervisor.store import messages
from supervisor.store.store import Store
from supervisor.text import one_line, redact

_WINNER = re.compile(r"^\W*winner\W*?[:：][\s*_`]*([^\s*`]+?)[*_`.]*(?:\s|$)", re.IGNORECASE | re.MULTILINE)


def tries_of(store: Store, task: Task) -> list[Task]:
    return [store.task(row[0]) for row in store.rows("SELECT id FROM tasks WHERE attempt_of = ?", task.id)]


def begin(context: Context, task: Task) -> None:
    """Inside a transaction: store the tries, unless they are there."""
    store, spec = context.store, task.spec
    if tries_of(store, task):
        return
    claims, taken, number = (
        TakenNames(each.spec for each in store.tasks()),
        branches(context.repository.root),
        0,
    )
    for model in [spec.model] * spec.attempts if isinstance(spec.attempts, int) else spec.attempts:
        while (
            claims.clash(
                name := f"{spec.name}-try{(number := number + 1)}", branch := f"{spec.branch}-try{number}"
            )
            or branch in taken
        ):
            pass
        own = replace(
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
            own, State.QUEUED, READY, KEEPER, attempt_of=task.id, after=list(task.after),
            position=task.position + number,
            environment=task.environment, target=task.target, base_commit=task.base_commit,
        )  # fmt: skip


def compare(context: Context, task: Task) -> None:
    store = context.store
    tries = tries_of(store, task)
    passed = [each for each in tries if each.state in SUCCEEDED]
    winner, why = (
        (passed[0], "it alone passed its gates") if len(passed) == 1 else _choose(context, task, passed)
    )
    with context.deciding(task):
        if winner:
            take_over(store, task, winner, KEEPER, why)
        elif passed:
            names = [each.name for each in passed]
            messages.escalate(
                store,
                task,
                "choice",
                f"its reviewer named no winner among {', '.join(names)}",
                why,
                among=names,
            )
        else:
            history = "\n".join(f"{each.name}: {each.state}, {each.reason}" for each in tries)
            messages.escalate(store, task, "failure", "none of its tries passed its gates", history)


def _choose(context: Context, task: Task, passed: list[Task]) -> tuple[Task | None, str]:
    if not passed:
        return None, ""

    def request(run: Run) -> str:
        def work(each: Task) -> str:
            return (
                str(each.plan)
                if each.planning
                else review.shown_diff(context, each, run, str(each.commit), review.MAX_SHOWN // len(passed))
            )

        shown = (f'<try name="{each.name}">\n{each.result or ""}\n\n{work(each)}\n</try>' for each in passed)
        return "\n\n".join([f"<task>\n{prerequisites.assignment(context.store, task)}\n</task>", *shown])

    context.say(task, f"compares its {len(passed)} tries")
    judge = replace(task, spec=replace(task.spec, model=task.spec.model or passed[0].spec.model))
    run, reply = review.consult(
        context, judge, f"compare {task.since}", template("briefs/compare.md"), request
    )
    named = {name.casefold() for name in _WINNER.findall(reply or "")}
    winner = next((each for each in passed if {each.name.casefold()} == named), None)
    why = redact(run.summary if reply is None else reply)
    context.store.change_run(run, passed=winner is not None, summary=f"comparison: {why}")
    return winner, why


def take_over(store: Store, task: Task, winner: Task, actor: str, why: str) -> None:
    """The task starts again, on the winner's commit and in its conversation."""
    store.log(task.name, actor, "winner", f"{winner.name}: {one_line(why, 400)}")
    kept = ("commit", "base_commit", "origin", "result", "plan", "session", "transcript")
    store.move(
        task, State.QUEUED, READY, actor=actor, winner=winner.id,
        spec=replace(task.spec, model=winner.spec.model),
        **{column: getattr(winner, column) for column in kept},
    )  # fmt: skip


def tidy(context: Context, task: Task) -> None:
    """Once the winner's work is on the task's branch, all tries are cleaned, and so stay restorable."""
    from supervisor.keeper.workspaces import removal

    for each in (each for each in tries_of(context.store, task) if each.reported is None):
        try:
            removal.remove(context.store, context.repository, each, force=True)
        except SupervisorError as error:
            context.store.log(each.name, KEEPER, "warning", f"not cleaned: {error}")
        context.store.change(each, reported=each.since)
