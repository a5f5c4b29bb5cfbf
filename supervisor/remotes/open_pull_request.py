"""Pushes a task's finished work, and opens its pull request with a description. Each step is safe to repeat.

The branch is fetched first, to notice when someone has force-pushed to it.
"""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.forges.forge import Forge, PullRequest
from supervisor.git import objects, refs, transfer, trees
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.jobs.context import Context
from supervisor.model import KEEPER, FeedbackHistory, PullRequestOrder, PullRequestRecord, Run, Task
from supervisor.redaction import redact
from supervisor.remotes import pull_requests
from supervisor.remotes.forge_access import ForgeRemote
from supervisor.tasks import commit_messages, readiness
from supervisor.text import printable
from supervisor.workspace import targets, task_refs

# GitHub refuses a body of over 65,536 characters, and a long result must not crowd out the verdicts.
_MAX_SECTION = 15_000
# A heading of the template, with any comment that tells the author what to write there.
_HEADING = r"(?im)^(?:#+|\*\*) *[^\n]*\b(?:{})[^\n]*(?:\n\s*<!--(?s:.*?)-->)?"
_ACCOUNT_HEADING = re.compile(_HEADING.format(r"summary|description|overview|what|changes"))
_CHECKS_HEADING = re.compile(_HEADING.format(r"test|verif|validat"))


class NeedsSync(SupervisorError):
    """The task's own remote branch has commits that the task lacks."""


def publish(context: Context, task: Task, commit: str) -> None:
    """Push a commit to the task's open pull request. If it has none, and the user wants one, open it."""
    store, root = context.store, context.repository.root
    stored = store.task(task.id)  # a sync may have changed its record, and the user may have run `pr`
    task = replace(
        task, pull_request_record=stored.pull_request_record, pull_request_order=stored.pull_request_order
    )
    remotes, known = Remotes(root), task.pull_request_record
    target = targets.for_pull_request(remotes, task.target, task.spec.base)
    remote = known.remote if known and known.remote in remotes.names else target.remote
    site = ForgeRemote.of(root, remotes, remote, context.environment(task))
    own_branch = RemoteBranch(remotes.for_pushing(task.spec.branch, target), task.spec.branch)
    context.show_progress(task, "pushing to its pull request")
    request = _find(site, task, own_branch, commit)
    record = site.record(request, known) if request else None
    if record and record.state == "open":
        record = _update(context, task, commit, record, target)
    elif _wants_new(task, commit, record):
        record = _open(context, task, commit, site, own_branch, target)
    if record:
        store.change(task, pull_request_record=record)


def _find(site: ForgeRemote, task: Task, branch: RemoteBranch, commit: str) -> PullRequest | None:
    """Return the task's pull request. It may be one that the user, or a keeper that died, has opened."""
    own = site.forge.pull_request(task.pull_request_record.number) if task.pull_request_record else None
    if own and own.state == "open":
        return own
    listed = site.forge.pull_requests_from(site.repository_of(branch.remote), branch.branch)
    ended = (request for request in listed if request.head == commit)
    return next((request for request in listed if request.state == "open"), None) or next(ended, own)


def _update(
    context: Context, task: Task, commit: str, record: PullRequestRecord, target: RemoteBranch
) -> PullRequestRecord:
    """Push a commit to an open pull request."""
    if record.url == task.pull_request:
        context.store.change(task, pull_request_record=record)
        # Before every push too, as a forge may report a force-push only some time later.
        if record.pushed != record.head or record.pushed != commit:
            fetch_branch(context, task, record, commit)
    if commit not in (record.head, record.pushed):
        _push(context, task, commit, RemoteBranch(record.source, record.branch), target, record)
        record = replace(record, head=commit, checks={})
    needs_sync = record.needs_sync and not _is_synced(context, task, commit)
    return replace(record, pushed=commit, needs_sync=needs_sync)


