"""Pushes a task's finished work, and opens its pull request. Each step is safe to repeat."""

from __future__ import annotations

import shlex
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.forges.base import Forge, PullRequest
from supervisor.git import objects, refs, transfer, trees
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.keeper.gates import remote_branch
from supervisor.keeper.jobs import Context
from supervisor.model import KEEPER, Task
from supervisor.redaction import redact
from supervisor.store import facts
from supervisor.store.facts import PullRequestOrder, PullRequestRecord
from supervisor.tasks import commit_messages, pull_request_text, pull_requests, readiness
from supervisor.worktrees import targets
from supervisor.worktrees.forge_access import ForgeRemote, number_in


class NeedsSync(SupervisorError):
    """The task's own remote branch has commits that the task lacks."""


def publish(context: Context, task: Task, commit: str) -> None:
    """Push a commit to the task's open pull request. If it has none, and the user wants one, open it."""
    store, root = context.store, context.repository.root
    remotes, known = Remotes(root), facts.pull_request(task).read(store)
    target = targets.for_pull_request(remotes, task.target, task.spec.base)
    remote = known.remote if known and known.remote in remotes.names else target.remote
    site = ForgeRemote.of(root, remotes, remote, context.environment(task))
    own_branch = RemoteBranch(remotes.for_pushing(task.spec.branch, target), task.spec.branch)
    context.show_progress(task, "pushing to its pull request")
    request = _find(site, task, own_branch, commit)
    record = site.record(request, known) if request else None
    if record and record.state == "open":
        record = _update(context, task, commit, record, target)
    elif _wants_new(context, task, commit, record):
        record = _open(context, task, commit, site, own_branch, target)
    if record:
        _store(context, task, record)


def _find(site: ForgeRemote, task: Task, branch: RemoteBranch, commit: str) -> PullRequest | None:
    """Return the task's pull request. It may be one that the user, or a keeper that died, has opened."""
    number = number_in(task.pull_request or "")
    own = site.forge.pull_request(number) if number else None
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
        _store(context, task, record)
        # Before every push too, as a forge may report a force-push only some time later.
        if record.pushed != record.head or record.pushed != commit:
            remote_branch.fetch(context, task, record, commit)
    if commit not in (record.head, record.pushed):
        _push(context, task, commit, RemoteBranch(record.source, record.branch), target, record)
        record = replace(record, head=commit, checks={})
    needs_sync = record.needs_sync and not _is_synced(context, task, commit)
    return replace(record, pushed=commit, needs_sync=needs_sync)


def _wants_new(context: Context, task: Task, commit: str, ended: PullRequestRecord | None) -> bool:
    if ended and commit in (ended.head, ended.pushed):
        # This very commit was merged or declined. Only `pr` offers a declined one again.
        return ended.state == "closed" and facts.pull_request_order(task).read(context.store) is not None
    return pull_requests.may_open(context.store, task)


def _is_synced(context: Context, task: Task, commit: str) -> bool:
    landed = filter(None, (before.landed_as for before in context.store.prerequisites(task)))
    return all(objects.is_ancestor(context.repository.root, each, commit) for each in landed)


def _store(context: Context, task: Task, record: PullRequestRecord) -> None:
    with context.store.transaction():
        facts.pull_request(task).write(context.store, record)
        context.store.change(task, pull_request=record.url)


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
    order, source = facts.pull_request_order(task).read(store), site.repository_of(branch.remote)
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
    body = pull_request_text.description(task, commit, store.runs(task), _template(root, forge, task), notes)
    request = forge.open_pull_request(
        source=source, branch=branch.branch, base=parent[1].branch if parent else target.branch,
        title=order.title or redact(commit_messages.for_title(task, own_messages)), is_draft=order.is_draft,
        body=body,
    )  # fmt: skip
    facts.feedback_history(task).write(store, facts.FeedbackHistory())
    stacked_on = parent[0].name if parent else None
    return replace(site.record(request), head=commit, pushed=commit, stacked_on=stacked_on)


def _stack_parent(
    context: Context, site: ForgeRemote, unmerged: list[Task]
) -> tuple[Task, PullRequestRecord] | None:
    """Return the prerequisite whose open pull request has the work of all the others, if there is one."""
    root = context.repository.root
    for candidate in unmerged:
        record = facts.pull_request(candidate).read(context.store)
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
