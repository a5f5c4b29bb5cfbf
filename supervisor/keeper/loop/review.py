"""The review gate: fresh, read-only, headless agents, who must all approve."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from supervisor.config import roles
from supervisor.files import template
from supervisor.git import changes
from supervisor.hosts import launcher
from supervisor.keeper import commands, prerequisites, runs
from supervisor.keeper.context import Context
from supervisor.keeper.loop.verdicts import Rejected, Undecided
from supervisor.model import HUMAN, Run, Task
from supervisor.runtimes import outcome
from supervisor.runtimes.registry import runtime
from supervisor.store import messages
from supervisor.text import last_line, one_line, redact

TRIES = 2
MAX_SHOWN = 200_000  # characters of a diff; the whole of it is in a file


def require_approval(context: Context, task: Task, subject: str) -> None:
    objections, unread = [], []
    for role in task.spec.review:
        context.say(task, f"in review by {role}")
        word, text = _verdict(context, task, role, subject)
        if word == "rejected":
            objections.append(f"From the {role}:\n{text}")
        elif word != "approved":
            unread.append(f"The {role} gave no verdict: {text}")
    if objections:
        raise Rejected("was rejected in review", "review", objections="\n\n".join(objections))
    if unread:
        text = "\n\n".join([*unread, task.plan or "" if task.planning else ""])
        raise Undecided(subject, "has no verdict from its review, so it is yours to give", text)


def _verdict(context: Context, task: Task, role: str, subject: str) -> tuple[str | None, str]:
    brief = roles.load(context.repository.root, role).brief + "\n\n" + template("briefs/verdict.md")
    for number in range(TRIES):
        run, reply = consult(
            context,
            task,
            f"{subject} {role} {number}",
            brief,
            lambda run: _request(context, task, run, subject),
        )
        said = outcome.read(reply or "")
        word = said.word if said.word in ("approved", "rejected") else None
        text = said.result if reply is not None else run.summary
        context.store.change_run(
            run,
            role=role,
            passed=word == "approved",
            summary=f"{role}, {word or 'no verdict'}: {redact(text)}",
        )
        if word:
            break
    return word, text if word else one_line(text, 500)


def consult(
    context: Context, task: Task, subject: str, brief: str, request: Callable[[Run], str]
) -> tuple[Run, str | None]:
    """Ask a reviewer once for each subject. Where it gave no reply, the run's summary says why."""
    spec = task.spec
    program = spec.review_runtime or spec.runtime
    own = program == spec.runtime and not spec.review_model
    reviewer = replace(spec, runtime=program, model=spec.model if own else spec.review_model, effort=None)

    def write(run: Run) -> runs.Ready:
        context.folder(run).mkdir(parents=True, exist_ok=True)
        return runs.write_reviewer(context, task, run, reviewer, brief, request(run))

    run = commands.once(context, task, "review", subject, write, spec.check_timeout)
    output = launcher.output(context.folder(run), 4_000_000)
    signal = runtime(program).ending(output)
    if signal and signal.kind == "replied":
        return run, signal.text
    why = signal.text if signal else "it timed out" if run.timed_out else last_line(output)
    return replace(run, summary=why), None


def _request(context: Context, task: Task, run: Run, subject: str) -> str:
    store = context.store
    told = messages.select(store, "task_id = ? AND recipient = 'agent' AND sender = ?", task.id, HUMAN)
    earlier = [
        past.summary
        for past in store.runs(task)
        if past.kind == "review" and past.summary and not past.subject
    ]
    if task.planning:
        work = f"<plan>\n{task.plan}\n</plan>"
    else:
        work = f"<account>\n{task.result or ''}\n</account>\n\n{shown_diff(context, task, run, subject)}"
    return template("briefs/review.md").format(
        task="\n\n".join(
            [prerequisites.assignment(store, task), *(f"The user added: {m.text}" for m in told)]
        ),
        earlier="\n\n".join(earlier) or "None.",
        work=work,
    )


def shown_diff(context: Context, task: Task, run: Run, head: str, limit: int = MAX_SHOWN) -> str:
    root, base = context.repository.root, str(task.base_commit)
    patch = changes.diff(root, base, tip=head)
    if len(patch) > limit:
        whole: Path = context.folder(run) / f"{task.id}.diff"
        whole.write_text(patch, errors="replace")
        summary = changes.diff(root, base, tip=head, stat=True)
        patch = f"{summary}\nIt is too long to show here. Read it in {whole}"
    return f"<diff>\n{patch or 'Nothing was changed.'}\n</diff>"
