"""The worktree in which a target's merges are committed and checked, away from the user's checkout."""

import hashlib
import os
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import checkout, locks, sparse, trees, worktree_contents, worktrees
from supervisor.hosts import processes
from supervisor.jobs import run_command
from supervisor.jobs.context import Context
from supervisor.model import MERGE_SUBJECT, Task, checksum
from supervisor.workspace import own_code, prepare, scratch_folders
from supervisor.workspace.prepare import Preparer
from supervisor.workspace.warm_checkout import WarmCheckout

Setups = list[tuple[str, str | None]]


def setups_of(owners: Sequence[Task]) -> Setups:
    """Return the distinct pairs of `setup` and `folder` that these tasks have."""
    return list(dict.fromkeys((owner.spec.setup, owner.spec.folder) for owner in owners if owner.spec.setup))


class Scratch:
    """A target's scratch worktree. The first use opens it, and it may be used again after `close`.

    A new one stays after `close` only with `keep`.
    """

    def __init__(self, context: Context, target: str, *, keep: bool) -> None:
        self._context, self._target, self._keep = context, target, keep
        self.path = scratch_folders.path_for(context.store, context.repository, target)
        self._warm = WarmCheckout(self.path, scratch_folders.own_file(context.repository, self.path, "json"))
        # It exists while the worktree is open, so the next keeper knows if this one died there.
        self._in_use = scratch_folders.own_file(context.repository, self.path, "open")
        self._prefix = f"{MERGE_SUBJECT}{checksum(target)} "
        self._opened: ExitStack | None = None
        self._has_slot = False
        self._services: list[Path] = []  # the folders of setups that have left processes running
        self._tree: str | None = None
        self._set_up_as: str | None = None  # the key of the setup that is right for `_tree`
        self._is_used = False  # a check has run since that setup
        self.has_been_set_up = False  # for any tree, since it was opened

    def new_subject(self) -> str:
        """Return the subject for a run of this target's merges. No such run's result is ever used twice."""
        return self._prefix + os.urandom(4).hex()

    def check_out(self, task: Task, head: str, tree: str) -> None:
        """Detach HEAD at a commit, and give the index and the tracked files the content of `tree`."""
        env = self._context.git_environment(task, self.path) if self._opened else self._open(task, head)
        checkout.detach_afresh(self.path, head)
        if tree != self._tree or self._set_up_as is None or self._is_used:
            self._tree, self._set_up_as, self._is_used = None, None, False
            checkout.read_tree(self.path, tree, env)
            self._tree = tree

    def is_set_up_for(self, tree: str) -> bool:
        return self._tree == tree and self._set_up_as is not None

    def forget_files(self) -> None:
        """Note that something else has changed the tracked files."""
        self._tree = self._set_up_as = None

    def make_cold(self) -> None:
        """Have the next `set_up` start with no untracked file at all."""
        self._warm.forget()
        self.forget_files()

    def set_up(self, context: Context, task: Task, owners: Sequence[Task]) -> None:
        """Prepare what is checked out, with each `setup` of the `owners`, unless an earlier one holds."""
        assert self._tree
        preparer, setups = Preparer(context.repository), setups_of(owners)
        self._widen(task, owners)
        key = self._key(task, setups, preparer)
        if key != self._set_up_as and not self._warm.reuse(key, self._tree):
            if setups:
                self._take_slot(context, task, "setup")
            self._end_services()
            programs = [command for command, _ in setups]
            if preparer.has_checkout_hook(self.path) or preparer.has_checkout_hook(context.repository.root):
                programs.append("post-checkout")
            with self._warm.setting_up(key, self._tree, programs):
                folders = self._prepare(context, task, setups, preparer)
            if folders and processes.has_services(folders):
                self._services = folders
                self._warm.require_new_setup()
        self._set_up_as, self.has_been_set_up = key, True

    def run_check(self, context: Context, task: Task, owner: Task) -> run_command.Result:
        """Run the check of `owner`, as a run of `task`."""
        self._take_slot(context, task, "check")
        self._is_used, spec = True, owner.spec
        folder = spec.folder_in(self.path)
        return run_command.shell(
            context, task, "merge", self.new_subject(), spec.check or "true", folder, spec.check_timeout
        )

    def close(self) -> None:
        """End all that still runs in the worktree, and free it."""
        if not self._opened:
            return
        with self._opened:
            self._opened, self._has_slot, self.has_been_set_up = None, False, False
            self.forget_files()
            self._end_runs()
            self._end_services()
            if not self._keep:
                scratch_folders.remove(self._context.repository, self.path)
            self._in_use.unlink(missing_ok=True)

    def _open(self, task: Task, head: str) -> dict[str, str]:
        """Take the worktree, or make a new one at `head`. Return the environment for git there."""
        context, repository = self._context, self._context.repository
        with ExitStack() as stack:
            stack.enter_context(scratch_folders.locked(repository, self.path))
            is_whole = not self._in_use.exists()
            self._in_use.touch()
            if not is_whole:
                self._end_leftovers()
            locks.free_refs(repository)
            if is_whole and self._is_usable(task):
                self._keep = True
            else:
                scratch_folders.remove(repository, self.path)
                worktrees.register(repository, self.path, None, head)
                worktrees.fill(self.path, context.git_environment(task, self.path))
            self._opened = stack.pop_all()
        return context.git_environment(task, self.path)

    def _is_usable(self, task: Task) -> bool:
        """Tidy the worktree of an earlier merge, and tell whether there is one that git and we can use."""
        if self.path not in scratch_folders.registered(self._context.repository):
            return False
        with suppress(SupervisorError, OSError):
            if worktrees.git_dir(self.path).resolve().parent.parent == self._context.repository.common:
                checkout.detach_afresh(self.path, "HEAD")
                checkout.read_tree(self.path, "HEAD", self._context.git_environment(task, self.path))
                self._warm.tidy()
                return True
        return False

    def _end_leftovers(self) -> None:
        """End the runs, the services and the git commands that a dead keeper has left here."""
        self._end_runs()
        setups = self._context.store.latest_setups(self._prefix)
        processes.end([self._context.folder(run) for run in setups])
        processes.end_command(worktrees.command_line_in(self.path))

    def _end_runs(self) -> None:
        live = self._context.store.live_runs()
        run_command.end(self._context, [run for run in live if run.subject.startswith(self._prefix)])

    def _end_services(self) -> None:
        if self._services:
            processes.end(self._services)
            self._services = []

    def _take_slot(self, context: Context, task: Task, what: str) -> None:
        """Take one of `max_checks` until `close`, so that no task's check gets in between a merge's."""
        if self._opened and not self._has_slot:
            self._opened.enter_context(run_command.slot(context, task, self._target, f"its merge's {what}"))
            self._has_slot = True

    def _key(self, task: Task, setups: Setups, preparer: Preparer) -> str:
        """Return a text that changes with anything that `set_up` depends on, but for the tracked files."""
        port = task.port if any("SUPERVISOR_PORT" in command for command, _ in setups) else None
        search_path = self._context.environment(task).get("PATH")
        conditions = (setups, search_path, port, task.spec.sandbox, task.spec.sandbox_write)
        patterns = sparse.patterns(self.path)
        return hashlib.sha256(ascii((conditions, patterns, preparer.sources())).encode()).hexdigest()

    def _prepare(self, context: Context, task: Task, setups: Setups, preparer: Preparer) -> list[Path]:
        """Prepare the worktree as a task's is prepared, and return the folders of the setups' runs."""
        try:
            preparer.prepare(self.path, context.git_environment(task, self.path))
        except SupervisorError as error:
            _require_pushed_submodules(task, error)
            raise
        if task.spec.sandbox:
            prepare.remove_api_key(self.path)
        self._services = folders = []
        for command, folder in setups:
            start, timeout = self.path / (folder or ""), task.spec.check_timeout
            run, failure = run_command.shell(
                context, task, "setup", self.new_subject(), command, start, timeout
            )
            if failure:
                raise SupervisorError(f"the setup of the merged result failed {failure}")
            folders.append(context.folder(run))
        self._services = []
        # Now, or the links that a check's run makes would count as changes to the files of `setup`.
        own_code.relink_node_packages(context.repository, self.path, context.environment(task))
        return folders

    def _widen(self, task: Task, owners: Sequence[Task]) -> None:
        """Give a sparse worktree all that the `owners` had when their checks passed."""
        if not sparse.is_sparse(self.path):
            return
        env = self._context.git_environment(task, self.path)
        for owner in owners:
            if owner.worktree and owner.workspace.exists:
                sparse.widen_like(self.path, owner.workspace.path, env)
            if owner.base_commit and owner.commit:
                changed = trees.changes(self.path, owner.base_commit, owner.commit)
                sparse.widen(self.path, env, folders=[owner.spec.folder or ""], files=changed)


def _require_pushed_submodules(task: Task, failure: SupervisorError) -> None:
    """Raise a clear error if git's `failure` is about a commit that only the task's own submodule has.

    We could fetch the commit from there. But the target would then name a commit that nobody else can get.
    """
    if not task.workspace.exists:
        return
    for clone in worktree_contents.submodule_clones(worktrees.git_dir(task.workspace.path)):
        for commit in worktree_contents.unpushed(clone):
            if commit in failure.message:
                folder = worktree_contents.checkout_of(clone)
                push = ["git", "-C", str(folder), "push", "origin", f"{commit}:refs/heads/{task.spec.branch}"]
                raise SupervisorError(
                    f"it needs the commit {commit[:9]} of the submodule {folder.name}, "
                    "which exists only in its worktree.",
                    f"Push that, and merge again: {shlex.join(push)}",
                )
