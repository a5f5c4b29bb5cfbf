"""The `Forge` for GitHub and GitHub Enterprise, with its GraphQL documents. All of it goes through `gh api`.

The cursor of a paged list is a variable with the same name as the list.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import quote, urlencode

from supervisor.errors import SupervisorError
from supervisor.forges.command_line import Api, ForgeRefused, Program
from supervisor.forges.forge import Check, CheckState, ForgeComment, ForgeIssue, PullRequest, ReviewState

GH = Program(
    name="gh",
    forge="GitHub",
    website="https://cli.github.com",
    quiet={
        "GH_PROMPT_DISABLED": "1",
        "GH_PAGER": "cat",
        "GH_FORCE_TTY": "",
        "GH_DEBUG": "0",
        "CLICOLOR_FORCE": "0",
        "NO_COLOR": "1",
        "GH_NO_UPDATE_NOTIFIER": "1",
        "GH_NO_EXTENSION_UPDATE_NOTIFIER": "1",
        "GH_TELEMETRY": "0",
    },
)
_TEMPLATES = tuple(
    f"{folder}pull_request_template{extension}"
    for folder in (".github/", "", "docs/")
    for extension in (".md", ".txt", "")
)
_MAX_PAGES = 100
_ALLOW_COLOURS = "--allow-escape-sequences"
_CHECK_RUN = "run-"  # starts the id of a check run, as opposed to a commit status
_TIMESTAMP = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ", re.M)

_PAGE = "pageInfo { hasNextPage endCursor }"
_AUTHOR = "author { __typename login }"
_PULL_REQUEST = """
    number url state title body isDraft baseRefName headRefName headRefOid isCrossRepository
    headRepository { id nameWithOwner }
    mergeCommit { oid }
    reviewDecision
    latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state } }
"""
_LINE_COMMENT = f"id body createdAt isMinimized state {_AUTHOR}"

ISSUE = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { title body url } }
}"""

PULL_REQUEST = f"""
query($owner: String!, $name: String!, $number: Int!) {{
  repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ id {_PULL_REQUEST} }} }}
}}"""

PULL_REQUESTS_FROM = f"""
query(
  $owner: String!, $name: String!, $sourceOwner: String!, $sourceName: String!, $branch: String!,
  $pullRequests: String
) {{
  source: repository(owner: $sourceOwner, name: $sourceName) {{ id }}
  repository(owner: $owner, name: $name) {{
    pullRequests(
      headRefName: $branch, orderBy: {{ field: CREATED_AT, direction: DESC }},
      first: 100, after: $pullRequests
    ) {{ {_PAGE} nodes {{ {_PULL_REQUEST} }} }}
  }}
}}"""

REPOSITORIES = """
query($owner: String!, $name: String!, $sourceOwner: String!, $sourceName: String!) {
  source: repository(owner: $sourceOwner, name: $sourceName) { id owner { login } }
  repository(owner: $owner, name: $name) { id owner { login } }
}"""

CREATE = f"""
mutation($input: CreatePullRequestInput!) {{
  createPullRequest(input: $input) {{ pullRequest {{ {_PULL_REQUEST} }} }}
}}"""

UPDATE = """
mutation($input: UpdatePullRequestInput!) { updatePullRequest(input: $input) { pullRequest { id } } }"""

CHECKS = f"""
query($owner: String!, $name: String!, $commit: GitObjectID!, $contexts: String) {{
  repository(owner: $owner, name: $name) {{
    object(oid: $commit) {{ ... on Commit {{ statusCheckRollup {{
      contexts(first: 100, after: $contexts) {{ {_PAGE} nodes {{
        __typename
        ... on StatusContext {{ id createdAt context state targetUrl }}
        ... on CheckRun {{
          databaseId name status conclusion detailsUrl url
          checkSuite {{ app {{ id }} workflowRun {{ event workflow {{ id }} }} }}
        }}
      }} }}
    }} }} }}
  }}
}}"""

COMMENTS = f"""
query(
  $owner: String!, $name: String!, $number: Int!, $comments: String, $reviews: String, $reviewThreads: String
) {{
  repository(owner: $owner, name: $name) {{
    pullRequest(number: $number) {{
      comments(first: 100, after: $comments) {{ {_PAGE} nodes {{ id body createdAt isMinimized {_AUTHOR} }} }}
      reviews(first: 100, after: $reviews) {{
        {_PAGE} nodes {{ id body submittedAt state authorCanPushToRepository {_AUTHOR} }}
      }}
      reviewThreads(first: 100, after: $reviewThreads) {{
        {_PAGE}
        nodes {{
          id isResolved path line originalLine
          comments(first: 100) {{ {_PAGE} nodes {{ {_LINE_COMMENT} }} }}
        }}
      }}
    }}
  }}
}}"""

