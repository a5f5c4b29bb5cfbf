"""Reads GitHub issues, and lists and opens pull requests.

All of it goes through `gh`, GitHub's command line, which finds the repository and the login by itself.
"""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.text import tail

_TIMEOUT = 60
# Without these variables, the user's settings could make gh ask a question or colour its JSON.
_PLAIN = {"GH_PROMPT_DISABLED": "1", "GH_FORCE_TTY": "", "CLICOLOR_FORCE": "0"}


@dataclass(frozen=True)
class Issue:
    """An issue's text, exactly as its author wrote it. The author may be a stranger."""

    title: str
    body: str  # empty if the issue has no description


@dataclass(frozen=True)
class PullRequest:
    """A pull request from one of the repository's own branches."""

    url: str
    is_open: bool  # False once it is closed or merged
    head: str | None  # the id of its latest commit, if gh gave one


def require(purpose: str) -> None:
    """Raise an error if gh is not installed. `purpose` names what needs gh, and starts the message."""
    if not shutil.which("gh"):
        raise SupervisorError(
            f"{purpose} needs gh, GitHub's command line, which is not installed.",
            "Install it (https://cli.github.com), run `gh auth login`, and run this again.",
        )


def read_issue(root: Path, number: int) -> Issue:
    """Fetch an issue of the repository at `root`. Raises if gh fails."""
    hint = "Check the number, `gh auth status` and `gh repo set-default --view`."
    env = process.inheritable()
    issue = _query(root, "issue", "view", str(number), fields="title,body", env=env, hint=hint)
    return Issue(issue["title"], issue["body"] or "")


def pull_requests(root: Path, branch: str, *, env: Mapping[str, str], hint: str) -> list[PullRequest]:
    """Return the pull requests from `branch`, open or not, in gh's order. Raises with `hint` if gh fails.

    Those from forks are left out, because a stranger's fork may have a branch of the same name.
    """
    arguments = ("pr", "list", "--head", branch, "--state", "all")
    listed = _query(root, *arguments, fields="url,state,headRefOid,isCrossRepository", env=env, hint=hint)
    return [
        PullRequest(
            url=request["url"],
            is_open=request.get("state") not in ("CLOSED", "MERGED"),
            head=request.get("headRefOid"),
        )
        for request in listed
        if not request.get("isCrossRepository")
    ]


def create_pull_request(
    root: Path, *, base: str, head: str, title: str, body: str, env: Mapping[str, str], hint: str
) -> str:
    """Open a pull request from the pushed branch `head` into `base`, and return its URL.

    Raises with `hint` if gh fails.
    """
    arguments = ("pr", "create", "--base", base, "--head", head, "--title", title, "--body-file", "-")
    printed = _gh(root, *arguments, stdin=body, env=env, hint=hint)
    # The URL is the last line.
    return printed.rpartition("\n")[2]


def _gh(where: Path, *args: str, env: Mapping[str, str], hint: str, stdin: str = "") -> str:
    """Run gh in the folder `where` and return its output. Raises with gh's message and `hint` if it fails."""
    try:
        done = process.run(["gh", *args], cwd=where, env={**env, **_PLAIN}, stdin=stdin, timeout=_TIMEOUT)
    except SupervisorError as error:
        raise SupervisorError(error.message, f"{error.hint} {hint}".strip()) from None
    if not done.ok:
        raise SupervisorError(f"gh {' '.join(args[:2])} failed: {tail(done.err or done.out, 10)}", hint)
    return done.out.strip()


def _query(where: Path, *args: str, fields: str, env: Mapping[str, str], hint: str) -> Any:
    """Run gh with `--json FIELDS`, and return the parsed answer. Raises with `hint` if there is none."""
    answer = _gh(where, *args, "--json", fields, env=env, hint=hint)
    try:
        return json.loads(answer)
    except ValueError:
        raise SupervisorError(f"gh {' '.join(args[:2])} printed no JSON: {tail(answer, 3)}", hint) from None
