"""Makes the commits that land a task, in the scratch worktree, with the project's hooks and signing."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from supervisor.errors import SupervisorError
from supervisor.git import checkout, diffs, hooks, objects, refs, trees
from supervisor.guard import inspection
from supervisor.keeper import commands
from supervisor.keeper.merging import scratch
from supervisor.keeper.merging.merge import Merge
from supervisor.model import KEEPER, Task
from supervisor.store import facts
from supervisor.tasks import commit_messages
from supervisor.text import some, tail


def commit(merge: Merge, path: Path, owners: Sequence[Task]) -> str:
    """Commit a merge in the scratch worktree at `path`, and return the commit.

    The `setup` of each of the `owners` runs first, as the repository's hooks may need it.
    """
    context, task = merge.context, merge.task
    wanted = facts.merge_request(task).read(context.store).message
    strategy = _strategy(merge, has_message=bool(wanted))
    own_messages = refs.messages_between(path, task.workspace.base, merge.work)
    rebased = strategy == "rebase" and _rebase(merge, path)
    scratch.set_up(merge, path, merge.tree, owners)
    if rebased:
        _run_hooks(merge, path, own_messages, None, need_all=True)
        return refs.head(path)
    second_parent = merge.work if strategy == "merge" else None
    messages = commit_messages.for_landing(task, own_messages, as_merge=bool(second_parent))
    message = _run_hooks(merge, path, [wanted] if wanted else messages, second_parent)
    env = context.git_environment(task, path)
    done = checkout.commit_without_hooks(path, message, env, second_parent=second_parent)
    if not done.ok:
        raise SupervisorError(f"git would not commit the merge: {tail(done.err + done.out, 15)}")
    made = refs.head(path)
    if objects.tree_of(path, made) != merge.tree:
        raise SupervisorError("`setup` has staged changes to the merged files.", "Have it stage nothing.")
    hooks.run_post_commit(path, env)
    return made


def _strategy(merge: Merge, *, has_message: bool) -> str:
    """Return the project's `merge_strategy`, or `squash` where the task's own commits cannot be used."""
    context = merge.context
    root, strategy = context.repository.root, context.store.settings().merge_strategy
    is_merged_again = objects.is_ancestor(root, merge.work, merge.tip)  # its first merge was reverted
    if strategy == "squash" or is_merged_again or (strategy == "rebase" and has_message):
        return "squash"
    for finding in inspection.in_history(root, merge.tip, merge.work):
        why = f"an earlier commit of its branch {finding.what} ({some(finding.paths, 5)})"
        context.store.log(merge.task.name, KEEPER, "left out", f"its history, as {why}")
        return "squash"
    return "squash" if _has_setup_files_in_history(merge) else strategy


def _has_setup_files_in_history(merge: Merge) -> bool:
    """Whether the agent has committed what `setup` wrote, which a later commit then took out again."""
    root, written = merge.context.repository.root, facts.setup_files(merge.task).read(merge.context.store)
    changes = diffs.in_commits(root, refs.commits_between(root, merge.tip, merge.work)) if written else []
    committed = {change.path for change in changes if change.path in written}
    return bool(committed and committed - trees.changes(root, merge.task.workspace.base, merge.work).keys())


def _rebase(merge: Merge, path: Path) -> bool:
    """Replay the task's commits on the target, and tell whether that gave the merged tree. Undo it if not."""
    env = merge.context.git_environment(merge.task, path)
    replayed = checkout.rebase(path, merge.tip, merge.task.workspace.base, merge.work, env)
    if replayed and objects.tree_of(path, "HEAD") == merge.tree:
        return True
    checkout.abandon_rebase(path, merge.tip)
    return False


def _run_hooks(
    merge: Merge, path: Path, messages: Sequence[str], second_parent: str | None, *, need_all: bool = False
) -> str:
    """Run the hooks as for a commit on the target, and return the message that they accept, or raise."""
    context, task = merge.context, merge.task
    if not hooks.any_before_commit(context.repository, path):
        return messages[0] if messages else ""
    stand_in = hooks.stand_in_for_branch(context.repository, path, merge.target, merge.tip, second_parent)
    script, timeout = hooks.script(stand_in, merge.tree, messages, need_all=need_all), task.spec.check_timeout
    result = commands.shell(
        context, task, "commit", os.urandom(4).hex(), script, path, timeout, label="the hooks for its merge"
    )
    if not result.failure:
        return hooks.accepted_message(stand_in) if messages else ""
    # The exit code is that of our script, and not the hook's.
    said = result.failure if result.run.timed_out else result.failure.partition(")")[2]
    if result.run.exit == hooks.Refusal.CHANGED_FILES:
        hint = "Run it on the task's branch, and commit."
        raise SupervisorError("a commit hook changed the merged files.", hint)
    if result.run.exit == hooks.Refusal.MESSAGE:
        hint = f"\n\nGive one with: supervisor merge {shlex.quote(task.name)} --message TEXT"
        raise SupervisorError(f"a commit hook refused the message. {said}", hint)
    hint = f"\n\nFix that in its worktree. If {merge.target} takes only pull requests, set `merge = pr`."
    raise SupervisorError(f"a commit hook refused the merge into {merge.target}. {said}", hint)
