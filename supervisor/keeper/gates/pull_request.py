"""Pushes the work of a task with `merge = pr`, and opens its pull request. Each step is safe to repeat."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from supervisor.forges import github
from supervisor.git import remotes
from supervisor.keeper.jobs import Context
from supervisor.model import Run, Task
from supervisor.text import one_line, printable, redact

# GitHub refuses a body of over 65,536 characters, and a long result must not crowd out the verdicts.
_MAX_SECTION = 20_000


def publish(context: Context, task: Task, commit: str) -> str:
    """Push a commit to the task's branch, open a pull request unless one is open, and return its URL."""
    root, branch = context.repository.root, task.spec.branch
    env = context.environment(task) | remotes.NO_QUESTIONS
    remote, target = remotes.for_pull_request(root, task.name, branch, task.target)
    then = f"`supervisor resume {shlex.quote(task.name)}` then tries again."
    hint = f"Check `gh auth status` and `gh repo set-default --view`. {then}"
    listed = github.pull_requests(root, branch, env=env, hint=hint)
    closed = {request.url: request.head for request in listed if not request.is_open}
    known = (*(request.url for request in listed), task.pull_request)
    open_url = next((url for url in known if url and url not in closed), None)
    if not open_url:
        for url, head in closed.items():
            if head == commit:  # this very commit was merged or declined already
                return url
    path = task.workspace.path
    remotes.push(
        path, remote, branch, commit, context.git_environment(task, path) | remotes.NO_QUESTIONS, then
    )
    if open_url:
        return open_url
    body = _body(task, commit, context.store.runs(task))
    return github.create_pull_request(
        root, base=target, head=branch, title=_title(task), body=body, env=env, hint=hint
    )


def _title(task: Task) -> str:
    return one_line(task.spec.prompt.strip().partition("\n")[0], 100).removesuffix(".") or task.name


def _body(task: Task, commit: str, runs: Sequence[Run]) -> str:
    checks = [_fenced(summary) for summary in _summaries(runs, "check", commit)]
    sections = (
        task.result or "The agent gave no account of its work.",
        "## Checks\n\n" + ("\n\n".join(checks) or "No check was run."),
        "## Reviews\n\n" + ("\n\n---\n\n".join(_summaries(runs, "review", commit)) or "No review was run."),
        f"Opened by supervisor for the task {task.name}, at {commit}. The text above was written by agents.",
    )
    return "\n\n".join(_shortened(redact(printable(section))) for section in sections) + "\n"


def _summaries(runs: Sequence[Run], kind: str, commit: str) -> list[str]:
    """Return the latest verdict of each check or reviewer that has judged this commit."""
    judged = (run for run in runs if run.kind == kind and run.subject.startswith(commit) and run.summary)
    return list({run.subject: run.summary for run in judged}.values())


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_SECTION else f"{text[:_MAX_SECTION]}\n\n[cut short]"
