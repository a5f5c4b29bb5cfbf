"""Issue trackers, behind the `Tracker` protocol. Their text may have been written by a stranger.

GitHub and GitLab keep a repository's issues on their site. seeds and beads keep them in a folder of the
repository, and each is used through its CLI. `at` finds a tracker by its address.
"""

import json
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Protocol

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.forges import forge
from supervisor.forges.forge import ForgeIssue
from supervisor.forges.recognition import forge_at
from supervisor.text import tail

MAX_ISSUES = 500  # the most that `add --issues` takes at once

_TIMEOUT = 60


@dataclass(frozen=True)
class Issue:
    id: str
    title: str
    body: str
    is_open: bool = True
    blockers: tuple[str, ...] = ()  # the ids of the open issues that must be closed first
    are_blockers_known: bool = True
    is_epic: bool = False  # it only groups other issues
    priority: int | None = None  # as a task's: 1 (first) to 5


class Tracker(Protocol):
    """One project's issues. A call that fails raises `SupervisorError`, with a hint."""

    @property
    def name(self) -> str:
        """What tells this tracker from any other: `seeds`, `beads`, or a forge's OWNER/NAME."""

    @property
    def address(self) -> str:
        """What `at` finds it by. It has no secret in it."""

    def issue(self, issue_id: str) -> Issue: ...

    def open_issues(self, label: str | None) -> list[Issue]:
        """Return the open issues with this label or, without one, those that nothing blocks."""

    def close(self, issue_id: str, reason: str) -> None:
        """Close an issue, which may be closed already."""


Record = Mapping[str, Any]  # an issue, as seeds or beads prints it


@dataclass(frozen=True)
class _CommandLine:
    """What seeds and beads have in common: their commands and flags."""

    name: ClassVar[str]
    program: ClassVar[str]
    root: Path
    env: Mapping[str, str] = field(repr=False)

    @property
    def address(self) -> str:
        return self.name

    def close(self, issue_id: str, reason: str) -> None:
        self._run(f"close {issue_id}", "close", issue_id, f"--reason={reason}")

    def _list(self, label: str | None) -> Any:
        which = ["list", "--status=open", f"--label={label}"] if label else ["ready"]
        return self._run("list its issues", *which, f"--limit={MAX_ISSUES + 1}")

    def _run(self, purpose: str, *arguments: str) -> Any:
        if not shutil.which(self.program, path=self.env.get("PATH")):
            raise SupervisorError(
                f"This repository's issues are in {self.name}, but `{self.program}` is not installed.",
                "Install it, or put it on your PATH.",
            )
        done = process.run(
            [self.program, *arguments, "--json"], cwd=self.root, env=self.env, timeout=_TIMEOUT
        )
        try:
            reply = json.loads(done.out)
        except ValueError:
            reply = None
        if done.ok and reply is not None:
            return reply
        why = reply.get("error") if isinstance(reply, dict) else None
        raise SupervisorError(
            f"{self.name} cannot {purpose}: {tail(str(why or done.err or done.out), 5)}",
            f"`{self.program} list` shows its issues.",
        )


def _issue(record: Record, blockers: list[str], type_key: str) -> Issue:
    priority = record.get("priority", -1)  # from 0 to 4
    is_epic = record.get(type_key) == "epic"
    return Issue(
        record["id"], record["title"], record.get("description") or "", record.get("status") != "closed",
        tuple(blockers), is_epic=is_epic, priority=priority + 1 if priority in range(5) else None,
    )  # fmt: skip


class Seeds(_CommandLine):
    name, program = "seeds", "sd"

    def issue(self, issue_id: str) -> Issue:
        return self._issues([self._run(f"show {issue_id}", "show", issue_id)["issue"]])[0]

    def open_issues(self, label: str | None) -> list[Issue]:
        return self._issues(self._list(label)["issues"])

    def _issues(self, records: list[Record]) -> list[Issue]:
        # An issue goes on naming a blocker that has been closed.
        has_blockers = any(record.get("blockedBy") for record in records)
        listed = self._run("list its issues", "list", "--limit=1000000")["issues"] if has_blockers else []
        still_open = {record["id"] for record in listed}
        return [
            _issue(each, [other for other in each.get("blockedBy", []) if other in still_open], "type")
            for each in records
        ]


class Beads(_CommandLine):
    """This adapter is written from beads' documentation, and has not been tried with the real program."""

    name, program = "beads", "bd"

    def issue(self, issue_id: str) -> Issue:
        reply = self._run(f"show {issue_id}", "show", issue_id)
        record = reply[0] if isinstance(reply, list) else reply
        blockers = [
            other["id"]
            for other in record.get("dependencies") or []
            if other.get("dependency_type") == "blocks" and other.get("status") != "closed"
        ]
        return _issue(record, blockers, "issue_type")

    def open_issues(self, label: str | None) -> list[Issue]:
        # Only `show` says whether an issue's blockers are open, and an issue that is ready has none.
        records = self._list(label)
        return [self.issue(each["id"]) if label else _issue(each, [], "issue_type") for each in records]


@dataclass(frozen=True)
class ForgeTracker:
    """The issues on GitHub or GitLab. `Tracker` describes the methods. An issue's id is its number."""

    forge: forge.Forge
    url: str  # of the repository

    @property
    def name(self) -> str:
        return self.forge.repository

    @property
    def address(self) -> str:
        return re.sub(r"(?i)^(https?://)[^/]*@", r"\1", self.url)

    def issue(self, issue_id: str) -> Issue:
        if not re.fullmatch(r"[1-9][0-9]{0,8}", issue_id):
            raise SupervisorError(
                f"{issue_id} is not the number of an issue of {self.name}.",
                "Other ids need a .seeds or a .beads folder at the top of the repository.",
            )
        issue = self.forge.issue(int(issue_id))
        try:
            return self._with_blockers(int(issue_id), issue)
        except SupervisorError:  # the user has asked for this very issue
            return Issue(issue_id, issue.title, issue.body, are_blockers_known=False)

    def open_issues(self, label: str | None) -> list[Issue]:
        listed = self.forge.open_issues(label)
        if len(listed) > MAX_ISSUES:
            # The caller refuses so many, so their blockers are not worth a request each.
            return [Issue(str(number), each.title, each.body) for number, each in listed.items()]
        issues = [self._with_blockers(number, each) for number, each in sorted(listed.items())]
        return [issue for issue in issues if label or not issue.blockers]

    def _with_blockers(self, number: int, issue: ForgeIssue) -> Issue:
        return Issue(str(number), issue.title, issue.body, blockers=tuple(self.forge.blockers(number)))

    def close(self, issue_id: str, reason: str) -> None:
        self.forge.close_issue(int(issue_id))


IN_REPOSITORY: Mapping[str, type[Seeds | Beads]] = {"seeds": Seeds, "beads": Beads}


def at(root: Path, address: str, env: Mapping[str, str]) -> Tracker:
    """Return the tracker that is named `seeds` or `beads`, or else that of the repository at this URL."""
    if address in IN_REPOSITORY:
        return IN_REPOSITORY[address](root, env)
    return ForgeTracker(forge_at(root, address, env), address)


def in_repository(root: Path) -> str | None:
    """Return the name of the tracker that has a folder in the repository, if one has."""
    return next((name for name in IN_REPOSITORY if (root / f".{name}").is_dir()), None)
