"""Says where a task's target is, in the local branch or on a remote, and fetches it.

`Fetcher` fetches what new tasks start from: their targets, and the remote branches that they continue.
"""

import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import locks, merged, objects, refs, transfer, trees
from supervisor.git.remotes import RemoteBranch, Remotes, create_tracking_branch
from supervisor.git.repository import Repository, commit_of, current_branch
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.text import count, one_line, some


def pushes(store: Store, task: Task, target: str | None, asked: bool | None = None) -> bool:
    """Whether a merge of the task lands on the remote. `asked` is a `--push` or `--no-push` given now."""
    if task.delegated and task.spec.parent and store.named(task.spec.parent).spec.branch == target:
        return False  # it is part of its lead's work, which is not finished
    choices = (asked, facts.merge_request(task).read(store).push, store.settings().push)
    return next(choice for choice in choices if choice is not None)


def remote_source(store: Store, remotes: Remotes, task: Task) -> RemoteBranch | None:
    """Return the remote branch that a task starts from and is synced with, or None if that is local."""
    if named := remotes.parse(task.spec.base):
        return named
    owner = store.task(task.attempt_of) if task.attempt_of else task
    if not (task.target and remotes.names):
        return None
    if owner.spec.merge == "pr" or task.pull_request:
        return remotes.for_pull_requests(task.target, task.spec.base)
    return remotes.counterpart(task.target) if pushes(store, owner, task.target) else None


def for_pull_request(remotes: Remotes, target: str | None, base: str | None) -> RemoteBranch:
    """Return the remote branch that a task's pull request is against. Raises if there is none."""
    if target is None:
        raise SupervisorError("Its base is no branch.", "Set `base` to the branch that its work is for.")
    return remotes.for_pull_requests(target, base)


def fetch(root: Path, target: RemoteBranch, env: Mapping[str, str]) -> str:
    """Fetch a target and return its commit. Raises if the remote lacks it."""
    if tip := transfer.fetch(root, target, env):
        return tip
    raise _not_on_remote(target)


def look_for(root: Path, remotes: Remotes, branch: str, env: Mapping[str, str]) -> RemoteBranch | None:
    """Ask the usual remote whether it has a branch that was never fetched."""
    with suppress(SupervisorError):  # there is no usual remote
        candidate = remotes.counterpart(branch)
        return candidate if transfer.look_up(root, candidate, env) else None
    return None


def _not_on_remote(target: RemoteBranch) -> SupervisorError:
    push = shlex.join(["git", "push", "-u", target.remote, target.branch])
    return SupervisorError(
        f"{target.remote} has no branch {target.branch}.", f"Set `base` to one that it has, or run `{push}`."
    )


def tips(root: Path, task: Task, target: str | None) -> list[str]:
    """Return the commits that a target is at: here, and on its remotes as far as we have fetched them."""
    if target is None:
        return []
    names, remotes = [f"refs/heads/{target}"], Remotes(root)
    if remotes.names:
        with suppress(SupervisorError):  # there are several remotes, and none is the target's
            names.append(remotes.for_pull_requests(target, task.spec.base).ref)
            names.append(remotes.for_landing(target, task.spec.base).ref)
    return list(dict.fromkeys(filter(None, (commit_of(root, name) for name in dict.fromkeys(names)))))


def require_only_own_commits(root: Path, task: Task, target: RemoteBranch, tip: str) -> None:
    """Raise if pushing a task's work would also publish commits of the local target that the remote lacks.

    `tip` is where `target` is.
    """
    base = task.workspace.base
    local = [commit for commit in (refs.branch_tip(root, target.branch), task.origin) if commit]
    of_prerequisites = set(refs.commits_not_in(root, base, [tip, *local]))
    unpushed = [commit for commit in refs.commits_between(root, tip, base) if commit not in of_prerequisites]
    # After `git pull --rebase` and a push, the remote has the same work in other commits.
    if not unpushed or merged.contains(root, tip, unpushed[0]):
        return
    listed = some([one_line(line, 60) for line in refs.describe_missing(root, unpushed[0], [tip])], 3)
    publish = f"Get them into {target} first"
    if objects.is_ancestor(root, unpushed[0], f"refs/heads/{target.branch}"):
        publish = f"Publish them with `{_command_to_publish(root, target, tip)}`"
    leave_out = _advice_to_leave_out(root, task, target, tip, unpushed[0])
    raise SupervisorError(
        f"{task.name} is built on {count(len(unpushed), 'commit')} of yours that {target} lacks: {listed}.",
        f"Nothing was pushed. {publish}, or {leave_out}. Then try again.",
    )


