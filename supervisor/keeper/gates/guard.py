"""The guard's two gates. The agent hears once of each finding that it can fix; the rest go to the human."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from supervisor.guard import inspection, weakened_tests
from supervisor.guard.work import Finding
from supervisor.keeper.gates.submission import Submission
from supervisor.model import Subject, checksum
from supervisor.store import facts
from supervisor.tasks.verdicts import Rejected, Undecided
from supervisor.text import bullets, some


def tell_agent(work: Submission) -> None:
    """Reject a commit with findings that its agent has not been told of, if it has a round left."""
    context, task = work.context, work.task
    files = inspection.changed_files(context.repository.root, task.workspace.base, work.subject.id)
    facts.weakened_tests(task).write(context.store, weakened_tests.warnings(files))
    stored = facts.guard_history(task)
    history = stored.read(context.store)
    fixable = [finding for finding in _findings(work) if finding.fix]
    if task.round + 1 < task.spec.rounds and any(finding.id not in history.told for finding in fixable):
        stored.write(context.store, replace(history, told=[*history.told, *(each.id for each in fixable)]))
        described = "\n\n".join(f"{_described(finding)}\n{finding.fix}" for finding in fixable)
        raise Rejected(_summary(fixable), "guard", findings=described)


def ask_human(work: Submission) -> None:
    """Ask the human to approve the findings that are left."""
    if findings := _findings(work):
        ids, stored = [finding.id for finding in findings], facts.guard_history(work.task)
        history = stored.read(work.context.store)
        stored.write(work.context.store, replace(history, asked=ids))
        text = "\n\n".join(
            _described(each) + (f"\nIts agent was told: {each.fix}" if each.id in history.told else "")
            for each in findings
        )
        raise Undecided(Subject("guard", checksum(" ".join(ids))), _summary(findings), text)


def _findings(work: Submission) -> list[Finding]:
    return inspection.unapproved(work.context.store, work.context.repository, work.task, work.subject.id)


def _summary(findings: Sequence[Finding]) -> str:
    return "; ".join(f"{finding.what} ({some(finding.paths, 3)})" for finding in findings)


def _described(finding: Finding) -> str:
    return f"It {finding.what}:\n{bullets(finding.paths)}"
