"""Finds remotes and pushes to them. A push is never forced, and never asks a question."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from pathlib import Path

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.git.command import git, git_or_none
from supervisor.text import tail

NO_QUESTIONS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_PUSH_TIMEOUT = 600  # a pre-push hook may run the tests


def for_pull_request(root: Path, name: str, branch: str, target: str | None) -> tuple[str, str]:
    """Return the remote that a task's branch is pushed to, and the branch that its pull request is against.

    Raises, with advice for the task `name`, if there could be no pull request.
    """
    if target is None or target == branch:
        raise SupervisorError(
            f"{name} has no other branch to open a pull request against.",
            "Set its `base` to that branch, or use `merge = manual`.",
        )
    remotes = git(root, "remote").split()
    for remote in (git_or_none(root, "config", f"branch.{target}.remote"), "origin"):
        if remote and remote in remotes:
            return remote, target
    if len(remotes) == 1:
        return remotes[0], target
    if remotes:
        raise SupervisorError(
            f"{name} could be pushed to any of {', '.join(remotes)}.",
            f"Choose one with `git branch --set-upstream-to REMOTE/{target} {target}`.",
        )
    raise SupervisorError(
        f"{name} has `merge = pr`, but this repository has no remote.",
        "Add one with `git remote add origin URL`, or use `merge = manual`.",
    )


def push(where: Path, remote: str, branch: str, commit: str, env: Mapping[str, str], then: str) -> None:
    """Push a commit to a branch of the remote. A failure raises, with `then` at the end of its hint."""
    argv = ["git", "push", "--porcelain", "--no-follow-tags", "--", remote, f"{commit}:refs/heads/{branch}"]
    hint = f"See that `git push {remote} {shlex.quote(branch)}` works without a question. {then}"
    try:
        done = process.run(argv, cwd=where, env={**env, **NO_QUESTIONS}, timeout=_PUSH_TIMEOUT)
    except SupervisorError as error:
        raise SupervisorError(f"Cannot push {branch} to {remote}: {error.message}", hint) from None
    if "\t[rejected]" in done.out:
        raise SupervisorError(
            f"{branch} on {remote} has commits that this task lacks, and a push is never forced.",
            f"Run `git pull --no-rebase {remote} {shlex.quote(branch)}` in the task's worktree. {then}",
        )
    if not done.ok:
        raise SupervisorError(f"Cannot push {branch} to {remote}: {tail(done.out + done.err, 20)}", hint)
