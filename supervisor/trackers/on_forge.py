"""The issues of a repository on GitHub or GitLab."""

from __future__ import annotations

import re
from dataclasses import dataclass

from supervisor.errors import SupervisorError
from supervisor.forges import base as forges
from supervisor.trackers.base import MAX_ISSUES, Issue


@dataclass(frozen=True)
class ForgeTracker:
    """`Tracker` describes the methods. An issue's id is its number."""

    forge: forges.Forge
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

    def _with_blockers(self, number: int, issue: forges.Issue) -> Issue:
        return Issue(str(number), issue.title, issue.body, blockers=tuple(self.forge.blockers(number)))

    def close(self, issue_id: str, reason: str) -> None:
        self.forge.close_issue(int(issue_id))