THREAD = f"""
query($id: ID!, $comments: String) {{
  node(id: $id) {{ ... on PullRequestReviewThread {{
    comments(first: 100, after: $comments) {{ {_PAGE} nodes {{ {_LINE_COMMENT} }} }}
  }} }}
}}"""

Node = Mapping[str, Any]  # an object in a reply


@dataclass(frozen=True)
class GitHub:
    """One repository on GitHub. `Forge` describes the methods."""

    api: Api
    repository: str
    template_paths: ClassVar = _TEMPLATES

    def head_ref(self, number: int) -> str:
        return f"refs/pull/{number}/head"

    def issue(self, number: int) -> ForgeIssue:
        reply = self._query(f"read issue {number} of {self.repository}", ISSUE, number=number)
        issue = reply["repository"]["issue"]
        return ForgeIssue(issue["title"], issue["body"], issue["url"])

    def open_issues(self, label: str | None) -> dict[int, ForgeIssue]:
        query = urlencode({"state": "open", "per_page": 100} | ({"labels": label} if label else {}))
        listed = self.api.pages(
            f"list the issues of {self.repository}", f"repos/{self.repository}/issues?{query}"
        )
        return {
            each["number"]: ForgeIssue(each["title"], each["body"] or "", each["html_url"])
            for each in listed
            if "pull_request" not in each  # GitHub lists those too
        }

    def blockers(self, number: int) -> list[str]:
        path = f"repos/{self.repository}/issues/{number}/dependencies/blocked_by"
        try:
            listed = self.api.pages(f"read what blocks issue {number}", path)
        except ForgeRefused:
            return []
        own = f"/{self.repository}/issues/".casefold()
        still_open = (each for each in listed if each["state"] == "open")
        return [str(e["number"]) if own in e["html_url"].casefold() else e["html_url"] for e in still_open]

    def close_issue(self, number: int) -> None:
        path = f"repos/{self.repository}/issues/{number}"
        body = {"state": "closed", "state_reason": "completed"}
        self.api.json(f"close issue {number} of {self.repository}", path, method="PATCH", body=body)

    def pull_request(self, number: int) -> PullRequest:
        return self._pull_request(self._read(number))

    def pull_requests_from(self, source: str, branch: str) -> list[PullRequest]:
        purpose = f"list the pull requests from {branch}"
        variables = {**_source(source), "branch": branch}
        # By id, as a remote may have the old name of a repository that was renamed.
        return [
            self._pull_request(node)
            for page in self._pages(purpose, PULL_REQUESTS_FROM, variables, "repository")
            for node in _nodes(page, "repository", "pullRequests")
            if _at(node, "headRepository", "id") == page["source"]["id"]
        ]

    def open_pull_request(
        self, *, source: str, branch: str, base: str, title: str, body: str, is_draft: bool
    ) -> PullRequest:
        purpose = f"open a pull request from {branch}"
        reply = self._query(purpose, REPOSITORIES, **_source(source))
        ours, theirs = reply["repository"], reply["source"]
        fields = {"repositoryId": ours["id"], "baseRefName": base, "headRefName": branch}
        fields |= {"title": title, "body": body, "draft": is_draft}
        if theirs["id"] != ours["id"]:
            fields["headRefName"] = f"{theirs['owner']['login']}:{branch}"
            if theirs["owner"] == ours["owner"]:  # the owner's name does not tell the two apart
                fields["headRepositoryId"] = theirs["id"]
        created = self._query(purpose, CREATE, input=fields)
        return self._pull_request(created["createPullRequest"]["pullRequest"])

    def retarget(self, number: int, base: str) -> None:
        fields = {"pullRequestId": self._read(number)["id"], "baseRefName": base}
        self._query(f"change the base of pull request {number}", UPDATE, input=fields)

    def checks(self, request: PullRequest) -> list[Check]:
        purpose = f"read the checks of pull request {request.number}"
        path = ("repository", "object", "statusCheckRollup")
        pages = self._pages(purpose, CHECKS, {"commit": request.head}, *path)
        nodes = [node for page in pages for node in _nodes(page, *path, "contexts")]
        runs = [node for node in nodes if node["__typename"] == "CheckRun"]
        # GitHub lists only the latest status of each name, but every run of a workflow.
        latest = {_job_of(run): run for run in sorted(runs, key=lambda run: run["databaseId"])}
        statuses = [_status(node) for node in nodes if node["__typename"] == "StatusContext"]
        return [*map(_check_run, latest.values()), *statuses]

    def log_of(self, check: Check) -> str:
        if not check.id.startswith(_CHECK_RUN):
            return ""
        purpose, run = f"read the log of {check.name}", check.id.removeprefix(_CHECK_RUN)
        # A job of GitHub Actions has the id of its check run. Another app can only attach a report.
        with suppress(ForgeRefused):
            return _up_to_failure(self._job_log(purpose, run))
        with suppress(ForgeRefused):
            report = self.api.json(purpose, f"repos/{self.repository}/check-runs/{run}")["output"]
            return "\n\n".join(report[part] for part in ("title", "summary", "text") if report[part])
        return ""

    def comments(self, number: int) -> list[ForgeComment]:
        purpose, path = f"read the comments on pull request {number}", ("repository", "pullRequest")
        pages = list(self._pages(purpose, COMMENTS, {"number": number}, *path))
        conversation, reviews, threads = (
            [node for page in pages for node in _nodes(page, *path, name)]
            for name in ("comments", "reviews", "reviewThreads")
        )
        on_lines = [
            node for thread in threads if not thread["isResolved"] for node in self._thread(purpose, thread)
        ]
        said = [node for node in (*conversation, *_open_reviews(reviews), *on_lines) if _is_shown(node)]
        said.sort(key=lambda node: node.get("submittedAt") or node["createdAt"])
        # A review says whether its author can push, which saves a call. Each comment on a line has a review.
        can_push = {_login(review): review["authorCanPushToRepository"] for review in reviews}
        for login in {_login(node) for node in said} - can_push.keys():
            can_push[login] = self._can_push(purpose, login)
        return [
            ForgeComment(
                id=node["id"],
                author=_login(node) or "ghost",
                can_write=bool(_login(node) and can_push[_login(node)]),
                text=node["body"],
                requests_changes=node.get("state") == "CHANGES_REQUESTED",
                path=node.get("path"),
                line=node.get("line"),
            )
            for node in said
        ]

    def _job_log(self, purpose: str, job: str) -> str:
        path = f"repos/{self.repository}/actions/jobs/{job}/logs"
        try:
            return self.api.log(purpose, path)
        except SupervisorError as error:
            # A recent gh prints a coloured log only with this flag, which an older one does not know.
            if _ALLOW_COLOURS not in error.message:
                raise
            return self.api.log(purpose, path, _ALLOW_COLOURS)

    def _thread(self, purpose: str, thread: Node) -> list[Node]:
        """Return the comments of a thread on a line, each with the thread's path and line."""
        nodes, more = _nodes(thread, "comments"), thread["comments"]["pageInfo"]
        if more["hasNextPage"]:
            variables = {"id": thread["id"], "comments": more["endCursor"]}
            for page in self._pages(purpose, THREAD, variables, "node"):
                nodes += _nodes(page, "node", "comments")
        # `line` is null once a later commit has changed the line.
        place = {"path": thread["path"], "line": thread["line"] or thread["originalLine"]}
        return [{**node, **place} for node in nodes]

    def _can_push(self, purpose: str, login: str) -> bool:
        """Ask whether a user can push. GitHub may refuse to tell a user who cannot, and that counts as no."""
        if not login:
            return False
        path = f"repos/{self.repository}/collaborators/{quote(login, safe='')}/permission"
        try:
            return self.api.json(purpose, path)["permission"] in ("admin", "write")
        except ForgeRefused:
            return False

    def _read(self, number: int) -> Any:
        purpose = f"read pull request {number} of {self.repository}"
        return self._query(purpose, PULL_REQUEST, number=number)["repository"]["pullRequest"]

    def _pull_request(self, node: Node) -> PullRequest:
        fork = _at(node, "headRepository", "nameWithOwner")
        return PullRequest(
            number=node["number"],
            url=node["url"],
            state=node["state"].lower(),
            title=node["title"],
            body=node["body"],
            is_draft=node["isDraft"],
            base=node["baseRefName"],
            branch=node["headRefName"],
            source=fork if node["isCrossRepository"] else self.repository,
            head=node["headRefOid"],
            merged_as=_at(node, "mergeCommit", "oid"),
            review=_review(node),
        )

    def _query(self, purpose: str, query: str, **variables: object) -> Any:
        """Send a GraphQL document and return its data. `$owner` and `$name` are this repository's."""
        if "$owner" in query:
            variables["owner"], variables["name"] = self.repository.split("/")
        body = {"query": query, "variables": variables}
        return self.api.json(purpose, "graphql", method="POST", body=body)["data"]

    def _pages(self, purpose: str, query: str, variables: Node, *path: str) -> Iterator[Node]:
        """Yield the replies to a query, until all the lists in the object at `path` have been read."""
        cursors: dict[str, str] = {}
        for _ in range(_MAX_PAGES):
            page = self._query(purpose, query, **{**variables, **cursors})
            yield page
            lists = {name: value["pageInfo"] for name, value in (_at(page, *path) or {}).items()}
            if not any(more["hasNextPage"] for more in lists.values()):
                return
            # A list that has ended keeps its last cursor, and so is empty from now on.
            cursors |= {name: more["endCursor"] for name, more in lists.items() if more["endCursor"]}
        raise self.api.error(purpose, f"the reply has over {_MAX_PAGES} pages.")


