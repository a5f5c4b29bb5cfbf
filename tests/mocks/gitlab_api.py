"""A mock of GitLab's API for the real `glab`, on loopback. `forge.py` says how to start and control it."""

import re
from http.server import ThreadingHTTPServer
from urllib.parse import urlencode

from tests.mocks.forge import BOT, REPOSITORY, ROLES, TOKEN, Handler, HttpError, Invalid, MockForge
from tests.mocks.forge_git import git

USERS = {name: id for id, name in enumerate(ROLES, start=1)}
ACCESS_LEVELS = {"write": 30, "read": 20}
STATUSES = {"pending": "running", "passed": "success", "failed": "failed", "skipped": "skipped"}
PAGING = {"page", "per_page"}


def only(fields, allowed, required=()):
    """Return a request's query or body, after checking its names."""
    if unknown := set(fields) - {*allowed, *required}:
        raise HttpError(400, f"The mock does not know {sorted(unknown)}")
    if missing := set(required) - set(fields):
        raise HttpError(400, f"{sorted(missing)} is missing")
    return fields


def user(name):
    return {"id": USERS[name], "username": name, "state": "active"}


class MockGitLab(MockForge):
    cli = "glab"

    def __init__(self, folder, host="gitlab.test"):
        super().__init__(folder, host)
        self.has_logs = True  # false once the jobs' logs have expired
        self.optional_jobs = set()  # the names of the jobs that are allowed to fail
        self.tests_merged_results = False  # whether pipelines run on a trial merge, not on the head
        self.quick_actions = []  # the commands that descriptions have carried out
        self.pipelines = {}  # by id: the merge request's number, and its head at the time

    def head_ref(self, number):
        return f"refs/merge-requests/{number}/head"

    def web_url(self, number):
        return f"https://{self.host}/{REPOSITORY}/-/merge_requests/{number}"

    def listen(self):
        return ThreadingHTTPServer(("127.0.0.1", 0), Handler)

    @property
    def address(self):
        return f"127.0.0.1:{self.server.server_port}"

    def configure(self, home):
        """Log glab in, and point it and git at this mock, for the user with this home folder."""
        file = home / ".config/glab-cli/config.yml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)  # glab refuses a file that others can read
        file.write_text(
            f"check_update: false\ntelemetry: false\nhost: {self.host}\nhosts:\n    {self.host}:\n"
            f"        api_host: {self.address}\n        api_protocol: http\n        token: {TOKEN}\n"
        )
        self.git.configure(home)

    def set_check(self, number, name, state, log="", is_external=False):
        with self.lock:
            if (run := (number, self.head(number))) not in self.pipelines.values():
                self.pipelines[next(self.ids)] = run
            super().set_check(number, name, state, log, is_external)

    def after_merge(self, pull):
        if pull.merged_by == "rebase":  # GitLab rebases the branch itself, and then fast-forwards its target
            git(self.bare, "update-ref", self.head_ref(pull.number), pull.merged_as)
            source = self.git.repositories[pull.source].bare
            git(self.bare, "push", "-qf", source, f"{pull.merged_as}:refs/heads/{pull.branch}")

    def routes(self):
        project = "/api/v4/projects/([^/]+)"
        request = rf"{project}/merge_requests/(\d+)"
        return [
            ("GET", project, self.get_project),
            ("GET", rf"{project}/issues/(\d+)", self.get_issue),
            ("GET", f"{project}/issues", self.list_issues),
            ("GET", rf"{project}/issues/(\d+)/links", self.issue_links),
            ("PUT", rf"{project}/issues/(\d+)", self.update_issue),
            ("GET", f"{project}/merge_requests", self.list_requests),
            ("POST", f"{project}/merge_requests", self.create),
            ("GET", request, self.get_request),
            ("PUT", request, self.update),
            ("GET", f"{request}/approvals", self.approvals),
            ("GET", f"{request}/reviewers", self.reviewers),
            ("GET", f"{request}/discussions", self.discussions),
            ("GET", rf"{project}/pipelines/(\d+)/jobs", self.jobs),
            ("GET", rf"{project}/jobs/(\d+)/trace", self.trace),
            ("GET", rf"{project}/repository/commits/(\w+)", self.trial_merge),
            ("GET", rf"{project}/members/all/(\d+)", self.member),
            ("GET", r"/api/v4/users/(\d+)", self.get_user),
        ]

    def page(self, request, items, filters=()):
        """Return the reply with one page of a list, which links to the next."""
        query = only(request.query, {*PAGING, *filters})
        number, size = int(query.get("page", 1)), min(int(query.get("per_page", 20)), self.page_size)
        following = f"http://{self.address}{request.path}?{urlencode(query | {'page': number + 1})}"
        more = {"Link": f'<{following}>; rel="next"', "X-Next-Page": number + 1}
        return 200, items[(number - 1) * size : number * size], more if number * size < len(items) else {}

    def project(self, key):
        for repository in self.git.repositories.values():
            if key.lower() in (repository.name, str(repository.id)):
                return repository
        raise HttpError(404, "404 Project Not Found")

    def find(self, items, project, number):
        if self.project(project).name != REPOSITORY or int(number) not in items:
            raise HttpError(404, "404 Not found")
        return items[int(number)]

    def get_project(self, _, key):
        return {"id": self.project(key).id, "path_with_namespace": self.project(key).name}

    def get_issue(self, _, project, number):
        issue, url = (
            self.find(self.issues, project, number),
            f"https://{self.host}/{REPOSITORY}/-/issues/{number}",
        )
        return {
            "title": issue.title,
            "description": issue.body or None,
            "web_url": url,
            "iid": int(number),
            "state": "opened" if issue.is_open else "closed",
        }

    def list_issues(self, request, project):
        listed = [self.get_issue(request, project, n) for n in self.open_issues(request.query.get("labels"))]
        return self.page(request, listed, ("state", "labels"))

    def issue_links(self, request, project, number):
        blockers = self.find(self.issues, project, number).blockers
        return [self.get_issue(request, project, each) | {"link_type": "is_blocked_by"} for each in blockers]

    def update_issue(self, request, project, number):
        self.find(self.issues, project, number).is_open = (
            only(request.body, (), ["state_event"])["state_event"] != "close"
        )
        return self.get_issue(request, project, number)

    def record(self, pull):
        source = self.git.repositories.get(pull.source)
        return {
            "iid": pull.number,
            "web_url": pull.url,
            "state": "opened" if pull.state == "open" else pull.state,
            "title": f"Draft: {pull.title}" if pull.is_draft else pull.title,
            "description": pull.body or None,
            "draft": pull.is_draft,
            "target_branch": pull.base,
            "source_branch": pull.branch,
            "target_project_id": self.git.target.id,
            "source_project_id": source and source.id,
            "sha": self.head(pull.number),
            "merge_commit_sha": pull.merged_as if pull.merged_by == "merge" else None,
            "squash_commit_sha": pull.merged_as if pull.merged_by == "squash" else None,
            "reviewers": [user(name) for name in self.verdicts(pull)],
        }

    def list_requests(self, request, project):
        assert self.project(project).name == REPOSITORY, project
        filters = {"state": "all", "order_by": "created_at", "sort": "desc"}
        assert all(request.query.get(name, value) == value for name, value in filters.items()), request
        pulls = [pull for pull in self.pulls.values() if pull.branch == request.query["source_branch"]]
        return self.page(
            request, [self.record(pull) for pull in reversed(pulls)], {"source_branch", *filters}
        )

    def get_request(self, _, project, number):
        pull = self.find(self.pulls, project, number)
        # After a push, this is the old pipeline until there is a new one.
        ids = [id for id, (of, _) in self.pipelines.items() if of == pull.number]
        return self.record(pull) | {"head_pipeline": self.pipeline(ids[-1]) if ids else None}

    def create(self, request, project):
        required = {"source_branch", "target_branch", "title"}
        fields = only(request.body, {"description", "target_project_id"}, required)
        source = self.project(project)
        assert fields.get("target_project_id", source.id) == self.git.target.id, fields
        title, body = fields["title"], fields.get("description", "")
        self.quick_actions += re.findall(r"^/(\w+)(?: .*)?$", body.replace("\r", "").strip(), re.M)
        plain = title.removeprefix("Draft: ")
        try:
            branch, base = fields["source_branch"], fields["target_branch"]
            number = self.add_pull_request(branch, plain, body, base, source, is_draft=plain != title)
        except Invalid as error:
            raise HttpError(409, [str(error)]) from None
        return 201, self.record(self.pulls[number]), {}

    def update(self, request, project, number):
        pull, base = (
            self.find(self.pulls, project, number),
            only(request.body, {"target_branch"})["target_branch"],
        )
        try:
            self.require_branch(REPOSITORY, base)
        except Invalid as error:
            raise HttpError(422, [str(error)]) from None
        pull.base = base
        return self.record(pull)

    def verdicts(self, pull):
        """Return the verdict of each reviewer. Only those who can push may give one."""
        return {name: r.verdict for name, r in pull.verdicts().items() if self.roles.get(name) == "write"}

    def approvals(self, _, project, number):
        verdicts = self.verdicts(self.find(self.pulls, project, number))
        approvers = [{"user": user(name)} for name, verdict in verdicts.items() if verdict == "approved"]
        return {"approved": True, "approvals_left": 0, "approved_by": approvers}

    def reviewers(self, request, project, number):
        states = {"approved": "approved", "changes requested": "requested_changes"}
        verdicts = self.verdicts(self.find(self.pulls, project, number))
        return self.page(request, [{"user": user(name), "state": states[v]} for name, v in verdicts.items()])

    def discussions(self, request, project, number):
        pull = self.find(self.pulls, project, number)
        threads = [[self.note(remark, thread[0]) for remark in thread] for thread in pull.threads()]
        events = {"approved": "approved this merge request", "changes requested": "requested changes"}
        for review in pull.remarks:
            # A review's text is an ordinary note, and its verdict is a note by GitLab itself.
            if review.verdict not in (None, "pending") and review.text:
                threads.append([self.note(review, review)])
            if review.verdict in events and self.roles.get(review.author) == "write":
                event = {"id": review.id + 1, "body": events[review.verdict], "system": True}
                threads.append([event | {"author": user(review.author), "resolvable": False}])
        threads.sort(key=lambda notes: notes[0]["id"])
        return self.page(request, [{"notes": notes} for notes in threads])

    def note(self, remark, start):
        note = {"id": remark.id, "body": remark.text, "author": user(remark.author), "system": False}
        if start.path:
            place = {"new_path": start.path, "old_path": start.path, "new_line": start.line, "old_line": None}
            note["position"] = place
        return note | {"resolvable": True, "resolved": start.is_resolved}

    def checks_of(self, id):
        """Return the latest run of each check in a pipeline."""
        return list(
            {check.name: check for check in self.checks if check.commit == self.pipelines[id][1]}.values()
        )

    def pipeline(self, id):
        number, commit = self.pipelines[id]
        pull, checks = self.pulls[number], self.checks_of(id)
        states = {check.state for check in checks if check.name not in self.optional_jobs}
        state = next((state for state in ("pending", "failed") if state in states), "passed")
        return {
            "id": id,
            "project_id": self.project(pull.source).id,
            # The mock's trial merge has its head's id, backwards.
            "sha": commit[::-1] if self.tests_merged_results else commit,
            "ref": f"refs/merge-requests/{number}/merge" if self.tests_merged_results else pull.branch,
            "status": STATUSES[state],
            "finished_at": None
            if state == "pending"
            else f"2026-01-01T00:00:00.{max(c.id for c in checks)}Z",
            "web_url": f"https://{self.host}/{pull.source}/-/pipelines/{id}",
        }

    def trial_merge(self, _, project, commit):
        return {"id": commit, "parent_ids": [self.project(project).commit_at("main"), commit[::-1]]}

    def pipelines_in(self, project):
        name = self.project(project).name
        return [id for id, (number, _) in self.pipelines.items() if self.pulls[number].source == name]

    def jobs(self, request, project, id):
        if int(id) not in self.pipelines_in(project):
            raise HttpError(404, "404 Not found")
        jobs = [
            {
                "id": check.id,
                "name": check.name,
                "status": STATUSES[check.state],
                "allow_failure": check.name in self.optional_jobs,
                "web_url": f"https://{self.host}/{self.project(project).name}/-/jobs/{check.id}",
            }
            for check in self.checks_of(int(id))
            if not check.is_external
        ]
        return self.page(request, jobs)

    def trace(self, _, project, id):
        commits = [self.pipelines[pipeline][1] for pipeline in self.pipelines_in(project)]
        for check in self.checks:
            if check.id == int(id) and check.commit in commits and self.has_logs:
                return f"section_start:1767225600:step_script\r{check.log}"
        raise HttpError(404, "404 Not found")

    def name_of(self, id):
        return next(name for name in USERS if USERS[name] == int(id))

    def member(self, _, project, id):
        name = self.name_of(id)
        if self.project(project).name != REPOSITORY or self.roles.get(name) not in ACCESS_LEVELS:
            raise HttpError(404, "404 Not found")
        return user(name) | {"access_level": ACCESS_LEVELS[self.roles[name]]}

    def get_user(self, _, id):
        return user(self.name_of(id)) | {"bot": self.name_of(id) == BOT}
