"""A mock of GitHub's API for the real `gh`, on a unix socket. `forge.py` says how to start and control it."""

from socketserver import ThreadingUnixStreamServer

from tests.mocks import graphql
from tests.mocks.forge import BOT, REPOSITORY, TOKEN, Handler, HttpError, Invalid, MockForge
from tests.mocks.graphql import GraphQLError

CONCLUSIONS = {"pending": None, "passed": "SUCCESS", "failed": "FAILURE", "skipped": "SKIPPED"}


def typed(typename, /, **fields):
    return {"__typename": typename, **fields}


class MockGitHub(MockForge):
    cli = "gh"

    def __init__(self, folder, host="github.test"):
        super().__init__(folder, host)
        self.socket = self.git.folder / "api.sock"
        self.requires_reviews = False  # whether the base branch is protected in that way
        self.has_logs = True  # false once the jobs' logs have expired

    def head_ref(self, number):
        return f"refs/pull/{number}/head"

    def web_url(self, number):
        return f"https://{self.host}/{REPOSITORY}/pull/{number}"

    def listen(self):
        return ThreadingUnixStreamServer(str(self.socket), Handler)

    def configure(self, home):
        """Log gh in, and point it and git at this mock, for the user with this home folder."""
        folder = home / ".config/gh"
        folder.mkdir(parents=True, exist_ok=True)
        settings = f'version: "1"\nhttp_unix_socket: {self.socket}\ntelemetry: disabled\n'
        (folder / "config.yml").write_text(settings)
        (folder / "hosts.yml").write_text(f"{self.host}:\n    user: me\n    oauth_token: {TOKEN}\n")
        self.git.configure(home)

    def routes(self):
        is_public = self.host == "github.com"
        rest = f"{'' if is_public else '/api/v3'}/repos/{REPOSITORY}"
        return [
            ("POST", "/graphql" if is_public else "/api/graphql", self.graphql),
            ("GET", f"{rest}/issues", self.list_issues),
            ("GET", rf"{rest}/issues/(\d+)/dependencies/blocked_by", self.blocked_by),
            ("PATCH", rf"{rest}/issues/(\d+)", self.update_issue),
            ("GET", rf"{rest}/collaborators/([^/]+)/permission", self.permission),
            ("GET", rf"{rest}/actions/jobs/(\d+)/logs", self.redirect_to_log),
            ("GET", r"/logs/(\d+)", self.log),
            ("GET", rf"{rest}/check-runs/(\d+)", self.report),
        ]

    # REST

    def issue_record(self, number):
        issue, url = self.issues[number], f"https://{self.host}/{REPOSITORY}/issues/{number}"
        state = "open" if issue.is_open else "closed"
        return {
            "number": number,
            "title": issue.title,
            "body": issue.body or None,
            "html_url": url,
            "state": state,
        }

    def list_issues(self, request):
        pulls = [{"number": number, "pull_request": {}} for number in self.pulls]
        return [*map(self.issue_record, self.open_issues(request.query.get("labels"))), *pulls]

    def blocked_by(self, _, number):
        return [*map(self.issue_record, self.issues[int(number)].blockers)]

    def update_issue(self, request, number):
        self.issues[int(number)].is_open = request.body["state"] == "open"
        return self.issue_record(int(number))

    def permission(self, _, login):
        if self.roles["me"] != "write":
            raise HttpError(403, "Must have push access to view collaborator permission.")
        if login not in self.roles:
            raise HttpError(404, f"{login} is not a user")
        return {"permission": self.roles[login]}

    def check_run(self, id):
        for check in self.checks:
            if check.id == int(id) and not check.is_external:
                return check
        raise HttpError(404, "Not Found")

    def redirect_to_log(self, _, id):
        if not self.has_logs:
            raise HttpError(410, "Gone")
        return 302, "", {"Location": f"/logs/{self.check_run(id).id}"}

    def log(self, _, id):
        lines = self.check_run(id).log.splitlines(keepends=True)
        return "".join(f"2026-01-01T00:00:00.0000000Z {line}" for line in lines)

    def report(self, _, id):
        check = self.check_run(id)
        return {"output": {"title": f"{check.name} {check.state}", "summary": None, "text": None}}

    # GraphQL

    def graphql(self, request):
        query = typed("Query", repository=self.repository_named, node=self.thread_with)
        mutation = typed(
            "Mutation",
            createPullRequest=lambda input: graphql.call(self.create, input),
            updatePullRequest=lambda input: graphql.call(self.update, input),
        )
        document, variables = request.body["query"], request.body.get("variables", {})
        try:
            return {"data": graphql.execute(document, variables, query=query, mutation=mutation)}
        except (GraphQLError, Invalid) as error:
            return {"data": None, "errors": [{"message": str(error)}]}

    def connection(self, items, convert):
        """Return the field for a paged list."""

        def page(first, after=None):
            if not 1 <= first <= 100:
                raise GraphQLError("`first` must be between 1 and 100.")
            start = int(after or 0)
            end = min(start + first, start + self.page_size, len(items))
            more = typed(
                "PageInfo", hasNextPage=end < len(items), endCursor=str(end) if end > start else None
            )
            return typed("Connection", pageInfo=more, nodes=[convert(item) for item in items[start:end]])

        return page

    def repository_named(self, owner, name):
        repository = self.git.repositories.get(f"{owner}/{name}".lower())
        if not repository:
            raise GraphQLError(f"Could not resolve to a Repository with the name '{owner}/{name}'.")
        login = typed("User", login=owner.lower())
        node = typed("Repository", id=f"R_{repository.id}", nameWithOwner=repository.name, owner=login)
        if repository.name == REPOSITORY:
            node |= {"issue": self.issue, "pullRequest": self.pull, "pullRequests": self.pulls_from}
            node |= {"object": self.commit}
        return node

    def issue(self, number):
        if not (issue := self.issues.get(number)):
            raise GraphQLError(f"Could not resolve to an Issue with the number of {number}.")
        url = f"https://{self.host}/{REPOSITORY}/issues/{number}"
        return typed("Issue", title=issue.title, body=issue.body, url=url)

    def pulls_from(self, headRefName, orderBy, first, after=None):
        assert orderBy["field"] == "CREATED_AT", orderBy
        numbers = [number for number, pull in self.pulls.items() if pull.branch == headRefName]
        numbers.sort(reverse=orderBy["direction"] == "DESC")
        return self.connection(numbers, self.pull)(first, after)

    def pull(self, number):
        if not (pull := self.pulls.get(number)):
            raise GraphQLError(f"Could not resolve to a PullRequest with the number of {number}.")
        has_source = pull.source in self.git.repositories
        # A comment on a line comes with a review that has no text.
        reviews = [r for r in pull.remarks if r.verdict or r.path]
        on_lines = [thread for thread in pull.threads() if thread[0].path]
        conversation = [r for r in pull.remarks if not r.verdict and not self.remark(r.reply_to or r.id).path]

        def verdicts(first, writersOnly=False):
            kept = [r for r in pull.verdicts().values() if self.can_push(r.author) or not writersOnly]
            return typed("Connection", nodes=[self.review_node(review) for review in kept[:first]])

        return typed(
            "PullRequest",
            id=f"PR_{number}",
            number=number,
            url=pull.url,
            state=pull.state.upper(),
            title=pull.title,
            body=pull.body,
            isDraft=pull.is_draft,
            baseRefName=pull.base,
            headRefName=pull.branch,
            headRefOid=lambda: self.head(number),
            isCrossRepository=pull.source != REPOSITORY,
            headRepository=self.repository_named(*pull.source.split("/")) if has_source else None,
            mergeCommit=pull.merged_as and typed("Commit", oid=pull.merged_as),
            reviewDecision=self.decision(pull) if self.requires_reviews else None,
            latestOpinionatedReviews=verdicts,
            comments=self.connection(conversation, self.comment_node),
            reviews=self.connection(reviews, self.review_node),
            reviewThreads=self.connection(on_lines, self.thread_node),
        )

    def can_push(self, author):
        return self.roles.get(author) == "write"

    def decision(self, pull):
        verdicts = {review.verdict for author, review in pull.verdicts().items() if self.can_push(author)}
        if "changes requested" in verdicts:
            return "CHANGES_REQUESTED"
        return "APPROVED" if verdicts else "REVIEW_REQUIRED"

    def remark_node(self, typename, remark):
        exists = remark.author in self.roles
        author = typed("Bot" if remark.author == BOT else "User", login=remark.author) if exists else None
        return typed(typename, id=str(remark.id), body=remark.text, createdAt=remark.time, author=author)

    def comment_node(self, remark):
        # The conversation has no threads. Its comments are hidden as resolved instead.
        is_hidden = self.remark(remark.reply_to or remark.id).is_resolved
        return self.remark_node("IssueComment", remark) | {"isMinimized": is_hidden}

    def line_comment_node(self, remark):
        node = self.remark_node("PullRequestReviewComment", remark)
        return node | {"isMinimized": False, "state": "SUBMITTED"}

    def review_node(self, remark):
        node = self.remark_node("PullRequestReview", remark)
        node["authorCanPushToRepository"] = self.can_push(remark.author)
        node["submittedAt"] = None if remark.verdict == "pending" else remark.time
        if not remark.verdict:
            return node | {"id": f"PRR_{remark.id}", "body": "", "state": "COMMENTED"}
        return node | {
            "state": "DISMISSED" if remark.is_resolved else remark.verdict.upper().replace(" ", "_")
        }

    def thread_node(self, thread):
        start = thread[0]
        return typed(
            "PullRequestReviewThread",
            id=f"PRRT_{start.id}",
            isResolved=start.is_resolved,
            path=start.path,
            line=start.line,
            originalLine=start.line,
            comments=self.connection(thread, self.line_comment_node),
        )

    def thread_with(self, id):
        threads = {
            f"PRRT_{thread[0].id}": thread for pull in self.pulls.values() for thread in pull.threads()
        }
        return self.thread_node(threads[id])

    def commit(self, oid):
        checks = [check for check in self.checks if check.commit == oid]
        statuses = {check.name: check for check in checks if check.is_external}
        listed = [*(check for check in checks if not check.is_external), *statuses.values()]
        rollup = typed("StatusCheckRollup", contexts=self.connection(listed, self.check_node))
        return typed("Commit", statusCheckRollup=rollup if listed else None)

    def check_node(self, check):
        url = f"https://{self.host}/{REPOSITORY}/runs/{check.id}"
        if check.is_external:
            state = {"pending": "PENDING", "failed": "FAILURE"}.get(check.state, "SUCCESS")
            fields = {"id": f"SC_{check.id}", "createdAt": "2026-01-01T00:00:00Z", "targetUrl": url}
            return typed("StatusContext", context=check.name, state=state, **fields)
        run = typed("WorkflowRun", event="pull_request", workflow=typed("Workflow", id="W_1"))
        return typed(
            "CheckRun",
            databaseId=check.id,
            name=check.name,
            status="IN_PROGRESS" if check.state == "pending" else "COMPLETED",
            conclusion=CONCLUSIONS[check.state],
            detailsUrl=url,
            url=url,
            checkSuite=typed("CheckSuite", app=typed("App", id="A_1"), workflowRun=run),
        )

    def create(self, repositoryId, baseRefName, headRefName, title, body="", draft=False):
        assert repositoryId == f"R_{self.git.target.id}", repositoryId
        assert isinstance(title, str) and isinstance(body, str) and isinstance(draft, bool)
        owner, _, branch = headRefName.rpartition(":")
        source = f"{owner}/shop" if owner else REPOSITORY
        number = self.add_pull_request(branch, title, body, baseRefName, source, draft)
        return typed("CreatePullRequestPayload", pullRequest=self.pull(number))

    def update(self, pullRequestId, baseRefName):
        pull = self.pulls[int(pullRequestId.removeprefix("PR_"))]
        if pull.state != "open":
            raise Invalid("Cannot change the base branch of a closed pull request.")
        self.require_branch(REPOSITORY, baseRefName)
        pull.base = baseRefName
        return typed("UpdatePullRequestPayload", pullRequest=self.pull(pull.number))
