"""What the mocks of GitHub and GitLab share: their state, the methods that control it, and the server.

The real `gh` and `glab` talk to these mocks, and the real git to their bare repositories. They need only the
standard library. To use one without pytest, run a script like this from the project's folder:

    from pathlib import Path
    from tests.mocks.github_api import MockGitHub  # or gitlab_api and MockGitLab

    with MockGitHub(Path("/tmp/trial/forge")) as forge:  # the path must be short, as it holds a socket
        forge.configure(Path("/tmp/trial/home"))  # writes the settings of git and the CLI into that HOME
        print(forge.url)  # an empty repository: add it as a remote, and push main
        forge.add_issue("It crashes", "Press any key.")
        input("Press Enter to stop. ")

A command then needs only that HOME, and `.tools/forges/bin` on its PATH.
"""

import itertools
import json
import re
import threading
import traceback
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.mocks.forge_git import GitHost, git

REPOSITORY = "acme/shop"
TOKEN = "made-up-token-for-tests"
ROLES = {"maintainer": "write", "me": "write", "reader": "read", "stranger": "none", "ci-bot": "write"}
BOT = "ci-bot"


@dataclass
class Issue:
    title: str
    body: str
    labels: tuple = ()
    blockers: tuple = ()  # numbers
    is_open: bool = True


@dataclass
class Check:
    id: int
    commit: str
    name: str
    state: str  # pending, passed, failed or skipped
    log: str
    is_external: bool  # a commit status, which has no log


@dataclass
class Remark:
    """A comment, or a review if it has a verdict."""

    id: int
    author: str
    text: str
    verdict: str | None = None  # approved, changes requested, commented or pending
    path: str | None = None
    line: int | None = None
    reply_to: int | None = None
    is_resolved: bool = False

    @property
    def time(self):
        return (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=self.id)).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass
class Pull:
    number: int
    url: str
    title: str
    body: str
    base: str
    branch: str
    source: str  # such as acme/shop
    is_draft: bool
    state: str = "open"  # or merged, or closed
    merged_as: str | None = None
    merged_by: str | None = None  # merge, squash or rebase
    remarks: list = field(default_factory=list)

    def threads(self):
        """Return each comment that is no reply, as a list with its replies."""
        starts = [remark for remark in self.remarks if not remark.verdict and not remark.reply_to]
        return [[start, *(reply for reply in self.remarks if reply.reply_to == start.id)] for start in starts]

    def verdicts(self):
        """Return the latest approval or request for changes of each reviewer, unless it is dismissed."""
        latest = {r.author: r for r in self.remarks if r.verdict in ("approved", "changes requested")}
        return {author: review for author, review in latest.items() if not review.is_resolved}


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: object


class HttpError(Exception):
    """Raised with a status and a message, to send those as the reply."""


class Invalid(Exception):
    """The forge refuses to open or change a pull request."""


