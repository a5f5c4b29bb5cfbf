"""Commits what an agent has left uncommitted, so that the gates have one commit to judge.

A worktree whose conflicts are still unresolved goes back to the agent.
"""

import os
import re
from dataclasses import replace
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.gates import check, worktree_merge
from supervisor.gates.verdicts import Rejected
from supervisor.git import checkout, index, locks, refs, sparse, trees
from supervisor.git.repository import current_branch
from supervisor.jobs import run_command
from supervisor.jobs.context import Context
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.store.store import Store
from supervisor.tasks import commit_messages
from supervisor.text import bullets, some
from supervisor.workspace import file_globs, prepare, seed, uncommitted


def commit_all(context: Context, task: Task) -> str:
    """Commit the task's work on its branch, with the repository's hooks and signing, and return HEAD.

    Raises `Rejected` if the agent has left its branch or a conflict, or if git refuses the commit.
    """
    store, path, branch = context.store, task.workspace.path, task.spec.branch
    if current_branch(path) != branch:
        raise Rejected("left its branch", "branch", branch=branch)
    run_command.end_live(context, task, "commit")
    locks.await_free(context.repository, path, branch, clear=True)
    worktree_merge.undo_unfinished(context, task)
    if unresolved := _unresolved_conflicts(store, task):
        raise Rejected("left a conflict unresolved", "unresolved", files=bullets(unresolved))
    seed.stage_lessons(path, context.layout.seeds(task.id))
    uncommitted.record_users_files(store, task)
    is_read_only = any(run.read_only for run in store.runs(task))
    if is_read_only and (written := uncommitted.record_all_as_generated(store, task)):
        store.log(
            task.name, KEEPER, "left out", f"what it wrote although it is read-only: {some(written, 10)}"
        )
    swept_in = _setup_files_to_take_out(context, task)
    merging, own = checkout.has_unfinished_merge(path), uncommitted.own_files(store, task)
    if sparse.is_sparse(path):
        # Or git would take the task's new folders out of the worktree again, at the next merge.
        changed = [*own, *trees.changes(path, task.workspace.base, "HEAD")]
        sparse.widen(path, context.git_environment(task, path), files=changed)
    if merging or own or swept_in:
        _commit(context, task, own, swept_in, merging)
    with context.deciding(task):
        facts.hand_in(task).write(store, facts.HandIn())
        request = facts.merge_request(task)
        if (asked := request.read(store)).take:
            request.write(store, replace(asked, take=[]))
    return refs.head(path)


def _setup_files_to_take_out(context: Context, task: Task) -> list[str]:
    """Return what `setup` wrote and the agent then committed unchanged, as `git add -A` does.

    A file that the task or a commit message names was meant to be committed. One that the task is meant to
    produce becomes the agent's.
    """
    store, path, base = context.store, task.workspace.path, task.workspace.base
    if not (names := uncommitted.setup_files(store, task)):
        return []
    if wanted := names - set(file_globs.outside(names, task.spec.produces)):
        recorded = facts.setup_files(task)
        recorded.write(store, {n: digest for n, digest in recorded.read(store).items() if n not in wanted})
    said = "\n".join([task.spec.prompt, *refs.messages_between(path, base, "HEAD")])
    committed = (names - wanted) & trees.changes(path, base, "HEAD").keys()
    return sorted(name for name in committed if os.path.basename(name) not in said)


def _commit(context: Context, task: Task, own: list[str], swept_in: list[str], merging: bool) -> None:
    path, label = task.workspace.path, "committing what was left uncommitted"
    context.show_progress(task, label)
    prepare.copy_hooks(context.repository, path)
    if not merging and (staged := sorted(set(index.staged(path)) - set(own))):
        index.reset_entries(path, "HEAD", staged)
    if swept_in:
        index.reset_entries(path, task.workspace.base, swept_in)
        context.store.log(task.name, KEEPER, "left out", f"what its setup wrote: {some(swept_in, 10)}")
    try:
        index.stage_all(path, own, context.git_environment(task, path))
    except SupervisorError as error:
        raise Rejected("its work could not be committed", "commit", failure=f"\n{error}") from None
    message = commit_messages.for_leftovers(task) if own else commit_messages.WITHOUT_SETUP_FILES
    script = index.commit_script(None if merging else message)
    # The subject is random, as an earlier commit says nothing about this one.
    subject, timeout = os.urandom(4).hex(), task.spec.check_timeout
    result = run_command.shell(context, task, "commit", subject, script, path, timeout, label=label)
    if result.failure:
        raise Rejected("its work could not be committed", "commit", failure=result.failure)
    # A hook may have changed them. Changes inside a submodule cannot be committed from here.
    left = set(uncommitted.own_files(context.store, task))
    if left and not check.has_background_process(context, task):
        raise Rejected("its work could not be committed", "commit", failure=f"\n{bullets(sorted(left))}")


def _unresolved_conflicts(store: Store, task: Task) -> list[str]:
    """Return the files that still have conflict markers or, if none has, the conflicts nobody has touched."""
    workspace = task.workspace
    conflicts = index.conflicts(workspace.path)
    suspects = set(conflicts)
    if task.merge_round or facts.has_sync_conflicts(task).read(store):
        # Compared with the base, as the agent may have committed the markers.
        suspects |= index.with_marker_changes(workspace.path, workspace.base)
    if marked := [name for name in sorted(suspects) if _has_markers(workspace.path / name)]:
        return marked
    # A binary file, or one that a side deleted, gets no markers. Only `git add` shows that a side was chosen.
    return [name for name in sorted(conflicts) if index.blob_of_file(workspace.path, name) in conflicts[name]]


def _has_markers(path: Path) -> bool:
    return path.is_file() and bool(re.search(rb"^<{7} .*^>{7} ", path.read_bytes(), re.MULTILINE | re.DOTALL))