def _advice_to_leave_out(root: Path, task: Task, target: RemoteBranch, tip: str, unpushed: str) -> str:
    """Say how to move a task's work off the commit `unpushed`, and onto its target, which is at `tip`."""
    path, base = shlex.quote(str(task.workspace.path)), task.workspace.base
    head = f"refs/heads/{task.spec.branch}"
    if not refs.has_merges(root, base, head):
        return f"leave them out with `git -C {path} rebase --onto {target} {unpushed[:12]}`"
    # A rebase drops merge commits with the work in them, so the task's diff first becomes one commit.
    squash = f"git reset --soft {base[:12]} && git commit"
    start = unpushed if task.after else base  # the work of prerequisites has to move too
    advice = f"leave them out with `cd {path} && {squash} && git rebase --onto {target} {start[:12]}`"
    conflicts = objects.run_merge_tree(root, unpushed, tip).conflicts
    if mixed := sorted(trees.changes(root, base, head).keys() & conflicts):
        return f"{advice}, and remove by hand any lines of yours that remain in {some(mixed, 5)}"
    return advice


def _command_to_publish(root: Path, target: RemoteBranch, tip: str) -> str:
    """Return the shell command that pushes the local branch of a target that is at `tip`."""
    where = shlex.join([target.remote, target.branch])
    if objects.is_ancestor(root, tip, f"refs/heads/{target.branch}"):
        return f"git push {where}"
    # A rebase would give the commits new ids, and the tasks that have the old ones would land them again.
    pull = f"git pull --no-rebase --no-edit {where} && git push {where}"
    switch = "" if current_branch(root) == target.branch else f"git switch {shlex.quote(target.branch)} && "
    return switch + pull


class Fetcher:
    """Serves the tasks that start together, and fetches each remote branch once for all of them."""

    def __init__(self, store: Store, repository: Repository) -> None:
        self._store, self._repository, self._root = store, repository, repository.root
        self._remotes = Remotes(repository.root)
        self._tips: dict[RemoteBranch, str | None] = {}
        self._unreachable: dict[str, SupervisorError] = {}  # by remote
        self.starts: dict[int, str] = {}  # by task id: the remote commit that it starts from

    def prepare(self, task: Task, env: Mapping[str, str]) -> None:
        """Fetch for a task that has no worktree yet. Offline, it starts from what was last fetched."""
        if task.worktree or task.winner or not self._remotes.names:
            return
        if source := remote_source(self._store, self._remotes, task):
            if tip := self._fetch(task, source, env):
                self.starts[task.id] = tip
            elif self._remotes.parse(task.spec.base):
                raise _not_on_remote(source)
        is_ours = task.delegated or task.attempt_of
        if not is_ours and not refs.branch_tip(self._root, task.spec.branch):
            self._continue_remote_branch(task, env)

    def _continue_remote_branch(self, task: Task, env: Mapping[str, str]) -> None:
        """Create the task's branch from a remote one of that name, if there is one, as `git switch` does."""
        branch = self._remotes.having(task.spec.branch)
        # A branch that is only named after its task is not worth a call to the remote.
        if branch is None and (task.spec.branch != task.name or "/" in task.name):
            branch = look_for(self._root, self._remotes, task.spec.branch, env)
        if branch and self._fetch(task, branch, env):
            if task.target:  # the branch may hold commits of its target that are newer than ours
                self._fetch(task, RemoteBranch(branch.remote, task.target), env)
            locks.free_refs(self._repository, f"refs/heads/{branch.branch}")
            create_tracking_branch(self._root, branch)
            self._store.log(task.name, KEEPER, "fetched", f"continues {branch}")

    def _fetch(self, task: Task, branch: RemoteBranch, env: Mapping[str, str]) -> str | None:
        if branch not in self._tips and branch.remote not in self._unreachable:
            try:
                self._tips[branch] = transfer.fetch(self._root, branch, env)
            except SupervisorError as error:
                self._unreachable[branch.remote] = error
        if branch in self._tips:
            return self._tips[branch]
        last, problem = commit_of(self._root, branch.ref), self._unreachable[branch.remote]
        if last is None and self._remotes.parse(task.spec.base) == branch:
            raise problem
        warning = f"It started without the latest commits of {branch}. {problem.message}"
        self._store.change(task, start_warning=warning)
        self._store.log(task.name, KEEPER, "fetched", warning)
        return last
