"""Pushes a task's work and opens its pull request. Every step is safe to do again."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.forges import github
from supervisor.git.command import git, git_or_none
from supervisor.keeper.context import Context
from supervisor.model import Run, Spec, Task
from supervisor.text import one_line, printable, redact, tail

_PUSH_TIMEOUT = 600  # a pre-push hook may run the tests
_NO_QUESTIONS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
# GitHub refuses a body of over 65,536 characters, and a long result must not crowd out the verdicts.
_SECTION = 20_000


def publish(context: Context, task: Task, commit: str) -> str:
    """Push `commit` to the task's branch, see to it that it has a pull request, and return the URL."""
    root, env = context.repository.root, context.environment(task) | _NO_QUESTIONS
    remote = remote_for(root, task.spec, task.target)
    retry = f"`supervisor resume {shlex.quote(task.name)}` then tries again."
    hint = f"Check `gh auth status` and `gh repo set-default --view`. {retry}"
    listed = github.query(
        root, "pr", "list", "--head", task.spec.branch, "--state", "all",
        fields="url,state,headRefOid,isCrossRepository", env=env, hint=hint,
    )  # fmt: skip
    # A stranger's fork may have a branch of the same name.
    ours = [request for request in listed if not request.get("isCrossRepository")]
    over = {r["url"]: r.get("headRefOid") for r in ours if r.get("state") in ("CLOSED", "MERGED")}
    known = (url for url in (*(r["url"] for r in ours), task.pull_request) if url and url not in over)
    url = next(known, None)
    if not url and (settled := next((url for url, head in over.items() if head == commit), None)):
        return str(settled)
    _push(Path(task.worktree or root), remote, task.spec.branch, commit, env, retry)
    if url:
        return str(url)
    printed = github.gh(
        root, "pr", "create", "--base", str(task.target), "--head", task.spec.branch, "--title", _title(task),
        "--body-file", "-", stdin=_body(task, commit, context.store.runs(task)), env=env, hint=hint,
    )  # fmt: skip
    return printed.rpartition("\n")[2]


def remote_for(root: Path, spec: Spec, target: str | None) -> str:
    """The remote that gets the task's branch. Raises if there could be no pull request."""
    if target in (None, spec.branch):
        raise SupervisorError(
            f"{spec.name} has no other branch to open a pull request against.",
            "Set its `base` to that branch, or use `merge = manual`.",
        )
    remotes = git(root, "remote").split()
    for remote in (git_or_none(root, "config", f"branch.{target}.remote"), "origin"):
        if remote and remote in remotes:
            return remote
    if len(remotes) == 1:
        return remotes[0]
    if remotes:
        raise SupervisorError(
            f"{spec.name} could be pushed to any of {', '.join(remotes)}.",
            f"Choose one with `git branch --set-upstream-to REMOTE/{target} {target}`.",
        )
    raise SupervisorError(
        f"{spec.name} has `merge = pr`, but this repository has no remote.",
        "Add one with `git remote add origin URL`, or use `merge = manual`.",
    )


def _push(where: Path, remote: str, branch: str, commit: str, env: Mapping[str, str], retry: str) -> None:
    argv = ["git", "push", "--porcelain", "--no-follow-tags", "--", remote, f"{commit}:refs/heads/{branch}"]
    hint = f"See that `git push {remote} {shlex.quote(branch)}` works without a question. {retry}"
    try:
        done = process.run(argv, cwd=where, env=env, timeout=_PUSH_TIMEOUT)
    except SupervisorError as error:
        raise SupervisorError(f"Cannot push {branch} to {remote}: {error.message}", hint) from None
    if "\t[rejected]" in done.out:
        raise SupervisorError(
            f"{branch} on {remote} has commits that this task lacks, and a push is never forced.",
            f"Run `git pull --no-rebase {remote} {shlex.quote(branch)}` in the task's worktree. {retry}",
        )
    if not done.ok:
        raise SupervisorError(f"Cannot push {branch} to {remote}: {tail(done.out + done.err, 20)}", hint)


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
    return "\n\n".join(_cut(redact(printable(section))) for section in sections) + "\n"


def _summaries(runs: Sequence[Run], kind: str, commit: str) -> list[str]:
    """The last word on each subject."""
    judged = (run for run in runs if run.kind == kind and run.subject.startswith(commit) and run.summary)
    return list({run.subject: run.summary for run in judged}.values())


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _cut(text: str) -> str:
    return text if len(text) <= _SECTION else f"{text[:_SECTION]}\n\n[cut short]"
