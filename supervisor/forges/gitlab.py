"""The `Forge` for GitLab, which calls a pull request a merge request. All of it goes through `glab api`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar
from urllib.parse import quote, urlencode

from supervisor.forges.command_line import Api, ForgeRefused, Program
from supervisor.forges.forge import Check, CheckState, ForgeComment, ForgeIssue, PullRequest, ReviewState

GLAB = Program(
    name="glab",
    forge="GitLab",
    website="https://gitlab.com/gitlab-org/cli",
    quiet={
        "GLAB_NO_PROMPT": "true",
        "GLAB_PAGER": "cat",
        "GLAB_DEBUG_HTTP": "false",
        "NO_COLOR": "1",
        "GLAB_CHECK_UPDATE": "false",
        "GLAB_SEND_TELEMETRY": "false",
    },
)
_DEVELOPER = 30  # the lowest access level that may push
_DRAFT = re.compile(r"\A(?:(?:draft:|\[draft\]|\(draft\))\s*)+", re.I)
# GitLab carries out a line such as `/merge` or `/assign @me` in a description, as the user who sent it.
_QUICK_ACTION = re.compile(r"^(?=/\w+(?:\s|$))", re.M)
# The markers of a log's sections, and the timestamp and stream number that a runner may put before each line.
_LOG_MARKUP = re.compile(r"section_(?:start|end):\d+:\S+\r|^\d{4}-\d\d-\d\dT[\d:.]+Z \w\w[OE][ +]", re.M)

Record = Mapping[str, Any]  # an object in a reply


@dataclass(frozen=True)
class GitLab:
    """One project on GitLab. `Forge` describes the methods."""

    api: Api
    repository: str
    subfolder: str = ""  # where GitLab is installed on its host, if the remote's path starts with that
    # Answers that do not change, by their API path.
    _remembered: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    template_paths: ClassVar = (".gitlab/merge_request_templates/default.md",)

    def head_ref(self, number: int) -> str:
        return f"refs/merge-requests/{number}/head"

    def issue(self, number: int) -> ForgeIssue:
        purpose = f"read issue {number} of {self.repository}"
        return _issue(self.api.json(purpose, f"{self._own}/issues/{number}"))

    def open_issues(self, label: str | None) -> dict[int, ForgeIssue]:
        filters = {"state": "opened"} | ({"labels": label} if label else {})
        listed = self._list(f"list the issues of {self.repository}", f"{self._own}/issues", **filters)
        return {each["iid"]: _issue(each) for each in listed}

    def blockers(self, number: int) -> list[str]:
        try:
            linked = self.api.json(f"read what blocks issue {number}", f"{self._own}/issues/{number}/links")
        except ForgeRefused:
            return []
        own = f"/{self.repository}/-/".casefold()
        blocking = (
            each for each in linked if each["link_type"] == "is_blocked_by" and each["state"] == "opened"
        )
        return [
            str(each["iid"]) if own in each["web_url"].casefold() else each["web_url"] for each in blocking
        ]

    def close_issue(self, number: int) -> None:
        path, body = f"{self._own}/issues/{number}", {"state_event": "close"}
        self.api.json(f"close issue {number} of {self.repository}", path, method="PUT", body=body)

    def pull_request(self, number: int) -> PullRequest:
        purpose = f"read merge request {number} of {self.repository}"
        return self._pull_request(purpose, self.api.json(purpose, self._request(number)))

    def pull_requests_from(self, source: str, branch: str) -> list[PullRequest]:
        purpose = f"list the merge requests from {branch}"
        filters = {"source_branch": branch, "state": "all", "order_by": "created_at", "sort": "desc"}
        return [
            self._pull_request(purpose, record)
            for record in self._list(purpose, f"{self._own}/merge_requests", **filters)
            if self._is_from(purpose, record, source)
        ]

    def open_pull_request(
        self, *, source: str, branch: str, base: str, title: str, body: str, is_draft: bool
    ) -> PullRequest:
        purpose = f"open a merge request from {branch}"
        fields = {
            "source_branch": branch,
            "target_branch": base,
            # Without it, the target of a project that is a fork could be its upstream.
            "target_project_id": self._once(purpose, self._own)["id"],
            "title": f"Draft: {title}" if is_draft else title,
            "description": _without_quick_actions(body),
        }
        path = f"{self._project(source)}/merge_requests"
        record = self.api.json(purpose, path, method="POST", body=fields)
        return self._pull_request(purpose, record, is_new=True)

    def retarget(self, number: int, base: str) -> None:
        purpose = f"change the target of merge request {number}"
        self.api.json(purpose, self._request(number), method="PUT", body={"target_branch": base})

    def checks(self, request: PullRequest) -> list[Check]:
        purpose = f"read the pipeline of merge request {request.number}"
        pipeline = self.api.json(purpose, self._request(request.number)).get("head_pipeline")
        if not pipeline or not self._is_of(purpose, pipeline, request.head):
            return []
        project = pipeline["project_id"]  # may be the fork
        jobs = self._list(purpose, f"projects/{project}/pipelines/{pipeline['id']}/jobs")
        checks = [
            Check(f"job-{project}-{job['id']}", job["name"], _state(job), job["web_url"]) for job in jobs
        ]
        # The jobs leave out child pipelines, external statuses and errors in the pipeline's own definition.
        overall = _state(pipeline)
        if overall not in {check.state for check in checks} and (overall != "passed" or not checks):
            run = f"pipeline-{pipeline['id']}-{pipeline['finished_at']}"
            checks.append(Check(run, "pipeline", overall, pipeline["web_url"]))
        return checks

    def log_of(self, check: Check) -> str:
        job = re.fullmatch(r"job-(\d+)-(\d+)", check.id)
        if not job:
            return ""
        try:
            log = self.api.log(f"read the log of {check.name}", f"projects/{job[1]}/jobs/{job[2]}/trace")
        except ForgeRefused:
            return ""
        return _LOG_MARKUP.sub("", log)

    def comments(self, number: int) -> list[ForgeComment]:
        purpose = f"read the comments on merge request {number}"
        notes = [
            note
            for discussion in self._list(purpose, f"{self._request(number)}/discussions")
            for note in discussion["notes"]
            if not note.get("resolved")
        ]
        said = [note for note in notes if not note["system"] and note["body"].strip()]
        said += self._requests_for_changes(purpose, number, notes)
        authors = {note["author"]["id"] for note in said}
        can_push = {
            user: self._can_push(purpose, user) for user in authors if not self._is_bot(purpose, user)
        }
        said.sort(key=lambda note: note["id"])
        return [
            _comment(note, can_push[note["author"]["id"]])
            for note in said
            if note["author"]["id"] in can_push
        ]

    def _requests_for_changes(self, purpose: str, number: int, notes: Sequence[Record]) -> list[Record]:
        """Return the notes in which GitLab has recorded the requests for changes that still stand."""
        requests = [note for note in notes if note["system"] and note["body"] == "requested changes"]
        latest = {note["author"]["id"]: note for note in requests}
        standing = self._requesting_changes(purpose, number) if latest else set()
        return [note for user, note in latest.items() if user in standing]

    def _requesting_changes(self, purpose: str, number: int) -> set[int]:
        """Return the ids of the reviewers who request changes."""
        reviewers = self._list(purpose, f"{self._request(number)}/reviewers")
        return {reviewer["user"]["id"] for reviewer in reviewers if reviewer["state"] == "requested_changes"}

    def _can_push(self, purpose: str, user: int) -> bool:
        try:
            # `all` includes those who are members through a group.
            member = self.api.json(purpose, f"{self._own}/members/all/{user}")
        except ForgeRefused:
            return False
        is_active = member["state"] == "active" and member.get("membership_state", "active") == "active"
        return bool(is_active and member["access_level"] >= _DEVELOPER)

    def _is_bot(self, purpose: str, user: int) -> bool:
        try:
            return bool(self._once(purpose, f"users/{user}").get("bot"))
        except ForgeRefused:
            return False

    def _is_from(self, purpose: str, record: Record, source: str) -> bool:
        """Tell whether a merge request's branch is in the project `source`."""
        is_ours = source == self.repository
        expected = (
            record["target_project_id"] if is_ours else self._once(purpose, self._project(source))["id"]
        )
        return bool(record["source_project_id"] == expected)

    def _is_of(self, purpose: str, pipeline: Record, commit: str) -> bool:
        """Tell whether a pipeline tests a commit. After a push, the head pipeline may be the old one."""
        if pipeline["sha"] == commit:
            return True
        if not re.fullmatch(r"refs/merge-requests/\d+/(merge|train)", pipeline["ref"]):
            return False
        # Such a pipeline runs on a trial merge of the commit into its target.
        path = f"projects/{pipeline['project_id']}/repository/commits/{pipeline['sha']}"
        return commit in self._once(purpose, path)["parent_ids"]

    def _pull_request(self, purpose: str, record: Record, *, is_new: bool = False) -> PullRequest:
        # A merge request is `locked` for the moment that its merge takes.
        state = "open" if record["state"] in ("opened", "locked") else record["state"]
        # A fast-forward makes no merge commit.
        last_commit = record["merge_commit_sha"] or record["squash_commit_sha"] or record["sha"]
        return PullRequest(
            number=record["iid"],
            url=record["web_url"],
            state=state,  # type: ignore[arg-type]
            title=_DRAFT.sub("", record["title"]),
            body=record["description"] or "",
            is_draft=record["draft"],
            base=record["target_branch"],
            branch=record["source_branch"],
            source=self._source(purpose, record),
            head=record["sha"] or "",
            merged_as=last_commit if state == "merged" else None,
            review=None if is_new else self._review(purpose, record),
        )

    def _source(self, purpose: str, record: Record) -> str | None:
        project = record["source_project_id"]
        if project == record["target_project_id"]:
            return self.repository
        try:
            path = self._once(purpose, f"projects/{project}")["path_with_namespace"] if project else None
        except ForgeRefused:
            return None
        return f"{self.subfolder}/{path}" if path and self.subfolder else path

    def _review(self, purpose: str, record: Record) -> ReviewState | None:
        if record["reviewers"] and self._requesting_changes(purpose, record["iid"]):
            return "changes requested"
        approvals = self.api.json(purpose, f"{self._request(record['iid'])}/approvals")
        # `approved` alone is also true where no approval is required and none was given.
        return "approved" if approvals["approved_by"] and not approvals.get("approvals_left") else None

    def _project(self, repository: str) -> str:
        return "projects/" + quote(repository.removeprefix(f"{self.subfolder}/"), safe="")

    @property
    def _own(self) -> str:
        """The API path of this project."""
        return self._project(self.repository)

    def _request(self, number: int) -> str:
        return f"{self._own}/merge_requests/{number}"

    def _once(self, purpose: str, path: str) -> Any:
        if path not in self._remembered:
            self._remembered[path] = self.api.json(purpose, path)
        return self._remembered[path]

    def _list(self, purpose: str, path: str, **filters: str) -> list[Record]:
        # Encoding also keeps glab from replacing a `:id` in a filter.
        return self.api.pages(purpose, f"{path}?{urlencode({**filters, 'per_page': 100})}")


