"""seeds and beads, which keep their issues in a folder of the repository. Each is used through its CLI."""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from supervisor import process
from supervisor.errors import SupervisorError
from supervisor.text import tail
from supervisor.trackers.base import MAX_ISSUES, Issue

_TIMEOUT = 60
Record = Mapping[str, Any]  # an issue, as the program prints it


@dataclass(frozen=True)
class _CommandLine:
    """What the two have in common: their commands and flags."""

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


def _issue(record: Record, blockers: list[str], kind: str | None) -> Issue:
    priority = record.get("priority", -1)  # from 0 to 4
    return Issue(
        record["id"], record["title"], record.get("description") or "", record.get("status") != "closed",
        tuple(blockers), is_epic=kind == "epic", priority=priority + 1 if priority in range(5) else None,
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
            _issue(
                record,
                [each for each in record.get("blockedBy", []) if each in still_open],
                record.get("type"),
            )
            for record in records
        ]


class Beads(_CommandLine):
    """It is written from the documentation, and has not been tried with the real program."""

    name, program = "beads", "bd"

    def issue(self, issue_id: str) -> Issue:
        reply = self._run(f"show {issue_id}", "show", issue_id)
        record = reply[0] if isinstance(reply, list) else reply
        blockers = [
            other["id"]
            for other in record.get("dependencies") or []
            if other.get("dependency_type") == "blocks" and other.get("status") != "closed"
        ]
        return _issue(record, blockers, record.get("issue_type"))

    def open_issues(self, label: str | None) -> list[Issue]:
        # Only `show` says whether an issue's blockers are open, and an issue that is ready has none.
        records = self._list(label)
        return [
            self.issue(each["id"]) if label else _issue(each, [], each.get("issue_type")) for each in records
        ]