def _at(node: Any, *path: str) -> Any:
    """Return the value at a path of keys, or None if an object on the way is null."""
    for key in path:
        node = node[key] if node else None
    return node


def _nodes(node: Node, *path: str) -> list[Node]:
    return [item for item in _at(node, *path, "nodes") or [] if item]


def _source(source: str) -> dict[str, str]:
    owner, _, name = source.partition("/")
    return {"sourceOwner": owner, "sourceName": name}


def _review(node: Node) -> ReviewState | None:
    # GitHub gives a decision only where the base branch requires reviews.
    decision = node["reviewDecision"]
    states = [decision] if decision else [item["state"] for item in _nodes(node, "latestOpinionatedReviews")]
    if "CHANGES_REQUESTED" in states:
        return "changes requested"
    return "approved" if "APPROVED" in states else None


def _job_of(run: Node) -> tuple[object, ...]:
    """Return what the runs of one job have in common. Two workflows may each have a job of the same name."""
    suite = run["checkSuite"]
    workflow = _at(suite, "workflowRun", "workflow", "id"), _at(suite, "workflowRun", "event")
    return _at(suite, "app", "id"), workflow, run["name"]


def _check_run(node: Node) -> Check:
    state: CheckState = "pending"
    if node["status"] == "COMPLETED":
        state = "passed" if node["conclusion"] in ("SUCCESS", "NEUTRAL", "SKIPPED") else "failed"
    return Check(f"{_CHECK_RUN}{node['databaseId']}", node["name"], state, node["detailsUrl"] or node["url"])


