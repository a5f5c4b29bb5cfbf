"""Has a reviewer pick the best of a task's competing attempts, and cleans the attempts afterwards."""

from __future__ import annotations

import re
from dataclasses import replace

from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.keeper.gates import review
from supervisor.keeper.jobs import Context
from supervisor.model import KEEPER, SUCCEEDED, Run, Task
from supervisor.tasks import assignment, attempts, inbox
from supervisor.worktrees import clean

_WINNER = r"(?im)^\W*winner\W*?[:：][\s*_`]*([^\s*`]+?)[*_`.]*(?:\s|$)"


def choose_winner(context: Context, task: Task) -> None:
    """Have the task take over its best attempt, or ask the human if the reviewer names none."""
    store = context.store
    ended = store.attempts(task)
    passed = [each for each in ended if each.state in SUCCEEDED]
    if not passed:
        history = "\n".join(f"{each.name}: {each.state}, {each.reason}" for each in ended)
        with context.deciding(task):
            inbox.escalate(store, task, inbox.Failure(), "none of its attempts passed its gates", history)
        return
    winner, why = (
        (passed[0], "it alone passed its gates") if len(passed) == 1 else _compare(context, task, passed)
    )
    with context.deciding(task):
        if winner:
            attempts.take_over(store, task, winner, KEEPER, why)
        else:
            names = tuple(each.name for each in passed)
            reason = f"its reviewer named no winner among {', '.join(names)}"
            inbox.escalate(store, task, inbox.Choice(names), reason, why)


def _compare(context: Context, task: Task, passed: list[Task]) -> tuple[Task | None, str]:
    def shown(attempt: Task, run: Run) -> str:
        work = attempt.plan
        if not attempt.planning and attempt.commit:
            work = review.shown_diff(context, attempt, run, attempt.commit, review.MAX_SHOWN // len(passed))
        return f'<attempt name="{attempt.name}">\n{attempt.result or ""}\n\n{work or ""}\n</attempt>'

    def request(run: Run) -> str:
        job = f"<task>\n{assignment.text(context.store, task)}\n</task>"
        return "\n\n".join([job, *(shown(each, run) for each in passed)])

    context.show_progress(task, f"compares its {len(passed)} attempts")
    with_model = replace(task, spec=replace(task.spec, model=task.spec.model or passed[0].spec.model))
    run, reply = review.ask_reviewer(
        context, with_model, f"compare {task.since}", template("briefs/compare.md"), request
    )
    named = {name.casefold() for name in re.findall(_WINNER, reply or "")}
    winner = next((each for each in passed if {each.name.casefold()} == named), None)
    why = run.summary if reply is None else reply
    context.store.change_run(run, passed=winner is not None, summary=f"comparison: {why}")
    return winner, why


def clean_attempts(context: Context, task: Task) -> None:
    """Clean all attempts of a task whose branch has the winner's work. `restore` can bring them back."""
    for attempt in context.store.attempts(task):
        if attempt.handled is not None:
            continue
        try:
            clean.remove(context.store, context.repository, attempt, force=True)
        except SupervisorError as error:
            context.store.log(attempt.name, KEEPER, "warning", f"not cleaned: {error}")
        context.store.change(attempt, handled=attempt.since)
