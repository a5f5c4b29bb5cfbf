"""What we need of a forge, which is a site that hosts a repository with its issues and pull requests.

All text that comes from a forge is exactly as its author wrote it, and that author may be a stranger.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from supervisor.text import printable

_LONGEST_COMMENT = 6000  # characters

CheckState = Literal["pending", "passed", "failed"]
ReviewState = Literal["approved", "changes requested"]


@dataclass(frozen=True)
class ForgeIssue:
    title: str
    body: str  # empty if the issue has no description
    url: str


@dataclass(frozen=True)
class PullRequest:
    """A pull request, which GitLab calls a merge request."""

    number: int
    url: str
    state: Literal["open", "merged", "closed"]
    title: str
    body: str
    is_draft: bool
    base: str  # the branch that it is against
    branch: str  # the branch that it comes from
    source: str | None  # the repository with that branch, as OWNER/NAME; None if that was deleted
    head: str  # the id of its latest commit
    merged_as: str | None  # the last commit that its merge put on `base`
    review: ReviewState | None  # where its reviews stand


@dataclass(frozen=True)
class Check:
    """The latest run of one CI job, or one commit status."""

    id: str  # a new run of the same job has a new id
    name: str
    state: CheckState  # skipped, or allowed to fail, counts as passed
    url: str


@dataclass(frozen=True)
class ForgeComment:
    """Something that a person has said on a pull request: in a review, on a line, or in its conversation."""

    id: str  # unique in the pull request, and unchanged by an edit
    author: str
    can_write: bool  # the forge has confirmed that its author may push to the repository
    text: str  # empty only for a request for changes
    requests_changes: bool = False
    path: str | None = None
    line: int | None = None

    def describe(self) -> str:
        """Return who said what, and about which line."""
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        verb = "requests changes" if self.requests_changes else "comments"
        head = f"{self.author} {verb}" + (f" on {place}" if place else "")
        return printable(f"{head}:\n{self.text[:_LONGEST_COMMENT]}" if self.text else f"{head}.").strip()


class Forge(Protocol):
    """One repository on a forge. A call that fails raises `SupervisorError`, with a hint."""

    @property
    def repository(self) -> str:
        """The repository's path on the forge, such as OWNER/NAME."""

    @property
    def template_paths(self) -> Sequence[str]:
        """Where a repository keeps its pull request template, in lower case, best first."""

    def head_ref(self, number: int) -> str:
        """Return the ref at which the repository serves a pull request's latest commit."""

    def issue(self, number: int) -> ForgeIssue: ...

    def open_issues(self, label: str | None) -> dict[int, ForgeIssue]:
        """Return the open issues by their numbers: all, or those with this label."""

    def blockers(self, number: int) -> list[str]:
        """Return the open issues that block one: each as its number or, in another repository, its URL.

        A forge that has no such links has none.
        """

    def close_issue(self, number: int) -> None: ...

    def pull_request(self, number: int) -> PullRequest: ...

    def pull_requests_from(self, source: str, branch: str) -> list[PullRequest]:
        """Return the pull requests, open or not, from a branch of the repository `source`, newest first."""

    def open_pull_request(
        self, *, source: str, branch: str, base: str, title: str, body: str, is_draft: bool
    ) -> PullRequest:
        """Open a pull request from a branch that is pushed to `source`: this repository, or a fork of it."""

    def retarget(self, number: int, base: str) -> None:
        """Change the branch that a pull request is against."""

    def checks(self, request: PullRequest) -> list[Check]:
        """Return the checks of a pull request's latest commit."""

    def log_of(self, check: Check) -> str:
        """Return what a failed check printed, or an empty text if the forge does not have that."""

    def comments(self, number: int) -> list[ForgeComment]:
        """Return a pull request's open comments, oldest first.

        Left out are those of bots and of the forge itself, approvals, resolved threads, and reviews that are
        unsent or dismissed.
        """
