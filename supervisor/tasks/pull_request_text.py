"""Writes the description of a task's pull request."""

from __future__ import annotations

import re
from collections.abc import Sequence

from supervisor.model import Run, Task
from supervisor.redaction import redact
from supervisor.text import printable

# GitHub refuses a body of over 65,536 characters, and a long result must not crowd out the verdicts.
_MAX_SECTION = 15_000
_ISSUE = re.compile(r"Resolve issue ([\w./-]*#\d+):")  # how templates/briefs/issue.md starts
# A heading of the template, with any comment that tells the author what to write there.
_HEADING = r"(?im)^(?:#+|\*\*) *[^\n]*\b(?:{})[^\n]*(?:\n\s*<!--(?s:.*?)-->)?"
_ACCOUNT_HEADING = re.compile(_HEADING.format(r"summary|description|overview|what|changes"))
_CHECKS_HEADING = re.compile(_HEADING.format(r"test|verif|validat"))


def description(task: Task, commit: str, runs: Sequence[Run], form: str, notes: Sequence[str] = ()) -> str:
    """Return the agent's account and the gates' verdicts, within the repository's template `form`."""
    account = _safe(task.result or "The agent gave no account of its work.")
    checks = _safe("\n\n".join(map(_fenced, _summaries(runs, "check", commit))) or "No check was run.")
    reviews = _safe("\n\n---\n\n".join(_summaries(runs, "review", commit)) or "No review was run.")
    form = form.replace("\r\n", "\n").removeprefix("\ufeff").strip()
    for_checks = _CHECKS_HEADING.search(form)
    # "What did you test?" fits both.
    others = (each for each in _ACCOUNT_HEADING.finditer(form) if not _CHECKS_HEADING.match(each[0]))
    for_account = next(others, None)
    fillings = [(at.end(), text) for at, text in ((for_account, account), (for_checks, checks)) if at]
    for position, text in sorted(fillings, reverse=True):
        form = f"{form[:position]}\n\n{text}\n{form[position:]}"
    sections = (
        "" if for_account else account,
        form.strip(),
        _closing_line(task),
        *notes,
        "" if for_checks else f"## Checks\n\n{checks}",
        f"## Reviews\n\n{reviews}",
        f"Opened by supervisor for the task {task.name}, at {commit}. The text above was written by agents.",
    )
    return "\n\n".join(filter(None, sections)) + "\n"


def _closing_line(task: Task) -> str:
    """Return the words that close the issue which the task came from, unless its account has them."""
    issue = _ISSUE.match(task.spec.prompt)
    if not issue or re.search(rf"(?i)\bcloses {re.escape(issue[1])}\b", (task.result or "")[:_MAX_SECTION]):
        return ""
    return f"Closes {issue[1]}"


def _summaries(runs: Sequence[Run], kind: str, commit: str) -> list[str]:
    """Return the latest verdict of each check or reviewer that has judged this commit."""
    judged = (run for run in runs if run.kind == kind and run.subject.startswith(commit) and run.summary)
    return list({run.subject: run.summary for run in judged}.values())


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _safe(text: str) -> str:
    # GitLab would take a line that starts with a slash, such as `/merge`, for a command.
    text = re.sub(r"(?m)^/", " /", redact(printable(text)))
    return text if len(text) <= _MAX_SECTION else f"{text[:_MAX_SECTION]}\n\n[cut short]"
