"""Makes a task that works on a pull request which exists already."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from supervisor import process
from supervisor.config.keys import has_gate
from supervisor.errors import SupervisorError
from supervisor.files import quoting_template, template
from supervisor.forges.forge import ForgeComment, PullRequest
from supervisor.git import locks, objects, refs, transfer
from supervisor.git.remotes import RemoteBranch, Remotes, create_tracking_branch
from supervisor.git.repository import current_branch
from supervisor.model import FeedbackHistory, Kind, Task
from supervisor.project.project import Project
from supervisor.remotes.forge_access import ForgeRemote
from supervisor.text import exact_line, printable

_LONGEST_DESCRIPTION = 20_000  # characters


@dataclass(frozen=True)
class Fetched:
    """An open pull request, whose commits are in the repository."""

    site: ForgeRemote
    request: PullRequest
    comments: list[ForgeComment]  # of people with write access

    @property
    def is_from_fork(self) -> bool:
        return (self.request.source or "").casefold() != self.site.forge.repository.casefold()

    @property
    def branch(self) -> str:
        """The local branch for it. A fork's may have any name, such as `main`."""
        return f"pr-{self.request.number}" if self.is_from_fork else self.request.branch


def default_forge(project: Project) -> ForgeRemote:
    """Return the forge that the repository's issues and pull requests are on. In a fork, that is upstream."""
    remotes = Remotes(project.root)
    remote = remotes.for_pull_requests(current_branch(project.root) or "HEAD").remote
    return ForgeRemote.of(project.root, remotes, remote, process.inheritable())


def fetch(project: Project, number: int) -> Fetched:
    """Read a pull request and fetch its commits. Raises unless it is open, and no other task's."""
    project.require_human("work on a pull request")
    site, root, env = default_forge(project), project.root, process.inheritable()
    request = site.forge.pull_request(number)
    if request.state != "open":
        raise SupervisorError(f"Pull request #{number} is {request.state}.", "Name one that is open.")
    for task in project.store.current_tasks():
        if task.pull_request == request.url and not task.cleaned:
            hint = f"Give it more work with `supervisor send {shlex.quote(task.name)} TEXT`."
            raise SupervisorError(f"The task {task.name} has pull request #{number} already.", hint)
    transfer.fetch(root, RemoteBranch(site.name, request.base), env)
    fetched = Fetched(site, request, [each for each in site.forge.comments(number) if each.can_write])
    if fetched.is_from_fork:
        theirs = site.forge.head_ref(number)
        head = transfer.fetch_ref(root, site.name, theirs, "refs/supervisor/last-pull-request", env)
    else:
        head = transfer.fetch(root, RemoteBranch(site.name, request.branch), env)
    if head is None:
        raise SupervisorError(f"{site.name} does not have the commits of pull request #{number}.")
    return replace(fetched, request=replace(request, head=head))


def keys(fetched: Fetched, values: Mapping[str, str]) -> dict[str, str]:
    """Return the user's keys, with those that follow from the pull request."""
    if given := next((key for key in ("branch", "base") if values.get(key)), None):
        raise SupervisorError(f"A pull request has its own {given}.", f"Leave out --{given}.")
    request = fetched.request
    context = quoting_template(
        "briefs/pull_request.md", url=request.url, title=exact_line(request.title, 300),
        body=printable(request.body[:_LONGEST_DESCRIPTION]).strip() or "It has no description.",
        comments="\n\n".join(comment.describe() for comment in fetched.comments) or "None.",
    )  # fmt: skip
    own = {
        "branch": fetched.branch,
        "base": f"{fetched.site.name}/{request.base}",
        "context": "\n\n".join(filter(None, [values.get("context"), context])),
    }
    if not (values.get("prompt") or values.get("prompt_file") or has_gate(values)):
        own["prompt"] = template("briefs/pull_request_prompt.md").strip().format(number=request.number)
    return {**values, **own}


@contextmanager
def local_branch(project: Project, fetched: Fetched) -> Iterator[None]:
    """Give a pull request its local branch, and take a new one back if the block fails."""
    root, branch, head = project.root, fetched.branch, fetched.request.head
    if tip := refs.branch_tip(root, branch):
        if not objects.is_ancestor(root, head, tip):
            raise SupervisorError(
                f"Your branch {branch} lacks commits of pull request #{fetched.request.number}.",
                f"Merge {head[:12]} into it, or rename it.",
            )
        yield
        return
    locks.free_refs(project.repository, f"refs/heads/{branch}")
    if fetched.is_from_fork:
        refs.move_branch(root, branch, None, head, f"branch: Created from {fetched.request.url}")
    else:
        create_tracking_branch(root, RemoteBranch(fetched.site.name, branch))
    try:
        yield
    except BaseException:
        with suppress(SupervisorError):
            refs.delete_branch(project.repository, branch)
        raise


def attach(project: Project, task: Task, fetched: Fetched) -> None:
    """Store that a new task belongs to a pull request. Call it inside a transaction."""
    store, request = project.store, fetched.request
    store.change(task, pull_request_record=replace(fetched.site.record(request), pushed=request.head))
    if task.kind is not Kind.EXISTING_BRANCH:
        told = [f"comment {comment.id}" for comment in fetched.comments]
        store.change(task, feedback_history=FeedbackHistory(told))