def _wants_new(task: Task, commit: str, ended: PullRequestRecord | None) -> bool:
    if ended and commit in (ended.head, ended.pushed):
        # This very commit was merged or declined. Only `pr` offers a declined one again.
        return ended.state == "closed" and task.pull_request_order is not None
    return pull_requests.may_open(task)


def _is_synced(context: Context, task: Task, commit: str) -> bool:
    landed = filter(None, (before.landed_as for before in context.store.prerequisites(task)))
    return all(objects.is_ancestor(context.repository.root, each, commit) for each in landed)


def _push(
    context: Context, task: Task, commit: str, to: RemoteBranch, target: RemoteBranch,
    record: PullRequestRecord | None = None,
) -> None:  # fmt: skip
    """Push a commit to a branch. `record` is that branch's open pull request, if it has one."""
    root, path = context.repository.root, task.workspace.path
    if to == target:
        raise SupervisorError(f"its branch is {target} itself.", "Give the task another branch.")
    if not (record and objects.is_ancestor(root, task.workspace.base, record.head)):
        tip = targets.fetch(root, target, context.environment(task))
        targets.require_only_own_commits(root, task, target, tip)
    try:
        transfer.push(path, commit, to, context.git_environment(task, path))
    except transfer.Behind as error:
        # Someone else's branch may only happen to have the same name.
        if (record and record.url == task.pull_request) or Remotes(root).upstream(task.spec.branch) == to:
            raise NeedsSync(error.message) from None
        pull = shlex.join(["git", "-C", str(path), "pull", "--no-rebase", to.remote, to.branch])
        raise SupervisorError(error.message, f"If they belong to this work, run `{pull}`.") from None
    context.store.log(task.name, KEEPER, "pushed", f"{commit[:9]} to {to}")


def _open(
    context: Context, task: Task, commit: str, site: ForgeRemote, branch: RemoteBranch, target: RemoteBranch
) -> PullRequestRecord:
    store, root, forge = context.store, context.repository.root, site.forge
    order, source = task.pull_request_order, site.repository_of(branch.remote)
    by_name = {each.name: each for each in store.prerequisites(task)}
    obstacle = readiness.before_merge(task, by_name)
    unmerged = [by_name[name] for name in obstacle.tasks] if obstacle else []
    if order and task.spec.merge != "pr":
        pull_requests.require_published(task, unmerged)
    parent = _stack_parent(context, site, unmerged)
    notes = [f"It builds on {each.pull_request or f'the task {each.name}'}." for each in unmerged]
    _push(context, task, commit, branch, target)
    order = order or PullRequestOrder()
    # After a squash, the branch still has the commits of the pull request that was merged.
    own_messages = refs.messages_between(root, task.workspace.base, commit, without=task.landed)
    body = description(task, commit, store.runs(task), _template(root, forge, task), notes)
    request = forge.open_pull_request(
        source=source, branch=branch.branch, base=parent[1].branch if parent else target.branch,
        title=order.title or redact(commit_messages.for_title(task, own_messages)), is_draft=order.is_draft,
        body=body,
    )  # fmt: skip
    store.change(task, feedback_history=FeedbackHistory())
    stacked_on = parent[0].name if parent else None
    return replace(site.record(request), head=commit, pushed=commit, stacked_on=stacked_on)


def _stack_parent(
    context: Context, site: ForgeRemote, unmerged: list[Task]
) -> tuple[Task, PullRequestRecord] | None:
    """Return the prerequisite whose open pull request has the work of all the others, if there is one."""
    root = context.repository.root
    for candidate in unmerged:
        record = candidate.pull_request_record
        # A pull request can only be against a branch of its own repository, so not against a fork's.
        if record and record.state == "open" and record.pushed:
            works = filter(None, (each.commit for each in unmerged if each is not candidate))
            has_all = all(objects.is_ancestor(root, work, record.pushed) for work in works)
            is_here = record.source in site.remotes.names
            if has_all and is_here and site.repository_of(record.source) == site.forge.repository:
                return candidate, record
    return None


