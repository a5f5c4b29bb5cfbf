"""The review gate. Each reviewer is a new, read-only, headless agent, and all of them must approve.

A reviewer also picks the best of a task's competing attempts, which are cleaned afterwards.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from supervisor.agents import invocation
from supervisor.archive import removal
from supervisor.config import library
from supervisor.errors import SupervisorError
from supervisor.files import template
from supervisor.gates.submission import Submission
from supervisor.gates.verdicts import Rejected, Undecided
from supervisor.git import changes
from supervisor.jobs import run_command, run_files
from supervisor.jobs.context import Context
from supervisor.model import HUMAN, KEEPER, SUCCEEDED, Run, Task
from supervisor.runtimes import outcome
from supervisor.runtimes.registry import runtime
from supervisor.store import facts, messages
from supervisor.tasks import assignment, inbox_items
from supervisor.teams import attempts
from supervisor.text import exact_line, last_line

MAX_REQUESTS = 2  # to one reviewer that gives no verdict
MAX_SHOWN = 200_000  # characters of a diff in the request; a longer diff is put in a file

_WINNER = r"(?im)^\W*winner\W*?[:：][\s*_`]*([^\s*`]+?)[*_`.]*(?:\s|$)"


def review(work: Submission) -> None:
    """Ask each role in the task's `review`. All must approve. A missing verdict goes to the user."""
    task = work.task
    objections, unanswered = [], []
    for role in task.spec.review:
        work.context.show_progress(task, f"in review by {role}")
        word, text = _verdict(work, role)
        if word == "rejected":
            objections.append(f"From the {role}:\n{text}")
        elif word != "approved":
            unanswered.append(f"The {role} gave no verdict: {text}")
    if objections:
        raise Rejected("was rejected in review", "review", objections="\n\n".join(objections))
    if unanswered:
        plan = task.plan if task.planning else None
        text = "\n\n".join([*unanswered, plan or ""])
        raise Undecided(work.subject, "has no verdict from its review, so it is yours to give", text)


def _verdict(work: Submission, role: str) -> tuple[str | None, str]:
    """Return "approved", "rejected" or None from one reviewer, with its reasons."""
    context = work.context
    brief = library.load_role(context.repository.root, role).brief + "\n\n" + template("briefs/verdict.md")
    for number in range(MAX_REQUESTS):
        subject = f"{work.subject} {role} {number}"
        run, reply = _ask_reviewer(context, work.task, subject, brief, partial(_request, work))
        said = outcome.read(reply or "")
        word = said.word if said.word in ("approved", "rejected") else None
        text = said.result if reply is not None else run.summary
        summary = f"{role}, {word or 'no verdict'}: {text}"
        context.store.change_run(run, role=role, passed=word == "approved", summary=summary)
        if word:
            return word, text
    return None, exact_line(text, 500)


def _ask_reviewer(
    context: Context, task: Task, subject: str, brief: str, request: Callable[[Run], str]
) -> tuple[Run, str | None]:
    """Run a reviewer, unless one has run for this subject, and return its run and its reply.

    If it gave no reply, the run's summary says why.
    """
    spec = task.spec
    program = spec.review_runtime or spec.runtime
    uses_own_model = program == spec.runtime and not spec.review_model
    reviewer = replace(
        spec,
        runtime=program,
        model=spec.model if uses_own_model else spec.review_model,
        effort=spec.review_effort,
    )

    def start(run: Run) -> None:
        context.folder(run).mkdir(parents=True, exist_ok=True)
        prepared = invocation.write_reviewer(context, task, run, reviewer, brief, request(run))
        run_files.start(context, [prepared])

    run = run_command.run_once(context, task, "review", subject, start, spec.check_timeout)
    output = run_command.read_exact_output(context.layout, run)
    signal = runtime(program).ending(output)
    if signal is None:
        return replace(run, summary="it timed out" if run.timed_out else last_line(output)), None
    return (run, signal.text) if signal.kind == "replied" else (replace(run, summary=signal.text), None)


def _request(work: Submission, run: Run) -> str:
    store, task = work.context.store, work.task
    added = [f"The user added: {m.text}" for m in messages.history(store, task) if m.sender == HUMAN]
    # A rejection clears the subject of its run, so these are the objections of earlier rounds.
    earlier = [r.summary for r in store.runs(task) if r.kind == "review" and r.summary and not r.subject]
    if task.planning:
        shown = f"<plan>\n{task.plan}\n</plan>"
    else:
        diff = _shown_diff(work.context, task, run, work.subject.id)
        warnings = [f"<warning>{text}</warning>" for text in facts.weakened_tests(task).read(store)]
        shown = "\n\n".join([f"<account>\n{task.result or ''}\n</account>", *warnings, diff])
    return template("briefs/review.md").format(
        task="\n\n".join([assignment.text(store, task), *added]),
        earlier="\n\n".join(earlier) or "None.",
        work=shown,
    )


def _shown_diff(context: Context, task: Task, run: Run, commit: str, limit: int = MAX_SHOWN) -> str:
    """Return a task's diff for a reviewer. One over `limit` is summarised, and saved in the run's folder."""
    root, base = context.repository.root, task.workspace.base
    patch = changes.diff(root, base, tip=commit)
    if len(patch) > limit:
        whole = context.folder(run) / f"{task.id}.diff"
        whole.write_text(patch, errors="replace")
        summary = changes.diff(root, base, tip=commit, stat=True)
        patch = f"{summary}\nIt is too long to show here. Read it in {whole}"
    return f"<diff>\n{patch or 'Nothing was changed.'}\n</diff>"


def choose_winner(context: Context, task: Task) -> None:
    """Have the task take over its best attempt, or ask the user if the reviewer names none."""
    store = context.store
    ended = store.attempts(task)
    passed = [each for each in ended if each.state in SUCCEEDED]
    winner, why = next(iter(passed), None), "it alone passed its gates"
    if len(passed) > 1:
        winner, why = _compare(context, task, passed)
    with context.deciding(task):
        if winner:
            attempts.take_over(store, task, winner, KEEPER, why)
        elif names := tuple(each.name for each in passed):
            reason = f"its reviewer named no winner among {', '.join(names)}"
            inbox_items.escalate(store, task, inbox_items.Choice(names), reason, why)
        else:
            reason = "none of its attempts passed its gates"
            history = "\n".join(f"{each.name}: {each.state}, {each.reason}" for each in ended)
            inbox_items.escalate(store, task, inbox_items.TaskFailed(), reason, history)


def _compare(context: Context, task: Task, passed: list[Task]) -> tuple[Task | None, str]:
    def shown(attempt: Task, run: Run) -> str:
        work = attempt.plan
        if not attempt.planning and attempt.commit:
            work = _shown_diff(context, attempt, run, attempt.commit, MAX_SHOWN // len(passed))
        return f'<attempt name="{attempt.name}">\n{attempt.result or ""}\n\n{work or ""}\n</attempt>'

    def request(run: Run) -> str:
        job = f"<task>\n{assignment.text(context.store, task)}\n</task>"
        return "\n\n".join([job, *(shown(each, run) for each in passed)])

    context.show_progress(task, f"compares its {len(passed)} attempts")
    with_model = replace(task, spec=replace(task.spec, model=task.spec.model or passed[0].spec.model))
    brief = template("briefs/compare.md")
    run, reply = _ask_reviewer(context, with_model, f"compare {task.since}", brief, request)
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
            removal.remove(context.store, context.repository, attempt, force=True)
        except SupervisorError as error:
            context.store.log(attempt.name, KEEPER, "warning", f"not cleaned: {error}")
        context.store.change(attempt, handled=attempt.since)