def _issue(record: Record) -> ForgeIssue:
    return ForgeIssue(record["title"], record["description"] or "", record["web_url"])


def _without_quick_actions(body: str) -> str:
    """Indent each line that GitLab would take for a command by one space, which Markdown does not show."""
    text = body.replace("\r", "")  # as GitLab does before it looks for commands
    escaped = _QUICK_ACTION.sub(" ", text)
    # Space at the very start may be trimmed, so a backslash is used there.
    return "\\" + escaped.lstrip() if _QUICK_ACTION.match(text.lstrip()) else escaped


def _state(run: Record) -> CheckState:
    """Return the state of a job or a pipeline. A manual job is pending only if the pipeline waits for it."""
    status = run["status"]
    if status in ("success", "skipped") or (
        run.get("allow_failure") and status in ("failed", "canceled", "manual")
    ):
        return "passed"
    return "failed" if status in ("failed", "canceled") else "pending"


def _comment(note: Record, can_write: bool) -> ForgeComment:
    position = note.get("position") or {}
    return ForgeComment(
        id=str(note["id"]),
        author=note["author"]["username"],
        can_write=can_write,
        text="" if note["system"] else note["body"],
        requests_changes=note["system"],
        path=position.get("new_path") or position.get("old_path"),
        line=position.get("new_line") or position.get("old_line"),
    )