def _template(root: Path, forge: Forge, task: Task) -> str:
    """Return the repository's template for a pull request, as it was before the task's own changes."""
    base = task.workspace.base
    files = {path.lower(): path for path in trees.files(root, base, [])}
    path = next((files[known] for known in forge.template_paths if known in files), None)
    return objects.read_blob(root, f"{base}:{path}") if path else ""


def description(task: Task, commit: str, runs: Sequence[Run], form: str, notes: Sequence[str] = ()) -> str:
    """Return the agent's account and the gates' verdicts, within the repository's template `form`."""
    account = _safe(task.result or "The agent gave no account of its work.")
    checks = _safe("\n\n".join(map(_fenced, _summaries(runs, "check", commit))) or "No check was run.")
    reviews = _safe("\n\n---\n\n".join(_summaries(runs, "review", commit)) or "No review was run.")
    form = form.replace("\r\n", "\n").removeprefix("\ufeff").strip()
    for_checks = _CHECKS_HEADING.search(form)
    # "What did you test?" fits both.
    others = (each for each in _ACCOUNT_HEADING.finditer(form) if not _CHECKS_HEADING.match(each[0]))
    for_account = next(others, None)
    fillings = [(at.end(), text) for at, text in ((for_account, account), (for_checks, checks)) if at]
    for position, text in sorted(fillings, reverse=True):
        form = f"{form[:position]}\n\n{text}\n{form[position:]}"
    sections = (
        "" if for_account else account,
        form.strip(),
        _closing_line(task),
        *notes,
        "" if for_checks else f"## Checks\n\n{checks}",
        f"## Reviews\n\n{reviews}",
        f"Opened by supervisor for the task {task.name}, at {commit}. The text above was written by agents.",
    )
    return "\n\n".join(filter(None, sections)) + "\n"


def _closing_line(task: Task) -> str:
    """Return the words that close the issue which the task came from, unless its account has them."""
    issue = task.issue.reference if task.issue else ""
    if not issue or re.search(rf"(?i)\bcloses {re.escape(issue)}\b", (task.result or "")[:_MAX_SECTION]):
        return ""
    return f"Closes {issue}"


def _summaries(runs: Sequence[Run], kind: str, commit: str) -> list[str]:
    """Return the latest verdict of each check or reviewer that has judged this commit."""
    judged = (run for run in runs if run.kind == kind and run.subject.partition(" ")[0] == commit)
    return list({run.subject: run.summary for run in judged if run.summary}.values())


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _safe(text: str) -> str:
    # GitLab would take a line that starts with a slash, such as `/merge`, for a command.
    text = re.sub(r"(?m)^/", " /", redact(printable(text)))
    return text if len(text) <= _MAX_SECTION else f"{text[:_MAX_SECTION]}\n\n[cut short]"


def fetch_branch(context: Context, task: Task, record: PullRequestRecord, head: str) -> str | None:
    """Return the commit of the pull request's branch, or None if it is gone. `head` is the task's commit.

    Raises if a force-push has taken commits off that branch, as merging or pushing would bring them back.
    """
    root, pushed, ref = context.repository.root, record.pushed, f"refs/heads/{record.branch}"
    theirs = transfer.fetch_ref(
        root, record.source, ref, task_refs.pull_request(task), context.environment(task)
    )
    if theirs is None or pushed is None or objects.is_ancestor(root, pushed, theirs):
        return theirs
    if objects.is_ancestor(root, theirs, head) and not objects.is_ancestor(root, pushed, head):
        context.store.change(task, pull_request_record=replace(record, pushed=theirs))
        return theirs  # the task has been moved onto the new commits already
    rebase = ["git", "-C", str(task.workspace.path), "rebase", "--onto", theirs[:12], pushed[:12]]
    raise SupervisorError(
        f"someone has force-pushed to pull request #{record.number}, and this task has the old commits.",
        f"`{shlex.join(rebase)}` takes their version, and keeps the task's later commits. Then try again.",
    )
