"""Fetches what new tasks start from: their targets, and the remote branches that they continue."""

from __future__ import annotations

from collections.abc import Mapping

from supervisor.errors import SupervisorError
from supervisor.git import locks, refs, transfer
from supervisor.git.remotes import RemoteBranch, Remotes, create_tracking_branch
from supervisor.git.repository import Repository, commit_of
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.worktrees import targets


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
        if source := targets.remote_source(self._store, self._remotes, task):
            if tip := self._fetch(task, source, env):
                self.starts[task.id] = tip
            elif self._remotes.parse(task.spec.base):
                raise targets.not_on_remote(source)
        is_ours = task.delegated or task.attempt_of
        if not is_ours and not refs.branch_tip(self._root, task.spec.branch):
            self._continue_remote_branch(task, env)

    def _continue_remote_branch(self, task: Task, env: Mapping[str, str]) -> None:
        """Create the task's branch from a remote one of that name, if there is one, as `git switch` does."""
        branch = self._remotes.having(task.spec.branch)
        # A branch that is only named after its task is not worth a call to the remote.
        if branch is None and (task.spec.branch != task.name or "/" in task.name):
            branch = targets.look_for(self._root, self._remotes, task.spec.branch, env)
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
        facts.start_warning(task).write(self._store, warning)
        self._store.log(task.name, KEEPER, "fetched", warning)
        return last