class MockForge:
    """One forge with the repository acme/shop. It serves requests inside a `with` block.

    A subclass gives `cli`, `head_ref`, `web_url`, `configure`, `listen` and `routes`.
    """

    def __init__(self, folder, host):
        self.host, self.repository = host, REPOSITORY
        self.git = GitHost(folder, host, REPOSITORY)
        self.bare, self.url = self.git.target.bare, self.git.target.url
        self.issues, self.pulls, self.checks, self.requests = {}, {}, [], []
        self.roles = dict(ROLES)
        self.page_size = 100  # the most that a page holds, whatever the client asks for
        self.failures = {}  # a part of a path -> the status and message to answer it with
        self.lock = threading.RLock()
        self.ids = itertools.count(1000, 10)  # with gaps, for the notes that GitLab adds to a review

    def __enter__(self):
        self.server = self.listen()
        self.server.forge = self
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    @property
    def offline(self):
        """While this is true, the API and git both fail."""
        return (self.git.folder / "offline").exists()

    @offline.setter
    def offline(self, value):
        flag = self.git.folder / "offline"
        flag.touch() if value else flag.unlink(missing_ok=True)

    def fork(self, owner="me"):
        """Return OWNER/shop, with its `name`, `bare` and `url`. The first call creates it."""
        name = f"{owner}/shop"
        return self.git.repositories.get(name) or self.git.add(name)

    def add_issue(self, title, body="", labels=(), blockers=()):
        with self.lock:
            number = self.next_number()
            self.issues[number] = Issue(title, body, labels, blockers)
            return number

    def open_issues(self, label):
        return [n for n, issue in self.issues.items() if issue.is_open and label in (None, *issue.labels)]

    def add_pull_request(self, branch, title="A change", body="", base="main", source=None, is_draft=False):
        """Open a pull request from a pushed branch. `source` is a fork or its name."""
        source = getattr(source, "name", source) or REPOSITORY
        with self.lock:
            self.require_branch(source, branch)
            self.require_branch(REPOSITORY, base)
            if (source, branch, base) in [(p.source, p.branch, p.base) for p in self.open_pulls()]:
                raise Invalid(f"A pull request already exists for {branch}.")
            if not title.strip():
                raise Invalid("Title can't be blank")
            number = self.next_number()
            self.pulls[number] = Pull(
                number, self.web_url(number), title, body, base, branch, source, is_draft
            )
            self.follow_branches()
            return number

    def head(self, number):
        """Return the id of a pull request's latest commit."""
        return self.git.target.commit_at(self.head_ref(number))

    def set_check(self, number, name, state, log="", is_external=False):
        """Report a check of the latest commit. That ends its pending run, or else is a new run."""
        assert state in ("pending", "passed", "failed", "skipped"), state
        with self.lock:
            commit = self.head(number)
            for check in self.checks:
                if (check.commit, check.name, check.state) == (commit, name, "pending"):
                    check.state, check.log = state, log
                    return
            self.checks.append(Check(next(self.ids), commit, name, state, log, is_external))

    def comment(self, number, text, author="maintainer", path=None, line=None, reply_to=None):
        """Add a comment, and return the id that the adapter gives it."""
        start = self.remark(reply_to).id if reply_to else None
        return self.add_remark(number, author, text, path=path, line=line, reply_to=start)

    def review(self, number, verdict, text="", author="maintainer"):
        """Add a review: approved, changes requested, commented, or pending (not yet sent). Return its id."""
        assert verdict in ("approved", "changes requested", "commented", "pending"), verdict
        return self.add_remark(number, author, text, verdict=verdict)

    def resolve(self, id):
        """Resolve the thread that a comment is in, or dismiss a review."""
        remark = self.remark(id)
        self.remark(remark.reply_to or remark.id).is_resolved = True

    def merge(self, number, how="merge", delete_branch=False):
        """Merge a pull request, and return the last commit that this puts on its base."""
        with self.lock:
            pull = self.pulls[number]
            assert pull.state == "open", pull
            pull.merged_as = self.git.merge(self.head(number), pull.base, how, f"{pull.title} (#{number})")
            pull.state, pull.merged_by = "merged", how
            self.follow_branches()
            self.after_merge(pull)
            if delete_branch:
                git(self.git.repositories[pull.source].bare, "update-ref", "-d", f"refs/heads/{pull.branch}")
                # Both forges move the pull requests that were stacked on the deleted branch.
                for other in self.open_pulls():
                    if (REPOSITORY, other.base) == (pull.source, pull.branch):
                        other.base = pull.base
            return pull.merged_as

    def close(self, number):
        self.change_state(number, "open", "closed")

    def reopen(self, number):
        self.change_state(number, "closed", "open")

    # The rest is for the subclasses.

    def after_merge(self, pull):
        """Do what only this forge does when it merges."""

    def change_state(self, number, old, new):
        with self.lock:
            assert self.pulls[number].state == old, self.pulls[number]
            self.pulls[number].state = new
            self.follow_branches()

    def next_number(self):
        return len(self.issues) + len(self.pulls) + 1

    def open_pulls(self):
        return [pull for pull in self.pulls.values() if pull.state == "open"]

    def follow_branches(self):
        self.git.follow((self.head_ref(pull.number), pull.source, pull.branch) for pull in self.open_pulls())

    def require_branch(self, name, branch):
        repository = self.git.repositories.get(name)
        if not repository or not repository.commit_at(f"refs/heads/{branch}"):
            raise Invalid(f"The branch {branch} does not exist in {name}.")

    def add_remark(self, number, author, text, **details):
        assert author in self.roles, author
        with self.lock:
            remark = Remark(next(self.ids), author, text, **details)
            self.pulls[number].remarks.append(remark)
            return str(remark.id)

    def remark(self, id):
        return next(r for pull in self.pulls.values() for r in pull.remarks if r.id == int(id))

    def answer(self, request, headers):
        """Return the status, body and headers of the reply to a request."""
        self.requests.append(request)
        if TOKEN not in f"{headers['Authorization']} {headers['Private-Token']}":
            raise HttpError(401, "Bad credentials")
        for part, failure in self.failures.items():
            if part in request.path:
                raise HttpError(*failure)
        for method, pattern, handler in self.routes():
            if method == request.method and (match := re.fullmatch(pattern, request.path)):
                reply = handler(request, *map(unquote, match.groups()))
                return reply if isinstance(reply, tuple) else (200, reply, {})
        # Not 404, which the adapters may take for an answer.
        raise HttpError(501, f"The mock has no {request.method} {request.path}")


class Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        forge, url = self.server.forge, urlsplit(self.path)
        sent = self.read_body()
        if forge.offline:
            return  # which closes the connection with no reply
        try:
            if sent and "application/json" not in self.headers.get("Content-Type", ""):
                raise HttpError(415, "The provided content-type is not supported.")
            request = Request(self.command, url.path, dict(parse_qsl(url.query)), json.loads(sent or "null"))
            with forge.lock:
                self.reply(*forge.answer(request, self.headers))
        except HttpError as error:
            self.reply(error.args[0], {"message": error.args[1]}, {})
        except ConnectionError:
            pass  # a test has ended the client
        except Exception as error:
            traceback.print_exc()
            self.reply(501, {"message": f"The mock failed: {error!r}"}, {})

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_request

    def read_body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def reply(self, status, body, headers):
        is_text = isinstance(body, str)
        content = (body if is_text else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/plain" if is_text else "application/json")
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        """Print nothing, as `MockForge.requests` is the log."""
