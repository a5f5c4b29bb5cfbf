"""Tells the user where a local target and its remote branch have drifted apart."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress

from supervisor import process
from supervisor.api.project import Project
from supervisor.errors import SupervisorError
from supervisor.git import objects, refs, transfer
from supervisor.git.remotes import RemoteBranch, Remotes
from supervisor.git.repository import commit_of
from supervisor.model import Task
from supervisor.store import facts
from supervisor.text import count
from supervisor.worktrees import targets

_STARTS_LOCALLY = (
    "Tasks start without the new commits until you run `git pull --no-rebase`, or set `push = yes`."
)


def at_start(project: Project, tasks: Sequence[Task]) -> list[str]:
    """Return what the user should know about the commits that these tasks start from."""
    remotes, store = Remotes(project.root), project.store
    if not remotes.names or project.is_agent:
        return []
    local, fetched = set[str](), set[RemoteBranch]()
    for task in tasks:
        with suppress(SupervisorError):  # the launch reports that
            if source := targets.remote_source(store, remotes, task):
                fetched.add(source)
            elif task.target:
                local.add(task.target)
    warnings = ((task.name, facts.start_warning(task).read(store)) for task in tasks)
    return [
        *(f"{name}: {warning}" for name, warning in warnings if warning),
        *behind(project, local, _STARTS_LOCALLY),
        *filter(None, (_unpushed(project, source) for source in sorted(fetched, key=str))),
    ]


def behind(project: Project, branches: Collection[str], advice: str) -> list[str]:
    """Return a sentence for each local branch that is behind its upstream. It asks, but fetches nothing."""
    root, remotes, notices = project.root, Remotes(project.root), []
    for branch in sorted(branches):
        upstream, ours = remotes.upstream(branch), refs.branch_tip(root, branch)
        if upstream and ours:
            theirs = transfer.look_up(root, upstream, process.inheritable()) or commit_of(root, upstream.ref)
            if theirs and not objects.is_ancestor(root, theirs, ours):
                notices.append(f"{branch} is behind {upstream}. {advice}")
    return notices


def _unpushed(project: Project, source: RemoteBranch) -> str | None:
    ours, theirs = refs.branch_tip(project.root, source.branch), commit_of(project.root, source.ref)
    if ours and theirs and (commits := refs.commits_between(project.root, theirs, ours)):
        return f"Tasks start from {source}, without {count(len(commits), 'commit')} of your {source.branch}."
    return None