def _status(node: Node) -> Check:
    state: CheckState = "pending"
    if node["state"] not in ("PENDING", "EXPECTED"):
        state = "passed" if node["state"] == "SUCCESS" else "failed"
    return Check(f"status-{node['id']}-{node['createdAt']}", node["context"], state, node["targetUrl"] or "")


def _up_to_failure(log: str) -> str:
    """Return a job's log without its timestamps, and without the clean-up that follows its last error."""
    before, marker, after = _TIMESTAMP.sub("", log).rpartition("##[error]")
    return before + marker + after.partition("\n")[0] + "\n" if marker else after


def _login(node: Node) -> str:
    """Return the name of a comment's author, or an empty text if that account was deleted."""
    return _at(node, "author", "login") or ""


def _open_reviews(reviews: Sequence[Node]) -> list[Node]:
    """Return the reviews that comment, and those that request changes unless their author approved later."""
    kept: list[Node] = []
    for review in reviews:
        if review["state"] in ("COMMENTED", "CHANGES_REQUESTED"):
            kept.append(review)
        elif review["state"] == "APPROVED":
            kept = [old for old in kept if old["state"] == "COMMENTED" or _login(old) != _login(review)]
    return kept


def _is_shown(node: Node) -> bool:
    """Tell whether a person has sent this comment or review, it says something, and nobody has hidden it."""
    is_bot = _at(node, "author", "__typename") == "Bot"
    if is_bot or node.get("isMinimized") or node.get("state") == "PENDING":
        return False
    return bool(node["body"].strip()) or node.get("state") == "CHANGES_REQUESTED"
